"""What every reader gives: who was told what, what the model wrote, and what came back.

Times are milliseconds on any one clock, or None where the file has none.
"""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal

from simulator.metering.chat import Call, Schema

USER, AGENT = "user", "agent"
_SPENDS = re.compile(
    r'"[\w.]*(?:usage|tokens?|tool_?(?:use|call)s?)[\w.]*"|"assistant"', re.IGNORECASE
)


class RecordingError(ValueError):
    """Why a file cannot be imported, in words for the person who brought it."""


@dataclass(frozen=True, slots=True)
class Usage:
    input: int | None = None
    """Cache reads and writes included."""
    output: int | None = None
    cached: int | None = None
    written: int = 0
    written_for_an_hour: int = 0
    """The part of `written` that is kept longer, at a higher price."""
    cost: Decimal | None = None
    searches: int = 0
    """Web searches that the provider ran, and charges a fee for."""
    file_searches: int = 0
    tier: str = ""
    """A speed or service tier that has prices of its own."""
    rough: bool = False
    """The counts were worked out from the file, which does not state them for this one call."""
    unfinished: bool = False
    """The output count may have been written while the reply was still streaming."""


@dataclass(slots=True)
class Told:
    """Text that enters a context. Only a request or a summary is also an event.

    A summary replaces the context, and a reset empties it. A failure enters nothing: it is the
    cause of a request that the model never answered.
    """

    kind: Literal["system", "request", "history", "note", "summary", "reset", "failure"]
    text: str
    agent: str = AGENT
    at: float | None = None


@dataclass(slots=True)
class Reply:
    """One model call."""

    text: str = ""
    thought: str = ""
    calls: list[Call] = field(default_factory=list)
    model: str = ""
    usage: Usage = field(default_factory=Usage)
    agent: str = AGENT
    start: float | None = None
    at: float | None = None
    by_model: bool = True
    """False for calls, or an answer, that program code made."""
    provider: str = ""
    hosted: list["ToolResult"] = field(default_factory=list)
    """Results of the tools that the provider ran within this call."""
    aside: Literal["", "summary", "advice", "other"] = ""
    """Set for a call that is paid for, but is no turn in the conversation."""


@dataclass(slots=True)
class ToolResult:
    call: str
    """The id of the call that it answers. Without one, it answers the oldest that is open."""
    text: str
    ok: bool | None = None
    """None if the file does not say, and the text has to."""
    agent: str = AGENT
    start: float | None = None
    at: float | None = None


Item = Told | Reply | ToolResult


@dataclass
class Log:
    format: str
    items: list[Item] = field(default_factory=list)
    model: str = ""
    """For replies that name none."""
    family: str = ""
    """Whose token counts to imitate if no model is named at all."""
    thinking: str = ""
    """Anthropic's setting, which adds to every prompt."""
    schemas: dict[str, tuple[Schema, ...]] = field(default_factory=dict)
    """By agent."""
    delegates: dict[str, str] = field(default_factory=dict)
    """The sub-agent that a tool call runs, by the call's id."""
    times: list[float] = field(default_factory=list)
    """Other instants in the file, which count towards its length."""
    outcome: str = ""
    ending: str = ""
    notes: list[str] = field(default_factory=list)
    provider: str = ""
    """For replies that name none."""
    date: float | None = None
    """For pricing replies that have no time."""
    stated: Usage = field(default_factory=Usage)
    """The totals that the file gives for the whole run."""
    stated_calls: int | None = None
    short: bool = False
    """Whether the run may have made calls that the items lack."""
    skipped: dict[tuple[str, str], Counter[str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    """The kinds that were left out, by what they are and why."""

    def skip(self, value: Any, what: str = "record") -> None:
        """Count something that the reader does not know."""
        fields = value if isinstance(value, dict) else {}
        kinds = (fields.get(key) for key in ("role", "part_kind", "type", "name"))
        kind = next((each for each in kinds if each and isinstance(each, str)), "")
        label = ("message", "an unknown role") if "role" in fields else (what, "an unknown type")
        self.skipped[label][kind or ", ".join(list(fields)[:3]) or "nothing"] += 1
        self.short = self.short or bool(_SPENDS.search(json.dumps(value)))

    def lacks(self, note: str) -> None:
        """Say that the run spent more than the file shows."""
        self.notes.append(note)
        self.short = True
