"""What every provider's way of counting offers."""

from dataclasses import dataclass
from typing import Protocol

from simulator.metering.chat import Message, Schema


@dataclass(frozen=True, slots=True)
class Extras:
    """What a real request can hold and a simulated one never does."""

    forced: bool = False
    """The model must call a tool."""
    forced_name: str = ""
    """The tool that it must call, if the request names one."""
    thinking: str = ""
    """Anthropic's `thinking.type`."""
    response_schema: Schema | None = None
    speakers: tuple[str, ...] = ()
    """The `name` of each message that has one."""


class Counter(Protocol):
    def framing(self) -> int:
        """What every request costs, however empty."""

    def system(self, text: str) -> int:
        """The system prompt; 0 if it is empty."""

    def tools(self, schemas: tuple[Schema, ...], *, with_system: bool) -> int:
        """All tool schemas together; 0 if there are none."""

    def message(self, message: Message) -> int:
        """One message of the context."""

    def output(self, message: Message) -> int:
        """What the model is billed for writing this assistant message."""

    def extras(self, extras: Extras, *, with_system: bool, with_tools: bool) -> int:
        """What the extras add to the request."""
