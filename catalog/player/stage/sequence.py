"""The sequence diagram: a lifeline for each actor, a row for each event, frames round loops."""

from dataclasses import dataclass

from catalog.player.layout.geometry import text_width
from catalog.player.stage import order
from catalog.player.stage.cues import Cue, happens, percent, steps_of_events
from catalog.player.stage.transcript import hue
from catalog.player.stage.window import Window
from simulator.engine.trace import Actor, Event
from simulator.playback.replay import Replay

ROW, FRAME_HEAD, FRAME_FOOT, LANE = 30, 20, 10, 84
_LONGEST_PASS = 24


@dataclass(frozen=True)
class Lifeline:
    actor: Actor
    x: str
    raised: bool


@dataclass(frozen=True)
class SequenceRow:
    event: Event
    hue: str
    y: int
    source: str
    target: str
    """The same as `source` for a note on one lifeline."""
    leftward: bool
    dashed: bool
    label_x: str
    label_width: str
    cue: Cue


@dataclass(frozen=True)
class SequenceFrame:
    x: str
    width: str
    y: int
    height: int
    passes: int
    cue: Cue


@dataclass(frozen=True)
class Sequence:
    width: int
    height: int
    lanes: list[Lifeline]
    rows: list[SequenceRow]
    frames: list[SequenceFrame]


def loops(events: tuple[Event, ...]) -> list[tuple[int, int, int]]:
    """Stretches in which the same exchange comes round again: start, end, and passes."""
    # A thought is optional and any tool will do, so neither tells one pass from another.
    beats = [i for i, event in enumerate(events) if event.kind != "think"]
    shapes = [(events[i].kind, events[i].actor, events[i].peer) for i in beats]
    found, at = [], 0
    while at < len(shapes):
        covered, passes = 0, 0
        for size in range(2, min(_LONGEST_PASS, (len(shapes) - at) // 2) + 1):
            unit, count = shapes[at : at + size], 1
            while shapes[at + count * size : at + (count + 1) * size] == unit:
                count += 1
            if count > 1 and len(set(unit)) > 1 and count * size > covered:
                covered, passes = count * size, count
        if covered:
            found.append((beats[at - 1] + 1 if at else 0, beats[at + covered - 1] + 1, passes))
        at += covered or 1
    return found


def sequence(played: Replay, window: Window) -> Sequence:
    trace, shown = played.trace, window.events(played)
    events = trace.events[shown.start : shown.stop]
    steps = steps_of_events(played)[shown.start : shown.stop]
    ends = [_ends(event) for event in events]
    present = {key for pair in ends for key in pair}
    actors = [a for a in order.lanes(trace) if (a.name, a.role == "tool") in present]
    column = {(a.name, a.role == "tool"): index + 0.5 for index, a in enumerate(actors)}
    count, repeats = len(actors), loops(events)
    opens, closes = {start for start, _, _ in repeats}, {end for _, end, _ in repeats}

    rows, y = [], 0
    for index, event in enumerate(events):
        y += ROW + FRAME_HEAD * (index in opens) + FRAME_FOOT * (index in closes)
        a, b = (column[key] for key in ends[index])
        if a != b:
            left, span = min(a, b), abs(a - b)
        else:  # a note: beside its lifeline, on the side with more room
            left, span = (a, count - a) if a <= count / 2 else (0, a)
        rows.append(
            SequenceRow(
                event,
                hue(event),
                y,
                percent(a, count),
                percent(b, count),
                leftward=b < a or left == 0,
                dashed=event.kind in ("observe", "respond"),
                label_x=percent(left, count),
                label_width=percent(span, count),
                cue=happens(steps[index]),
            )
        )
    frames = []
    for start, end, passes in repeats:
        inside = [column[key] for pair in ends[start:end] for key in pair]
        x, width = min(inside) - 0.3, max(inside) - min(inside) + 0.6
        top = rows[start].y - ROW - FRAME_HEAD + 12
        height = rows[end - 1].y + FRAME_FOOT + 2 - top
        cue = Cue({0: "future", steps[start]: "past"})
        frames.append(
            SequenceFrame(percent(x, count), percent(width, count), top, height, passes, cue)
        )
    # Names alternate between two rows, so each has nearly two lanes' width.
    lane = max(LANE, *(text_width(actor.name, 12) / 1.5 for actor in actors))
    lanes = [Lifeline(a, percent(i + 0.5, count), raised=i % 2 == 0) for i, a in enumerate(actors)]
    return Sequence(round(lane * count), y + ROW, lanes, rows, frames)


def _ends(event: Event) -> tuple[tuple[str, bool], tuple[str, bool]]:
    actor, other = (event.actor, False), (event.tool or event.peer, bool(event.tool))
    if event.kind in ("think", "guard", "stop"):
        return actor, actor
    # An agent's reply has drawn the return already, so its observation is only noted.
    if event.kind == "observe":
        return (other, actor) if event.tool else (actor, actor)
    return actor, other
