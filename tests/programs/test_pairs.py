"""Each general pattern in each world: its cases, its bad day, its fix and its code."""

import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from simulator.engine.start import measure, simulate
from simulator.library import Library
from simulator.playback.replay import replay
from simulator.programs import shipped
from simulator.programs.pairs import PATTERNS
from simulator.programs.world_run import WorldRun
from simulator.scenario.harness import Fault
from tests.support import SCENARIOS, SHIPPED

WORLDS = ("refund-desk", "loan", "pharmacy", "helpdesk")
UNSUPPORTED = {"router@refund-desk", "router@helpdesk"}
SLUGS = [slug for p in PATTERNS for w in WORLDS if (slug := f"{p}@{w}") not in UNSUPPORTED]
PARKING = Path(__file__).with_name("parking.yaml").read_text("utf-8")


def pair(slug):
    return SHIPPED.get(slug).scenario


def changed(setup, **settings):
    return replace(setup, harness=setup.harness.model_copy(update=settings))


def outcomes(scenario, run):
    """In every case, on a good day."""
    setup = replace(scenario.setup(run), faults=())
    return {measure(changed(setup, case=case)).outcome for case in setup.world.cases}


def failure_and_fix(pattern):
    """The three traces in each world that has them."""
    found = [pair(slug) for slug in SLUGS if slug.startswith(f"{pattern}@")]
    traces = [[replay(each, run).trace for run in each.runs] for each in found if each.runs]
    traces = [each for each in traces if len(each) == 3]
    assert len(traces) >= 2
    return traces


def calls(trace, agent):
    return sum(call.agent == agent for call in trace.model_calls)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "worlds").mkdir()
    shutil.copy(SCENARIOS / "models.yaml", tmp_path)
    (tmp_path / "worlds" / "parking.yaml").write_text(PARKING, "utf-8")
    return tmp_path


@pytest.mark.parametrize("slug", SLUGS)
def test_both_versions_are_right_in_every_case(slug):
    scenario = pair(slug)
    assert outcomes(scenario, "normal") == outcomes(scenario, [*scenario.runs][-1]) == {"correct"}


def test_every_pair_has_a_failure_and_a_fix_or_says_why():
    kinds = {slug: [run.kind for run in pair(slug).runs.values()] for slug in SLUGS}
    assert kinds.pop("human-approval@loan") == ["normal"]
    assert set(map(tuple, kinds.values())) == {("normal", "failure", "fix")}
    assert "the person is never asked" in replay(pair("human-approval@loan"), "normal").takeaway


@pytest.mark.parametrize(
    ("pattern", "failed", "fixed"),
    [
        ("react", "escalated", "correct"),
        ("retrieval", "escalated", "correct"),
        ("prompt-chain", "wrong", "correct"),
        ("router", "escalated", "correct"),
        ("handoff", "correct", "correct"),
        ("fan-out", "correct", "correct"),
        ("orchestrator-workers", "escalated", "correct"),
        ("voting", "wrong", "correct"),
        ("evaluator-optimizer", "no_answer", "escalated"),
        ("human-approval", "wrong", "escalated"),
    ],
)
def test_the_fault_strikes_both_runs_and_the_fix_mends_it(pattern, failed, fixed):
    for _, failure, fix in failure_and_fix(pattern):
        assert (failure.outcome, fix.outcome) == (failed, fixed)
        assert all(failure.strikes + fix.strikes)


def test_a_storm_is_three_refusals_and_a_wait_is_one():
    for _, storm, waited in failure_and_fix("react"):
        assert (storm.strikes, waited.strikes) == ((3,), (1,))
        assert waited.totals.wall_ms > 20_000


def test_the_gate_and_the_second_look_each_cost_one_call():
    for _, ungated, gated in failure_and_fix("prompt-chain"):
        assert (calls(ungated, "extractor"), calls(gated, "extractor")) == (1, 2)
    for normal, _, fix in failure_and_fix("router"):
        assert fix.totals.model_calls == normal.totals.model_calls + 1


def test_once_trimmed_only_one_desk_reads_the_log():
    def readers(trace):
        read = (c for c in trace.model_calls if "DEBUG" in repr(c.prompt.blocks))
        return {call.agent for call in read}

    for _, baggage, trimmed in failure_and_fix("handoff"):
        assert len(readers(baggage)) > len(readers(trimmed)) == 1


def test_a_deadline_cuts_two_minutes_to_half_of_one():
    for _, straggler, deadline in failure_and_fix("fan-out"):
        assert 30_000 < deadline.totals.wall_ms < 45_000 < 120_000 < straggler.totals.wall_ms


def test_a_shared_record_sways_three_votes_and_an_own_one_sways_one():
    def votes(trace):
        replies = [talk.reply for talk in trace.conversations if talk.agent.startswith("voter")]
        return sorted(map(replies.count, set(replies)))

    def look_ups(trace):
        return sum(not call.acted for call in trace.tool_calls)

    for normal, shared, own in failure_and_fix("voting"):
        assert (votes(shared), votes(own)) == ([3], [1, 2])
        assert look_ups(own) == 3 * look_ups(normal)
        assert len({talk.start_ms for talk in normal.conversations[:3]}) == 1


def test_the_reviews_stop_at_ten_and_at_three():
    for traces in failure_and_fix("evaluator-optimizer"):
        assert [calls(trace, "evaluator") for trace in traces] == [1, 10, 3]


