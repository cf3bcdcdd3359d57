"""The lab's two ways to mislead or surprise an agent: changing a fact, and making a tool lie."""

from dataclasses import dataclass
from typing import Literal

from catalog.player.lab.query import LabQuery
from simulator.playback.edits import is_choice, known_values
from simulator.playback.experiment import FACT, settable_facts
from simulator.playback.replay import Replay
from simulator.scenario.world.facts import number
from simulator.scenario.world.world import World

Kind = Literal["choice", "number", "text"]

# The form is sent in an address, which holds every one of these results.
_LONGEST_RESULT = 500
_MOST_RESULTS = 6


@dataclass(frozen=True)
class FactField:
    name: str
    kind: Kind
    options: list[str]
    """All that a choice can be, or what is suggested for a text."""
    value: str
    in_force: str
    """What is true in the run, which is not `value` if that was refused."""
    changed: bool
    error: str

    @property
    def key(self) -> str:
        return FACT + self.name


def fact_fields(played: Replay, lab_query: LabQuery) -> list[FactField]:
    setup, fields = played.setup, []
    facts = setup.true_facts()
    for name, written in settable_facts(setup).items():
        kind, options = _offer(setup.world, name, written)
        in_force, error = facts.get(name, ""), lab_query.errors.get(FACT + name, "")
        # A menu cannot hold a value that was refused.
        value = in_force if kind == "choice" else lab_query.typed.get(FACT + name, in_force)
        fields.append(FactField(name, kind, options, value, in_force, name in setup.edits, error))
    return fields


def real_results(played: Replay) -> list[tuple[str, str]]:
    """Each tool that is not lying yet, with the first whole result that it gave in this run."""
    lying = {fault.tool for fault in played.setup.faults if fault.returns is not None}
    results: dict[str, str] = {}
    for event in played.trace.events:
        is_whole = event.kind == "observe" and event.ok and not event.rule
        if (
            is_whole
            and event.tool
            and event.tool not in lying
            and len(event.text) <= _LONGEST_RESULT
        ):
            results.setdefault(event.tool, event.text)
    return list(results.items())[:_MOST_RESULTS]


def _offer(world: World, name: str, written: str) -> tuple[Kind, list[str]]:
    if written in ("true", "false"):
        return "choice", ["true", "false"]
    if is_choice(world, name):
        return "choice", known_values(world, name)
    return ("text", known_values(world, name)) if number(written) is None else ("number", [])
