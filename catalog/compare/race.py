"""Two or three runs on one clock."""

from bisect import bisect_right
from dataclasses import replace
from typing import Any

from catalog.player.drawings import graph_of, timeline_of
from catalog.player.stage import frames
from catalog.player.stage.cues import happens
from catalog.player.stage.time_scale import TimeScale
from simulator.playback.narration import NarratedStep, narrate
from simulator.playback.replay import Replay

_MOST_STEPS = 250


def racers(runs: list[Replay], at_ms: int) -> list[dict[str, Any]]:
    scale = TimeScale.of([played.trace for played in runs])
    drawn = [_racer(played, runs, at_ms, scale) for played in runs]
    # One width for every column of labels, so that the time axes line up.
    width = max(racer["timeline"].label_width for racer in drawn)
    for racer in drawn:
        racer["timeline"] = replace(racer["timeline"], label_width=width, charts=[])
    return drawn


def _thinned(steps: tuple[NarratedStep, ...]) -> tuple[NarratedStep, ...]:
    """A long run moves several events at a time."""
    size = 1 + len(steps) // _MOST_STEPS
    groups = (steps[start : start + size] for start in range(0, len(steps), size))
    return tuple(replace(group[-1], start=group[0].start) for group in groups)


def _racer(played: Replay, runs: list[Replay], at_ms: int, scale: TimeScale) -> dict[str, Any]:
    # A step for every event, since the clock can stop anywhere.
    played = replace(played, steps=_thinned(narrate(played.trace, (), 0)))
    times = [step.totals.wall_ms for step in played.steps]
    step, graph, drawn = (
        bisect_right(times, at_ms),
        graph_of(played),
        frames.frames(played, None, runs),
    )
    return {
        "played": played,
        "times": times,
        "knots": " ".join(f"{ms}:{distance:.0f}" for ms, distance in scale.knots),
        "step": step,
        "frames": drawn,
        "labels": {meter.field: meter.label.lower() for meter in frames.meters_for(*runs)},
        "frame": {**drawn[step], "x": scale.x(at_ms)},
        "topology": graph,
        "picture": graph.tall(),
        "timeline": timeline_of(played, scale),
        "ended": happens(len(times)),
    }
