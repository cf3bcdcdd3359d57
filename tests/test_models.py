"""Which model a file runs on, and how each one is billed."""

import re
from decimal import Decimal

import pytest

from catalog.studio import starter
from simulator.playback import billing
from simulator.playback.experiment import read_experiment
from simulator.playback.export import as_data, as_text
from simulator.playback.replay import replay
from simulator.scenario.loader import load_file, yaml_files
from tests.support import ROOT, SCENARIOS, SHIPPED, model, play, problems, read

MODELS, _ = SHIPPED.models()
RETIRED = [name for name, profile in MODELS.items() if profile.shutdown_on]
PLAIN = "task: Help\nagents: {a: {script: [{say: Hi}]}}\n"
TWO_CALLS = model("{call: fast}, {say: Hi}")


def react(*settings):
    scenario = SHIPPED.get("react").scenario
    return replay(scenario, "normal", read_experiment(settings, [], scenario.setup("normal")))


def test_shipped_content_names_no_retired_model():
    named = re.compile(rf"(?:{'|'.join(map(re.escape, RETIRED))})(?![\w-]|\.\d)")
    paths = [p for p in yaml_files(SCENARIOS, "**/*") if p.name != "models.yaml"]
    paths += [p for p in ROOT.glob("docs/*.md") if p.stem not in ("models", "token-counts")]
    paths += [*ROOT.glob("static/workshop/*.py"), ROOT / "README.md"]
    assert named.search("on gpt-4.1.") and not named.search("gpt-5.6")
    assert [path.name for path in paths if named.search(path.read_text("utf-8"))] == []


def test_nothing_shipped_runs_on_a_retired_model():
    exercises = yaml_files(SCENARIOS / "exercises" / "scenarios")
    scenarios = [*SHIPPED.scenarios(), *(load_file(path, [SCENARIOS]) for path in exercises)]
    scenarios.append(read(starter.blank("New"), [SCENARIOS]))
    assert [each.slug for each in scenarios if each.default_model in RETIRED] == []
    assert SHIPPED.recommended_model() not in RETIRED


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("", "gpt-6.1-terra"),
        ("world: refund", "gpt-6.1-terra"),
        ("world: shipment", "gpt-6.1-terra"),
        ("world: refund-cases", "gpt-6.1-terra"),
        ("world: refund-cases\nmodels: {own: {input_price: 1, output_price: 1}}", "own"),
        ("world: refund-cases\ndefault_model: gpt-6-luna", "gpt-6-luna"),
    ],
)
def test_the_model_of_an_agent_that_names_none(heading, name):
    assert read(f"{PLAIN}{heading}", [SCENARIOS]).setup("normal").agents["a"].model == name


def test_a_retired_model_caches_only_when_asked():
    text = "task: Help\nagents: {a: {system_padding: 2000, script: [{call: t}, {say: Hi}]}}\n"
    spent = replay(
        read(text + "tools: {t: {}}\ndefault_model: gpt-4.1", [SCENARIOS]), "normal"
    ).trace.totals
    assert spent.cached_tokens == 0
    assert spent.cost_usd * 10**6 == 2 * spent.input_tokens + 8 * spent.output_tokens


def test_an_unknown_default_is_reported_once_where_it_is_written():
    (problem,) = problems(f"{PLAIN}default_model: gpt-6-lunar", [SCENARIOS])
    assert problem.startswith("3:") and "gpt-6-luna'" in problem


@pytest.mark.parametrize(
    ("key", "cause"),
    [("shutdown_on: soon", "needs a date"), ("long_input_factor: 0.5", "must be from 1 to 100")],
)
def test_a_bad_profile_says_why(key, cause):
    (problem,) = problems(f"{PLAIN}models: {{m: {{input_price: 1, output_price: 1, {key}}}}}")
    assert cause in problem


