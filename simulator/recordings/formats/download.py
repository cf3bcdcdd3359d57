"""Loopwalk's own downloads. They hold a trace already, so they need no builder.

A download has each prompt's size but not its text.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from simulator.engine.trace import (
    UNFINISHED,
    Actor,
    Block,
    Event,
    Link,
    ModelCall,
    Prompt,
    Provenance,
    Role,
    Span,
    SpanKind,
    ToolCall,
    Trace,
)
from simulator.metering.bill import UNKNOWN, Charge, Line
from simulator.metering.chat import Message
from simulator.metering.tokens import family_of
from simulator.recordings import fields as f
from simulator.recordings.fields import Json
from simulator.recordings.record import RecordingError
from simulator.scenario.actors import Model
from simulator.scenario.files import FORMAT, Outcome
from simulator.scenario.teaching import EventKind

_N = NonNegativeInt
_FRAMING = Block(-3, "framing", "harness", Message("user", ""))
_NO_PROMPT = Message("user", "A download has the size of each prompt, but not its text.")


class _Actor(BaseModel):
    name: str
    role: Role
    model: str = ""


class _Event(BaseModel):
    kind: EventKind
    actor: str
    text: str
    peer: str = ""
    tool: str = ""
    ok: bool = True
    rule: str = ""
    detail: str = ""
    call: str = ""
    padding: _N = 0
    context_tokens: _N = 0


class _ModelCall(BaseModel):
    agent: str
    model: str = ""
    purpose: Literal["turn", "summary", "wrap_up"] = "turn"
    input_tokens: _N = 0
    cached_tokens: _N = 0
    cache_write_tokens: _N = 0
    output_tokens: _N = 0
    reasoning_tokens: _N = 0
    cost_usd: Decimal | None = Field(None, ge=0, lt=10**18)
    marks: Provenance = Provenance()


class _ToolCall(BaseModel):
    agent: str
    tool: str
    args: dict[str, Any] = {}
    start_ms: _N | None = None
    ok: bool | None = None
    acted: bool = False


class _Billing(BaseModel):
    at: tuple[_N, _N, _N]
    prices: tuple[Decimal | None, Decimal | None, Decimal | None]
    context_window: int = Field(gt=0)


class _Ledger(BaseModel):
    ended_ms: _N
    event_ms: list[_N]
    links: list[tuple[str, str, Literal["request", "call", "holds", "ask", "handoff"]]]
    spans: list[tuple[str, SpanKind, _N, _N, bool]]
    tool_calls: list[tuple[_N, _N, _N]]
    model_calls: list[_Billing]


class _Download(BaseModel):
    outcome: Outcome | None = None
    ending: str = UNFINISHED
    marks: Provenance = Provenance()
    real_model: str = ""
    actors: list[_Actor]
    events: list[_Event] = Field(min_length=1)
    model_calls: list[_ModelCall]
    tool_calls: list[_ToolCall]
    ledger: _Ledger


def matches(lines: list[Json]) -> bool:
    keys = set(lines[0]) if lines else set()
    return {"format", "totals", "model_calls"} <= keys or {"kind", "actor", "totals"} <= keys


def read(lines: list[Json]) -> Trace:
    data = lines[0] if "kind" not in lines[0] else _joined(lines)
    if data.get("format", FORMAT) != FORMAT:
        raise RecordingError(f"this download is not in format {FORMAT}, which this version reads.")
    lists = ("actors", "events", "model_calls", "tool_calls")
    data = _set(data) | {key: [_set(each) for each in f.objects(data.get(key))] for key in lists}
    try:
        download = _Download.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise RecordingError(
            f"this Loopwalk download is damaged. {where}: {first['msg']}."
        ) from None
    trace = _trace(download)
    if strangers := set(_mentioned(trace)) - {(a.name, a.role == "tool") for a in trace.actors}:
        name = min(strangers)[0][:60]
        raise RecordingError(f"this Loopwalk download is damaged. {name!r} is not in its actors.")
    return trace


def _set(data: Json) -> Json:
    return {key: value for key, value in data.items() if value is not None}


def _joined(lines: list[Json]) -> Json:
    """The transcript's lines in the shape of the JSON download."""
    data = {**next(iter(f.objects(lines[0].get("run"))), {})}
    data["events"] = [line for line in lines if "kind" in line]
    for key in ("model_calls", "tool_calls"):
        calls = (call for line in lines for call in f.objects(line.get(key)))
        data[key] = sorted(calls, key=lambda call: f.count(call.get("index")) or 0)
    return data


def _mentioned(trace: Trace) -> Iterator[tuple[str, bool]]:
    for event in trace.events:
        yield event.actor, False
        if event.tool or event.peer:
            yield event.tool or event.peer, bool(event.tool)
    for link in trace.links:
        yield from ((link.source, False), (link.target, link.move in ("call", "holds")))


def _prompt(tokens: int) -> Prompt:
    return Prompt((Block(-1, "note", "harness", _NO_PROMPT, tokens, tokens), _FRAMING), (), tokens)


def _trace(data: _Download) -> Trace:
    ledger = data.ledger
    events = tuple(
        Event(
            at_ms=ms, context=_prompt(e.context_tokens), **e.model_dump(exclude={"context_tokens"})
        )
        for e, ms in zip(data.events, ledger.event_ms, strict=False)
    )
    if not events:
        raise RecordingError("this Loopwalk download is damaged. Its events have no times.")
    whole = len(events) == len(ledger.event_ms)
    ended = ledger.ended_ms if whole else events[-1].at_ms
    tool_calls = tuple(
        ToolCall(
            *(c.agent, c.tool, json.dumps(c.args, ensure_ascii=False), start, end),
            *(c.ok is not False, c.acted, event),
            time="unknown" if c.start_ms is None else data.marks.time,
            answered=c.ok is not None,
        )
        for c, (event, start, end) in zip(data.tool_calls, ledger.tool_calls, strict=False)
    )
    acting = {call.tool for call in tool_calls if call.acted}
    return Trace(
        (data.outcome if whole else None) or "no_answer",
        data.ending if whole else UNFINISHED,
        tuple(Actor(a.name, a.role, a.model, a.name in acting) for a in data.actors),
        tuple(Link(*link) for link in ledger.links),
        events,
        tuple(map(_model_call, data.model_calls, ledger.model_calls)),
        tool_calls,
        tuple(Span(*span) for span in ledger.spans if whole or span[3] <= ended),
        provenance=data.marks,
        judged=whole and data.outcome is not None,
        ended_ms=ended,
        real_model=data.real_model,
    )


def _model_call(call: _ModelCall, billing: _Billing) -> ModelCall:
    event, start, end = billing.at
    fresh, cached, output = (UNKNOWN if price is None else price for price in billing.prices)
    charge = Charge(
        Line(max(call.input_tokens - call.cached_tokens, 0), fresh),
        Line(call.cached_tokens, cached),
        Line(call.output_tokens, output),
        end - start,
        call.cache_write_tokens,
        UNKNOWN if call.cost_usd is None else call.cost_usd,
        min(call.reasoning_tokens, call.output_tokens),
    )
    profile = Model.model_construct(
        input_price=fresh,
        output_price=output,
        context_window=billing.context_window,
        family=family_of(call.model),
    )
    reply = Block(0, "reply", call.agent, Message("assistant", ""), call.output_tokens)
    prompt = _prompt(call.input_tokens)
    made = ModelCall(
        call.agent, call.model, profile, call.purpose, start, end, prompt, reply, charge, event
    )
    return replace(made, provenance=call.marks)
