"""What to watch for in a run, read from the run itself. It never says how the run ends."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from catalog.player.stage.transcript import TranscriptEntry
from simulator.playback.differences import failure_of
from simulator.playback.replay import Replay, replay
from simulator.playback.wording import listed

_MOST_POINTS, _MOST_NAMES = 3, 5


@dataclass(frozen=True)
class BriefingPoint:
    hue: str
    title: str
    text: str


def watch_for(played: Replay, entries: list[TranscriptEntry]) -> list[BriefingPoint]:
    """Nothing for a recording or a student's own loop, of whose design nothing is known."""
    if played.origin or played.own_loop:
        return []
    points = [*_turning_point(played), *_flow(played), *_marked_fields(entries)]
    return [*points, *_spending(played)][:_MOST_POINTS]


def _turning_point(played: Replay) -> Iterator[BriefingPoint]:
    scenario, kind = played.scenario, played.run.kind
    if played.authored:
        other, name, hue = played.authored, "the run as written", "agent"
    elif kind == "fix" and (failure := failure_of(scenario, played.name)):
        other, name, hue = replay(scenario, failure), "the failure", kind
    elif kind != "normal" and scenario.runs[scenario.default_run].kind == "normal":
        other, name, hue = replay(scenario, scenario.default_run), "the normal run", kind
    else:
        return
    if step := played.first_difference(other):
        yield BriefingPoint(
            hue, "Where it turns", f"Step {step} is the first that differs from {name}."
        )


def _flow(played: Replay) -> Iterator[BriefingPoint]:
    events = played.trace.events
    asks = [event for event in events if event.kind == "act" and event.peer]
    callers = [event.actor for event in events if event.kind == "act" and event.tool]
    roles = {actor.name: actor.role for actor in played.trace.actors}
    if asks:
        asker = asks[0].actor
        text = format_html(
            "{} asks {}. Compare what is sent with what comes back.",
            _names([asker]),
            _names([event.peer for event in asks if event.actor == asker]),
        )
        yield BriefingPoint("agent", "Who is told what", text)
    elif handoff := next((event for event in events if event.kind == "handoff"), None):
        text = format_html(
            "{} hands the work to {}. See what goes with it.",
            _names([handoff.actor]),
            _names([handoff.peer]),
        )
        yield BriefingPoint("agent", "Who has the job", text)
    elif caller := next((name for name in callers if roles.get(name) == "agent"), None):
        text = format_html(
            "{} is a language model in a loop. "
            "It asks for a tool, reads the result, and chooses again.",
            _names([caller]),
        )
        yield BriefingPoint("agent", "Each move", text)


def _marked_fields(entries: list[TranscriptEntry]) -> Iterator[BriefingPoint]:
    records = (part for entry in entries for part in entry.parts if not isinstance(part, str))
    # Of a batch, `status.5101` and `status.5102` are one thing to watch.
    names = [f.name.partition(".")[0] for record in records for f in record if f.decisive]
    if names:
        text = format_html(
            "Decisions here check {}. Look for the highlight.", _names(names, "mark")
        )
        yield BriefingPoint("tool", "The facts that decide", text)


def _spending(played: Replay) -> Iterator[BriefingPoint]:
    if played.trace.model_calls:
        text = "A model keeps nothing between calls. Each one reads its whole context again."
        yield BriefingPoint("person", "What it costs", text)


def _names(names: list[str], tag: str = "code") -> SafeString:
    tagged = [format_html("<{0}>{1}</{0}>", tag, name) for name in dict.fromkeys(names)]
    return mark_safe(listed(tagged, most=_MOST_NAMES))
