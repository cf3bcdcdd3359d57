"""How one drawing serves every step: each part carries the states that it goes through.

The server picks the state for the step in the address, and the page's script for any other.
"""

from dataclasses import dataclass, field
from functools import lru_cache

from catalog.player.stage.window import Window
from simulator.playback.replay import Replay


@dataclass
class Cue:
    changes: dict[int, str] = field(default_factory=dict)
    """From which step on each state holds, in step order."""

    def set(self, step: int, state: str) -> None:
        """Steps must be given in order; the last word on a step stands."""
        self.changes.pop(step, None)
        if not self.changes or next(reversed(self.changes.values())) != state:
            self.changes[step] = state

    def at(self, step: int) -> str:
        return next((s for start, s in reversed(self.changes.items()) if start <= step), "")

    def within(self, window: Window) -> "Cue":
        later = {n: state for n, state in self.changes.items() if window.first < n <= window.last}
        return Cue({0: self.at(window.first), **later})

    def __str__(self) -> str:
        return "|".join(f"{step}:{state}" for step, state in self.changes.items())


def happens(step: int) -> Cue:
    """For something that is to come, then is the present, then is past."""
    return Cue({0: "future", step: "now", step + 1: "past"})


def steps_of_events(played: Replay) -> list[int]:
    """The number of the step that shows each event."""
    return [n for n, step in enumerate(played.steps, start=1) for _ in range(step.start, step.end)]


@lru_cache(maxsize=1024)
def percent(part: float, whole: float) -> str:
    return f"{round(100 * part / whole, 2) if whole else 0:g}%"
