"""The parts of a chat request, in no provider's spelling."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal


@dataclass(frozen=True, slots=True)
class Schema:
    """A tool as a model is told of it. `parameters` is a JSON Schema object, as JSON text."""

    name: str
    description: str
    parameters: str


@dataclass(frozen=True, slots=True)
class Call:
    """A model's request to run a tool. `arguments` is JSON text."""

    id: str
    name: str
    arguments: str


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["user", "assistant", "tool"]
    text: str
    calls: tuple[Call, ...] = ()
    """The tools that an assistant message calls."""
    answers: Call | None = None
    """The call whose result a tool message is."""
    error: bool = False


@dataclass(frozen=True, slots=True)
class RealReply:
    """What came of asking a real model."""

    text: str = ""
    calls: tuple[Call, ...] = ()
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int | None = None
    duration_ms: int = 0
    prices: tuple[Decimal, Decimal, Decimal] | None = None
    """The provider's, in dollars a million: for fresh input, cached input and output."""
    is_estimated: bool = False
    """The endpoint did not state the tokens."""
    is_cut_off: bool = False
    is_unreadable: bool = False
    """The endpoint could not parse what the model wrote."""
    stopped: str = ""
    """Why there is no reply, if the cause lies with the endpoint or the spending limit."""
