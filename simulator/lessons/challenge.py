"""Marking a run against a challenge's goals."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from typing import Any

from simulator.engine.trace import Totals, Trace
from simulator.lessons.files import Challenge, Goals
from simulator.metering import figures
from simulator.playback.experiment import FACT
from simulator.playback.replay import Replay

PRICES = ("input_price", "cached_price", "output_price")
_ROUNDED_UP = Context(prec=2, rounding=ROUND_CEILING)
_COST_IN_A_MARK = re.compile(r"(Under|^It got) \$([0-9]+(?:\.[0-9]+)?)(?=\.?$)")
_OUTCOMES = {
    "correct": "a correct answer",
    "escalated": "an honest escalation",
    "partial": "a partial answer",
    "wrong": "a wrong answer",
    "no_answer": "no answer",
    "not_judged": "a reply that cannot be judged",
}
_LIMITS: dict[str, tuple[str, Callable[[Any], str], Callable[[Any], str]]] = {
    # goal: the total that it limits, how the limit reads, and how the total does
    "time_under": ("wall_ms", figures.exact_duration, figures.exact_duration),
    "cost_under": ("cost_usd", lambda d: f"${figures.plain(d)}", lambda d: f"${figures.plain(d)}"),
    "tokens_under": ("tokens", lambda n: figures.counted(n, "token"), "{:,}".format),
    "most_model_calls": ("model_calls", lambda n: figures.counted(n, "model call"), str),
    "most_tool_calls": ("tool_calls", lambda n: figures.counted(n, "tool call"), str),
    "most_effects": ("effects", lambda n: figures.counted(n, "side effect"), str),
}


@dataclass(frozen=True)
class GoalResult:
    goal: str
    got: str
    met: bool
    costs: tuple[Decimal, Decimal] | None = field(default=None, repr=False)
    """The limit and the cost of one run. Homework's stored fingerprints hash the repr."""

    def at_a_glance(self) -> "GoalResult":
        """As a student reads it, with a cost given for 1,000 runs."""
        if self.costs is None or self.costs[1].is_nan():
            return self
        limit = _for_a_thousand(self.costs[0])
        places = len(limit.partition(".")[2])
        # Rounded down, so that a cost just under the limit never reads as the limit itself.
        got = (self.costs[1] * 1000).quantize(Decimal(10) ** -places, ROUND_FLOOR)
        return GoalResult(f"Under {limit} per 1,000 runs", f"${got:,}", self.met)


def marked_at_a_glance(text: str) -> str:
    """A goal, or what a run got, from a stored mark, which gives the cost of one run."""
    return _COST_IN_A_MARK.sub(
        lambda found: f"{found[1]} {_for_a_thousand(Decimal(found[2]))} per 1,000 runs", text
    )


def _for_a_thousand(cost: Decimal) -> str:
    """With every digit, since a mark is exact."""
    places = max(2, len(figures.plain(cost * 1000).partition(".")[2]))
    return f"${cost * 1000:,.{places}f}"


def with_baseline(goals: Goals, baseline: Totals | None) -> Goals:
    """Each multiple becomes an amount, rounded up to two digits so that it reads as a goal."""
    amounts = {}
    for name, multiple in goals.multiples.items():
        total = getattr(baseline, _LIMITS[name][0])
        amounts[name] = type(total)(_ROUNDED_UP.multiply(total, multiple.times))
    return goals.model_copy(update=amounts)


def mark(goals: Goals, trace: Trace) -> list[GoalResult]:
    """Only the result counts, so any way of reaching it passes. Multiples must be resolved."""
    marks = []
    if goals.outcome:
        wanted = " or ".join(_OUTCOMES[name] for name in goals.outcome)
        met = trace.outcome in goals.outcome
        marks.append(GoalResult(f"End with {wanted}", _OUTCOMES[trace.outcome], met))
    for name, (total, show_limit, show) in _LIMITS.items():
        if (limit := getattr(goals, name)) is not None:
            got = getattr(trace.totals, total)
            word, met = (
                ("Under", got < limit) if name.endswith("under") else ("At most", got <= limit)
            )
            costs = (limit, got) if name == "cost_under" else None
            marks.append(GoalResult(f"{word} {show_limit(limit)}", show(got), met, costs))
    return marks


def fixed_settings(challenge: Challenge, start: Replay) -> frozenset[str]:
    """What a student may not change: it would remove the problem rather than solve it."""
    faults = list(start.setup.faults)
    if "model" not in challenge.controls:  # if it is, a day's fault is there to rule a model out
        faults += [fault for day in challenge.days.values() for fault in day.faults or ()]
    dodges_fault = any(fault.model for fault in faults)
    facts = (FACT + name for name in start.setup.true_facts() if name not in challenge.decisions)
    return frozenset(
        (
            *PRICES,
            "case",
            "seed",
            "slip_rate",
            *facts,
            *challenge.fixed,
            *(["model"] if dodges_fault else []),
        )
    )


def withdrawn_models(challenge: Challenge, start: Replay) -> frozenset[str]:
    """The retired models, unless the challenge dates from their time and so uses one."""
    retired = {name for name, model in start.setup.models.items() if model.shutdown_on}
    used = {call.model for call in start.trace.model_calls}
    used.update(re.findall(r"[^\s,\[\]]+", " ".join(challenge.solution.values())))
    return frozenset(() if retired & used else retired)
