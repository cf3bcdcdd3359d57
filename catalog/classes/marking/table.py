"""The term's marks as the gradebook's page draws them."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import groupby

from markupsafe import Markup

from catalog.classes.marking.term import TermColumn, TermMarks, TermRow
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
    pk, cells = row.member.pk, []
    for folder, (_, mark, _, is_extended, has_newer_work) in zip(folders, row.marks, strict=True):
        is_marked = mark.state == "marked"
        is_new = has_newer_work or (is_marked and bool(mark.waiting))
        words = _words(
            mark.state, mark.points, is_new, is_marked and mark.days_late > 0, is_extended
        )
        tag = "<td>" if is_marked else f'<td class="is-{mark.state}">'
        cells.append(f'{tag}<a href="{folder}{pk}/">{words}</a></td>')
    return Markup("".join(cells))


@lru_cache(maxsize=1024)
def _words(
    state: State, points: Decimal | None, is_new: bool, is_late: bool, is_extended: bool
) -> str:
    shown = _IN_PLACE_OF_POINTS[state] if points is None else plain(points)
    notes = (
        "missing" * (state == "missing"),
        "changed" * (state == "overridden"),
        "new work" * is_new,
        "late" * is_late,
        "extended" * is_extended,
    )
    noted = ", ".join(filter(None, notes))
    return f"{shown} <small>{noted}</small>" if noted else shown
