"""A class's CSV files: its marks, in the shape that its own system imports, and its codes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal

from catalog.classes.codes import PersonalCode
from catalog.classes.listings import name_of
from catalog.classes.marking.term import TermCell, TermColumn, TermMarks
from catalog.classroom.results import without_formula
from catalog.homework.models import Class, Member

System = Class.System

_LEADING = {
    System.CANVAS: {
        "name": "Student",
        "canvas_id": "ID",
        "number": "SIS User ID",
        "login": "SIS Login ID",
        "integration": "Integration ID",
        "root": "Root Account",
        "section": "Section",
    },
    System.MOODLE: dict.fromkeys(("first", "last", "number", "login", "email"), ""),
    System.BRIGHTSPACE: {"number": "OrgDefinedId", "login": "Username"},
    System.LIST: {
        "name": "Name",
        "number": "ID",
        "login": "Username",
        "email": "Email",
        "section": "Section",
    },
}
"""The columns before the marks, in order. Moodle's keep the headings that they came with."""
_CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (?=Score|Points|Grade|Status)")
"""Canvas drops a column that has this anywhere in its heading."""
_CANVAS_ID = re.compile(r"\((\d+)\)$")
"""And it takes this for the id of one of its assignments."""


def is_importable(klass: Class, member: Member) -> bool:
    """One who was added by hand may lack the id by which the system knows them.

    Moodle would give such a row's marks to the student above it.
    """
    if klass.system == System.MOODLE:
        return "email" in member.listing
    if klass.system == System.BRIGHTSPACE:
        return bool(member.listing.keys() & klass.headings.keys() & {"number", "login"})
    return True


def gradebook_csv(klass: Class, book: TermMarks) -> str:
    system = System(klass.system)
    rows = [row for row in book.rows if not row.member.left and is_importable(klass, row.member)]
    leading = _leading(klass, [row.member for row in rows])
    # Moodle reads only a dash as no mark, in a column that it makes.
    blank = "-" if system == System.MOODLE else ""

    def written(cell: TermCell) -> str | Decimal:
        if cell.is_excused and system in (System.CANVAS, System.LIST):
            return "EX"
        return blank if cell.points is None else _number(cell.points)

    header = [*leading.values(), *_titles(system, book.columns)]
    lines = [[*_about(row.member, leading), *map(written, row.marks)] for row in rows]
    if system == System.CANVAS:
        possible = (_number(column.points) for column in book.columns)
        lines.insert(0, ["Points Possible", *[""] * (len(leading) - 1), *possible])
    if system == System.BRIGHTSPACE:  # without it, a row may not end in a blank
        header, lines = [*header, "End-of-Line Indicator"], [[*line, "#"] for line in lines]
    return _csv(header, lines)


def codes_csv(codes: Iterable[PersonalCode]) -> str:
    def line(code: PersonalCode) -> list[str]:
        member = code.member
        about = member.name, member.student_id, member.email, member.section
        return [*map(without_formula, about), code.text, code.link]

    return _csv(["Name", "ID", "Email", "Section", "Code", "Link"], map(line, codes))


def _leading(klass: Class, members: list[Member]) -> dict[str, str]:
    system, parts = System(klass.system), set(klass.headings)
    if system == System.CANVAS:
        # Canvas looks for each of its optional columns only after the one before it.
        if parts & {"integration", "root"}:
            parts.add("number")
        parts |= {"name", "canvas_id", "section"} | ({"login"} if "number" in parts else set())
    if system == System.LIST:
        parts = {"name"}.union(*(member.listing for member in members))
    return {
        part: heading or without_formula(klass.headings[part])
        for part, heading in _LEADING[system].items()
        if part in parts
    }


def _about(member: Member, parts: Iterable[str]) -> list[str]:
    listing = {"first": "" if "last" in member.listing else member.name} | member.listing
    listing["name"] = name_of(member.listing)
    return [without_formula(listing.get(part, "")) for part in parts]


def _titles(system: System, columns: list[TermColumn]) -> list[str]:
    """No two are the same, or an importer would take one's marks for the other's."""
    titles, seen = [], Counter[str]()
    for column in columns:
        title = column.title
        if system == System.CANVAS:
            title = _CANVAS_ID.sub(r"[\1]", _CANVAS_TOTAL.sub(r"\1-", title))
        while seen[title.casefold()]:
            seen[base := title.casefold()] += 1
            title = f"{title} #{seen[base]}"
        seen[title.casefold()] = 1
        ending = " Points Grade" if system == System.BRIGHTSPACE else ""
        titles.append(without_formula(title) + ending)
    return titles


def _number(points: Decimal) -> Decimal:
    """10 and 7.5, and never 10.00 or 1E+1."""
    return Decimal(f"{points.normalize():f}")


def _csv(header: list[str], lines: Iterable[Sequence[str | Decimal]]) -> str:
    out = io.StringIO()
    # Excel needs the mark to read UTF-8. A parser that does not expect it fails if a quote follows.
    out.write("\ufeff")
    csv.writer(out, lineterminator="," if header[1:] else "").writerow(header[:1])
    # The rest is quoted, because some spreadsheets also split at a semicolon or a tab.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows([header[1:], *lines])
    return out.getvalue()
