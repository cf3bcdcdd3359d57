"""Scripts that give the right answer whatever their tools say."""

from dataclasses import replace

from simulator.engine import simulate
from simulator.engine.trace import Trace
from simulator.playback.replay import Replay, replay
from simulator.scenario.actors import HUMAN
from simulator.scenario.harness import Fault
from simulator.scenario.problems import Path, Problem
from simulator.scenario.scenario import Scenario
from simulator.scenario.script import links

JUNK = "~~~"


def find_lies(scenario: Scenario) -> list[Problem]:
    """Replay each run with each tool failing, then returning junk, and see who fails to notice."""
    found: dict[Path, Problem] = {}
    for name in () if scenario.tables.judge else scenario.runs:  # a judge needs no labels
        played = replay(scenario, name)
        for tool, (agent, path) in _relied_on_tools(played).items():
            if path not in found and (harm := _unnoticed_harm(played, tool)):
                cause = (
                    f"run '{name}' is still 'correct' when {tool} {harm}: give the turn in which "
                    f"'{agent}' relies on the result a 'needs' that only this result holds, "
                    "or mark this call 'optional: true'"
                )
                found[path] = scenario.document.problem(path, cause, warning=True)
    return sorted(found.values())


def _relied_on_tools(played: Replay) -> dict[str, tuple[str, Path]]:
    """Each tool that the run calls, with the agent and place of its first call that matters."""
    called = {(call.agent, call.tool) for call in played.trace.tool_calls}
    tools: dict[str, tuple[str, Path]] = {}
    for name, agent in played.setup.agents.items():
        where = played.scenario.where(played.name, name, "script")
        for path, move, tool, action in links(agent.script or (), where):
            if move == "call" and (name, tool) in called and not action.optional:
                tools.setdefault(tool, (name, path))
    return tools


def _unnoticed_harm(played: Replay, tool: str) -> str | None:
    setup, spec = played.setup, played.setup.tools[tool]
    lost = [e.text for e in played.trace.events if e.kind == "observe" and e.tool == tool and e.ok]
    harms = {"fails": Fault(tool=tool, error="unavailable")}
    # A mere acknowledgement holds no fact: the write or the load happens whatever it says.
    if set(lost) != {"ok"} and not (spec.writes or spec.loads):
        harms["returns junk"] = Fault(tool=tool, returns=JUNK)
    for harm, fault in harms.items():
        trace = simulate(replace(setup, faults=(fault, *setup.faults)))
        if trace.outcome == "correct" and not _made_good(played, trace, lost):
            return harm
    return None


def _made_good(played: Replay, trace: Trace, lost: list[str]) -> bool:
    """Whether a script checked the lost fact, or a new one, and had it from another source."""
    people = {name for name, agent in played.setup.agents.items() if agent.model == HUMAN}
    evidence = [
        event.text
        for event in trace.events
        if event.kind == "observe" and event.ok and (event.tool or event.peer in people)
    ]
    return any(
        any(fact in text for text in evidence)
        and (not lost or fact not in played.trace.relied_on or any(fact in text for text in lost))
        for fact in trace.relied_on
    )
