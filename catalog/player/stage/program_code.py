"""The code view of a program's run: the very text that ran, and what a fix changes in it."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

from catalog.content.highlighting import highlighted_lines
from catalog.player.stage.cues import Cue
from simulator.engine.trace import Lines
from simulator.playback.differences import Change, failure_of
from simulator.playback.replay import Replay
from simulator.scenario.program import Program

Place = tuple[str, int]
"""A module's name, and the number of a line in it."""

_CONTEXT = 3
"""Unchanged lines shown on each side of a change."""


@dataclass(frozen=True)
class SourceLine:
    number: int | None
    """None if the fix removed it."""
    html: str
    change: Change
    cue: Cue | None = None
    """Only a line that some step is on has one."""


@dataclass(frozen=True)
class Module:
    name: str
    passages: list[list[SourceLine]]
    """Lines are left out between one and the next."""


def modules(played: Replay) -> list[Module]:
    """The program's own file whole, and then what it uses of each file that it imports."""
    if not (program := played.setup.program) or played.own_loop:
        return []
    before, cues = _failing_sources(played), _cues(played, program)
    found = []
    for name, used in _used_lines(tuple(program.sources.items())).items():
        text = program.sources[name]
        lines = list(_lines(name, before.get(name, text), text, cues))
        shown = {n for n, line in enumerate(lines) if line.number in used or not line.number}
        found.append(Module(name, _passages(lines, shown)))
    return found


def changes(played: Replay) -> list[Module]:
    """The lines in which a fix differs from its failure, with a few around them."""
    before, found = _failing_sources(played), []
    if not (program := played.setup.program) or not before:
        return []
    for name, text in program.sources.items():
        lines = list(_lines(name, before.get(name, text), text, {}))
        changed = [n for n, line in enumerate(lines) if line.change != "same"]
        if near := {n + step for n in changed for step in range(-_CONTEXT, _CONTEXT + 1)}:
            found.append(Module(name, _passages(lines, near)))
    return found


def _failing_sources(played: Replay) -> Mapping[str, str]:
    """Empty unless the run is a program's fix."""
    if not played.scenario.programs or played.own_loop:
        return {}
    failure = failure_of(played.scenario, played.name)
    return played.scenario.programs[failure].sources if failure else {}


def _cues(played: Replay, program: Program) -> dict[Place, Cue]:
    """The pattern's own line that a step ends on is `now`. The step's other lines are `ran`."""
    by_step: list[dict[Place, str]] = [{}]
    for stacks in _stacks(played, program):
        states = {place: "ran" for stack in stacks for place in stack}
        for stack in stacks[-1:]:
            own = [place for place in stack if place[0] == program.name]
            states[(own or stack)[-1]] = "now"
        by_step.append(states)
    cues: dict[Place, Cue] = {}
    for number, (before, here) in enumerate(pairwise(by_step), start=1):
        for place in before | here:
            cues.setdefault(place, Cue({0: "off"})).set(number, here.get(place, "off"))
    return cues


def _stacks(played: Replay, program: Program) -> list[list[Lines]]:
    """Those of each step. A program sends no request as it starts, nor as it returns."""
    events, text = played.trace.events, program.sources[program.name]
    stacks = [[e.lines for e in events[step.start : step.end] if e.lines] for step in played.steps]
    entry = next(each for each in ast.parse(text).body if "agent" in _defined(each))
    stacks[0] = stacks[0] or [((program.name, entry.lineno),)]
    returns = {(program.name, n.lineno): n for n in ast.walk(entry) if isinstance(n, ast.Return)}
    if events[-1].kind == "stop" and not events[-1].lines:
        stacks[-1] += [(at,) for at, n in returns.items() if ast.unparse(n) == "return None"]
    outermost = next(each for each in reversed(stacks) if each)[-1][0]
    if not stacks[-1] and outermost in returns:
        stacks[-1] = [(outermost,)]
    return stacks


def _lines(name: str, old: str, new: str, cues: Mapping[Place, Cue]) -> Iterator[SourceLine]:
    was, now = _highlighted(old), _highlighted(new)
    for tag, start, end, new_start, new_end in SequenceMatcher(None, was, now).get_opcodes():
        if tag != "equal":
            yield from (SourceLine(None, html, "removed") for html in was[start:end])
        change: Change = "same" if tag == "equal" else "added"
        for number in range(new_start + 1, new_end + 1):
            yield SourceLine(number, now[number - 1], change, cues.get((name, number)))


@lru_cache(maxsize=64)
def _highlighted(source: str) -> tuple[str, ...]:
    return tuple(highlighted_lines(source.rstrip("\n"), "python"))


def _passages(lines: list[SourceLine], shown: set[int]) -> list[list[SourceLine]]:
    passages: list[list[SourceLine]] = []
    for index, line in enumerate(lines):
        if index in shown:
            if not passages or index - 1 not in shown:
                passages.append([])
            passages[-1].append(line)
    return passages


@lru_cache(maxsize=64)
def _used_lines(sources: tuple[tuple[str, str], ...]) -> dict[str, set[int]]:
    """By module: all of the first, and of the others each definition that its names lead to."""
    bodies = {name: ast.parse(text).body for name, text in sources}
    own, text = sources[0]
    used = {own: set(range(1, text.count("\n") + 2))}
    wanted = [(own, name) for statement in bodies[own] for name in _defined(statement)]
    for module, name in wanted:
        for statement in (each for each in bodies[module] if name in _defined(each)):
            if isinstance(statement, ast.ImportFrom):
                leads = [(str(statement.module), name)] if statement.module in bodies else []
            else:
                last = statement.end_lineno or statement.lineno
                used.setdefault(module, set()).update(range(statement.lineno, last + 1))
                names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
                leads = [(module, node.id) for node in names]
            wanted += [lead for lead in dict.fromkeys(leads) if lead not in wanted]
    return {name: used[name] for name in bodies if name in used}


def _defined(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return [statement.name]
        case ast.ImportFrom():
            return [alias.name for alias in statement.names]
        case ast.Assign():
            return [target.id for target in statement.targets if isinstance(target, ast.Name)]
    return []
