"""A world's cases, each played under each general pattern."""

from collections.abc import Sequence
from typing import NamedTuple

from catalog.player.url import PlayerURL
from simulator.checks.cases import in_case
from simulator.engine.start import measure
from simulator.engine.trace import Measured
from simulator.library.entries import Pair
from simulator.scenario.world.decisions import DECISION


class CaseColumn(NamedTuple):
    name: str | None
    """None in a world that has no cases."""
    title: str
    decision: str | None


class PatternRow(NamedTuple):
    pattern: str
    cells: list[Measured]
    reason: str
    """Why the world cannot support the pattern, which then has no cells."""


class Preview(NamedTuple):
    columns: list[CaseColumn]
    rows: list[PatternRow]
    usual_case: str | None
    """The player names any other in its address."""

    def url(self, world: str, row: PatternRow, column: CaseColumn) -> PlayerURL:
        changes = () if column.name == self.usual_case else (("case", str(column.name)),)
        return PlayerURL(f"{row.pattern}@{world}", "normal", changes=changes)


def preview(pairs: Sequence[Pair]) -> Preview:
    world, outline = pairs[0].world, pairs[0].outline
    titles = {name: case.title or name for name, case in outline.world.cases.items()}
    columns = [
        CaseColumn(
            name, titles.get(name or "", "As written"), outline.conclude(facts).get(DECISION)
        )
        for name, facts in outline.cases.items() or [(None, outline.world.facts)]
    ]
    return Preview(
        columns, [_row(pair, columns) for pair in pairs], world.setup(world.default_run).case
    )


def _row(pair: Pair, columns: list[CaseColumn]) -> PatternRow:
    cells = []
    if scenario := pair.entry.scenario:
        setup = scenario.setup(scenario.default_run)
        cells = [measure(in_case(setup, column.name)) for column in columns]
    return PatternRow(pair.pattern, cells, pair.reason)
