"""All that the agent loop knows of whatever stands in for its model."""

from dataclasses import dataclass
from typing import Protocol

from simulator.scenario.script import Turn


@dataclass(frozen=True)
class GiveUp:
    rule: str
    text: str
    """Never names what was missing: whoever asked would then have seen it."""
    detail: str = ""

    @property
    def code_text(self) -> str:
        """Program code does not speak in the first person."""
        why = "a step failed" if self.rule == "on_error" else "it has no rule for this case"
        return f"The program has to give up: {why}."


OUT_OF_TURNS = GiveUp("script", "I have to give up: I have nothing left to try.")


class StandIn(Protocol):
    slipped: bool
    """Whether its latest turn rests on a wrong conclusion that chance put there."""

    def next_turn(self) -> Turn | GiveUp:
        """What the model would write, given what its agent holds now."""

    def react(self, turn: Turn, failed: list[int], guarded: bool) -> None:
        """Take in how a turn went: which of its actions failed, and whether a guard spoke."""
