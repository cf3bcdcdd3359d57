"""A replay as JSON, as JSONL and as text for a terminal."""

import json
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from decimal import Decimal
from itertools import count
from typing import Any

from simulator.engine.trace import (
    UNFINISHED,
    Basis,
    Event,
    ModelCall,
    Provenance,
    ToolCall,
    Totals,
    Trace,
)
from simulator.metering import figures
from simulator.metering.bill import Charge
from simulator.playback import billing, explanation
from simulator.playback.replay import Replay
from simulator.scenario.problems import printable

FORMAT = 1
_WIDTH = 100


def _known(value: Any, basis: Basis) -> Any:
    return None if basis == "unknown" else value


def _amount(dollars: Decimal | None) -> str | None:
    return None if dollars is None or dollars.is_nan() else figures.plain(dollars)


def _bill(spent: Totals | Charge, provenance: Provenance) -> dict[str, Any]:
    return {
        "input_tokens": _known(spent.input_tokens, provenance.tokens),
        "cached_tokens": _known(spent.cached_tokens, provenance.cache),
        "output_tokens": _known(spent.output_tokens, provenance.tokens),
        **({"reasoning_tokens": spent.reasoning_tokens} if spent.reasoning_tokens else {}),
        "cost_usd": _amount(spent.cost_usd),
    }


def _totals(totals: Totals, provenance: Provenance) -> dict[str, Any]:
    return {
        "wall_ms": _known(totals.wall_ms, provenance.time),
        **_bill(totals, provenance),
        "tokens": _known(totals.tokens, provenance.tokens),
        "model_calls": totals.model_calls,
        "tool_calls": totals.tool_calls,
        "effects": totals.effects,
    }


def _event(event: Event, provenance: Provenance) -> dict[str, Any]:
    return {
        "kind": event.kind,
        "actor": event.actor,
        "at_ms": _known(event.at_ms, provenance.time),
        "text": event.text,
        "peer": event.peer or None,
        "tool": event.tool or None,
        "ok": event.ok,
        "rule": event.rule or None,
        "detail": event.detail or None,
        "call": event.call or None,
        "padding": event.padding,
        "context_tokens": event.context.tokens,
        **({"lines": [list(line) for line in event.lines]} if event.lines else {}),
    }


def _model_call(call: ModelCall, trace: Trace) -> dict[str, Any]:
    data = {
        "agent": call.agent,
        "model": call.model or None,
        "purpose": call.purpose,
        "start_ms": _known(call.start_ms, trace.provenance.time),
        "end_ms": _known(call.end_ms, trace.provenance.time),
        **_bill(call.charge, call.provenance),
    }
    if call.grounds:
        data["stand_in"] = asdict(call.grounds)
    if call.provenance != Provenance():
        data["duration_ms"] = _known(call.end_ms - call.start_ms, call.provenance.time)
        data["cache_write_tokens"] = _known(call.charge.written_tokens, call.provenance.cache)
        data["marks"] = asdict(call.provenance)
    elif call.charge.written_tokens:
        data["cache_write_tokens"] = call.charge.written_tokens
    return data


def _tool_call(call: ToolCall) -> dict[str, Any]:
    return {
        "agent": call.agent,
        "tool": call.tool,
        "args": json.loads(call.args),
        "start_ms": _known(call.start_ms, call.time),
        "end_ms": _known(call.end_ms, call.time) if call.answered else None,
        "ok": call.ok if call.answered else None,
        "acted": call.acted,
    }


def _heading(played: Replay) -> dict[str, Any]:
    trace = played.trace
    return {
        "format": FORMAT,
        "scenario": played.scenario.slug,
        "run": played.name,
        "outcome": trace.outcome if trace.judged else None,
        "ending": None if trace.ending == UNFINISHED else trace.ending,
        "marks": asdict(trace.provenance),
        **({"real_model": trace.real_model} if trace.real_model else {}),
        "actors": [
            {"name": a.name, "role": a.role, "model": a.model or None} for a in trace.actors
        ],
    }


def _ledger(trace: Trace) -> dict[str, Any]:
    """What it takes, besides the calls and events, to draw the run again from a download."""
    return {
        "ended_ms": trace.totals.wall_ms,
        "event_ms": [event.at_ms for event in trace.events],
        "links": [[link.source, link.target, link.move] for link in trace.links],
        "spans": [[s.actor, s.kind, s.start_ms, s.end_ms, s.on_tool] for s in trace.spans],
        "tool_calls": [[c.event, c.start_ms, c.end_ms] for c in trace.tool_calls],
        "model_calls": [
            {
                "at": [c.event, c.start_ms, c.end_ms],
                "prices": [
                    _amount(line.price)
                    for line in (c.charge.fresh, c.charge.cached, c.charge.output)
                ],
                "context_window": c.profile.context_window,
            }
            for c in trace.model_calls
        ],
    }


