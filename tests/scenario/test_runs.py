"""What runs inherit, and names that must name something."""

import pytest

from tests.support import build, code, model, problems, text

AGENT = model("{say: Hi}", "system: Base, latency: 1s")
PARENT = (
    "{kind: failure, faults: [{tool: fast, error: old}], harness: {max_turns: 5, backoff: 1s},"
    " agents: {a: {system: Parent, latency: 2s}}, expect: {outcome: wrong}, takeaway: Hm}"
)


def child(more):
    return build(AGENT, runs=f"{{p: {PARENT}, q: {{extends: p}}, r: {{extends: q, {more}}}}}")


def test_settings_merge_key_by_key_through_every_ancestor():
    harness = child("harness: {max_turns: 9, wrap_up: true}").setup("r").harness
    assert (harness.max_turns, harness.backoff, harness.wrap_up) == (9, 1000, True)


def test_agents_merge_field_by_field():
    agent = child("agents: {a: {system: Child}}").setup("r").agents["a"]
    assert (agent.system, agent.latency, agent.script[0].say) == ("Child", 2000, "Hi")


def test_the_childs_faults_come_first():
    faults = child("faults: [{tool: fast, error: new}]").setup("r").faults
    assert [fault.error for fault in faults] == ["new", "old"]


def test_null_unsets_one_key():
    setup = child("harness: {max_turns: null}, agents: {a: {system: null}}").setup("r")
    assert (setup.harness.max_turns, setup.harness.backoff) == (None, 1000)
    assert (setup.agents["a"].system, setup.agents["a"].latency) == ("Base", 2000)


@pytest.mark.parametrize("agents", ["null", "{a: null}"])
def test_null_unsets_a_whole_section(agents):
    setup = child(f"harness: null, faults: null, agents: {agents}").setup("r")
    assert (setup.harness.backoff, setup.faults, setup.agents["a"].system) == (None, (), "Base")


def test_nothing_else_is_inherited():
    run = child("").runs["r"]
    assert (run.kind, run.expect.outcome, run.takeaway) == ("normal", None, None)


def test_the_default_run_is_the_first_normal_one():
    assert child("").default_run == "q"


def test_an_agents_tools_default_to_those_it_calls_less_those_it_loads():
    scenario = build(code("{call: slow, on_error: [{call: learn}]}, {call: skill}"))
    assert scenario.setup("normal").agents["a"].tools == ("slow", "learn")


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        ("extends: r", "runs extend each other in a cycle: r > r"),
        ("extends: other", "unknown run 'other'"),
        ("harness: {model: gpt-9}", "a model needs a profile with its prices"),
        ("harness: {failover: [spare, gpt-9]}", "unknown model 'gpt-9'"),
        ("harness: {max_turn: 1}", "unknown setting 'max_turn'; did you mean 'max_turns'?"),
        ("faults: [{tool: fats, error: x}]", "did you mean 'fast'?"),
        ("faults: [{agent: z, error: x}]", "unknown agent 'z'"),
        ("faults: [{tool: fast}]", "exactly one of: timeout, error, latency, returns"),
        ("faults: [{tool: fast, agent: a, error: x}]", "exactly one of: tool, model, agent"),
        ("agents: {z: {system: x}}", "unknown agent 'z'"),
        ("agents: {z: null}", "unknown agent 'z'"),
        ("agents: {a: {model: gpt-9}}", "a model needs a profile with its prices"),
        ("steps: [{through: act, actor: z}]", "unknown actor 'z'"),
        ("steps: [{times: 2}]", "'times' goes with 'through'"),
        ("takeaway: '{token}'", "did you mean 'tokens'?"),
        ("takeaway: '{time}'", "did you mean 'wall_clock'?"),
        ("takeaway: '{{ cost }}'", "write {cost}, with single braces"),
        ("takeaway: '{cost }'", "write {cost}, with single braces"),
        ("expect: {outcome: success}", "did you mean 'correct'?"),
        ("expect: correct", "its keys are outcome, "),
        ("harness: [max_turns: 3]", "it is not a list, so take out each '- '"),
        ("agents: [a]", "write each entry's name as a key"),
        ("steps: [The request]", "its keys are title, text, through"),
        ("steps: ['title:The request']", "put a space after the colon"),
        ("steps: [{through: call}]", "did you mean 'act'?"),
    ],
)
def test_a_mistake_in_a_run(run, cause):
    [found] = problems(text(AGENT, runs=f"{{r: {{{run}}}}}"))
    assert found.startswith("2:")
    assert cause in found


@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        (code("{think: Hm}"), "needs one of: call, ask, parallel, handoff, say"),
        (code("{think: Hm}"), "a thought shares its '- ' with its move"),
        (code("{thought: Hm, say: Hi}"), "did you mean 'think'?"),
        (code("{tool: fast}"), "did you mean 'call'?"),
        (code("{say: Hi}", "prompt: Be kind"), "did you mean 'system'?"),
        (code("{say: Hi}", "steps: []"), "did you mean 'script'?"),
        (code("{call: fast, say: Hi}"), "are two moves"),
        (code("{say: Hi, args: {}}"), "'args' does not go with 'say'"),
        (code("{parallel: []}"), "'parallel' is empty"),
        (code("{repeat: 2}"), "'repeat' needs 'turns'"),
        (code("{if_seen: x}"), "'if_seen' needs 'then' or 'else'"),
        (code("{say: Hi, otherwise: [say: Ho]}"), "'otherwise' goes with 'needs'"),
        (code("{call: fast, on_error: again}"), "needs 'retry', 'continue' or a list of turns"),
        (code("{handoff: z}"), "unknown agent 'z'"),
        (code("{call: fast}", "tools: [slow]"), "'fast', which is not among its tools"),
    ],
)
def test_a_mistake_in_a_script(agent, cause):
    [found] = problems(text(agent))
    assert found.startswith("4:")
    assert cause in found


def test_a_model_without_prices_is_an_error():
    found = problems(text(AGENT, models="models: {m: {input_price: 1}}\n"))
    assert found == ["5:10: 'output_price' is missing"]


def test_a_whole_json_schema_is_not_taken_for_two_parameters():
    schema = "{type: object, properties: {order: {type: integer}}}"
    [found] = problems(f"task: Hi\ntools: {{t: {{parameters: {schema}}}}}\nagents: {{a: {AGENT}}}")
    assert "'parameters' takes what is under 'properties' alone" in found


@pytest.mark.parametrize("undo", ["null", "{a: null}", "{a: {playbook: null}}"])
def test_null_undoes_an_inherited_playbook(undo):
    runs = (
        f"{{p: {{agents: {{a: {{playbook: [say: Parent]}}}}}}, q: {{extends: p, agents: {undo}}}}}"
    )
    scenario = build("{playbook: [say: Base]}", runs=runs)
    said = [scenario.setup(run).agents["a"].playbook[0].say for run in "pq"]
    assert said == ["Parent", "Base"]
