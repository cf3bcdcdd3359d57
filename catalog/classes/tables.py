"""A roster's bytes as rows of cells, whether it is text or a workbook."""

import csv
import io
import re
import unicodedata
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from zipfile import ZipFile

from catalog.classes import rules
from catalog.core.errors import Refusal
from simulator.text import NotText, decode_text

SAVE_AS = "Save it as “CSV UTF-8” or as .xlsx, and upload that."
_ZIP = b"PK\x03\x04"
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}
_WORKBOOK_COLUMNS = 40
"""Marks come after the columns that say who a student is, and are not read."""
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\xad\x1a]")
_KEPT_AS_TEXT = re.compile(r'="(.*)"')
"""How exports stop Excel from rewriting a cell."""


@dataclass(frozen=True)
class TableRow:
    number: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    lines: list[TableRow]
    """Without the empty ones."""
    separator: str = "\t"
    flaw: str = ""
    """Why the lines stop before the end of the file."""


def readings(data: bytes) -> list[Table]:
    """A table for each separator that the text could have."""
    if data.startswith(_ZIP):
        return [_workbook(data)]
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise Refusal(f"This is {kind}. {SAVE_AS}")
    try:
        text = decode_text(data)
    except NotText as error:
        cause = f"Line {error.line} is {error}, so names could be misread."
        raise Refusal(f"{cause} {SAVE_AS}") from None
    if re.search("[\0-\x08\x0e-\x19\x1b]", text):
        raise Refusal(f"This is not text: it has control characters in it. {SAVE_AS}")
    if re.match(r"\s*(<[!?]?\w+[ >]|[\[{]\s*[{\"])", text):
        raise Refusal(f"This is a web page, XML or JSON, and not a table. {SAVE_AS}")
    _require_short(text.count("\n"))
    if named := re.match(r"sep=(.)\n", text):  # Excel's hint
        return [_separated(text[named.end() - 1 :], named[1])]
    return [_separated(text, separator) for separator in "\t;|,:"]


def _separated(text: str, separator: str) -> Table:
    source = io.StringIO(f"{text}\n").readlines()
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, lines, number = read(source), [], 1
    try:
        for cells in reader:
            if len(cells) > rules.ROSTER_COLUMNS:
                raise Refusal(f"Line {number} has over {rules.ROSTER_COLUMNS:,} cells.")
            if "\n" in "".join(cells):  # a stray quotation mark would swallow the next student
                next(read(source[number - 1 : reader.line_num], strict=True))
            if any(tidied := [_tidy(cell) for cell in cells]):
                lines.append(TableRow(number, tidied))
            number = reader.line_num + 1
    except csv.Error:
        flaw = f"Line {number} is too long, or has a quotation mark that is not closed."
        return Table(lines, separator, flaw)
    return Table(lines, separator)


def _workbook(data: bytes) -> Table:
    try:
        rows = _open_sheet(data)
    except Refusal:
        raise
    except Exception:  # whatever a damaged zip, its XML or its styles happen to meet first
        cause = "This is an .ods, Numbers or zip file, or else a damaged workbook."
        raise Refusal(f"{cause} {SAVE_AS}") from None
    lines = [TableRow(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]
    _require_short(lines[-1].number - 1 if lines else 0)
    return Table(lines)


def _open_sheet(data: bytes) -> list[list[str]]:
    """The one that was open when the workbook was saved."""
    import openpyxl  # it is slow to import, and few servers ever need it

    if sum(each.file_size for each in ZipFile(io.BytesIO(data)).infolist()) > rules.WORKBOOK_BYTES:
        limit = f"{rules.WORKBOOK_BYTES // 10**6} MB"
        raise Refusal(f"This workbook unpacks to over {limit}. Save its roster as “CSV UTF-8”.")
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
        sheet = book.active or book.worksheets[0]
        rows = sheet.iter_rows(max_row=rules.ROSTER_LINES + 1, max_col=_WORKBOOK_COLUMNS)
        return [[_shown(cell.value, cell.number_format or "") for cell in row] for row in rows]


def _shown(value: object, number_format: str) -> str:
    """An id such as 00123456 may be a number, in a format that gives it its zeros."""
    if isinstance(value, int | float) and value % 1 == 0:
        return f"{value:.0f}".zfill(len(number_format) if set(number_format) == {"0"} else 0)
    return "" if value is None else _tidy(str(value))


def _tidy(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())
    return wrapped[1] if (wrapped := _KEPT_AS_TEXT.fullmatch(text)) else text


def _require_short(lines: int) -> None:
    if lines >= rules.ROSTER_LINES:
        raise Refusal(
            f"This has over {rules.ROSTER_LINES:,} lines, and a class can have "
            f"{rules.MEMBERS:,} students."
        )
