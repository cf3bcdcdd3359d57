"""The rule that turns one student's hand-ins of a task into points. docs/classes.md states it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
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

    def share(self, passed: bool, gained: int | None, to_gain: int) -> Decimal | None:
        """Of the task's points, for work that the server has marked. None if it is not known."""
        if passed or not self.partial_credit:
            return ONE if passed else ZERO
        if gained is None:
            return None
        return Decimal(gained) / to_gain if gained else ZERO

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
        automatic = best_of(attempts, worth, policy, closes)
    else:
        automatic = TaskMark("missing", ZERO, ZERO) if now >= closes else TaskMark("open")
    if override is None:
        return automatic
    state: State = "excused" if override.points is None else "overridden"
    return automatic._replace(state=state, points=override.points, waiting=())


def gain(goals: Sequence[Mapping[str, str]], met_at_start: Iterable[str]) -> dict[str, int]:
    """What a hand-in's goals add to its task's starting point, as the hand-in's fields.

    A goal that was not run is not met, or leaving it out would hide that it is broken.
    """
    met = Counter(each["goal"] for each in goals if each["result"] == "passed")
    asked, start = Counter(each["goal"] for each in goals), Counter(met_at_start)
    gained, broken = met - start, (start & asked) - met
    return {
        "goals_gained": max(0, gained.total() - broken.total()),
        "goals_to_gain": (asked - start).total(),
    }


def days_late(received: datetime, closes: datetime) -> int:
    """A day that has begun counts in full."""
    return max(0, (received - closes).days + 1)


def rounded(points: Decimal) -> Decimal:
    return points.quantize(_HUNDREDTH, ROUND_HALF_UP)


def best_of(
    attempts: Sequence[Attempt], worth: Decimal, policy: Policy, closes: datetime
) -> TaskMark:
    counted, most, lateness = None, ZERO, 0
    unmarked: list[tuple[int, int]] = []
    for attempt in attempts:
        late, percent = 0, 100
        if attempt.received >= closes:
            late = days_late(attempt.received, closes)
            percent -= policy.penalty(late)
        if attempt.is_written and unmarked:  # nobody need read a draft that was replaced at no cost
            unmarked = [each for each in unmarked if each[1] != percent]
        if attempt.share is None:
            unmarked.append((attempt.id, percent))
        elif (earned := attempt.share * percent) > most or counted is None:
            counted, most, lateness = attempt.id, earned, late
    points = rounded(worth * most / 100)
    if not unmarked:
        return TaskMark("marked", points, points, counted, lateness)
    waiting = tuple(pk for pk, percent in unmarked if percent > most or not points)
    if waiting and not points:
        return TaskMark("waiting", waiting=waiting)
    return TaskMark("marked", points, points, counted, lateness, waiting)
