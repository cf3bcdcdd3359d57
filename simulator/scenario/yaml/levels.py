"""Find a line that is at the wrong level, or has lost its dash.

Such a file is often still YAML, with a key under the wrong parent, so the complaints are about
innocent lines. Only the file's own format can tell which move mends it.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice, takewhile
from math import prod
from typing import NamedTuple

from simulator.scenario.codes import Cause, Code
from simulator.scenario.problems import Problem, ScenarioError, quoted
from simulator.scenario.yaml import document, syntax
from simulator.scenario.yaml.document import Document
from simulator.scenario.yaml.repairs import indent, reads_as_key

_START = re.compile(r" *(?:- +|(?=[{&*]|[^\s:#][^:]*:(?: |$)))(?:(?P<key>[^\s:{][^:]*):(?= |$))?")
_EMPTY_ENTRY = re.compile(r" *-(?: +&\S+)?")
_OF_LEVELS = (Code.OTHER, Code.DUPLICATE_KEY, Code.FIRST_INDENTED, Code.ANCHOR)
_MOST_SUSPECTS = 16
_REREAD = 500_000  # characters


class _Move(NamedTuple):
    row: int
    text: str
    """The line as it may have been meant."""


def blame(
    source: Document,
    problems: Sequence[Problem],
    check: Callable[[Document], object],
    fields: Collection[str],
) -> Sequence[Problem]:
    """The same problems, or the misplaced line in place of those that it causes.

    `check` raises ScenarioError for a document with problems. `fields` are the format's keys.
    """
    if source.problems and _is_no_matter_of_level(min(source.problems)):
        return problems
    lines = syntax.LINE_BREAK.split(source.text)
    keys = set(map(_key, lines))
    if all(p.code is Code.UNKNOWN_NAME and Cause.of(p.cause).subject not in keys for p in problems):
        return problems  # no line has those names, at any level
    if not (left := dict(_mending_moves(source, lines, problems, check))):
        return problems
    move = min(left, key=lambda move: len(left[move]))
    line, cause = lines[move.row], Cause(_remedy(move, lines), Code.TYPO)
    mended, *more = set(problems) - left[move]
    if mended.line == move.row + 1 and not more:
        # A misspelt or repeated key passes too, once it is among names that the author chooses.
        if mended.code is Code.UNKNOWN_NAME and _key(line).lower() not in fields:
            cause = Cause.of(mended.cause).with_advice(f"or {cause}")
        elif mended.code is Code.DUPLICATE_KEY:
            cause = cause.with_advice(f"or else it is a {mended.cause}")
    return [Problem(source.file, move.row + 1, indent(line) + 1, cause), *left[move]]


def _is_no_matter_of_level(problem: Problem) -> bool:
    cause = Cause.of(problem.cause)
    if cause.code is Code.TYPO:
        return bool(cause.suggestion)  # the key whose colon is mistyped
    return cause.code not in _OF_LEVELS and cause != syntax.COLON


def _mending_moves(
    source: Document,
    lines: list[str],
    problems: Sequence[Problem],
    check: Callable[[Document], object],
) -> Iterator[tuple[_Move, set[Problem]]]:
    """Each that ends some problems and makes none, with those that it leaves.

    The likeliest comes first, so there is no need to go on after one that leaves none.
    """
    troubled = [problem.line - 1 for problem in problems if problem.file == source.file]
    moves = (move for row in _suspects(lines, troubled[:3]) for move in _moves(lines, row))
    readable = (move for move in moves if reads_as_key(lines, *move))
    tried = islice(readable, _REREAD // (len(source.text) + 1))
    habits = Counter(shape for line in lines for shape in _shapes(line))
    for move in sorted(tried, key=lambda move: _oddness(move, lines, habits)):
        text = "\n".join([*lines[: move.row], move.text, *lines[move.row + 1 :]])
        try:
            check(document.read(text, source.file))
        except ScenarioError as error:
            left = set(error.problems)
            # While a file has mistakes, a wrong name can merely drop out of sight.
            mended = (p for p in problems if p not in left)
            shown = any(p.code is not Code.UNKNOWN_NAME or p.line == move.row + 1 for p in mended)
            if shown and left < set(problems) and not source.partial:
                yield move, left
        else:
            yield move, set()
            return


def _suspects(lines: list[str], troubled: list[int]) -> list[int]:
    """The lines near any trouble, those that the first is under, and the keys beside it."""
    starts = [row for row, line in enumerate(lines) if _START.match(line)]
    if not troubled or not starts:
        return []
    near = sorted(starts, key=lambda row: min(abs(row - each) for each in troubled))
    first, depth = near[0], indent(lines[near[0]])
    suspects = [*near[:_MOST_SUSPECTS], *_parents(lines, first, depth)]
    at = starts.index(first)
    for side in (starts[:at][::-1], starts[at + 1 :]):
        block = takewhile(lambda row: indent(lines[row]) > depth, side)
        suspects += islice((r for r in block if indent(lines[r]) == depth + 2), _MOST_SUSPECTS)
    beside = takewhile(lambda row: indent(lines[row]) >= depth, starts[at:])
    suspects += islice((r for r in beside if indent(lines[r]) == depth), _MOST_SUSPECTS)
    return list(dict.fromkeys(suspects))


def _parents(lines: list[str], row: int, depth: int) -> Iterator[int]:
    """The lines that one at that row and depth is under, innermost first."""
    for above in reversed(range(row)):
        if _START.match(lines[above]) and indent(lines[above]) < depth:
            depth = indent(lines[above])
            yield above


def _moves(lines: list[str], row: int) -> Iterator[_Move]:
    depth, text = indent(lines[row]), lines[row].lstrip(" ")
    # Text that is pasted after Enter has its first line any number of levels too deep.
    for meant in (depth + 2, depth + 4, *range(depth - 2, -1, -2)):
        yield _Move(row, " " * meant + text)
    if not text.startswith("- ") and not _EMPTY_ENTRY.fullmatch(lines[row - 1]):
        for meant in range(depth, max(depth - 3, -1), -2):
            yield _Move(row, f"{' ' * meant}- {text}")


def _shapes(line: str) -> tuple[str, str]:
    """Its indentation and dash, and the same with its key."""
    lead = line[: _key_column(line)]
    return lead, f"{lead}{_key(line)}:"


def _key(line: str) -> str:
    return found["key"] or "" if (found := _START.match(line)) else ""


def _key_column(line: str) -> int:
    return len(line) - len(line.lstrip(" -"))


def _oddness(move: _Move, lines: list[str], habits: Counter[str]) -> tuple[bool, float]:
    """Of the moves that mend a file, the likeliest skips no level, and makes a rare line usual."""
    depth = indent(move.text)
    parent = next(_parents(lines, move.row, depth), None)
    usual = 0
    if parent is not None:
        usual = _key_column(lines[parent]) + (2 if _key(lines[parent]) else 0)
    typed, meant = (
        prod(habits[shape] + 0.5 for shape in _shapes(line))
        for line in (lines[move.row], move.text)
    )
    return depth > usual, typed / meant


def _remedy(move: _Move, lines: list[str]) -> str:
    line = lines[move.row]
    shift = indent(move.text) - indent(line)
    if move.text.lstrip() != line.lstrip():
        where = ", in place of two spaces" if shift else ""
        return f"this line starts a list entry, so it needs '- ' before it{where}"
    parent = next(_parents(lines, move.row, indent(move.text)), None)
    place = "at the start of the line" if parent is None else f"under line {parent + 1}"
    if parent is not None and lines[parent].rstrip().endswith(":") and _key(lines[parent]):
        place = f"under {quoted(_key(lines[parent]))}"
    way = "shallow" if shift > 0 else "deep"
    return f"this line's indentation is {abs(shift)} spaces too {way}; it belongs {place}"
