"""Checks that need a scenario to be run: `expect`, steps, and scripts that lie."""

from collections.abc import Iterator
from dataclasses import replace

from simulator.engine import simulate
from simulator.metering.figures import plain
from simulator.playback.captions import caption
from simulator.playback.narration import check_steps
from simulator.playback.replay import Replay, replay
from simulator.playback.verdict import reason_for
from simulator.scenario.actors import HUMAN
from simulator.scenario.harness import Fault
from simulator.scenario.problems import Mistake, Path, Problem, printable
from simulator.scenario.scenario import Scenario
from simulator.scenario.script import links
from simulator.trace import Trace

JUNK = "~~~"


def check_runs(scenario: Scenario) -> list[Problem]:
    """Where the file says one thing and its runs do another."""
    problems = []
    for name, run in scenario.runs.items():
        trace = replay(scenario, name).trace
        for path, cause in (*_unmet(replay(scenario, name)), *check_steps(trace, run.steps)):
            problems.append(scenario.document.problem(("runs", name, *path), cause))
    return sorted(problems)


def _unmet(played: Replay) -> Iterator[Mistake]:
    trace = played.trace
    for key, wanted in played.run.expect.given().items():
        got = getattr(trace if key in ("outcome", "ending") else trace.totals, key)
        if wanted is not None and got != wanted:
            if key == "cost_usd":
                wanted, got = plain(wanted), plain(got)
            cause = f"run '{played.name}' expects {key} {wanted}, but it is {got}"
            if key == "outcome" and (why := _why(played)):
                cause += f": {why}"
            yield ("expect", key), cause


def _why(played: Replay) -> str:
    """The judge's reason, or what cut the run short; and then the first loss."""
    trace, reason = played.trace, reason_for(played)
    why = reason.why if reason else ""
    if trace.outcome == "no_answer" and (not trace.judgement or trace.judgement.row is None):
        why = "{}. {}".format(*caption(trace.events[-1], trace.events[0].actor))
    lost = reason.losses[0].text if reason and reason.losses else ""
    return printable(" ".join(f"{why} {lost}".split()))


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
