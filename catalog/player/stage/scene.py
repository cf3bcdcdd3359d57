"""A scenario's map, and the marker that its tools' results move."""

import json
from dataclasses import dataclass
from typing import Any

from catalog.player.stage.cues import Cue, happens
from simulator.engine.trace import Event
from simulator.playback.replay import Replay
from simulator.scenario.scene import FLOOR, Scene, Thing

SQUARE = 40


@dataclass(frozen=True)
class Square:
    thing: Thing
    x: int
    y: int
    cue: Cue


@dataclass(frozen=True)
class SceneMap:
    title: str
    width: int
    height: int
    labels: list[Square]
    """The first square of each thing."""
    squares: list[Square]
    trail: list[tuple[str, Cue]]
    frames: list[dict[str, str]]
    """For each step from 0: where the marker is, and what was last read there."""


def scene(played: Replay, spec: Scene) -> SceneMap:
    squares = {
        (x, y): Square(spec.key[sign], x * SQUARE, y * SQUARE, Cue({0: "on"}))
        for y, row in enumerate(spec.rows)
        for x, sign in enumerate(row)
        if sign != FLOOR
    }
    place, readings = (spec.start[0], spec.start[1]), "No readings yet"
    frames, trail = [_frame(place, readings)], []
    for number, step in enumerate(played.steps, start=1):
        for result in map(_result, played.trace.events[step.start : step.end]):
            if not spec.holds(result.get("at")):
                continue
            start, place = place, tuple(result.pop("at"))
            trail.append((f"M{_centre(start)}L{_centre(place)}", happens(number)))
            square = squares.get(place)
            if result.pop("cleared", None) is True and square and square.thing.kind == "item":
                square.cue.set(number, "off")
            readings = "\n".join(f"{key}: {_shown(value)}" for key, value in result.items())
        frames.append(_frame(place, readings))
    labels = list({square.thing: square for square in reversed(squares.values())}.values())
    width, height = SQUARE * max(map(len, spec.rows)), SQUARE * len(spec.rows)
    return SceneMap(spec.title, width, height, labels, [*squares.values()], trail, frames)


def _result(event: Event) -> dict[str, Any]:
    try:
        result = json.loads(event.text) if event.kind == "observe" and event.tool else None
    except (ValueError, RecursionError):
        return {}
    return result if isinstance(result, dict) else {}


def _shown(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _centre(place: tuple[int, ...]) -> str:
    return " ".join(str(SQUARE * index + SQUARE // 2) for index in place)


def _frame(place: tuple[int, ...], readings: str) -> dict[str, str]:
    return {"marker": f"translate({_centre(place)})", "readings": readings}
