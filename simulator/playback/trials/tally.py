"""The figures by which patterns are compared, small enough to store by the hundred."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from simulator.playback.trials.running import Trial
from simulator.playback.trials.summary import wilson_interval


class Rate(NamedTuple):
    events: int
    trials: int

    @property
    def share(self) -> float:
        return self.events / self.trials

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.events, self.trials)

    def is_clearly_over(self, other: "Rate") -> bool:
        """Whether their 95% intervals are apart."""
        return self.interval[0] > other.interval[1]


class Tally(NamedTuple):
    """One pattern's trials on one day."""

    trials: int
    correct: int
    due_escalations: int
    other_escalations: int
    partial: int
    no_answer: int
    not_judged: int
    wrong: int
    harmful: int
    """A part of `wrong`."""
    total_ms: int
    total_cost: Decimal

    @property
    def right(self) -> int:
        return self.correct + self.due_escalations

    @property
    def not_right(self) -> int:
        return self.trials - self.right

    @property
    def mean_ms(self) -> int:
        """A median would hide the wait for a person, wherever fewer than half of the cases wait."""
        return round(self.total_ms / self.trials)

    @property
    def cost_per_thousand(self) -> Decimal:
        return self.total_cost * 1000 / self.trials

    def rate(self, name: str) -> Rate:
        """`name` is that of any count here, such as `wrong` or `not_right`."""
        return Rate(getattr(self, name), self.trials)


def tally(trials: Sequence[Trial]) -> Tally:
    """There must be at least one trial."""
    outcomes = Counter(trial.outcome for trial in trials)
    due = sum(trial.escalation_due for trial in trials)
    return Tally(
        trials=len(trials),
        correct=outcomes["correct"],
        due_escalations=due,
        other_escalations=outcomes["escalated"] - due,
        partial=outcomes["partial"],
        no_answer=outcomes["no_answer"],
        not_judged=outcomes["not_judged"],
        wrong=outcomes["wrong"],
        harmful=sum(trial.harmful for trial in trials),
        total_ms=sum(trial.wall_ms for trial in trials),
        total_cost=sum((trial.cost_usd for trial in trials), Decimal(0)).normalize(),
    )
