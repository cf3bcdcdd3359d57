"""What every format is given."""

from dataclasses import dataclass
from typing import Protocol

from simulator.metering.chat import Message, Schema


class ReportedUsage(Protocol):
    """What a reply reports of its tokens: an Exchange has it, and so has a call's Charge."""

    @property
    def input_tokens(self) -> int: ...
    @property
    def cached_tokens(self) -> int: ...
    @property
    def written_tokens(self) -> int: ...
    @property
    def output_tokens(self) -> int: ...
    @property
    def reasoning_tokens(self) -> int: ...


@dataclass(frozen=True, slots=True)
class Exchange:
    model: str
    provider: str
    """`openai`, `anthropic`, `google`, or empty for any other."""
    system: str
    tools: tuple[Schema, ...]
    messages: tuple[Message, ...]
    reply: Message
    """Its text is the thought if it has calls, or else the answer."""
    input_tokens: int
    cached_tokens: int
    """A part of `input_tokens`."""
    output_tokens: int
    written_tokens: int = 0
    """A part of `input_tokens`: those billed as a write to the cache."""
    reasoning_tokens: int = 0
    """A part of `output_tokens`."""
    caching: bool | None = None
    """Whether the prompt is offered to the cache. None if nobody chose, and it is not."""
    always_reasons: bool = False
    reasoning_off: str = ""
    """The word with which the model's own API turns reasoning off."""
    foreign_calls: frozenset[str] = frozenset()
    """The ids of the tool calls that another provider's model wrote."""

    @property
    def reasons(self) -> bool:
        return self.always_reasons or self.reasoning_tokens > 0

    def reasoning_off_at(self, provider: str) -> str:
        """What a request to that provider must say to get no reasoning, if anything."""
        return self.reasoning_off if self.provider == provider and not self.reasons else ""

    def model_at(self, provider: str) -> str:
        """The model's name if that provider serves it, or else an obvious placeholder."""
        return self.model if self.provider == provider else f"YOUR-{provider.upper()}-MODEL"