def test_current_models_come_first_even_if_a_file_adds_one():
    own = read(f"{PLAIN}models: {{own: {{input_price: 1, output_price: 1}}}}", [SCENARIOS])
    assert list(own.models)[-len(RETIRED) - 1 :] == ["own", *RETIRED]


@pytest.mark.parametrize(
    ("settings", "is_cached"),
    [
        ("model=gpt-6.1-terra", True),
        ("model=gemini-3.8-flash", True),
        ("model=claude-sonnet-5-5", False),
        ("model=gpt-6.1-terra prompt_cache=off", False),
        ("model=gpt-6.1-terra prompt_cache=null", True),
        ("model=claude-sonnet-5-5 prompt_cache=on", True),
    ],
)
def test_who_caches_unasked(settings, is_cached):
    played = react("system_padding=5000", *settings.split())
    assert (played.trace.totals.cached_tokens > 0) == is_cached


def test_claude_reads_its_tools_before_its_system_prompt():
    def opening(name):
        return [block.kind for block in react(f"model={name}").trace.model_calls[0].prompt.blocks]

    assert opening("claude-sonnet-5-5")[:2] == ["tools", "system"]
    assert opening("gpt-6.1-terra")[:2] == ["system", "tools"]


@pytest.mark.parametrize(("tokens", "prices"), [(1000, "1.25 0.1 4"), (1001, "2.5 0.2 6")])
def test_a_long_prompt_moves_the_whole_call_to_the_higher_prices(tokens, prices):
    profile = (
        "input_price: 1, output_price: 4, cached_price: 0.1, cache_write_price: 1.25, "
        "long_prompt_above: 1000, long_input_factor: 2, long_output_factor: 1.5"
    )
    bill = read(f"{PLAIN}models: {{m: {{{profile}}}}}").models["m"].charge(tokens, 10, 500)
    assert [bill.fresh.price, bill.cached.price, bill.output.price] == [
        Decimal(price) for price in prices.split()
    ]


def test_reasoning_is_billed_as_output_and_stays_out_of_the_context():
    plain, thinking = (play(TWO_CALLS, s).totals for s in ("", "reasoning_tokens=100"))
    assert (thinking.input_tokens, thinking.reasoning_tokens) == (plain.input_tokens, 200)
    assert thinking.output_tokens == plain.output_tokens + 200
    assert thinking.cost_usd == plain.cost_usd + Decimal("0.003")


def test_reasoning_takes_time_and_spends_the_budget():
    slower = react("reasoning_tokens=70").trace.totals.wall_ms - react().trace.totals.wall_ms
    assert slower == 3000  # three calls, at 70 tokens a second
    assert play(TWO_CALLS, "token_budget=500").ending == "replied"
    assert play(TWO_CALLS, "token_budget=500 reasoning_tokens=500").ending == "token_budget"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("model=claude-sonnet-4-5 prompt_cache=on system_padding=2000", "cache-write price: $"),
        ("model=claude-haiku-5-5 system_padding=100000", "3 calls had a prompt of over 100,000"),
        ("reasoning_tokens=100", "300 tokens of hidden reasoning. That is an assumption"),
        ("model=gpt-6.2-sol", "It cannot be turned off on gpt-6.2-sol"),
        ("model=gemini-3.8-flash", "Token counts for gemini-3.8-flash are unchecked"),
        ("model=gpt-4.1", "gpt-4.1 is retired from 14 Jan 2027."),
    ],
)
def test_the_command_line_explains_the_bill(settings, words):
    assert words in " ".join(as_text(react(*settings.split())).split())
    assert words not in " ".join(billing.notes(react().trace.model_calls))


def test_the_json_has_cache_writes_and_reasoning():
    data = as_data(react("system_padding=2000", "reasoning_tokens=100"))
    first = data["model_calls"][0]
    assert (first["cache_write_tokens"], first["reasoning_tokens"]) == (first["input_tokens"], 100)
    assert data["totals"]["reasoning_tokens"] == 300
