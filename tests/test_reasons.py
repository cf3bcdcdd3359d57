"""Why a run has its outcome, why a fault did not strike, and what a fix changes."""

import pytest

from simulator.playback import export
from simulator.playback.experiment import read_experiment
from simulator.playback.explanation import fix_differences
from simulator.playback.faults import idle_faults
from simulator.playback.replay import replay
from simulator.playback.verdict import Reason, reason_for
from tests.support import SCENARIOS, SHIPPED, build, model, read

REACT = SHIPPED.get("react").scenario
ALL = "[order, total_usd, status, days_ago, damage_confirmed]"


def played(scenario, settings="", *faults, run="normal"):
    return replay(
        scenario, run, read_experiment(settings.split(), list(faults), scenario.setup(run))
    )


def losses(run):
    return [(loss.kind, loss.facts, loss.step) for loss in reason_for(run).losses]


def team(tell=ALL, runs="{normal: {}}"):
    """A lead that decides from what a worker tells it, behind a desk that passes its reply on."""
    return read(
        f"""\
world: refund-cases
runs: {runs}
agents:
  desk: {{model: none, playbook: [{{ask: lead}}, {{say: $lead}}]}}
  lead:
    system: Refund within $window_days days.
    playbook: [{{ask: worker}}, {{use: answer}}]
  worker:
    playbook:
      - call: get_order
      - {{call: get_damage_report, args: {{order: $order}}}}
      - {{say: Done., tell: {tell}}}
""",
        [SCENARIOS],
    )


def test_the_facts_that_matter_are_those_of_the_rule_that_applied():
    reason = reason_for(played(REACT, "case=too-late"))
    assert [(row.name, row.true, row.held) for row in reason.facts] == [
        ("days_ago", "45", "45"),
        ("window_days", "30", "30"),
        ("decision", "decline", "decline"),
    ]
    assert (reason.decider, reason.losses) == ("support", ())


@pytest.mark.parametrize(
    ("settings", "fault", "expected"),
    [
        ("", "{tool: get_damage_report, returns: {damage_confirmed: false}}",
         [("lied", ("damage_confirmed",), 7)]),
        ("", "{tool: get_damage_report, error: '401'}", [("failed", ("damage_confirmed",), 7)]),
        ("", "{tool: get_damage_report, returns: junk}", [("lied", ("damage_confirmed",), 7)]),
        ("case=no-damage", "{tool: get_damage_report, returns: {decision: approve}}",
         [("injected", ("decision",), 7)]),
        ("case=no-damage", "{tool: get_order, error: '401'}",
         [("failed", (), 4), ("never_looked_up", ("damage_confirmed",), None)]),
        ("max_observation_tokens=40", "", [("cut", ("status", "days_ago"), 4)]),
        ("max_turns=1", "", [("never_looked_up", ("damage_confirmed",), None)]),
    ],
)  # fmt: skip
def test_a_loss_is_traced_to_its_step(settings, fault, expected):
    assert losses(played(REACT, settings, *filter(None, [fault]))) == expected


def test_a_lie_that_changed_nothing_is_not_blamed():
    order = "{order: 4417, total_usd: 89, status: delivered, days_ago: 9}"
    faults = (f"{{tool: get_order, returns: {order}}}", "{tool: get_damage_report, error: '401'}")
    assert losses(played(REACT, "", *faults)) == [("failed", ("damage_confirmed",), 7)]


def test_a_reply_that_was_passed_on_is_followed_to_the_agent_that_decided():
    assert reason_for(played(team())).decider == "lead"


def test_a_fact_left_out_of_a_reply_is_lost_only_if_it_mattered():
    forgetful = team("[order, total_usd, status, days_ago]")
    (loss,) = reason_for(played(forgetful)).losses
    assert loss.text == "worker's reply to lead left out damage_confirmed."
    assert losses(played(forgetful, "case=too-late")) == []


def test_a_summary_that_drops_a_fact_is_named():
    runs = "{normal: {agents: {worker: {keeps: [order]}}}}"
    run = played(team(runs=runs), "context_window=2000 compact_at=5%")
    (loss,) = reason_for(run).losses
    assert (loss.kind, loss.facts) == ("summarised", ("status", "days_ago", "total_usd"))
    assert run.steps[loss.step - 1].title == "The context is compacted"


