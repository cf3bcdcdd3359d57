"""What some trials add up to: rates with their uncertainty, tails, and cost per correct answer."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

from simulator.metering import figures
from simulator.playback.trials.running import Trial
from simulator.scenario.files import OUTCOMES

_Z = 1.959964
"""For a 95% interval."""
_Figure = TypeVar("_Figure", int, Decimal)


@dataclass(frozen=True)
class Summary:
    trials: int
    outcomes: dict[str, int]
    """Every outcome, with its count. Runs that are not judged stay in the total."""
    p50_ms: int
    p95_ms: int
    mean_cost: Decimal
    p50_cost: Decimal
    p95_cost: Decimal
    cost_per_correct: Decimal | None
    """All that the trials cost, over the number that were correct. None if none was."""

    @property
    def success_rate(self) -> float:
        return self.outcomes["correct"] / self.trials

    @property
    def success(self) -> str:
        """The rate in words. A trial that is not judged may have been right."""
        rate = figures.percent(self.success_rate)
        if self.outcomes["not_judged"] == self.trials:
            return "unknown"
        return f"at least {rate}" if self.outcomes["not_judged"] else rate

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.outcomes["correct"], self.trials)


def summarise(trials: Sequence[Trial]) -> Summary:
    """There must be at least one trial."""
    counts = Counter(trial.outcome for trial in trials)
    times = sorted(trial.wall_ms for trial in trials)
    costs = sorted(trial.cost_usd for trial in trials)
    spent = sum(costs, Decimal(0))
    return Summary(
        trials=len(trials),
        outcomes={outcome: counts[outcome] for outcome in OUTCOMES},
        p50_ms=percentile(times, 50),
        p95_ms=percentile(times, 95),
        mean_cost=spent / len(trials),
        p50_cost=percentile(costs, 50),
        p95_cost=percentile(costs, 95),
        cost_per_correct=spent / counts["correct"] if counts["correct"] else None,
    )


def percentile(ordered: Sequence[_Figure], percent: int) -> _Figure:
    """By nearest rank, so that it is the figure of a trial that really ran."""
    return ordered[-(-len(ordered) * percent // 100) - 1]


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% score interval. Unlike the usual formula, it has a width at 0% and at 100%."""
    middle = successes + _Z**2 / 2
    reach = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = ((middle + side) / (trials + _Z**2) for side in (-reach, reach))
    return (low if successes else 0.0), (high if successes < trials else 1.0)
