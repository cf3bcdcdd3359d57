"""Steps: a run's events in the groups that a student moves through."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from simulator.engine.trace import Event, Totals, Trace
from simulator.metering import figures
from simulator.playback.captions import SLIP, FactNames, caption
from simulator.scenario import teaching
from simulator.scenario.problems import Mistake
from simulator.scenario.world.world import World


@dataclass(frozen=True)
class NarratedStep:
    title: str
    text: str
    start: int
    end: int
    """It covers events[start:end]."""
    totals: Totals
    question: teaching.Question | None = None
    went_wrong: bool = False


def narrate(
    trace: Trace, written: tuple[teaching.Step, ...], holds_for: int, world: World | None = None
) -> tuple[NarratedStep, ...]:
    """The author's steps, as far as the first `holds_for` events; then one step an event."""
    steps: list[NarratedStep] = []
    user, tokens = trace.events[0].actor, trace.provenance.tokens
    names = FactNames.of(world or World())
    for step, start, end, times in _spans(trace.events, written):
        if end > holds_for:
            break
        title, text = caption(trace.events[end - 1], user, tokens, names)
        title = fill(step.title, trace, end, times) if step.title else title
        text = fill(step.text, trace, end, times) if step.text else text
        totals = trace.running_totals[end]
        steps.append(NarratedStep(title, text, start, end, totals, step.question, step.went_wrong))
    for index in range(steps[-1].end if steps else 0, len(trace.events)):
        title, text = caption(trace.events[index], user, tokens, names)
        if index in trace.slips:
            title, text = f"{title}: an assumed slip", f"{SLIP} {text}"
        steps.append(NarratedStep(title, text, index, index + 1, trace.running_totals[index + 1]))
    return tuple(steps)


def check_steps(trace: Trace, written: tuple[teaching.Step, ...]) -> Iterator[Mistake]:
    """Steps, if there are any, cover their run exactly."""
    ends = [end for _, _, end, _ in _spans(trace.events, written)]
    left = trace.events[ends[-1] if ends else 0 :]
    listed = ", ".join(f"{e.kind} ({e.actor})" for e in left[:8]) + (", ..." if left[8:] else "")
    if len(ends) < len(written):
        why = (
            f"the events left are: {listed}" if left else "the steps before it reach the run's end"
        )
        yield ("steps", len(ends)), f"step {len(ends) + 1} has no event to cover; {why}"
    elif written and left:
        yield ("steps",), f"the steps leave {figures.counted(len(left), 'event')} out: {listed}"


def fill(text: str, trace: Trace, end: int, times: int = 1) -> str:
    """The text with its placeholders filled as they stand after `end` events."""
    totals = trace.running_totals[end]

    def figure(found: re.Match[str]) -> str:
        match found[2]:
            case None:
                return f"{{{found[1]}}}"
            case "wall_clock":
                return figures.duration(totals.wall_ms)
            case "cost":
                return figures.dollars(totals.cost_usd)
            case "context_tokens":
                return f"{trace.events[end - 1].context.tokens:,}"
            case "times":
                return f"{times:,}"
            case name:
                return f"{getattr(totals, name):,}"

    return teaching.PLACEHOLDER.sub(figure, text)


def _spans(
    events: tuple[Event, ...], written: tuple[teaching.Step, ...]
) -> Iterator[tuple[teaching.Step, int, int, int]]:
    """Each step with its events and its number of matches, until one finds none."""
    start = 0
    for step in written:
        matches = []
        for index in range(start, len(events)):
            event = events[index]
            if step.through in (None, event.kind) and step.actor in (None, event.actor, event.tool):
                matches.append(index)
                if len(matches) == step.times:
                    break
        if not matches or step.times not in ("all", len(matches)):
            return
        yield step, start, matches[-1] + 1, len(matches)
        start = matches[-1] + 1
