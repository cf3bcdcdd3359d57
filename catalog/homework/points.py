"""The rule that turns one student's hand-ins of a task into points. docs/classes.md states it."""

from collections.abc import Sequence
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal, NamedTuple

ZERO, ONE = Decimal(0), Decimal(1)
_HUNDREDTH = Decimal("0.01")

State = Literal["open", "missing", "waiting", "marked", "overridden", "excused"]


class Policy(NamedTuple):
    """A homework's. Both penalties are percentages of what the work earned."""

    partial_credit: bool = False
    late_penalty: int = 0
    late_daily_penalty: int = 0

    def share(self, passed: bool, goals_met: int, goals: int) -> Decimal:
        """Of the task's points, for work that the server has marked."""
        if passed:
            return ONE
        if not (self.partial_credit and goals):
            return ZERO
        return Decimal(goals_met) / goals

    def penalty(self, days_late: int) -> int:
        return min(100, self.late_penalty + self.late_daily_penalty * days_late) if days_late else 0


class Attempt(NamedTuple):
    """As much of a hand-in as the rule needs."""

    id: int
    received: datetime
    share: Decimal | None
    """Of the task's points, before any penalty. None until it has been marked."""
    is_written: bool = False


class Override(NamedTuple):
    points: Decimal | None
    """None excuses the student."""


class TaskMark(NamedTuple):
    state: State
    points: Decimal | None = None
    """None is no mark, and must never be shown or exported as 0."""
    automatic: Decimal | None = None
    """The points without the override."""
    counted: int | None = None
    """The id of the hand-in that `automatic` is for."""
    days_late: int = 0
    """Of that hand-in."""
    waiting: tuple[int, ...] = ()
    """The ids of unmarked hand-ins that could still raise it, the oldest first."""

    @property
    def is_missing(self) -> bool:
        """Whether nothing was handed in, and no marker has stepped in."""
        return self.state in ("open", "missing")

    @property
    def is_excused(self) -> bool:
        return self.state == "excused"


def mark(
    attempts: Sequence[Attempt],
    worth: Decimal,
    policy: Policy,
    closes: datetime,
    now: datetime,
    override: Override | None = None,
) -> TaskMark:
    """`attempts` has the oldest first, and `closes` is this student's first late moment."""
    if attempts:
        automatic = _best(attempts, worth, policy, closes)
    else:
        automatic = TaskMark("missing", ZERO, ZERO) if now >= closes else TaskMark("open")
    if override is None:
        return automatic
    state: State = "excused" if override.points is None else "overridden"
    return automatic._replace(state=state, points=override.points, waiting=())


def days_late(received: datetime, closes: datetime) -> int:
    """A day that has begun counts in full."""
    return max(0, (received - closes).days + 1)


def rounded(points: Decimal) -> Decimal:
    return points.quantize(_HUNDREDTH, ROUND_HALF_UP)


def _best(
    attempts: Sequence[Attempt], worth: Decimal, policy: Policy, closes: datetime
) -> TaskMark:
    counted, most, lateness = None, ZERO, 0
    unmarked: list[tuple[int, int]] = []
    for attempt in attempts:
        late = days_late(attempt.received, closes)
        percent = 100 - policy.penalty(late)
        if attempt.is_written:  # nobody need read a draft that was replaced at no cost
            unmarked = [each for each in unmarked if each[1] != percent]
        if attempt.share is None:
            unmarked.append((attempt.id, percent))
        elif (earned := attempt.share * percent) > most or counted is None:
            counted, most, lateness = attempt.id, earned, late
    points = rounded(worth * most / 100)
    waiting = tuple(pk for pk, percent in unmarked if percent > most or not points)
    if waiting and not points:
        return TaskMark("waiting", waiting=waiting)
    return TaskMark("marked", points, points, counted, lateness, waiting)