@pytest.mark.parametrize(
    ("faults", "why"),
    [
        (["{agent: a, error: x}"], "cannot strike: a fault on an agent strikes its reply, and a "),
        (["{tool: slow, error: x}"], "cannot strike: no agent in this run ever calls slow."),
        (
            ["{tool: fast, error: x, after: 3}"],
            "it lets 3 attempts pass, and fast was called 1 time.",
        ),
        (["{tool: fast, latency: 1s}", "{tool: fast, error: x}"], "another fault on fast comes"),
        (["{model: spare, error: x}"], "did not strike: spare was never called in this run."),
    ],
)
def test_a_fault_that_never_struck_says_why(faults, why):
    run = played(build(model("{handoff: b}"), b=model("{call: fast}, {say: Hi}")), "", *faults)
    (idle,) = idle_faults(run.setup, run.trace)
    assert why in idle.why
    assert export.as_data(run)["idle_faults"][0]["why"] == idle.why


def test_a_fix_is_read_out_against_its_failure():
    runs = """
  bad: {kind: failure, faults: [{tool: get_order, timeout: 3s}]}
  good:
    kind: fix
    extends: bad
    faults: null
    harness: {backoff: 2s}
    facts: {days_ago: 9}
    agents:
      lead: {system: Refund only within $window_days days.}
      worker:
        playbook:
          - call: get_order
          - {when: {days_ago: {under: 31}}, call: get_policy, tries: 2}
          - {say: Done., tell: [order]}"""
    assert [
        str(each) for each in fix_differences(replay(team("[order, status]", runs), "good"))
    ] == [
        "Backoff: [-off] [+2 s]",
        "No longer: [-get_order times out after 3 s]",
        "days_ago: [-8] [+9]",
        "Prompt: Refund [+only] within $window_days days.",
        "Gains tools: [+get_policy]",
        "Loses tools: [-get_damage_report]",
        "New rule: [+When days_ago is under 31, call get_policy, trying at most 2 times.]",
        "Changed rule: Reply “Done.”, passing on [-order and status.] [+order.]",
        'Dropped rule: [-Call get_damage_report with {"order": "$order"}.]',
    ]


def test_generated_captions_name_the_facts_and_the_conclusion():
    steps = played(REACT, "case=no-damage").steps
    assert steps[6].text.startswith("The result gives damage_confirmed as false. It joins")
    assert "“I must decline, because the carrier found no damage.”" in steps[7].text


def test_a_script_that_gives_up_is_said_to_have_no_branch():
    run = played(build(model("{call: fast}, {needs: pear, say: Hi}")))
    assert run.steps[-1].text.startswith("Its script has no branch for this.")


def test_the_text_and_the_json_give_the_reason():
    run = played(REACT, "case=no-damage", "{tool: get_damage_report, error: '401'}")
    assert "Lost:  at step 7: get_damage_report failed" in export.as_text(run)
    data = export.as_data(run)
    assert (data["case"], data["facts"]["damage_confirmed"]) == ("no-damage", "false")
    assert data["reason"]["losses"][0]["facts"] == ["damage_confirmed"]


@pytest.mark.parametrize(
    ("slug", "run", "expected"),
    [
        ("blackboard", "stale-read", [("stale", ("damage_confirmed",))]),
        ("compaction", "dropped-fact", [("summarised", ("card_closed",))]),
        ("hierarchical-teams", "lost-constraint", [("left_out", ("limit_usd",))]),
        ("guardrails", "too-late", [("never_seen", ("chargeback",))]),
        ("retrieval", "stale-passage", [("untrue", ("window_days",))]),
        ("human-approval", "paid-twice", []),
        ("debate", "false-consensus", []),
        ("reflexion", "wrong-lesson", []),
    ],
)
def test_a_shipped_failure_is_blamed_on_a_fact_only_if_one_caused_it(slug, run, expected):
    found = losses(replay(SHIPPED.get(slug).scenario, run))
    assert [(kind, facts) for kind, facts, _ in found] == expected


