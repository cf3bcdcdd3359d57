"""A world file's tables and a scenario's own, as one World."""

from collections import defaultdict

from simulator.scenario.files import WorldFile
from simulator.scenario.problems import Path, ScenarioError
from simulator.scenario.world.playbook import PlaybookRow
from simulator.scenario.world.possible import check_possible, known_values, possible
from simulator.scenario.world.rows import Row, written_out
from simulator.scenario.world.sizes import check_sizes
from simulator.scenario.world.sources import Source, placed
from simulator.scenario.world.world import World


def joined(sources: tuple[Source, ...]) -> World:
    """In each table the scenario's rows come first, so they win.

    It raises ScenarioError if the rows cannot be written out, or `possible` names no fact.
    """
    file, world, *_ = (*(source.file for source in sources), WorldFile())
    shared = {
        name: (*file.shared.get(name, ()), *world.shared.get(name, ()))
        for name in {**world.shared, **file.shared}
    }
    _refuse_excess(sources, shared)
    if problems := list(check_possible(sources)):
        raise ScenarioError(problems)
    rules = tuple(written_out((*file.rules, *world.rules)))
    playbooks = (*shared.values(), *(agent.playbook or () for _, agent in sources[0].agents()))
    rows = (*rules, *(row for playbook in playbooks for row in playbook))
    names = (name for row in rows for name in row.names_used())
    return World(
        facts={**world.facts, **file.facts},
        cases={**world.cases, **file.cases},
        rules=rules,
        shared=shared,
        claims=tuple(written_out((*file.claims, *world.claims))),
        judge=tuple(written_out((*file.judge, *world.judge))),
        slips=tuple(written_out((*file.slips, *world.slips))),
        about=file.about or world.about,
        replaces=file.replaces or world.replaces,
        voted_on=tuple({n.removeprefix("most."): 0 for n in names if n.startswith("most.")}),
        possible=possible(sources),
        known_values=known_values(sources),
        has_decisions=any(source.file.decisions for source in sources),
    )


def _refuse_excess(sources: tuple[Source, ...], shared: dict[str, tuple[PlaybookRow, ...]]) -> None:
    tables: defaultdict[Path, tuple[Row, ...]] = defaultdict(tuple)
    for path, rows in (table for source in sources for table in source.tables()):
        if rows:
            tables[path] += rows
    if problems := [placed(sources, *mistake) for mistake in check_sizes(tables, shared)]:
        raise ScenarioError(problems)
