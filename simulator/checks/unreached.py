"""Playbook rows that no turn can take, because a row before them always replies."""

from collections.abc import Iterator

from simulator.scenario.problems import Problem
from simulator.scenario.world.playbook import PlaybookRow
from simulator.scenario.world.sources import Source


def check_unreached(source: Source) -> Iterator[Problem]:
    """Within one written list: a row may well be meant to override those of a `use` or a world."""
    for path, rows in source.tables():
        for index, row in enumerate(rows[:-1]):
            if isinstance(row, PlaybookRow) and _always_replies(row):
                cause = (
                    "this row always replies, so no row after it is ever reached; "
                    "move it to the end, or give it a 'when'"
                )
                yield source.document.problem((*path, index), cause, warning=True)
                break


def _always_replies(row: PlaybookRow) -> bool:
    """A `$name` is a condition too: the row waits until that is known. A `tell` is not."""
    waits_for = row.model_copy(update={"tell": ()}).names_used()
    return bool(row.say) and not any(waits_for)