def as_data(played: Replay) -> dict[str, Any]:
    trace, origin = played.trace, played.origin
    return {
        **_heading(played),
        **({"recording": asdict(origin)} if origin else {}),
        "totals": _totals(trace.totals, trace.provenance),
        "model_calls": [_model_call(call, trace) for call in trace.model_calls],
        "tool_calls": [_tool_call(call) for call in trace.tool_calls],
        "events": [_event(event, trace.provenance) for event in trace.events],
        **({"conversations": [*map(asdict, trace.conversations)]} if played.setup.program else {}),
        "steps": [
            {
                "title": s.title,
                "text": s.text,
                "events": s.end - s.start,
                "totals": _totals(s.totals, trace.provenance),
            }
            for s in played.steps
        ],
        **explanation.as_data(played),
        "takeaway": played.takeaway or None,
        "ledger": _ledger(trace),
    }


def as_json(played: Replay) -> str:
    # ASCII, so that it survives any terminal's encoding.
    return json.dumps(as_data(played), indent=2)


def as_jsonl(played: Replay) -> str:
    """The transcript: one event a line, each with the calls that it adds and the totals so far.

    The first line also describes the run, so that a file that is cut short can still be read.
    """
    trace = played.trace
    lines = [
        {**_event(event, trace.provenance), "totals": _totals(totals, trace.provenance)}
        for event, totals in zip(trace.events, trace.running_totals[1:], strict=True)
    ]
    calls = [("model_calls", c.event, _model_call(c, trace)) for c in trace.model_calls]
    calls += [("tool_calls", c.event, _tool_call(c)) for c in trace.tool_calls]
    numbers = {"model_calls": count(), "tool_calls": count()}
    for key, event, call in calls:
        line = lines[min(event, len(lines) - 1)]
        line.setdefault(key, []).append({"index": next(numbers[key]), **call})
    lines[0]["run"] = {**_heading(played), **explanation.as_data(played), "ledger": _ledger(trace)}
    return "".join(json.dumps(line) + "\n" for line in lines)


def as_text(played: Replay) -> str:
    return printable("\n".join(_lines(played)))


def _lines(played: Replay) -> Iterator[str]:
    trace = played.trace
    kind = played.name if played.own_loop else played.run.kind
    yield f"{played.scenario.title}: {played.heading} ({kind})"
    for number, step in enumerate(played.steps, start=1):
        yield ""
        stop = "" if step.title.endswith((".", "?", "!")) else "."
        yield from _wrapped(f"{number:>3}. ", f"{step.title}{stop} {step.text}")
        for event in trace.events[step.start : step.end]:
            other = "" if event.kind == "guard" else event.tool or event.peer
            arrow = f" {'<-' if event.kind == 'observe' else '->'} {other}" if other else ""
            more = f" [and {figures.counted(event.padding, 'more token')}]" if event.padding else ""
            yield from _wrapped(
                f"     {event.kind:<8} ", f"{event.actor}{arrow}: {event.text}{more}"
            )
        for call in trace.model_calls:
            if call.grounds and step.start <= call.event < step.end:
                rule = f"{call.agent} follows “{call.grounds.rule}”. {call.grounds.why}"
                yield from _wrapped(f"     {'rule':<8} ", rule)
        yield f"     [{_meters(step.totals)}]"
    yield ""
    yield f"Outcome: {trace.outcome} ({trace.ending}). {_meters(trace.totals)}."
    for label, text in explanation.paragraphs(played):
        yield from _wrapped(f"  {label + ':':<7}", text)
    yield from (f"  {line}".rstrip() for line in explanation.code_changes(played))
    yield from _wrapped("  Bill:  ", " ".join(billing.notes(trace.model_calls)))
    yield from _wrapped("", played.takeaway)
    if trace.real_model:
        yield from _wrapped("", real_footing(trace))
    else:
        yield "The replies are scripted, and the figures are simulated."


def real_footing(trace: Trace) -> str:
    """Where the replies and the figures of a real model's run come from."""
    if not trace.model_calls:
        return f"No reply came from {trace.real_model}, a real model."
    marks = trace.provenance
    tokens = "the endpoint's" if marks.tokens == "recorded" else "estimated"
    cost = "its price is unknown" if marks.cost == "unknown" else "its cost is estimated"
    return (
        f"{trace.real_model}, a real model, answered. Its calls were timed, their tokens are "
        f"{tokens}, and {cost}. The tools and their times are simulated."
    )


def _meters(totals: Totals) -> str:
    parts = (
        figures.duration(totals.wall_ms),
        figures.counted(totals.tokens, "token"),
        figures.dollars(totals.cost_usd),
        figures.counted(totals.model_calls, "model call"),
        figures.counted(totals.tool_calls, "tool call"),
    )
    return ", ".join(parts)


def _wrapped(label: str, text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=label, subsequent_indent=" " * len(label))
