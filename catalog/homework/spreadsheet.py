"""The gradebook as CSV: a row for each student."""

import csv
import io
import re
from collections.abc import Iterator

from django.utils import timezone

from catalog.classroom.results import as_text
from catalog.homework.gradebook import Gradebook, GradebookCell, GradebookRow

STUDENT_COLUMNS = ("name", "entry", "name shared", "passed", "passed on time")
TASK_COLUMNS = ("result", "late", "goals met", "goals", "handed in", "hand-ins", "notes")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE_LIKE = re.compile(rf"(\d+[ ./-]*)?{_MONTH}[ ./-]*\d+|\d+[ ./-]*{_MONTH}", re.IGNORECASE)


def as_csv(book: Gradebook) -> str:
    titles = (f"Task {each.task.number} ({each.task.title})" for each in book.columns)
    header = [*STUDENT_COLUMNS, *(f"{title}: {name}" for title in titles for name in TASK_COLUMNS)]
    out = io.StringIO()
    out.write("\ufeff")  # without it, Excel does not read UTF-8
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *map(_row, book.rows)])
    return out.getvalue()


def _row(row: GradebookRow) -> list[object]:
    name = row.student.name
    # A student number such as MAR2041 would become a date.
    text = f"'{name}" if _DATE_LIKE.fullmatch(name) else as_text(name)
    about = [text, row.student.pk, _yes_or_no(row.shares_name), row.passed, row.passed_on_time]
    return about + [value for cell in row.cells for value in _cell(cell)]


def _cell(cell: GradebookCell) -> tuple[object, ...]:
    if (best := cell.counted) is None:
        return "not handed in", "", "", "", "", 0, ""
    result = "passed" if best.passed else "not passed" if best.marked else "not marked yet"
    goals = (best.goals_met, len(best.goals)) if best.marked else ("", "")
    if best.is_written and best.marked:
        result, goals = "marked", ("", "")
    when = timezone.localtime(best.received).isoformat(timespec="seconds")
    notes = "; ".join(_notes(cell))
    return result, _yes_or_no(best.is_late), *goals, when, len(cell.hand_ins), notes


def _notes(cell: GradebookCell) -> Iterator[str]:
    best, on_time = cell.counted, cell.on_time
    if best and best.is_late and on_time and on_time.marked and not best.is_written:
        yield f"met {on_time.goals_met} of {len(on_time.goals)} goals on time"
    if best and best.marked and cell.unmarked:
        yield f"{len(cell.unmarked)} more not marked yet"
    if best and best.was_played_late:
        yield "played well after the deadline"
    if best and best.played_by_instructor:
        yield "played by the instructor"
    if cell.is_outdated:
        yield "marked before the task changed"


def _yes_or_no(value: bool) -> str:
    return "yes" if value else "no"