def test_one_approval_leads_to_two_actions_and_then_to_one():
    for _, twice, once in failure_and_fix("human-approval"):
        for trace, times in ((twice, 2), (once, 1)):
            assert sum(c.acted and c.tool != "escalate" for c in trace.tool_calls) == times
            assert sum(talk.agent == "approver" for talk in trace.conversations) == 1


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_program_is_short_general_and_named_as_its_narrated_twin(pattern):
    scenario = pair(f"{pattern}@pharmacy")
    assert scenario.title == f"{pair(pattern).title}: {scenario.world_title}"
    plain, _, fixed = (scenario.setup(run).program.sources for run in scenario.runs)
    name, *imported = plain
    assert plain[name] == shipped.PROGRAMS[name].read_text("utf-8") != fixed[name]
    assert all(plain[each] == fixed[each] for each in imported)
    assert len(plain[name].splitlines()) <= 40
    assert max(map(len, fixed[name].splitlines())) <= 88
    for outline in {each.outline for each in SHIPPED.pairs()}:
        own = {*outline.tools, *outline.world.facts, *outline.decisions, *outline.kinds}
        quoted = set(re.findall(r'"(\w+)"', plain[name] + fixed[name]))
        assert quoted & own <= {"escalate"}


def test_a_request_names_the_lines_that_made_it_even_from_a_task():
    setup = pair("voting@pharmacy").setup("normal")
    event = next(event for event in simulate(setup).events if event.peer == "voter_b")
    texts = [setup.program.sources[name].splitlines()[at - 1].strip() for name, at in event.lines]
    assert texts == [
        "ruling = await vote(client, records)",
        "return majority(await gather(*ballots))",
        "return ask_for(client, name, DECIDER, records, decision=DECISIONS, reason=str)",
    ]


def test_runs_repeat_exactly_and_threads_do_not_disturb_each_other():
    setups = [
        changed(pair(f"{pattern}@{world}").setup("normal"), seed=seed, slip_rate=0.5)
        for seed, world in enumerate(WORLDS)
        for pattern in ("voting", "fan-out", "handoff")
    ]
    alone, interval = list(map(simulate, setups)), sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(simulate, setups[::-1])) == alone[::-1]
    finally:
        sys.setswitchinterval(interval)
    assert "voting" not in sys.modules
    assert [measure(each)[:2] for each in setups] == [(t.outcome, t.totals.wall_ms) for t in alone]


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_model_that_talks_nonsense_crashes_no_program(pattern):
    scenario = pair(f"{pattern}@pharmacy")
    for setup in map(scenario.setup, ("normal", [*scenario.runs][-1])):
        fault = Fault(model=scenario.default_model, returns="Lovely weather.")
        trace = simulate(replace(setup, faults=(fault,)))
        assert trace.outcome != "correct"
        assert "failed" not in trace.events[-1].text


def test_an_error_of_the_simulators_is_not_passed_off_as_the_programs(monkeypatch):
    setup = pair("react@loan").setup("normal")
    monkeypatch.setattr(WorldRun, "call_tool", lambda *_: {}["ours"])
    with pytest.raises(KeyError, match="ours"):
        measure(setup)


def test_a_fix_that_no_longer_fits_its_program_is_refused():
    with pytest.raises(ValueError, match="occur 2 times"):
        shipped.patched("\na\nb\na\n", "@@\n-a\n+c\n")


def test_an_unseen_world_gets_every_bad_day(folder):
    playable = [each.entry.scenario for each in Library([folder]).pairs() if not each.reason]
    assert [len(scenario.runs) for scenario in playable] == [3] * 9
    assert {outcome for each in playable for outcome in outcomes(each, "normal")} == {"correct"}


def test_a_router_needs_kinds():
    assert {each.slug for each in SHIPPED.pairs() if each.reason} == UNSUPPORTED
    (problem,) = SHIPPED.get("router@helpdesk").problems
    assert problem.file.endswith("helpdesk.yaml")
    assert "needs kinds of request" in problem.cause


@pytest.mark.parametrize(
    ("slug", "says"),
    [
        ("votin@loan", "unknown general pattern 'votin'; did you mean 'voting'?"),
        ("voting@lone", "unknown world 'lone'; did you mean 'loan'?"),
        ("../runner@loan", "unknown general pattern"),
        ("voting@refund", "world 'refund' has no 'decisions'"),
    ],
)
def test_an_unknown_pattern_or_world_is_named(slug, says):
    assert SHIPPED.get(slug) is None
    assert says in SHIPPED.why_unknown(slug)


@pytest.mark.parametrize("pattern", ["react", "voting", "prompt-chain"])
@pytest.mark.parametrize("amount", ["0.00001", "60.12345678901234567891"])
def test_an_amount_that_python_writes_in_another_way_is_still_read(folder, pattern, amount):
    (folder / "worlds" / "parking.yaml").write_text(PARKING.replace("60.50", amount), "utf-8")
    assert outcomes(Library([folder]).get(f"{pattern}@parking").scenario, "normal") == {"correct"}


def test_a_pair_is_cached_until_its_world_changes(folder):
    library, path = Library([folder]), folder / "worlds" / "parking.yaml"
    first = library.get("voting@parking")
    (folder / "worlds" / "other.yaml").write_text(PARKING, "utf-8")
    assert library.get("voting@parking") is first
    assert library.entries() == []

    path.write_text(PARKING.replace("A parking fine", "An appeal"), "utf-8")
    assert library.get("voting@parking").scenario.title == "Voting: An appeal"

    path.write_text(PARKING.replace("do: credit", "do: credti"), "utf-8")
    assert "did you mean 'credit'" in library.get("voting@parking").problems[0].cause
    assert [world.slug for world in library.worlds()] == ["other"]
    assert library.load_problems()
