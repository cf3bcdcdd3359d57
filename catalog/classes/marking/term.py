"""A class's marks, members by tasks, in the same few queries whatever its size."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple

from django.db.models import F, Q
from django.db.models.lookups import IsNull
from django.utils import timezone

from catalog.classes.models import MarkChange
from catalog.homework import challenge_marking
from catalog.homework.models import Class, HandIn, Homework, Member, Task
from catalog.homework.names import sort_key
from catalog.homework.points import ZERO, Attempt, Override, TaskMark, mark, rounded

_OLDEST_FIRST = attrgetter("received", "id")

_Place = tuple[int | None, int, int]
"""A member's id, a homework's id and a task's number."""


@dataclass(frozen=True)
class TermColumn:
    homework: Homework
    task: Task
    has_unmatched_work: bool
    """Somebody handed it in under a name that is matched to no member, so nobody is missing."""

    @property
    def title(self) -> str:
        return f"{self.homework.title}: {self.task.title}"

    @property
    def points(self) -> Decimal:
        return self.task.worth


class TermCell(NamedTuple):
    column: TermColumn
    mark: TaskMark
    comment: str
    """For the student."""
    is_extended: bool
    has_newer_work: bool
    """Than its override."""

    @property
    def points(self) -> Decimal | None:
        return self.mark.points

    @property
    def is_missing(self) -> bool:
        return self.mark.is_missing

    @property
    def is_excused(self) -> bool:
        return self.mark.is_excused


@dataclass(frozen=True)
class TermRow:
    member: Member
    marks: list[TermCell]

    @property
    def total(self) -> Decimal:
        return sum((cell.mark.points or ZERO for cell in self.marks), ZERO)

    @property
    def out_of(self) -> Decimal:
        """The points of the tasks that have a mark."""
        return sum((c.column.points for c in self.marks if c.mark.points is not None), ZERO)


@dataclass(frozen=True)
class TermMarks:
    columns: list[TermColumn]
    """By deadline."""
    rows: list[TermRow]
    """By name, with those who have left."""


class _Change(NamedTuple):
    answer: int | None
    points: Decimal | None
    out_of: Decimal
    is_excused: bool
    comment: str
    made: datetime


def term_marks(
    klass: Class, member: Member | None = None, homework: Homework | None = None
) -> TermMarks:
    """Of everyone and all homework, or only of those given. It has what is due marked."""
    chosen = klass.homework.filter(pk=homework.pk) if homework else klass.homework.all()
    homeworks = list(chosen.order_by("deadline", "pk").prefetch_related("extensions"))
    members = [member] if member else list(klass.members.order_by("pk"))
    members.sort(key=lambda each: sort_key(each.name))
    changes = _changes(homeworks, member)
    attempts = _attempts(homeworks, member, changes)
    columns = [
        TermColumn(each, task, (None, each.pk, task.number) in attempts)
        for each in homeworks
        for task in each.tasks
    ]
    now, rows = timezone.now(), [TermRow(each, []) for each in members]
    for column in columns:
        _fill(column, rows, attempts, changes, now)
    return TermMarks(columns, rows)


def _fill(
    column: TermColumn,
    rows: list[TermRow],
    attempts: dict[_Place, list[Attempt]],
    changes: dict[_Place, list[_Change]],
    now: datetime,
) -> None:
    homework, worth = column.homework, column.points
    policy, closes, extended = homework.policy, homework.closes, homework.extended
    if column.has_unmatched_work:
        now = datetime.min.replace(tzinfo=UTC)
    for row in rows:
        member = row.member.pk
        place = member, homework.pk, column.task.number
        work, history = attempts.get(place, ()), changes.get(place, ())
        own_closes = homework.closes_for(member) if member in extended else closes
        last = next((each for each in reversed(history) if each.answer is None), None)
        override = _override(last, worth) if last else None
        found = mark(work, worth, policy, own_closes, now, override)
        has_newer_work = bool(last and override and work and work[-1].received > last.made)
        comment = _comment(history, found) if history else ""
        row.marks.append(TermCell(column, found, comment, member in extended, has_newer_work))


def _override(change: _Change, worth: Decimal) -> Override | None:
    if change.points is None:
        return Override(None) if change.is_excused else None
    return Override(rounded(change.points * worth / change.out_of))


def _comment(history: Sequence[_Change], found: TaskMark) -> str:
    """The one on the answer that counts, and then the one on the override."""
    latest = {each.answer: each.comment for each in history}
    return " ".join(filter(None, map(latest.get, dict.fromkeys((found.counted, None)))))


def _changes(homeworks: list[Homework], member: Member | None) -> dict[_Place, list[_Change]]:
    found = MarkChange.objects.filter(homework__in=homeworks).order_by("number")
    if member:
        found = found.filter(member=member)
    changes = defaultdict(list)
    for row in found.values_list("member", "homework", "task_number", *_Change._fields):
        changes[row[:3]].append(_Change(*row[3:]))
    return changes


def _attempts(
    homeworks: list[Homework], member: Member | None, changes: dict[_Place, list[_Change]]
) -> dict[_Place, list[Attempt]]:
    found = HandIn.objects.filter(student__homework__in=homeworks)
    if member:
        found = found.filter(Q(student__member=member) | Q(student__member=None))
    rows = found.order_by().values_list(
        *("student__member", "student__homework", "task_number", "pk", "received"),
        *(IsNull(F("marked"), False), "passed", "goals_gained", "goals_to_gain"),
    )
    rules = {(h.pk, task.number): (h.policy, task.kind) for h in homeworks for task in h.tasks}
    written = {
        (place[0], change.answer): change.points / change.out_of
        for place, history in changes.items()
        for change in history
        if change.answer and change.points is not None
    }
    attempts, is_any_due = defaultdict(list), False
    for who, homework, task, pk, received, is_marked, passed, gained, to_gain in rows:
        if (rule := rules.get((homework, task))) is None:  # a question was added just now
            continue
        policy, kind = rule
        if kind == "question":
            share = written.get((who, pk))
        elif (share := policy.share(passed, gained, to_gain) if is_marked else None) is None:
            is_any_due = True
        attempts[who, homework, task].append(Attempt(pk, received, share, kind == "question"))
    for each in attempts.values():
        each.sort(key=_OLDEST_FIRST)
    if is_any_due:
        challenge_marking.wake()
    return attempts
