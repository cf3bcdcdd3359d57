"""Who has done what: each student's hand-ins, the one that counts, and the goals missed most."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from catalog.homework import challenge_marking, tasks
from catalog.homework.models import HandIn, Homework, Student, Task
from catalog.homework.names import sort_key
from catalog.homework.points import ZERO
from catalog.homework.store import name_key


@dataclass(frozen=True)
class Column:
    """A task, and what has become of it."""

    task: Task
    fingerprint: str | None
    """None while the task is not on the server."""

    @property
    def is_missing(self) -> bool:
        return self.fingerprint is None

    @property
    def has_changed(self) -> bool:
        return self.fingerprint not in (None, self.task.fingerprint)


@dataclass(frozen=True)
class GradebookCell:
    """One student's work on one task."""

    column: Column
    hand_ins: list[HandIn]
    """The newest first."""

    @cached_property
    def counted(self) -> HandIn | None:
        """The best: the most points, a pass, the most goals met, one on time, the newest."""
        return max(self.hand_ins, key=_merit, default=None)

    @property
    def on_time(self) -> HandIn | None:
        """The best of those that came by the deadline."""
        return max((each for each in self.hand_ins if not each.is_late), key=_merit, default=None)

    @property
    def unmarked(self) -> list[HandIn]:
        """Those that could still change the result."""
        if self.counted and self.counted.passed and not self.counted.is_late:
            return []
        return [each for each in self.hand_ins if not each.marked]

    @property
    def is_outdated(self) -> bool:
        """Whether the mark that counts was given before the task changed."""
        marked_on = self.counted.fingerprint if self.counted else ""
        return bool(marked_on) and self.column.fingerprint not in (None, marked_on)


@dataclass(frozen=True)
class GradebookRow:
    student: Student
    cells: list[GradebookCell]
    shares_name: bool

    @property
    def passed(self) -> int:
        return sum(bool(cell.counted and cell.counted.passed) for cell in self.cells)

    @property
    def passed_on_time(self) -> int:
        return sum(bool(cell.on_time and cell.on_time.passed) for cell in self.cells)


@dataclass(frozen=True)
class MissedGoal:
    task: Task
    goal: str
    still: int
    """Students who miss it in the hand-in that counts."""
    ever: int
    """Students who missed it in any hand-in."""
    marked: int
    """Students with a mark for the task."""


class Gradebook:
    """Of the whole class, or of one student. Reading it has what is due marked."""

    def __init__(self, homework: Homework, only: Student | None = None) -> None:
        self.columns = [_column(task) for task in homework.tasks]
        students = {each.pk: each for each in ([only] if only else homework.students.all())}
        found = only.hand_ins.all() if only else HandIn.objects.filter(student__homework=homework)
        work: defaultdict[tuple[int, int], list[HandIn]] = defaultdict(list)
        for hand_in in found.defer("answer", "run_tokens").order_by("-received", "-pk"):
            if student := students.get(hand_in.student_id):  # unless they have only just started
                hand_in.student = student
                work[student.pk, hand_in.task_number].append(hand_in)
        names = Counter(name_key(each.name) for each in students.values())
        self.rows = [
            GradebookRow(
                student,
                [
                    GradebookCell(column, work[student.pk, column.task.number])
                    for column in self.columns
                ],
                names[name_key(student.name)] > 1,
            )
            for student in sorted(students.values(), key=_by_name)
        ]
        self._cells = [cell for row in self.rows for cell in row.cells]
        if self.being_marked:
            challenge_marking.wake()

    @property
    def being_marked(self) -> list[HandIn]:
        """Challenges, which the server marks by itself."""
        cells = (cell for cell in self._cells if not cell.column.is_missing)
        return [each for c in cells for each in c.hand_ins if each.awaits_server]

    @property
    def unplayed(self) -> list[HandIn]:
        """Code, which a browser has yet to play."""
        cells = (cell for cell in self._cells if not cell.column.is_missing)
        return [each for cell in cells for each in cell.unmarked if each.is_code]

    @property
    def totals(self) -> list[tuple[Column, int, int]]:
        """For each task, how many have handed it in and how many have passed."""
        counted = [[c.counted for c in self._cells_of(each) if c.counted] for each in self.columns]
        return [
            (column, len(best), sum(each.passed for each in best))
            for column, best in zip(self.columns, counted, strict=True)
        ]

    @property
    def missed_goals(self) -> list[MissedGoal]:
        """The most missed first."""
        missed = []
        for column in self.columns:
            marked = [c for c in self._cells_of(column) if c.counted and c.counted.marked]
            still = Counter(goal for c in marked if c.counted for goal in _misses([c.counted]))
            ever = Counter(goal for cell in marked for goal in _misses(cell.hand_ins))
            missed += [
                MissedGoal(column.task, goal, still[goal], count, len(marked))
                for goal, count in ever.items()
            ]
        return sorted(missed, key=lambda each: (-each.still, -each.ever))

    def _cells_of(self, column: Column) -> list[GradebookCell]:
        return [row.cells[column.task.number - 1] for row in self.rows]


def _by_name(student: Student) -> tuple[object, ...]:
    """A typed name that starts with a sign comes first, where it is noticed."""
    return student.name[:1].isalnum(), sort_key(student.name), student.pk


def _column(task: Task) -> Column:
    content = tasks.content_of(task)
    return Column(task, tasks.fingerprint(content) if content else None)


def _merit(hand_in: HandIn) -> tuple[Decimal, bool, bool, int, bool]:
    # A pass is a pass, however many goals the task had on the day.
    goals = 0 if hand_in.passed else hand_in.goals_met
    return hand_in.points or ZERO, hand_in.passed, bool(hand_in.marked), goals, not hand_in.is_late


def _misses(hand_ins: Iterable[HandIn]) -> list[str]:
    goals = (goal for each in hand_ins for goal in each.goals)
    return list(dict.fromkeys(goal["goal"] for goal in goals if goal["result"] == "missed"))
