"""Every trial as a dot: a lane for each outcome, and time across."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from catalog.trials.axis import TimeAxis
from simulator.playback.trials.running import Trial
from simulator.playback.trials.summary import percentile
from simulator.scenario.files import OUTCOMES

_GOLDEN = (math.sqrt(5) - 1) / 2
_COLUMN = 2.5
"""The width, as a percentage, over which dots count as crowding each other."""
_LOWEST, _TALLEST, _EDGE = 30, 190, 7


@dataclass(frozen=True)
class TrialDot:
    trial: Trial
    x: float
    y: float
    was: str
    """Its outcome before the latest change, if that was another."""


@dataclass(frozen=True)
class OutcomeLane:
    outcome: str
    height: int
    dots: list[TrialDot]
    """From the quickest to the slowest."""

    @property
    def typical(self) -> TrialDot:
        return self.dots[percentile(range(len(self.dots)), 50)]


def lanes(trials: Sequence[Trial], before: Sequence[Trial], axis: TimeAxis) -> list[OutcomeLane]:
    """One for each outcome that occurred."""
    earlier = {trial.seed: trial.outcome for trial in before}
    ordered = sorted(trials, key=lambda trial: trial.wall_ms)
    groups = ([trial for trial in ordered if trial.outcome == outcome] for outcome in OUTCOMES)
    return [_lane(group, len(trials), earlier, axis) for group in groups if group]


def moves(trials: Sequence[Trial], before: Sequence[Trial]) -> list[tuple[str, str, int]]:
    """How many seeds went from one outcome to another, the commonest move first."""
    pairs = Counter((old.outcome, new.outcome) for old, new in zip(before, trials, strict=False))
    return [(old, new, count) for (old, new), count in pairs.most_common() if old != new]


def _lane(trials: list[Trial], total: int, earlier: dict[int, str], axis: TimeAxis) -> OutcomeLane:
    """It swells where dots crowd, so that its outline is the distribution of times."""
    outcome, places = trials[0].outcome, [axis.x(trial.wall_ms) for trial in trials]
    height = max(_LOWEST, round(_TALLEST * math.sqrt(len(trials) / total)))
    crowds = _crowds(places)
    reach = (height / 2 - _EDGE) / max(crowds) ** 0.7
    dots = []
    for trial, x, crowd in zip(trials, places, crowds, strict=True):
        # By seed, so that a trial keeps its level when a setting changes.
        level = 2 * (trial.seed * _GOLDEN % 1) - 1
        was = earlier.get(trial.seed, outcome)
        y = round(height / 2 + level * reach * crowd**0.7, 1)
        dots.append(TrialDot(trial, x, y, "" if was == outcome else was))
    return OutcomeLane(outcome, height, dots)


def _crowds(places: list[float]) -> list[int]:
    """For each of these sorted places, how many are near it."""
    return [bisect_right(places, x + _COLUMN) - bisect_left(places, x - _COLUMN) for x in places]
