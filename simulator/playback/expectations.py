"""Whether a scenario's runs come to their `expect`, and fit their steps."""

from collections.abc import Iterator

from simulator.metering.figures import plain
from simulator.playback.captions import caption
from simulator.playback.narration import check_steps
from simulator.playback.replay import Replay, replay
from simulator.playback.verdict import reason_for
from simulator.scenario.problems import Mistake, Problem, printable
from simulator.scenario.scenario import Scenario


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
