"""What stands beside the editor: the names that code can import, and the stand-in's rules."""

import ast
from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from simulator.exercises.exercise import Exercise
from simulator.programs.shipped import WORKSHOP
from simulator.programs.stand_in import RULES
from simulator.scenario.world.outline import Outline

_OFFERED = (
    *("POLICY", "ENDING", "DECISIONS", "FACTS", "SOURCES", "WAVES", "ACTIONS", "KINDS"),
    *("MODEL", "SYSTEM", "TOOLS", "ask", "ask_for", "ask_person", "call_tool", "ToolError"),
    *("APIStatusError", "facts_in", "tool", "sleep"),
)


class ReferenceEntry(NamedTuple):
    term: str
    text: str
    """In Markdown."""


class Reference(NamedTuple):
    names: list[ReferenceEntry]
    rules: list[ReferenceEntry]
    """Empty where a playbook answers, and not the worlds' stand-in."""


def of_exercise(exercise: Exercise) -> Reference:
    programs = [each.setup.program for each in exercise.all_conditions]
    if outlines := [program.outline for program in programs if program]:
        return in_worlds(outlines)
    codes = [code for each in exercise.chain for code in (each.file.starter, each.file.solution)]
    needed = {name for code in codes for name in _imported(code or "")}
    return Reference(_entries(needed), [])


def in_worlds(outlines: Sequence[Outline]) -> Reference:
    unused = {"SYSTEM"} if any(each.kinds for each in outlines) else {"SYSTEM", "KINDS"}
    rules = [ReferenceEntry(rule.title, rule.text) for rule in RULES.values()]
    return Reference(_entries(names().keys() - unused), rules)


@cache
def names() -> dict[str, ReferenceEntry]:
    """Each with its docstring in workshop.py."""
    body = ast.parse((WORKSHOP / "workshop.py").read_text("utf-8")).body
    found = {}
    for node, after in pairwise([*body, ast.Pass()]):
        match node, after:
            case ast.FunctionDef(name, args), _:
                taken = [each.arg for each in (*args.posonlyargs, *args.args)]
                taken += [f"*{args.vararg.arg}"] if args.vararg else []
                taken += [f"**{args.kwarg.arg}"] if args.kwarg else []
                found[name] = f"{name}({', '.join(taken)})", ast.get_docstring(node)
            case ast.ClassDef(name), _:
                found[name] = name, ast.get_docstring(node)
            case (
                ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)),
                ast.Expr(ast.Constant(str(text))),
            ):
                found[name] = name, text
    return {
        name: ReferenceEntry(found[name][0], " ".join(str(found[name][1]).split()))
        for name in _OFFERED
    }


def _entries(wanted: Collection[str]) -> list[ReferenceEntry]:
    return [entry for name, entry in names().items() if name in wanted]


def _imported(code: str) -> list[str]:
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except SyntaxError:  # a starter may have gaps to fill in
        return []
    found = []
    for node in nodes:
        match node:
            case ast.ImportFrom("workshop", aliases):
                found += [alias.name for alias in aliases]
            case ast.Attribute(ast.Name("workshop"), name):
                found.append(name)
    return found
