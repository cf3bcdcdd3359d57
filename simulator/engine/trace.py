"""What happened in a run. Immutable; every page and export is a function of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple, Protocol, overload

from simulator.metering.bill import Charge
from simulator.metering.chat import Call, Message, Schema
from simulator.scenario.actors import Model
from simulator.scenario.teaching import EventKind

Role = Literal["person", "agent", "code", "tool"]
BlockKind = Literal[
    "system", "tools", "request", "reply", "observation", "note", "receipt", "summary", "framing"
]
SpanKind = Literal["model", "work", "tool", "wait", "failed"]
Basis = Literal["simulated", "recorded", "estimated", "unknown"]
Lines = tuple[tuple[str, int], ...]
"""A program's frames, outermost first: each is a module's name and a line's number."""

NOT_JUDGED = "not_judged"
"""The outcome of a run of which the simulator cannot say whether it went well."""

REAL_REPLY = "real_reply"
"""The rule of a remark on the form of a real model's reply. One that is not `ok` is its fault."""

UNFINISHED = "unfinished"
"""The ending of a recording that stops before any final reply, and does not say why."""


@dataclass(frozen=True, slots=True)
class Provenance:
    """Where each figure comes from. One that is unknown holds a stand-in, good only for drawing."""

    time: Basis = "simulated"
    tokens: Basis = "simulated"
    cache: Basis = "simulated"
    cost: Basis = "simulated"


@dataclass(frozen=True, slots=True)
class Actor:
    name: str
    role: Role
    model: str = ""
    effect: bool = False


@dataclass(frozen=True, slots=True)
class Link:
    """A way that one actor can reach another, whether or not this run takes it."""

    source: str
    target: str
    move: Literal["request", "call", "holds", "ask", "handoff"]


@dataclass(frozen=True, slots=True)
class Block:
    """One part of a prompt."""

    id: int
    kind: BlockKind
    source: str
    """The actor that wrote it."""
    message: Message
    tokens: int = 0
    """Padding included."""
    padding: int = 0
    trimmed: Literal["", "cut", "pointer"] = ""
    outcome: str = "correct"
    warns_of: str = ""
    """In a note from the harness, the name of the call that it says to leave."""
    sums_up: tuple[tuple[Call, str], ...] = ()
    """In a summary, the calls that it says were made, each with its error if it failed."""


class Blocks(Protocol):
    """A tuple, or in a long recording a view of blocks that many prompts share."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Block]: ...
    @overload
    def __getitem__(self, index: int, /) -> Block: ...
    @overload
    def __getitem__(self, index: slice, /) -> tuple[Block, ...]: ...


@dataclass(frozen=True, slots=True)
class Prompt:
    blocks: Blocks = ()
    schemas: tuple[Schema, ...] = ()
    tokens: int = 0


@dataclass(frozen=True, slots=True)
class Beliefs:
    """An agent's facts when it took its last turn."""

    seen: Mapping[str, str]
    """Those stated in its system prompt and its messages."""
    concluded: Mapping[str, str]
    """The same, with its sources' results and all that the rules made of them."""


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    actor: str
    at_ms: int
    text: str
    peer: str = ""
    """The agent or person at the other end."""
    tool: str = ""
    ok: bool = True
    rule: str = ""
    """The setting that acted, or why the agent gave up."""
    detail: str = ""
    padding: int = 0
    context: Prompt = Prompt()
    """What the actor holds afterwards; empty for code and people."""
    call: str = ""
    """In a recording or a program's run, what pairs an observation with its action."""
    beliefs: Beliefs | None = field(default=None, compare=False, repr=False)
    """What an agent held as it made this move, unless it follows a script."""
    lines: Lines = field(default=(), compare=False, repr=False)
    """Where a program stood when it caused this."""

    @property
    def story(self) -> tuple[object, ...]:
        """What must be equal for narration of one event to hold for another."""
        return self.kind, self.actor, self.peer, self.tool, self.ok, self.text, self.detail


@dataclass(frozen=True, slots=True)
class Grounds:
    """Why the stand-in replied as it did to a program. No program sees or pays for this."""

    rule: str
    why: str
    decision: str | None = None
    slipped: bool = False


@dataclass(frozen=True, slots=True)
class ModelCall:
    agent: str
    model: str
    profile: Model
    purpose: Literal["turn", "summary", "wrap_up"]
    start_ms: int
    end_ms: int
    prompt: Prompt
    reply: Block
    charge: Charge
    event: int
    """The first event whose totals include this call."""
    cut_short: bool = False
    provenance: Provenance = Provenance()
    grounds: Grounds | None = field(default=None, repr=False)
    out_of_room: bool = field(default=False, repr=False)
    """A real model reached the most tokens that it was allowed to write."""


@dataclass(frozen=True, slots=True)
class ToolCall:
    agent: str
    tool: str
    args: str
    start_ms: int
    end_ms: int
    ok: bool
    acted: bool
    event: int
    time: Basis = "simulated"
    answered: bool = True
    """False if a recording has no result for it."""


