"""A scenario's world: what is true, and the tables that follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from simulator.scenario import values as v
from simulator.scenario.record import Record
from simulator.scenario.world.decisions import deduce
from simulator.scenario.world.facts import Facts
from simulator.scenario.world.fields import Changes, Test
from simulator.scenario.world.playbook import PlaybookRow
from simulator.scenario.world.reasoner import Reasoner
from simulator.scenario.world.rows import Claim, JudgeRow, Rule


def family(name: str) -> str:
    """`status.5101` and `status.5102` are both a `status`."""
    return name.partition(".")[0]


class Case(Record):
    title: v.Text | None = None
    """How the player offers this case."""
    facts: Changes = {}
    """The facts that differ. null takes one away."""
    expect: Changes = {}
    """What the rules must conclude in this case."""
    weight: v.Count = 1
    """How often trials draw this case, against the others. Default: 1."""


@dataclass(frozen=True)
class World:
    """The world file's tables and the scenario's, joined. It is empty for a plain script."""

    facts: Facts = field(default_factory=dict)
    cases: Mapping[str, Case] = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()
    shared: Mapping[str, tuple[PlaybookRow, ...]] = field(default_factory=dict)
    claims: tuple[Claim, ...] = ()
    judge: tuple[JudgeRow, ...] = ()
    about: str | None = None
    replaces: str | None = None
    """An older world with the same task. Its scenarios are compared with this one's."""
    slips: tuple[Rule, ...] = ()
    """What a model that slips concludes in place of what the rules give."""
    voted_on: tuple[str, ...] = ()
    """Each NAME for which the scenario uses `most.NAME`."""
    possible: tuple[Test, ...] = ()
    """What a value must pass for a student to set a fact to it."""
    known_values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Those that the files name, for each family of facts."""
    has_decisions: bool = field(default=False, repr=False)
    """Whether its file is a world for general patterns."""

    def conclude(self, facts: Facts, reasoner: Reasoner) -> dict[str, str]:
        """A world with `decisions` may end on a catch-all rule, which must wait for the facts."""
        if not self.has_decisions:
            return reasoner.conclude(self.rules, facts)
        derived = {name for rule in self.rules for name in rule.so} - self.facts.keys()
        return dict(deduce(self.rules, facts, derived, reasoner).known)
