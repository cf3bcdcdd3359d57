"""Programs on the OpenAI Agents SDK and LangGraph, with the real libraries."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from catalog.workshop.own_agent import WORLD_EXAMPLES
from simulator.programs import loopback
from simulator.programs.spec import RunSpec, start
from tests.support import ROOT, SHIPPED

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def played():
    programs = [f"examples/worlds/{name}={pair}" for name, (_, pair) in WORLD_EXAMPLES.items()]
    programs += [f"{file}=react@loan" for file in sorted(HERE.glob("sdk_programs/*.py"))]
    command = [sys.executable, "-m", "tests.workshop.loopback_only", HERE / "play_sdk_programs.py"]
    done = subprocess.run([*command, *programs], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Event loop is closed" not in done.stderr
    assert "Exception ignored" not in done.stderr
    return json.loads(done.stdout)


def talks(run):
    return [(talk["asker"], talk["agent"]) for talk in run["talks"]]


def starts(run):
    return [talk["start_ms"] for talk in run["talks"]]


def test_every_example_is_shown():
    assert {path.name for path in ROOT.glob("examples/worlds/*.py")} == set(WORLD_EXAMPLES)


@pytest.mark.parametrize("name", WORLD_EXAMPLES)
def test_an_example_is_correct_in_every_case(name, played):
    cases = SHIPPED.get(WORLD_EXAMPLES[name][1]).scenario.setup("normal").world.cases
    assert [run["outcome"] for run in played[Path(name).stem]] == ["correct"] * len(cases)


def test_an_agent_that_is_a_tool_works_for_its_caller_and_its_look_ups_overlap(played):
    run = played["agents_as_tools"][0]
    assert talks(run) == [("program", "officer"), ("officer", "analyst"), ("officer", "screener")]
    assert [agent for agent, _, _ in run["tools"]] == ["analyst"] * 3 + ["screener"] * 2
    assert len({start for _, _, start in run["tools"]}) == 2


def test_structured_output_that_is_written_out_again_is_still_the_models(played):
    assert [run["own_words"] for run in played["agents_as_tools"]] == [False] * 6


def test_a_handoff_goes_to_the_agent_for_the_request(played):
    runs = played["agents_handoffs"]
    assert runs[0]["handoffs"] == [["greeter", "dispenser"]]
    assert runs[-1]["handoffs"] == [["greeter", "adviser"]]


def test_run_sync_keeps_to_the_clock_and_two_agents_may_share_a_prompt(played):
    (run,) = played["agents_run_sync"]
    assert (run["outcome"], run["handoffs"]) == ("correct", [["front", "back"]])
    assert len({start for _, _, start in run["tools"]}) == 1


def test_gathered_agents_overlap_and_have_their_names_with_tracing_off(played):
    (run,) = played["agents_gathered"]
    assert {agent for _, agent in talks(run)} == {"First_voter", "second", "third"}
    assert (run["outcome"], starts(run)) == ("correct", [4000] * 3)


def test_a_graphs_nodes_are_its_agents_and_its_branches_overlap_in_every_run(played):
    for run in played["langgraph_panel"]:
        names = [agent for _, agent in talks(run)]
        assert names == ["clerk", "assessor", "assessor_2", "assessor_3", "cashier"]
        clerk, assessor = run["talks"][:2]
        assert starts(run) == [0, *[clerk["end_ms"]] * 3, assessor["end_ms"]]


def test_an_agent_inside_a_graphs_tool_is_named_after_the_tool(played):
    (run,) = played["langgraph_async"]
    assert (run["outcome"], talks(run)) == (
        "correct",
        [("program", "lead"), ("lead", "researcher")],
    )


def test_a_graphs_task_starts_when_those_that_it_waited_for_have_ended(played):
    (run,) = played["langgraph_functional"]
    assert [start for _, _, start in run["tools"]] == [0] * 5
    assert (run["outcome"], starts(run)) == ("correct", [4000])


def test_a_connection_to_anywhere_else_is_explained(played):
    assert "can connect only to its run" in played["agents_elsewhere"][0]["crash"]


def test_no_connection_outlives_its_request_to_be_used_in_another_event_loop():
    with loopback.serving() as server:
        address = server.add(start(RunSpec(), SHIPPED.get("react").scenario))
        client = httpx.AsyncClient(trust_env=False)
        statuses = [asyncio.run(client.get(f"{address}/task")).status_code for _ in range(2)]
    assert statuses == [200, 200]
