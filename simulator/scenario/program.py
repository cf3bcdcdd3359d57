"""What a scenario needs of a Python program that plays a run in place of scripted agents."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

from simulator.metering.chat import RealReply
from simulator.scenario.world.outline import Outline

if TYPE_CHECKING:
    from simulator.scenario.scenario import Setup


class Program(Protocol):
    @property
    def name(self) -> str:
        """Its module's name, such as `voting`."""

    @property
    def outline(self) -> Outline:
        """The world that it runs in."""

    @property
    def model(self) -> str:
        """The profile at which its model calls are priced, unless the harness names another."""

    @property
    def sources(self) -> Mapping[str, str]:
        """The text of each module that runs, by name: its own, then those that it imports."""

    def simulate(self, setup: "Setup") -> Any:
        """The run's Trace, which this layer cannot name."""

    def measure(self, setup: "Setup") -> Any:
        """What the engine's `measure` gives."""


class Responder(Protocol):
    """A real model, which answers a program in the stand-in's place."""

    @property
    def model(self) -> str: ...

    def ask(self, request: dict[str, Any]) -> RealReply:
        """The request is for the Chat Completions API, and names no model."""
