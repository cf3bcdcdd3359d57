"""Meters for the counts that a challenge marks, where the player's own four leave them out."""

from catalog.player.stage.cues import Cue
from simulator.lessons.files import Goals
from simulator.playback.replay import Replay

_COUNTS = {
    "most_effects": ("Side effects", "effects"),
    "most_model_calls": ("Model calls", "model_calls"),
}


def goal_meters(goals: Goals, played: Replay) -> list[tuple[str, Cue, int]]:
    """Each one's label, its count at every step, and its limit."""
    return [
        (label, _counting(played, total), limit)
        for goal, (label, total) in _COUNTS.items()
        if (limit := getattr(goals, goal)) is not None
    ]


def _counting(played: Replay, total: str) -> Cue:
    cue = Cue({0: "0"})
    for number, step in enumerate(played.steps, start=1):
        cue.set(number, f"{getattr(played.trace.running_totals[step.end], total):,}")
    return cue
