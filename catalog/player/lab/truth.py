"""The lab's two ways to mislead or surprise an agent: changing a fact, and making a tool lie."""

from dataclasses import dataclass
from typing import Literal

from catalog.player.lab.query import LabQuery
from simulator.playback.experiment import FACT, settable_facts
from simulator.playback.replay import Replay
from simulator.scenario.world.facts import number

# The form is sent in an address, which holds every one of these results.
_LONGEST_RESULT = 500
_MOST_RESULTS = 6


@dataclass(frozen=True)
class FactField:
    name: str
    kind: Literal["flag", "number", "text"]
    value: str
    changed: bool
    error: str

    @property
    def key(self) -> str:
        return FACT + self.name


def fact_fields(played: Replay, lab_query: LabQuery) -> list[FactField]:
    setup, fields = played.setup, []
    facts = setup.true_facts()
    for name, written in settable_facts(setup).items():
        value = lab_query.typed.get(FACT + name, facts.get(name, ""))
        error = lab_query.errors.get(FACT + name, "")
        fields.append(FactField(name, _kind(written), value, name in setup.edits, error))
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


def _kind(value: str) -> Literal["flag", "number", "text"]:
    if value in ("true", "false"):
        return "flag"
    return "text" if number(value) is None else "number"
