"""The bill: each call's cost, by agent and by kind of token, and what it comes to at scale."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from catalog.player.stage.cues import Cue, happens, percent, steps_of_events
from catalog.player.stage.window import Window
from simulator.engine.trace import ModelCall, Totals
from simulator.metering.bill import Line
from simulator.playback import billing
from simulator.playback.replay import Replay
from simulator.scenario.values import whole

KINDS = ("fresh", "cached", "output")
PER_DAY = 10_000
DAYS = (("a day", 1), ("in 30 days", 30), ("a year", 365))
Measure = Callable[[Line], float]


@dataclass(frozen=True)
class BillPart:
    kind: str
    tokens: int
    cost: Decimal
    x: str
    width: str


@dataclass(frozen=True)
class BillRow:
    agent: str
    totals: Totals
    parts: list[BillPart]
    reasoning: BillPart | None = None
    """The hidden share of the output, which is drawn over the start of it."""


@dataclass(frozen=True)
class Bill:
    agents: list[BillRow]
    total: BillRow
    notes: Sequence[str] = ()


def bill(played: Replay) -> Bill:
    by_agent = defaultdict(list)
    for call in played.trace.model_calls:
        by_agent[call.agent].append(call)
    size, every = _measure(played), list(played.trace.model_calls)
    full = sum(_length(call, size) for call in every)
    rows = [_row(agent, each, size, full) for agent, each in by_agent.items()]
    return Bill(rows, _row("All", every, size, full), billing.notes(every))


def calls(played: Replay, window: Window) -> list[tuple[int, BillRow, Cue]]:
    """The calls that those steps make, with their numbers."""
    size, steps = _measure(played), steps_of_events(played)
    full = max((_length(call, size) for call in played.trace.model_calls), default=0)
    return [
        (number, _row(call.agent, [call], size, full), happens(step))
        for number, call in enumerate(played.trace.model_calls, start=1)
        if (step := steps[min(call.event, len(steps) - 1)]) in window.steps
    ]


def projection(totals: Totals, per_day: int) -> list[tuple[str, Decimal]]:
    return [(label, totals.cost_usd * per_day * days) for label, days in DAYS]


def projected(cost: Decimal, typed: str) -> dict[str, Any]:
    """For a template: one conversation's cost, at the number a day that was typed."""
    typed = typed or f"{PER_DAY:,}"
    try:
        rows = projection(Totals(cost_usd=cost), int(whole(1)(typed)))
    except ValueError as error:
        return {"per_day": typed, "per_day_error": f"This {error}", "projection": []}
    return {"per_day": typed, "per_day_error": "", "projection": rows}


def _measure(played: Replay) -> Measure:
    """Bars are drawn by cost, or by tokens if a price is unknown."""
    lines = (getattr(call.charge, kind) for call in played.trace.model_calls for kind in KINDS)
    if any(line.cost_usd.is_nan() for line in lines):
        return lambda line: line.tokens
    return lambda line: float(line.cost_usd)


def _length(call: ModelCall, size: Measure) -> float:
    return sum(size(getattr(call.charge, kind)) for kind in KINDS)


def _row(agent: str, calls: list[ModelCall], size: Measure, full: float) -> BillRow:
    def part(kind: str, start: float) -> tuple[BillPart, float]:
        lines = [getattr(call.charge, kind) for call in calls]
        cost = sum((line.cost_usd for line in lines), Decimal(0))
        tokens, length = sum(line.tokens for line in lines), sum(map(size, lines))
        return BillPart(
            kind, tokens, cost, percent(start, full), percent(length, full)
        ), start + length

    fresh, fresh_end = part("fresh", 0)
    cached, input_end = part("cached", fresh_end)
    output, _ = part("output", input_end)
    reasoning, _ = part("reasoning", input_end)
    totals = Totals().plus(0, calls, [])
    return BillRow(agent, totals, [fresh, cached, output], reasoning if reasoning.tokens else None)
