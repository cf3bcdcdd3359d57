"""The home page's small player: a pattern's normal run, and a switch to its failure."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from catalog.content.library import library
from catalog.patterns.cards import CatalogCard, card
from catalog.player import drawings
from catalog.player.stage import frames
from catalog.player.stage.cues import Cue, happens, percent
from catalog.player.stage.window import whole
from simulator.engine.trace import Event
from simulator.lessons.guide import Guide
from simulator.playback.narration import narrate
from simulator.playback.replay import Replay
from simulator.scenario.course_file import MOST_HOME_EVENTS

_LONGEST_LINE = 200


@dataclass(frozen=True)
class ShowcaseLine:
    """An event, as the showcase lists it."""

    title: str
    text: str
    hue: str
    is_code: bool
    cue: Cue


def showcase(patterns: list[CatalogCard], guide: Guide | None) -> dict[str, Any] | None:
    """Of the course's `home`, the pattern that the guide begins with, or the first short one."""
    entry = library().get(library().course_file().home or "")
    first = guide.begin_with if guide else None
    ranked = sorted(patterns, key=lambda each: each.scenario.slug != first)
    candidates = [card(entry.scenario), *ranked] if entry and entry.scenario else ranked
    if not (shown := next((each for each in candidates if _is_short(each.normal)), None)):
        return None
    failure, fix = next((pair for pair in shown.failures if _is_short(pair[0])), (None, None))
    # The guide's words are about its own scenario, and would be false of any other.
    scenario = shown.normal.scenario
    words = guide.showcase if guide and scenario.slug == first else None
    task = f"{scenario.world_title}. " if scenario.program else ""
    return {
        "scenario": scenario,
        "about": words.about if words else task + scenario.summary,
        "switch": failure and (words.switch if words else f"Show a failure: {failure.title}"),
        "fix": fix,
        "runs": _runs(shown.normal, failure),
    }


def _is_short(played: Replay) -> bool:
    return len(played.trace.events) <= MOST_HOME_EVENTS


@lru_cache(maxsize=4)
def _runs(normal: Replay, failure: Replay | None) -> list[dict[str, Any]]:
    runs = [_event_by_event(each) for each in (normal, failure) if each]
    return [_drawn(played, other) for played, other in zip(runs, runs[::-1], strict=True)]


def _event_by_event(played: Replay) -> Replay:
    """An author's step may hold a whole storm, which should be seen to build."""
    return replace(played, steps=narrate(played.trace, (), 0))


def _drawn(played: Replay, other: Replay) -> dict[str, Any]:
    drawn = drawings.of_window(played, "", whole(played))
    return {
        **drawn,
        "played": played,
        "step": len(played.steps),
        "shared": played.trace.agrees_with(other.trace),
        "lines": [_line(played, step) for step in range(1, len(played.steps) + 1)],
        "meters": frames.METERS,
        "frames": [
            _readings(frame, played, other, events) for events, frame in enumerate(drawn["frames"])
        ],
    }


def _readings(frame: frames.Frame, played: Replay, other: Replay, events: int) -> frames.Frame:
    """What the meters show. Both runs' bars have one scale, so that a longer bar means more."""
    totals = played.trace.running_totals[events]
    readings: frames.Frame = {}
    for meter in frames.METERS:
        readings |= {key: frame[key] for key in (meter.field, f"{meter.field}_note")}
        readings[f"{meter.field}_bar"] = percent(
            meter.read(totals), frames.scale(meter, played, other)
        )
    return readings


def _line(played: Replay, step: int) -> ShowcaseLine:
    event = played.trace.events[step - 1]
    failed = not event.ok or event.kind == "stop"
    hues = {"respond": "request", "handoff": "act"}
    text = _as_fields(event.text) if event.kind == "observe" else event.text
    if len(text) > _LONGEST_LINE:
        text = f"{text[:_LONGEST_LINE]}…"
    is_code = event.kind == "act" and bool(event.tool)
    hue = "error" if failed else hues.get(event.kind, event.kind)
    return ShowcaseLine(
        _title(played, event) or played.steps[step - 1].title, text, hue, is_code, happens(step)
    )


def _title(played: Replay, event: Event) -> str:
    """Plainer words than the player's for the moves of a lone agent, and otherwise none."""
    if [actor.role for actor in played.trace.actors[1:] if actor.role != "tool"] != ["agent"]:
        return ""
    match event.kind:
        case "think":
            return "The agent thinks"
        case "act" if event.tool:
            return "The agent asks for a tool"
        case "observe" if event.tool:
            return f"{event.tool} {'answers' if event.ok else 'fails'}"
        case "respond" if not event.rule:
            return "The agent replies"
    return ""


def _as_fields(text: str) -> str:
    """A JSON object without its punctuation, and any other text as it is."""
    try:
        fields = json.loads(text)
    except ValueError:
        return text
    if not isinstance(fields, dict) or not fields:
        return text
    return " · ".join(
        f"{name}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for name, value in fields.items()
    )
