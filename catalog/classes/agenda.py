"""One member's homework, as their own page lists it."""

from dataclasses import dataclass
from itertools import groupby

from catalog.classes.marking.term import TermRow, term_marks
from catalog.homework.models import Homework, Member


@dataclass(frozen=True)
class Assignment:
    homework: Homework
    row: TermRow
    """Of this homework alone."""

    @property
    def is_missing_work(self) -> bool:
        return any(cell.mark.state == "missing" for cell in self.row.marks)


@dataclass(frozen=True)
class Agenda:
    due: list[Assignment]
    """By their own deadlines, the nearest first."""
    past: list[Assignment]
    """The latest first."""
    term: TermRow


def agenda(member: Member) -> Agenda:
    (term,) = term_marks(member.klass, member).rows
    by_homework = groupby(term.marks, lambda cell: cell.column.homework)
    found = [Assignment(each, TermRow(member, list(cells))) for each, cells in by_homework]
    found.sort(key=lambda each: each.homework.deadline_for(member.pk))
    past = [each for each in found if each.homework.is_overdue_for(member.pk)]
    return Agenda(found[len(past) :], past[::-1], term)
