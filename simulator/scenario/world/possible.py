"""The values that a world's facts can have, and those that its files give them."""

from collections import defaultdict
from collections.abc import Iterator

from simulator.scenario.files import ScenarioFile
from simulator.scenario.problems import Problem, unknown
from simulator.scenario.world.fields import Test
from simulator.scenario.world.rows import written_out
from simulator.scenario.world.sources import Source
from simulator.scenario.world.world import family

_READ_THE_TRUTH = ("rules", "judge", "tools")


def possible(sources: tuple[Source, ...]) -> tuple[Test, ...]:
    """What the scenario says of a fact replaces what its world says."""
    tests: list[Test] = []
    for source in sources:
        taken = {test.name for test in tests}
        tests += [test for test in source.file.possible if test.name not in taken]
    return tuple(tests)


def known_values(sources: tuple[Source, ...]) -> dict[str, tuple[str, ...]]:
    """By family: each value that a fact starts with somewhere, or is compared with."""
    found: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for name, value in (*_given(sources), *_compared(sources)):
        if value is not None:
            found[family(name)][value] = None
    return {name: tuple(values) for name, values in found.items()}


def check_possible(sources: tuple[Source, ...]) -> Iterator[Problem]:
    names = dict.fromkeys(each for name, _ in _given(sources) for each in (name, family(name)))
    for source in sources:
        for name in dict.fromkeys(test.name for test in source.file.possible):
            if name not in names:
                cause = unknown("fact", name, names)
                yield source.document.problem(("possible", name), cause, key=True)


def _given(sources: tuple[Source, ...]) -> Iterator[tuple[str, str | None]]:
    for file in (source.file for source in reversed(sources)):
        yield from file.facts.items()
        for case in file.cases.values():
            yield from case.facts.items()
        for run in file.runs.values() if isinstance(file, ScenarioFile) else ():
            yield from run.facts.items()


def _compared(sources: tuple[Source, ...]) -> Iterator[tuple[str, str]]:
    tables = (table for source in sources for table in source.tables())
    rows = (row for path, rows in tables if path[0] in _READ_THE_TRUTH for row in rows)
    for test in (test for row in written_out(rows) for test in row.when if test.kind == "is"):
        yield from ((test.name, value) for value in test.values if "$" not in value)
