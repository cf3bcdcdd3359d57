"""Find the line that a syntax error is on, by trying the usual typos' remedies nearby.

A parser stops where the text can no longer be YAML, which is often below the typo: a first key
with no colon is good text until the next key. The remedy that lets it read furthest names both.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import yaml

from simulator.scenario.codes import Cause, Code
from simulator.scenario.problems import quoted

FAST_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_LOOK_AHEAD = 40  # lines
_MOST_CHARACTERS = 50_000  # each remedy is tried by reading these again
_DEEPEST = 40  # the parser takes quadratic time over deep brackets
_MOST_SUSPECTS = 8
_TOP_KEY = re.compile(r"[A-Za-z_]+:(?: |$)")
_LEAD = re.compile(r" *(?:- +)*")
_KEY = re.compile(r"""(?:[^\s:"'{\[]+|"[^"]*"|'[^']*') *:(?: |$)""")
_BAD_KEY = re.compile(r"(\w[\w./$-]*)(:(?!//)(?=\S)| *[=;] *| +(?=[^\s:])| *$)")
_OPENS_TEXT = re.compile(r"[\s:;=][|>][+-]?$")
_TIGHT_DASH = re.compile(r"-(?=[^\s-])")

TIGHT_DASH = Cause("a list entry needs a space after its '-'", Code.TYPO)
_NO_DASH = Cause("this line starts a list entry, so it needs '- ' as the others have", Code.TYPO)
_UNALIGNED = Cause("this line's indentation is off; line it up with its neighbours", Code.TYPO)
_NO_KEY = Cause(
    "this line has no key; write 'key: value', with a colon, or start a comment with '#'", Code.TYPO
)


class Repair(NamedTuple):
    row: int
    """The line's index."""
    column: int
    text: str
    """The line as it was meant."""
    cause: Cause
    likely: bool = True
    """Whether the line looks wrong in itself, whatever the parser says."""
    sure: bool = True
    """False if the line could as well be mended in another way."""


class _Parsed(NamedTuple):
    rows: list[int]
    """The lines on which a key, an entry or a value starts."""
    reach: int
    """The line at which the parser stopped, or one beyond them all."""


def missing_colon(text: str) -> Cause | None:
    """If that text starts with a key whose colon is mistyped, the remedy."""
    if not (found := _BAD_KEY.match(text)):
        return None
    key, sign = found[1], found[2].strip()
    if sign == ":":
        cause = f"put a space after the colon of {quoted(key)}"
    elif sign:
        cause = f"write a colon and a space after {quoted(key)}, in place of '{sign}'"
    else:
        cause = f"the key {quoted(key)} needs a colon and a space after it"
    return Cause(cause, Code.TYPO, suggestion=key.lower())


def find_repair(lines: list[str], stopped: int, *, look_above: bool) -> Repair | None:
    """For a parser that stopped at that index. None if no remedy works, or several do as well."""
    start, end = _around(lines, stopped)
    if sum(map(len, lines[start:end])) > _MOST_CHARACTERS:
        return None
    above = [row for row in _parse(lines[start:end], start).rows if row < stopped]
    step, reach = _usual_step(lines[start:end]), dict[Repair, int]()
    if not look_above:  # unless this line is in a text whose `key: |` was mistyped
        above = [row for row in above[-1:] if _OPENS_TEXT.search(lines[row])]
    for row in islice(_suspects(lines, stopped, above), _MOST_SUSPECTS):
        for repair in (*_of_signs(row, lines[row]), *_of_indentation(row, lines[row], step)):
            parsed = _parse([*lines[start:row], repair.text, *lines[row + 1 : end]], start)
            if row in parsed.rows or not repair.text:  # or the line has only joined a text above
                reach[repair] = parsed.reach
    furthest = max(reach.values(), default=0)
    best = [repair for repair in reach if reach[repair] == furthest > stopped]
    likely = [repair for repair in best if repair.likely]
    # On the line where it stopped, the parser's own complaint allows for more causes.
    rows = {repair.row for repair in best}
    if not likely and (len(rows) != 1 or stopped in rows):
        return None
    first, *others = likely or best
    if any(other.row == first.row for other in others):
        return first._replace(cause=_UNALIGNED, sure=False)
    return first


def reads_as_key(lines: list[str], row: int, text: str) -> bool:
    """Whether that text in place of a line starts a key or an entry, and spoils nothing nearby."""
    start, end = _around(lines, row)
    if sum(map(len, lines[start:end])) > _MOST_CHARACTERS:
        return False
    parsed = _parse([*lines[start:row], text, *lines[row + 1 : end]], start)
    return row in parsed.rows and parsed.reach >= min(row + _LOOK_AHEAD // 2, len(lines))


def _around(lines: list[str], row: int) -> tuple[int, int]:
    """The lines that are enough to try a remedy on that one."""
    tops = (above for above in range(row - 1, 0, -1) if _TOP_KEY.match(lines[above]))
    return next(islice(tops, 1, None), 0), row + _LOOK_AHEAD


def _suspects(lines: list[str], stopped: int, above: list[int]) -> Iterator[int]:
    """That line, the one before, and those that open a block which it might have been part of."""
    yield stopped
    depth = indent(lines[stopped])
    for row, before in pairwise([*reversed(above), stopped]):
        here = indent(lines[row])
        if row == above[-1] or (here != indent(lines[before]) and here <= depth + 2):
            yield row
        if here < depth - 2:
            return


def _of_signs(row: int, line: str) -> Iterator[Repair]:
    lead = _lead(line)
    rest, column = line[len(lead) :], len(lead) + 1
    if _TIGHT_DASH.match(rest):
        yield Repair(row, column, f"{lead}- {rest[1:]}", TIGHT_DASH)
    elif not _KEY.match(rest) and (found := _BAD_KEY.match(rest)):
        cause = missing_colon(rest) or _NO_KEY
        if rest[0].isupper() and found[2].isspace() and rest.count(" ") > 1:  # a sentence
            if not lead.strip():
                yield Repair(row, column, "", _NO_KEY)
        else:
            meant = f"{lead}{found[1]}: {rest[found.end() :]}"
            yield Repair(row, column + len(found[1]), meant, cause)


def _of_indentation(row: int, line: str, step: int) -> Iterator[Repair]:
    depth, text = indent(line), line.lstrip(" ")
    if not (text.startswith("- ") or _KEY.match(text)):
        return
    for shift in (-1, 1, -2, 2):
        if (meant := depth + shift) >= 0:
            spaces = "1 space" if abs(shift) == 1 else f"{abs(shift)} spaces"
            cause = (
                f"this line's indentation is {spaces} too {'deep' if shift < 0 else 'shallow'}; "
                "line it up with its neighbours"
            )
            likely = depth % step != 0 and meant % step == 0
            yield Repair(row, depth + 1, " " * meant + text, Cause(cause, Code.TYPO), likely)
    if depth >= 2 and not text.startswith("- "):
        yield Repair(row, depth + 1, f"{' ' * (depth - 2)}- {text}", _NO_DASH, likely=False)


def _parse(lines: list[str], first: int) -> _Parsed:
    rows, depth = dict[int, None](), 0
    reach = len(lines) + 1
    try:
        for event in yaml.parse("\n".join(lines), Loader=FAST_LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST:
                return _Parsed([], 0)
            if isinstance(event, yaml.NodeEvent) and event.start_mark:
                row = event.start_mark.line
                rows[first + row] = None
                if isinstance(event, yaml.ScalarEvent) and lines[row].endswith(f"&{event.anchor}"):
                    rows[first + row + 1] = None  # the event starts at its anchor
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "simple key" in (error.context or "") else error.problem_mark
        reach = mark.line if mark else 0
    except (yaml.YAMLError, ValueError, OverflowError):
        reach = 0
    return _Parsed(list(rows), first + reach)


def _usual_step(lines: list[str]) -> int:
    """2 in a file that is indented by even steps, and otherwise 1, which any line fits."""
    depths = Counter(indent(line) % 2 for line in lines if _has_content(line) and indent(line))
    return 2 if depths[0] >= depths[1] else 1


def _has_content(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _lead(line: str) -> str:
    found = _LEAD.match(line)
    return found[0] if found else ""


def indent(line: str) -> int:
    wide = line.expandtabs(2)
    return len(wide) - len(wide.lstrip(" "))
