"""An agent's playbook: rows, of which each turn takes the first that fits what it has seen."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Annotated, ClassVar, NamedTuple

from pydantic import BeforeValidator

from simulator.scenario import values as v
from simulator.scenario.problems import Path
from simulator.scenario.script import Action, Turn
from simulator.scenario.world.fields import MAX_ROWS, FactNames
from simulator.scenario.world.rows import Row, written_out

_CHOSEN = ("when", "each")
_TRIED = (*_CHOSEN, "after", "tries")
_ANY_ROW = ("think", "model")


class Branch(Row, Action):
    """A call or an ask in a playbook."""

    tell: FactNames = ()
    """Facts to append to the reply or the message. Those left out do not travel."""
    after: FactNames = ()
    """Makes this due again whenever one of these tools or agents has answered since."""
    tries: Annotated[int | str, BeforeValidator(v.whole(1, word="forever"))] | None = None
    """How often to try at an error, or 'forever'. Default: 3 if it may pass, else 1."""

    companions: ClassVar[dict[str, tuple[str, ...]]] = {
        "call": ("args", *_TRIED),
        "ask": ("message", "tell", "fresh", *_TRIED),
    }
    found_in: ClassVar[str] = " in a playbook"


class PlaybookRow(Branch, Turn):
    parallel: Annotated[tuple[Branch, ...], v.rows(MAX_ROWS)] = ()
    """Calls and asks that start at once. Those that are done are left out."""
    say: v.Filled | None = None
    """Replies to the asker or the user."""
    use: v.Name | None = None
    """Stands for the rows with this name under 'shared'."""

    companions: ClassVar[dict[str, tuple[str, ...]]] = {
        "call": (*Branch.companions["call"], *_ANY_ROW),
        "ask": (*Branch.companions["ask"], *_ANY_ROW),
        "parallel": ("until_seen", "timeout", *_CHOSEN, *_ANY_ROW),
        "handoff": ("message", "tell", "fresh", *_CHOSEN, *_ANY_ROW),
        "say": ("tell", *_CHOSEN, *_ANY_ROW),
        "use": _CHOSEN,
    }
    may_be_empty: ClassVar[str] = ""


Playbook = Annotated[tuple[PlaybookRow, ...], v.rows(MAX_ROWS)]


class Origin(NamedTuple):
    """Where a row was written."""

    path: Path
    written: PlaybookRow

    def of_branch(self, index: int) -> int:
        """Which written branch the one at this index is a copy of."""
        copies = accumulate(len(branch.each) or 1 for branch in self.written.parallel)
        return bisect_right(list(copies), index)


def expanded(
    rows: tuple[PlaybookRow, ...], shared: Mapping[str, tuple[PlaybookRow, ...]], path: Path
) -> Iterator[tuple[Origin, PlaybookRow]]:
    """With each `use` and `each` written out. The rows must have passed `check_sizes`.

    A `use` that names nothing is left as it is, for the checks of names to report.
    """
    for index, row in enumerate(rows):
        if row.use is None or row.use not in shared:
            origin = Origin((*path, index), row)
            yield from ((origin, _with_branches(copy)) for copy in written_out([row]))
            continue
        for item in row.each or (None,):
            for origin, used in expanded(shared[row.use], shared, ("shared", row.use)):
                if row.when:
                    used = used.model_copy(update={"when": (*row.when, *used.when)})
                yield origin, used.about(item) if item else used


def _with_branches(row: PlaybookRow) -> PlaybookRow:
    if not any(branch.each for branch in row.parallel):
        return row
    return row.model_copy(update={"parallel": tuple(written_out(row.parallel))})
