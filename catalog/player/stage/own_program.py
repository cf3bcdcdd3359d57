"""What the workshop's editor shows of a run of a student's own program in a world."""

from collections.abc import Iterator
from typing import Any

from simulator.engine.trace import NOT_JUDGED
from simulator.playback.faults import idle_faults
from simulator.playback.replay import Replay
from simulator.programs.stand_in import RULES


def for_the_editor(played: Replay) -> dict[str, Any] | None:
    """The line of their file that each step ends on, or 0, and what they should know of the run."""
    if not (played.own_loop and played.setup.program):
        return None
    lines = [0]
    for step in played.steps:
        events = played.trace.events[step.start : step.end]
        stacks = [event.lines for event in events if event.lines]
        lines.append(stacks[-1][-1][1] if stacks else 0)
    return {"lines": lines, "remarks": list(_remarks(played))}


def _remarks(played: Replay) -> Iterator[str]:
    trace = played.trace
    grounds = ((call.agent, call.grounds) for call in trace.model_calls if call.grounds)
    stuck = [(agent, each.why) for agent, each in grounds if each.rule == RULES["give_up"].title]
    if trace.outcome == NOT_JUDGED and trace.judgement:
        yield trace.judgement.why
    elif stuck:
        yield "The stand-in gave up as {}. {}".format(*stuck[0])
    for idle in idle_faults(played.setup, trace):
        yield f"This run did not meet the day's fault ({idle.fault}). {idle.why}"
