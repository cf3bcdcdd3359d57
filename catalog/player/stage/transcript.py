"""The transcript: each message once, in order."""

import re
from dataclasses import dataclass, field, replace

from catalog.player.stage.cues import Cue, happens, steps_of_events
from catalog.player.stage.fields import Part, decisive_names, parts_of
from catalog.player.stage.nesting import Position, follows_reply, positions
from catalog.player.stage.window import Window
from simulator.caching import cached_by_text
from simulator.engine.trace import REAL_REPLY, Event
from simulator.metering import figures
from simulator.playback.captions import SLIP
from simulator.playback.replay import Replay

_LABELS = {
    "request": "Request",
    "think": "Thought",
    "act": "Action",
    "observe": "Observation",
    "respond": "Reply",
    "handoff": "Handoff",
    "guard": "Harness",
    "stop": "Stopped",
}
_TRIMMED = {"cut": "cut short", "pointer": "deduplicated"}
_MOST_CHARACTERS, _MOST_LINES, _WORTH_A_LINK = 700, 12, 80
_RECORD_AFTER_PROSE = re.compile(r'(?<=[.?]) (?=\{"[^\n]*\}$)', re.MULTILINE)
_IN_SIGHT = 24
"""More events than a transcript shows at once."""
_DEEPEST = 4
"""Further levels of delegation are indented no further."""


@dataclass(frozen=True)
class TranscriptEntry:
    event: Event
    number: int
    text: str
    more: int
    """The characters that `text` leaves out."""
    hue: str
    label: str
    parties: str
    is_code: bool
    note: str
    cue: Cue
    time: str = ""
    parts: list[Part] = field(default_factory=list)
    """`text` as prose and fields, if it has fields."""
    raw: str = ""
    """The text as it was sent, to go with `parts`."""
    depth: int = 0
    batch: str = ""
    """A heading for the actions of one turn, on the first of them."""
    in_batch: bool = False
    is_buried: bool = False
    """So much more comes in its step that it arrives out of sight."""


def hue(event: Event) -> str:
    if not event.ok and (event.kind != "guard" or event.rule == REAL_REPLY):
        return "error"
    return {"handoff": "act", "respond": "request"}.get(event.kind, event.kind)


def opening(text: str) -> tuple[str, int]:
    """As much of a real log's text as a page shows, and how many characters follow that."""
    start = "\n".join(text[:_MOST_CHARACTERS].split("\n")[:_MOST_LINES])
    return (text, 0) if len(text) - len(start) < _WORTH_A_LINK else (start, len(text) - len(start))


def transcript(played: Replay, window: Window) -> list[TranscriptEntry]:
    events, steps = played.trace.events, steps_of_events(played)
    places, decisive = positions(played.trace), decisive_names(played.setup)
    entries: list[TranscriptEntry] = []
    for index in window.events(played):
        step = steps[index]
        if entries and _repeats_reply(events, index):
            # The reply stands for its arrival too, even where that is a step of its own.
            shown = Cue({0: "future", steps[index - 1]: "now", step + 1: "past"})
            entries[-1] = replace(entries[-1], cue=shown, hue=hue(events[index]))
        else:
            entries.append(_entry(played, index, step, places[index], decisive))
    return entries


def _repeats_reply(events: tuple[Event, ...], index: int) -> bool:
    """Not so if the harness changed the reply on its way: then the reader needs both."""
    sent, seen = ((each.text, each.padding, each.ok) for each in (events[index - 1], events[index]))
    return follows_reply(events, index) and sent == seen


def _entry(
    played: Replay, index: int, step: int, position: Position, decisive: frozenset[str]
) -> TranscriptEntry:
    event = played.trace.events[index]
    label = "Ask" if event.kind == "act" and event.peer else _LABELS[event.kind]
    if event.kind == "observe" and not event.ok:
        label = "Error"
    if event.rule == REAL_REPLY and not event.ok:
        label = "The model's fault"
    note = event.detail if event.kind == "guard" else _TRIMMED.get(event.rule, "")
    text, more = opening(event.text) if played.origin or played.own_loop else (event.text, 0)
    note = opening(note)[0] if played.origin else note
    if index in played.trace.slips:
        label, note = f"{label}: an assumed slip", SLIP
    shown, sent = text, text
    if played.setup.program and not event.tool and event.kind not in ("guard", "stop"):
        shown, sent = _RECORD_AFTER_PROSE.sub("\n", text), opening(event.detail)[0] or text
    parts = [] if more else _parts(shown, decisive)
    return TranscriptEntry(
        event,
        index + 1,
        text,
        more,
        hue(event),
        label,
        _parties(event, position.asker),
        is_code=bool(event.tool) and event.kind != "guard",
        note=note,
        cue=happens(step),
        time="" if played.trace.provenance.time == "unknown" else figures.duration(event.at_ms),
        parts=parts or ([text] if sent != text else []),
        raw=sent,
        depth=min(position.depth, _DEEPEST),
        batch=_batch_heading(played, position.batch) if position.batch else "",
        in_batch=position.in_batch,
        is_buried=played.steps[step - 1].end - index > _IN_SIGHT,
    )


@cached_by_text(lambda text, decisive: 4 * len(text) + 50 * len(decisive))
def _parts(text: str, decisive: frozenset[str]) -> list[Part]:
    """Most of an experiment's messages are those of the run as written."""
    return parts_of(text, decisive)


def _parties(event: Event, asker: str) -> str:
    other = event.tool or event.peer
    if event.kind in ("guard", "stop") and event.rule != REAL_REPLY:
        return event.rule
    if event.kind == "observe":
        return f"{other} → {event.actor}"
    parties = f"{event.actor} → {other}" if other else event.actor
    return f"{parties}, for {asker}" if asker and event.kind != "respond" else parties


def _batch_heading(played: Replay, batch: tuple[Event, ...]) -> str:
    """It says "at once" only where the simulator ran them so."""
    count = len(batch)
    if played.origin or played.own_loop:
        return f"{count} asked for together"
    # An agent takes one job at a time.
    able = len({event.peer or place for place, event in enumerate(batch)})
    width = min(able, played.setup.harness.max_parallel or able)
    return f"{count} at once" if width == count else f"{count} in one turn, {width} at a time"
