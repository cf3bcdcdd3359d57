"""Named conditions, under which the comparison tries every pattern of a world."""

from typing import Annotated, Self

from pydantic import BeforeValidator

from simulator.scenario import values as v
from simulator.scenario.harness import Fault, Harness
from simulator.scenario.record import Record
from simulator.scenario.world.fields import Values

MAX_CONDITIONS, MAX_TRIALS = 8, 1000
FIGURES = ("correct", "cost")


class Condition(Record):
    title: v.Text | None = None
    """The heading of its column in the comparison."""
    description: v.Text = ""
    """What happens, in a sentence or two."""
    assumes: v.Text = ""
    """What it takes for granted about models. It is shown as an assumption."""
    shows: Annotated[str, v.choice("figure", FIGURES)] = "correct"
    """The figure that leads each cell: the share that was wrong, or the cost of 1,000 runs."""
    faults: Annotated[tuple[Fault, ...], BeforeValidator(v.one_or_many)] = ()
    """Faults to add. A scenario adds its own if it reaches a service by another tool."""
    harness: Harness = Harness()
    """Settings to change."""
    facts: Values = {}
    """The facts that differ, in every case."""
    trials: Annotated[int, BeforeValidator(v.whole(1, MAX_TRIALS))] = 100
    """How many trials each pattern gets."""

    def updated(self, other: Record) -> Self:
        """A scenario adds to its world's condition, and takes nothing away."""
        assert isinstance(other, Condition)
        added = {
            "faults": (*other.faults, *self.faults),
            "harness": self.harness.updated(other.harness),
            "facts": {**self.facts, **other.facts},
        }
        return self.model_copy(update=added)
