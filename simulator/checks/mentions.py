"""Every place at which a file reads a fact, or gives one a value."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Literal, NamedTuple

from simulator.scenario.files import ScenarioFile
from simulator.scenario.problems import Path
from simulator.scenario.world.fields import MAX_ROWS, Test
from simulator.scenario.world.rows import Row, written_out
from simulator.scenario.world.sources import Source
from simulator.scenario.world.templates import names_in, payload_template, text_template

Role = Literal[
    "seen", "answers", "judge", "prompt", "after", "facts", "change", "sets", "so", "states"
]
"""The first five read a name, each from its own set of names. The rest give a value."""
GIVING = ("facts", "change", "sets", "so")
ANY_ITEM = "__each__"
"""Stands for a shared row's `$each`, which a `use` fills in."""
_READ_BY: dict[str | int, Role] = {"tools": "answers", "claims": "judge", "judge": "judge"}
_TEXTS = ("think", "say", "message", "error", "why")
_PAYLOADS = ("args", "returns")
# Looser than the engine's own reading, since a text here has yet to be filled in.
_PAIR = re.compile(r'"([\w.-]{1,130})\\{0,7}"\s*+:\s*+(?:\\{0,7}"([^"\\]{0,200})|([\w$.-]{0,200}))')


class Mention(NamedTuple):
    role: Role
    path: Path
    name: str
    values: tuple[str, ...] = ()
    """Those that it is given, or that it is tested for being."""
    is_key: bool = False
    """The name is the key at that path, rather than a part of the value."""


def pairs_in(text: str) -> list[tuple[str, str]]:
    """Each `"name": value` that a text may come to state."""
    return [(name, string or bare) for name, string, bare in _PAIR.findall(text)]


def mentions(source: Source, playbook_agents: set[str]) -> Iterator[Mention]:
    file = source.file
    yield from _given("facts", ("facts",), file.facts)
    yield from _filled("prompt", ("task",), file.task)
    if file.about:
        yield Mention("seen", ("about",), file.about)
    for name, case in file.cases.items():
        yield from _given("change", ("cases", name, "facts"), case.facts)
    for name, run in file.runs.items() if isinstance(file, ScenarioFile) else ():
        yield from _given("change", ("runs", name, "facts"), run.facts)
        for index, fault in enumerate(run.faults or ()):
            yield from _stated(("runs", name, "faults", index, "returns"), fault.returns)
    for name, tool in file.tools.items():
        yield from _filled("prompt", ("tools", name, "description"), tool.description)
        yield from _filled("answers", ("tools", name, "returns"), tool.returns)
    for path, agent in source.agents():
        yield from _filled("prompt", (*path, "system"), agent.system)
        if path[-1] in playbook_agents and not agent.script:
            yield from _listed("seen", (*path, "keeps"), agent.keeps or ())
    for path, rows in source.tables():
        yield from _table(_READ_BY.get(path[0], "seen"), path, rows)


def _table(role: Role, path: Path, rows: tuple[Row, ...]) -> Iterator[Mention]:
    copies = ((index, copy) for index, row in enumerate(rows) for copy in written_out([row]))
    for index, row in islice(copies, MAX_ROWS):
        yield from _row(role, (*path, index), row)


def _row(role: Role, path: Path, row: Row) -> Iterator[Mention]:
    for key, value in row.given().items():
        at = (*path, key)
        if key == "when":
            yield from (found for test in value for found in _test(role, (*at, test.name), test))
        elif key in (*_TEXTS, *_PAYLOADS):
            yield from _filled(role, at, value)
        elif key in ("tell", "after"):
            yield from _listed("after" if key == "after" else role, at, value)
        elif key in ("so", "sets"):
            yield from _given("so" if key == "so" else "sets", at, value)
            yield from (m for name in value for m in _filled(role, (*at, name), value[name]))
        elif key in ("says", "denies"):
            yield from (m for n, text in enumerate(value) for m in _filled(role, (*at, n), text))
        elif key == "parallel":
            yield from _table(role, at, value)


def _test(role: Role, path: Path, test: Test) -> Iterator[Mention]:
    yield Mention(role, path, test.name, test.values if test.kind == "is" else (), is_key=True)
    for value in test.values:
        yield from _filled(role, path, value)


def _given(role: Role, path: Path, facts: Mapping[str, str | None]) -> Iterator[Mention]:
    for name, value in facts.items():
        yield Mention(role, (*path, name), name, () if value is None else (value,), is_key=True)


def _listed(role: Role, path: Path, names: tuple[str, ...]) -> Iterator[Mention]:
    return (Mention(role, (*path, index), name) for index, name in enumerate(names))


def _stated(path: Path, text: str | None) -> Iterator[Mention]:
    """A value with a space in it is worded for a reader, and is left alone."""
    for name, value in pairs_in(text or ""):
        if " " not in value:
            yield Mention("states", (*path, name), name, (value,))


def _filled(role: Role, path: Path, text: str | None) -> Iterator[Mention]:
    yield from _stated(path, text)
    template = payload_template if path[-1] in _PAYLOADS else text_template
    if text and path[0] == "shared":
        text = text.replace("$each", ANY_ITEM)
    for name in dict.fromkeys(names_in(template(text)) if text and "$" in text else ()):
        yield Mention(role, path, name)
