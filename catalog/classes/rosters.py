"""Reads a roster: the gradebook that Canvas, Moodle or Brightspace exports, or a plain list."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from catalog.classes import rules
from catalog.classes.listings import IDS, Listing, clashes, ids_of, name_of, name_words
from catalog.classes.tables import Table, TableRow, readings
from catalog.core.errors import Refusal
from catalog.homework.models import Class
from catalog.homework.names import plain
from simulator.scenario.problems import quoted

System = Class.System
Columns = dict[str, int]
"""Where each part of a listing is."""

_HEADINGS = {
    "name": "student students name names fullname studentname displayname naam namn navn",
    "first": "firstname first givenname forename vorname prenom voornaam nombre nome fornamn",
    "last": "lastname last surname familyname nachname nom nomdefamille achternaam apellido "
    "apellidos cognome sobrenome efternamn",
    "number": "sisuserid orgdefinedid idnumber studentid studentnumber studentno id number "
    "idnummer matrikelnummer numerodidentification numerodeid",
    "login": "sisloginid username login loginid netid userid",
    "email": "email emailaddress mail emailadresse emailadres adressedecourriel courriel",
    "section": "section sections group groups",
    "integration": "integrationid",
    "root": "rootaccount",
}
"""In small letters, with no spaces or signs. Of two in one file, the earlier word is used."""
_PART_OF = {word: part for part, words in _HEADINGS.items() for word in words.split()}
_NAMES = {"name", "first", "last"}
_TITLE_WORDS = {"class", "course", "list", "roster", "participants", *_HEADINGS["name"].split()}
_HEADING_WITHIN = 20
"""Lines, since a title may come first."""

_EMAIL = re.compile(r"(?<![^\s<>,;()])[^\s@<>,;()]+@[^\s@<>,;()]+")
_BULLET = re.compile(r"^(\d{1,4}[.)]|[-*•]) +")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_NO_STUDENT = {"points possible", "student test", "test student", "total", "average"}
_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
"""Canvas's test student has one, whatever their name is in the course's language."""


@dataclass(frozen=True)
class Roster:
    system: System
    listings: list[Listing]
    headings: dict[str, str] = field(default_factory=dict)
    """Its own, for each part."""


def read_roster(data: bytes) -> Roster:
    table = max(readings(data), key=_promise)
    if table.flaw:
        raise Refusal(table.flaw)
    if heading := _heading(table):
        line, columns = heading
        body = [each for each in table.lines if each.number > line.number]
        listed = dict(_under_headings(line, columns, body))
        system = _system(line, columns, list(listed.values()))
        headings = {part: line.cells[place] for part, place in columns.items()}
    else:
        system, headings, listed = System.LIST, {}, _plain_list(table)
    if not listed:
        raise Refusal("There are no students in this.")
    for number, listing in listed.items():
        _check(number, listing, system)
    listings = _without_repeats(listed)
    if len(listings) > rules.MEMBERS:
        limit = f"{rules.MEMBERS:,} students, and this has {len(listings):,}"
        raise Refusal(f"A class can have {limit}.")
    return Roster(system, listings, headings)


def _promise(table: Table) -> tuple[int, bool]:
    """The right separator finds the most headings, or else splits most of the lines."""
    if heading := _heading(table):
        return len(heading[1]), len(heading[0].cells) > 1
    split = sum(len(line.cells) > 1 for line in table.lines)
    # Moodle offers the colon, but no list without headings has it.
    return 0, table.separator != ":" and split * 2 > len(table.lines)


def _heading(table: Table) -> tuple[TableRow, Columns] | None:
    best: tuple[TableRow, Columns] | None = None
    for place, line in enumerate(table.lines[:_HEADING_WITHIN]):
        if _email_column([line]) is not None:
            break
        columns = _named_columns(line)
        following = table.lines[place + 1 : place + _HEADING_WITHIN]
        columns |= _moodle_columns(line, columns, following)
        # One word, such as First or Nome, may well be part of a name in a plain list.
        could_be_a_name = columns.keys() & {"first", "last"} or sum(map(bool, line.cells)) > 1
        is_chance = len(columns) == 1 and place > 0 and could_be_a_name
        if is_chance or not columns.keys() & (_NAMES | set(IDS)):
            continue
        emails = _email_column(following)
        if emails is not None and emails < len(line.cells) and emails not in columns.values():
            columns.setdefault("email", emails)
        if best is None or len(columns) > len(best[1]):
            best = line, columns
    return best


def _word(heading: str) -> str:
    return plain(heading[: rules.CELL_LENGTH]).replace(" ", "")


def _named_columns(line: TableRow) -> Columns:
    words = [_word(cell) for cell in line.cells]
    columns: Columns = {}
    for word, part in _PART_OF.items():
        if word in words:
            columns.setdefault(part, words.index(word))
    is_canvas = {"student", "lastname"} & set(words) and "id" in words
    if is_canvas and {"section", "sisuserid", "sisloginid"} & set(words):
        columns["canvas_id"] = words.index("id")
        if columns["number"] == columns["canvas_id"]:
            del columns["number"]
    if "name" in columns and len(columns.keys() & _NAMES) == 2:  # Name beside Vorname or Surname
        columns["last" if "first" in columns else "first"] = columns.pop("name")
    return columns


def _email_column(lines: list[TableRow]) -> int | None:
    for place in range(max((len(line.cells) for line in lines), default=0)):
        cells = ("".join(line.cells[place : place + 1]) for line in lines)
        if sum(bool(_EMAIL.fullmatch(cell)) for cell in cells) * 2 > len(lines):
            return place
    return None


def _moodle_columns(line: TableRow, known: Columns, following: list[TableRow]) -> Columns:
    """In any language: two names, an ID number, an institution, a department and an address."""
    email = _email_column(following)
    if email is None or not 3 <= email < len(line.cells) or not all(line.cells[: email + 1]):
        return {}
    # Neither a heading nor a name is a number.
    words = [*line.cells[:3], *(cell for each in following for cell in each.cells[:2])]
    if any(re.fullmatch(r"\D?\d+", word) for word in words):
        return {}
    columns = {"first": 0, "last": 1, "email": email}
    numbers = [cell for each in following for cell in each.cells[2:3] if cell]
    are_ids = email == 5 or all(re.search(r"\d", cell) for cell in numbers)
    if "number" in known or (are_ids and len(set(numbers)) == len(numbers)):
        columns["number"] = 2
    disagree = any(columns.get(part) != place for part, place in known.items() if place <= email)
    # A first column called Nome may be the whole name, unless the rest is just as Moodle has it.
    return {} if disagree or (known.keys() & _NAMES and email != 5) else columns


def _is_brightspace(line: TableRow) -> bool:
    signs = ("orgdefinedid", "endoflineindicator", "pointsgrade")
    return any(sign in _word(cell) for cell in line.cells for sign in signs)


def _system(heading: TableRow, columns: Columns, listings: list[Listing]) -> System:
    if "canvas_id" in columns:
        return System.CANVAS
    is_marked = any(each.get("login", "").startswith("#") for each in listings)
    if columns.keys() & {"number", "login"} and (is_marked or _is_brightspace(heading)):
        return System.BRIGHTSPACE
    have_emails = columns.get("email") == 5 or all("email" in each for each in listings)
    return System.MOODLE if {"first", "last"} <= columns.keys() and have_emails else System.LIST


def _under_headings(
    heading: TableRow, columns: Columns, body: list[TableRow]
) -> Iterator[tuple[int, Listing]]:
    is_canvas, has_begun, width = "canvas_id" in columns, False, len(heading.cells)
    widest = max(width, min((len(line.cells) for line in body), default=0))
    for line in body:
        if any(line.cells[width:]) or len(line.cells) > widest:
            raise Refusal(
                f"Line {line.number} has more cells than there are headings. "
                "A name with a comma in it needs quotation marks round it."
            )
        cells = dict(enumerate(line.cells))
        listing = {part: cells[at] for part, at in columns.items() if cells.get(at, "").strip("#")}
        if line.cells == heading.cells or _is_no_student(listing, is_canvas):
            continue
        has_begun |= bool(ids_of(listing))
        if has_begun or not is_canvas:  # else it is Points Possible, in another language
            yield line.number, listing


def _is_no_student(listing: Listing, is_canvas: bool) -> bool:
    name = plain(name_of(listing))
    if name in _NO_STUDENT:
        return is_canvas or len(listing) == 1
    if is_canvas and "number" not in listing and _TEST_LOGIN.fullmatch(listing.get("login", "")):
        return True
    return not name and len(listing) <= 1


def _plain_list(table: Table) -> dict[int, Listing]:
    """A student on each line: any of a name, an id and an address, in any order."""
    loose = ((line.number, _loose_listing(line, table.separator)) for line in table.lines)
    listed = {number: each for number, each in loose if not _is_no_student(each, is_canvas=False)}
    first, *others = [*listed.values()] or [{}]
    if others and not ids_of(first) and all(map(ids_of, others)):
        number = min(listed)
        raise Refusal(
            f"Line {number}, {quoted(name_of(first))}, has no id or address as the others do, and "
            "is no heading that Loopwalk knows. If it is a student, give them one. If it is "
            "headings, change them to Name, ID and Email."
        )
    if others and not ids_of(first) and _is_unlike(name_of(first), [*map(name_of, others)]):
        raise Refusal(
            f"Line {min(listed)}, {quoted(name_of(first))}, could be a heading or a student. If it "
            "is a heading, change it to Name. If it is a student, put the heading Name above it."
        )
    return listed


def _is_unlike(first: str, others: list[str]) -> bool:
    """Whether it stands out from the names below it as a heading would."""
    words, below = plain(first).split(), [plain(name).split() for name in others]
    are_full_names = sum(len(name) > 1 for name in below) * 2 > max(len(below), 2)
    is_title = bool(_TITLE_WORDS.intersection(words).difference(*below))
    return is_title or first.endswith(":") or (len(words) == 1 and are_full_names)


def _loose_listing(line: TableRow, separator: str) -> Listing:
    found: dict[str, list[str]] = {"name": [], "number": [], "email": []}
    for cell in line.cells:
        _require_short(line.number, cell)
        found["email"] += _EMAIL.findall(cell)
        rest = re.sub(rf"[<(]?{_EMAIL.pattern}[>)]?", "", _BULLET.sub("", cell))
        for piece in re.split("[,;]", rest):
            words = piece.split()
            # The 10 of "Student 10" is part of a name.
            ids = [word for word in words if re.search(r"\d{3}" if words[1:] else r"\d", word)]
            found["number"] += [each.strip("()") for each in ids]
            found["name"] += filter(None, [" ".join(w for w in words if w not in ids).strip(" -")])
    names = found["name"]
    if len(names) > 2 or found["number"][1:] or found["email"][1:]:
        raise Refusal(
            f"Line {line.number} has more in it than one name, one id and one address. Put each "
            f"student on a line of their own, or add headings such as Name, ID and Email."
        )
    is_two_columns = separator != "," and sum(bool(set(names) & {c}) for c in line.cells) == 2
    found["name"] = [(" " if is_two_columns else ", ").join(names)]
    return {part: values[0] for part, values in found.items() if any(values)}


def _require_short(number: int, cell: str) -> None:
    if len(cell) > rules.CELL_LENGTH:
        limit = f"over {rules.CELL_LENGTH} characters"
        raise Refusal(
            f"Line {number} has a cell of {limit}. Put each student on a line of their own."
        )


def _check(number: int, listing: Listing, system: System) -> None:
    if not name_of(listing):
        raise Refusal(f"Line {number} has no name and no id. Give it one, or delete it.")
    if system != System.LIST and not ids_of(listing):
        name = quoted(name_of(listing))
        raise Refusal(f"Line {number}, {name}, has no id. Give it one, or delete it.")
    for part, cell in listing.items():
        _require_short(number, cell)
        if part in IDS and _ROUNDED.fullmatch(cell):
            raise Refusal(
                f"Line {number} has the id {cell}: a spreadsheet has rounded it. "
                "Export the roster again, and upload it without opening it."
            )
        if "\ufffd" in cell:
            raise Refusal(
                f"Line {number} has lost a letter of {quoted(cell)}, by being saved in the wrong "
                "encoding. Export the roster again, and upload it without opening it."
            )


def _without_repeats(listed: dict[int, Listing]) -> list[Listing]:
    """A student in two sections may be listed twice."""
    kept: dict[int, Listing] = {}
    seen: dict[tuple[str, str], int] = {}
    for number, listing in listed.items():
        name = name_of(listing)
        keys = list(ids_of(listing).items()) or [("name", name.casefold())]
        if (key := next((each for each in keys if each in seen), None)) is None:
            kept[number] = listing
            seen |= dict.fromkeys(keys, number)
            continue
        earlier, lines = kept[seen[key]], f"Lines {seen[key]} and {number}"
        if key[0] == "name":
            raise Refusal(
                f"{lines} are both {quoted(name)}. Delete one, or, if they are two people, give "
                "each an id or an email address."
            )
        if clashes(earlier, listing) or name_words(name_of(earlier)) != name_words(name):
            raise Refusal(
                f"{lines} both have {quoted(listing[key[0]])}, but do not agree on who that is: "
                f"{quoted(name_of(earlier))} and {quoted(name)}. Correct one of them."
            )
    return list(kept.values())
