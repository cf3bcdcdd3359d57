"""How a scenario is drawn: a hint for its topology, and a map if it has a place."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import model_validator

from simulator.scenario import values as v
from simulator.scenario.problems import quoted
from simulator.scenario.record import KeyMistake, Record

FLOOR = "."
MAX_SIDE = 40

Diagram = Literal["flow", "hub", "steps", "tree"]
"""A hint for laying out the topology."""


class Thing(Record):
    name: v.Filled
    """What it is called."""
    kind: Annotated[str, v.choice("kind of thing", ("block", "item", "place", "patch"))] = "block"
    """How it is drawn. Default: block."""


class Scene(Record):
    title: v.Filled = "Map"
    """The name of the map's tab."""
    map: v.Filled
    """Rows of characters. A full stop is floor."""
    key: Mapping[v.Text, Thing] = {}
    """What each other character stands for."""
    start: tuple[v.Count, ...] = (0, 0)
    """The marker's [column, row], counted from 0."""

    @property
    def rows(self) -> list[str]:
        return self.map.split()

    def holds(self, place: object) -> bool:
        """Whether that is [column, row] of a square on the map."""
        match place:
            case [int(x), int(y)]:
                return 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y])
        return False

    @model_validator(mode="after")
    def _drawable(self) -> Self:
        if max(len(self.rows), *map(len, self.rows), 0) > MAX_SIDE:
            raise KeyMistake("map", f"a map is at most {MAX_SIDE} squares each way")
        for sign in "".join(self.rows):
            if sign != FLOOR and sign not in self.key:
                raise KeyMistake("map", f"the map uses {quoted(sign)}, which is not in its 'key'")
        if not self.holds(self.start):
            raise KeyMistake("start", "'start' needs [column, row] on the map, counted from 0")
        return self
