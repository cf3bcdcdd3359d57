"""The content and the docs that come with the simulator."""

import re
import subprocess
import sys

import pytest

from simulator.checks.lies import find_lies
from simulator.library.entries import open_entry
from simulator.playback.expectations import check_runs
from simulator.playback.replay import replay
from tests.support import ROOT, SCENARIOS, SHIPPED, read

REACT = SCENARIOS / "patterns" / "react.yaml"
EXAMPLES = ROOT.parent / "shared" / "examples"


def story(played):
    """Each step's last event, with its tool."""
    last = (played.trace.events[step.end - 1] for step in played.steps)
    return [f"{event.kind} {event.tool}".strip() for event in last]


@pytest.mark.parametrize("slug", SHIPPED.slugs())
def test_a_shipped_scenario_has_no_problem_and_no_warning(slug):
    entry = SHIPPED.get(slug)
    assert entry.problems == ()
    assert find_lies(entry.scenario) == []


def test_shipped_scenarios_link_only_to_each_other():
    assert [str(p) for s in SHIPPED.scenarios() for p in SHIPPED.dead_links(s)] == []


def test_reacts_normal_run():
    played = replay(SHIPPED.get("react").scenario, "normal")
    assert story(played) == [
        *("request", "think", "act get_order", "observe get_order", "think"),
        *("act get_damage_report", "observe get_damage_report", "think", "respond"),
    ]
    assert (played.trace.totals.tool_calls, played.trace.outcome) == (2, "correct")


def test_reacts_retry_storm():
    played = replay(SHIPPED.get("react").scenario, "retry-storm")
    trace, tried, failed = played.trace, "act get_damage_report", "observe get_damage_report"
    assert story(played) == [
        *("request", "act get_order", "observe get_order", tried, failed, tried, failed, failed),
        "stop",
    ]
    assert [step.totals.tool_calls for step in played.steps] == [0, 1, 1, 2, 2, 3, 3, 6, 6]
    retries = [(c.args, c.end_ms - c.start_ms, c.ok) for c in trace.tool_calls[1:]]
    assert retries == [('{"order": 4417}', 3000, False)] * 5
    assert (trace.outcome, trace.ending) == ("no_answer", "token_budget")


def test_a_bigger_budget_buys_a_longer_storm_with_no_other_edit():
    scenario = read(
        re.sub(r"token_budget: \d+", "token_budget: 20000", REACT.read_text("utf-8")), [SCENARIOS]
    )
    played = replay(scenario, "retry-storm")
    assert (check_runs(scenario), len(played.steps)) == ([], 9)
    assert played.trace.totals.tool_calls > 6
    assert f"{played.trace.totals.tool_calls - 3} more times" in played.steps[7].text


@pytest.mark.parametrize("seed", ["1", "2"])
def test_reacts_traces_are_the_same_everywhere_with_no_django_and_no_sockets(seed, monkeypatch):
    """To accept a change: python -m tests.golden.react > tests/golden/react.txt"""
    monkeypatch.setenv("PYTHONHASHSEED", seed)
    command = [sys.executable, "-m", "tests.golden.react"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.stderr == ""
    assert done.stdout == (ROOT / "tests" / "golden" / "react.txt").read_text("utf-8")


def test_the_example_in_the_docs_runs():
    page = (ROOT / "docs" / "scenario-format.md").read_text("utf-8")
    scenario = read(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1], [SCENARIOS])
    assert check_runs(scenario) + find_lies(scenario) == []
    assert replay(scenario, "normal").trace.events[-1].text == "Yes, it will rain."


@pytest.mark.skipif(not EXAMPLES.is_dir(), reason="../shared/examples is not here")
@pytest.mark.parametrize("name", ["react", "orchestrator-workers"])
def test_the_formats_reference_examples_meet_their_expectations(name):
    assert open_entry(EXAMPLES / f"{name}.yaml", [SCENARIOS]).problems == ()