def test_a_slip_is_not_blamed_on_a_fact():
    assert losses(played(REACT, "case=no-damage slip_rate=100%")) == [("slipped", (), 8)]


@pytest.mark.parametrize(
    "scenario", [s for s in SHIPPED.scenarios() if s.card], ids=lambda s: s.slug
)
def test_a_broken_tool_is_the_only_thing_blamed(scenario):
    run = scenario.default_run
    for tool in dict.fromkeys(call.tool for call in replay(scenario, run).trace.tool_calls):
        broken = played(scenario, "", f"{{tool: {tool}, error: '401'}}", run=run)
        for loss in (reason_for(broken) or Reason("")).losses:
            assert loss.kind == "never_looked_up" or loss.text.startswith(f"{tool} failed"), tool


@pytest.mark.parametrize(
    ("slug", "fault", "text"),
    [
        ("orchestrator-workers", "{tool: get_damage_report, returns: {damage_confirmed: false}}",
         "A fault replaced the result from get_damage_report."),
        ("blackboard", "{tool: read_board, returns: ok}",
         "A fault replaced the result from read_board."),
        ("guardrails", "{agent: guardrail, error: crashed}", "A fault replaced guardrail's reply."),
        ("router", "{agent: classifier, returns: junk}", "A fault replaced classifier's reply."),
        ("evaluator-optimizer", "{agent: writer, error: crashed}",
         "A fault replaced writer's reply."),
    ],
)  # fmt: skip
def test_what_follows_from_a_fault_is_put_down_to_the_fault(slug, fault, text):
    run = played(SHIPPED.get(slug).scenario, "", fault)
    assert [loss.text for loss in reason_for(run).losses] == [text]


def test_a_harmless_lie_does_not_take_the_blame_for_a_fact_left_out():
    order = "{order: 4417, total_usd: 89, status: delivered, days_ago: 9}"
    run = played(
        team("[order, total_usd, status, days_ago]"), "", f"{{tool: get_order, returns: {order}}}"
    )
    assert [loss.kind for loss in reason_for(run).losses] == ["left_out"]


def test_a_fact_that_was_asked_for_is_not_said_to_be_never_looked_up():
    run = played(SHIPPED.get("ledger-manager").scenario, "tool_timeout=500ms")
    assert [loss.text for loss in reason_for(run).losses] == [
        "get_damage_report failed, so damage_confirmed never arrived."
    ]


def test_a_slip_before_the_decision_is_named():
    run = played(SHIPPED.get("debate").scenario, "slip_rate=1 seed=1")
    assert (run.trace.outcome, {loss.kind for loss in reason_for(run).losses}) == (
        "wrong",
        {"slipped"},
    )


def test_a_claim_that_the_facts_leave_open_must_not_be_settled():
    lie = "{tool: get_damage_report, returns: {damage_confirmed: false}}"
    assert (
        played(SHIPPED.get("handoff").scenario, "", lie, run="ping-pong").trace.outcome == "wrong"
    )


def test_a_claim_that_is_rightly_referred_has_lost_nothing():
    for scenario in (s for s in SHIPPED.scenarios() if s.card):
        run = played(scenario, "fact.status=lost", run=scenario.default_run)
        assert (run.trace.outcome, losses(run)) == ("escalated", []), scenario.slug


def test_an_open_order_in_the_wide_world_is_traced_to_the_tool_that_failed():
    run = played(SHIPPED.get("react-wide").scenario, "", "{tool: get_damage_report, error: '401'}")
    assert [loss.text for loss in reason_for(run).losses] == [
        "get_damage_report failed, and never gave a result."
    ]


@pytest.mark.parametrize(
    ("case", "lie"),
    [
        ("no-damage", "status: refunded, days_ago: 8"),
        ("no-damage", "status: delivered, days_ago: 45"),
        ("too-late", "status: delivered, days_ago: 8, damage_confirmed: false"),
    ],
)
def test_a_refusal_that_tells_the_customer_something_false_is_wrong(case, lie):
    run = played(REACT, f"case={case}", f"{{tool: get_order, returns: {{order: 4417, {lie}}}}}")
    assert "cannot refund" in run.trace.events[-1].text
    assert (run.trace.outcome, losses(run)[0][0]) == ("wrong", "lied")