@dataclass(frozen=True, slots=True)
class Conversation:
    """In a program's run, all from a request to an agent or a person until the reply."""

    agent: str
    """After a handoff, the last to hold it."""
    asker: str
    start_ms: int
    end_ms: int | None
    """None, as the reply is, if none had come when the run ended."""
    sent: str
    reply: str | None
    coin: int | None
    """Which of the run's coins said whether it slips, from 1. None if it decided nothing."""


@dataclass(frozen=True, slots=True)
class Span:
    actor: str
    kind: SpanKind
    start_ms: int
    end_ms: int
    on_tool: bool = False


@dataclass(frozen=True, slots=True)
class Totals:
    wall_ms: int = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    cost_usd: Decimal = Decimal(0)
    model_calls: int = 0
    tool_calls: int = 0
    effects: int = 0
    reasoning_tokens: int = 0
    """A part of `output_tokens`."""

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def plus(self, at_ms: int, calls: list[ModelCall], attempts: list[ToolCall]) -> "Totals":
        """The one place where metrics are summed."""
        charges = [call.charge for call in calls]
        return Totals(
            at_ms,
            self.input_tokens + sum(charge.input_tokens for charge in charges),
            self.cached_tokens + sum(charge.cached_tokens for charge in charges),
            self.output_tokens + sum(charge.output_tokens for charge in charges),
            sum((charge.cost_usd for charge in charges), self.cost_usd),
            self.model_calls + len(calls),
            self.tool_calls + len(attempts),
            self.effects + sum(attempt.acted for attempt in attempts),
            self.reasoning_tokens + sum(charge.reasoning_tokens for charge in charges),
        )


@dataclass(frozen=True, slots=True)
class Judgement:
    """Why a run has its outcome."""

    why: str
    row: int | None
    """The index of the judge's row that gave the outcome, if one did."""
    facts: Mapping[str, str]
    """What was true at the start."""
    final_facts: Mapping[str, str]
    beliefs: Mapping[str, Beliefs]
    """For each agent with a playbook that took a turn."""
    harmful: bool = field(default=False, repr=False)
    escalation_due: bool = field(default=False, repr=False)
    """These two are as in `Measured`, and are known only of a program's run."""


class Measured(NamedTuple):
    """What a trial needs of a run."""

    outcome: str
    wall_ms: int
    cost_usd: Decimal
    harmful: bool = False
    """A side effect happened that should not have."""
    escalation_due: bool = False
    """It escalated, and could have done no better."""


@dataclass(frozen=True)
class Trace:
    outcome: str
    ending: str
    actors: tuple[Actor, ...]
    links: tuple[Link, ...]
    events: tuple[Event, ...]
    model_calls: tuple[ModelCall, ...]
    tool_calls: tuple[ToolCall, ...]
    spans: tuple[Span, ...]
    relied_on: frozenset[str] = frozenset()
    """The texts that scripts looked for and had seen."""
    provenance: Provenance = Provenance()
    """For the totals: each is as weak as the weakest figure in it."""
    judged: bool = True
    """False if a recording does not say how good its answer was. `outcome` is then a stand-in."""
    ended_ms: int = 0
    """When a recording ends, if that is after its last event."""
    judgement: Judgement | None = field(default=None, hash=False)
    """None if the outcome is simply the label on a script's reply."""
    strikes: tuple[int, ...] = ()
    """How often each of the setup's faults struck."""
    slips: tuple[int, ...] = ()
    """The first event of each turn in which a model slipped, as `slip_rate` assumes it can."""
    may_lack_calls: bool = False
    """A recording shows signs of calls that it does not hold, so its counts may be short."""
    conversations: tuple[Conversation, ...] = field(default=(), repr=False)
    """In the order of their starts. Only a program's run has them."""
    real_model: str = field(default="", repr=False)
    """The name of the one that answered a program in the stand-in's place."""

    @cached_property
    def running_totals(self) -> tuple[Totals, ...]:
        """The totals after 0 events, after 1, and so on to the end."""
        calls: list[list[ModelCall]] = [[] for _ in self.events]
        attempts: list[list[ToolCall]] = [[] for _ in self.events]
        for call in self.model_calls:
            calls[min(call.event, len(calls) - 1)].append(call)
        for attempt in self.tool_calls:
            attempts[min(attempt.event, len(calls) - 1)].append(attempt)
        totals = [Totals()]
        for index, event in enumerate(self.events):
            at_ms = max(event.at_ms, self.ended_ms) if index == len(calls) - 1 else event.at_ms
            totals.append(totals[-1].plus(at_ms, calls[index], attempts[index]))
        return tuple(totals)

    @property
    def totals(self) -> Totals:
        return self.running_totals[-1]

    def agrees_with(self, other: "Trace") -> int:
        """How many events the two runs share before they part."""
        pairs = enumerate(zip(self.events, other.events, strict=False))
        shortest = min(len(self.events), len(other.events))
        return next((index for index, (a, b) in pairs if a.story != b.story), shortest)
