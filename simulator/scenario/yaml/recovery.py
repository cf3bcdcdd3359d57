"""Patch a syntax error out of a copy of the text, so that the mistakes after it are found too.

A patched file never plays: its first mistake is still reported. Lines keep their numbers.
"""

import re
from dataclasses import dataclass

from simulator.scenario.codes import Code
from simulator.scenario.problems import Problem
from simulator.scenario.yaml import syntax
from simulator.scenario.yaml.repairs import find_repair, indent

_LEAD = re.compile(r" *(?:- +)*(?:[\w./-]+: +)?")
_TIGHT_ENTRY = re.compile(r""" *-[{\["']""")
_FALSE_SPACES = str.maketrans("\u00a0\u202f\u3000", "   ")


@dataclass(frozen=True)
class Patch:
    lines: dict[int, str]
    """New text, by index."""
    keeps_shape: bool = True
    """Whether every key is still there, under the parent that its author meant."""


def diagnose(lines: list[str], complaint: Problem) -> tuple[Problem, Patch]:
    """The mistake behind the parser's complaint, and a way past it."""
    index = min(complaint.line, len(lines)) - 1
    vague = complaint.code is Code.OTHER
    may_mislead = vague or complaint.cause is syntax.COLON or _TIGHT_ENTRY.match(lines[index])
    if may_mislead and (repair := find_repair(lines, index, look_above=vague)):
        mistake = Problem(complaint.file, repair.row + 1, repair.column, repair.cause)
        return mistake, Patch({repair.row: repair.text}, keeps_shape=repair.sure)
    return complaint, _patch(lines, index, complaint.code)


def _patch(lines: list[str], index: int, code: Code) -> Patch:
    line = lines[index]
    if code is Code.FENCE:
        return Patch({n: "" for n, each in enumerate(lines) if each.startswith("```")})
    if code is Code.FIRST_INDENTED:
        return Patch({index: line.lstrip()}, keeps_shape=False)
    if code is Code.FALSE_SPACE:
        return Patch({index: line.translate(_FALSE_SPACES)})
    if code is Code.TAB and "\t" not in line[: len(line) - len(line.lstrip())]:
        return Patch({index: line.replace("\t", " ")})
    lead = _LEAD.match(line)
    if code in syntax.VALUE_CODES and lead and lead[0].strip():
        is_key = lead[0].rstrip().endswith(":")
        below = _under(lines, index, len(lead[0]) - len(lead[0].lstrip(" -")) - (not is_key))
        # What is under the line may be more of its text, or keys that it was meant to hold.
        text_only = not any(": " in f"{lines[n]} " for n in below)
        value = {index: f'{lead[0]}"?"'} | dict.fromkeys(below, "")
        return Patch(value, text_only and is_key and code is not Code.OPEN_BRACKET)
    # The author's nesting is not known, so reading goes on where this block ends.
    block = _under(lines, index, max(indent(line) - 1, 0))
    return Patch(dict.fromkeys([index, *block], ""), keeps_shape=False)


def _under(lines: list[str], index: int, depth: int) -> range:
    """The lines after that one, up to the first that is indented no further than this."""
    for end in range(index + 1, len(lines)):
        if lines[end].strip()[:1] not in ("", "#") and indent(lines[end]) <= depth:
            return range(index + 1, end)
    return range(index + 1, len(lines))
