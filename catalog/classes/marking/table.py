"""The term's marks as the gradebook's page draws them."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import groupby

from markupsafe import Markup

from catalog.classes.marking.term import TermCell, TermColumn, TermMarks, TermRow
from catalog.homework import starters
from catalog.homework.models import Homework
from catalog.homework.points import State
from simulator.metering.figures import plain

_IN_PLACE_OF_POINTS = {"open": "·", "waiting": "to mark", "excused": "excused"}


@dataclass(frozen=True)
class GradebookTable:
    groups: list[tuple[Homework, int]]
    """Each homework, and how many columns it has."""
    columns: list[tuple[TermColumn, int]]
    """Each with the number of students whose work waits for a mark."""
    rows: list[tuple[TermRow, Markup]]
    """Each with its cells. Those who have left come last."""

    @property
    def unplayed(self) -> list[Homework]:
        """Those with work whose partial credit may be waiting for a starter to be played."""
        waiting = dict.fromkeys(column.homework for column, count in self.columns if count)
        return [each for each in waiting if starters.unplayed(each)]


def gradebook_table(term: TermMarks) -> GradebookTable:
    present = [row for row in term.rows if not row.member.left]
    waiting = [
        sum(bool(row.marks[n].mark.waiting) for row in present) for n in range(len(term.columns))
    ]
    folders = [f"{each.homework.code}/{each.task.number}/" for each in term.columns]
    return GradebookTable(
        [(each, len(list(own))) for each, own in groupby(term.columns, lambda c: c.homework)],
        list(zip(term.columns, waiting, strict=True)),
        [
            (row, _cells(row, folders))
            for row in (*present, *(r for r in term.rows if r.member.left))
        ],
    )


def _cells(row: TermRow, folders: list[str]) -> Markup:
    """A template would take most of a second over 15,000 of these. None holds a user's text."""
    pk = row.member.pk
    return Markup(
        "".join(
            f'<td class="is-{cell.mark.state}"><a href="{folder}{pk}/">{_words(cell)}</a></td>'
            for folder, cell in zip(folders, row.marks, strict=True)
        )
    )


def _words(cell: TermCell) -> str:
    mark = cell.mark
    notes = (
        "missing" * (mark.state == "missing"),
        "changed" * (mark.state == "overridden"),
        "new work" * (cell.has_newer_work or (mark.state == "marked" and bool(mark.waiting))),
        "late" * (mark.state == "marked" and mark.days_late > 0),
        "extended" * cell.is_extended,
    )
    return _written(mark.state, mark.points, notes)


@lru_cache(maxsize=1024)
def _written(state: State, points: Decimal | None, notes: tuple[str, ...]) -> str:
    shown = _IN_PLACE_OF_POINTS[state] if points is None else plain(points)
    noted = ", ".join(filter(None, notes))
    return f"{shown} <small>{noted}</small>" if noted else shown
