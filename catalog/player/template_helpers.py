"""Filters and functions for the templates that show a run."""

from decimal import Decimal
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from catalog.player.stage.cues import Cue
from catalog.player.stage.frames import is_simulated
from catalog.player.url import PlayerURL
from simulator.engine.trace import NOT_JUDGED, Trace
from simulator.metering import figures

OUTCOMES = {
    "correct": "Correct",
    "wrong": "Wrong",
    "partial": "Partial answer",
    "escalated": "Escalated",
    "no_answer": "No answer",
    "not_judged": "Not judged",
}


def grouped(number: int) -> str:
    return f"{number:,}"


def exact_dollars(amount: Decimal) -> str:
    return "unknown" if amount.is_nan() else f"${figures.plain(amount)}"


def px(number: float) -> str:
    return f"{number:.0f}"


def outcome(name: str) -> Markup:
    return Markup('<span class="outcome {}">{}</span>').format(name, OUTCOMES[name])


def verdict(trace: Trace) -> Markup:
    """The outcome, or for a recording that nobody has judged, only how it ended."""
    if trace.judged:
        return outcome(trace.outcome)
    ending = "Replied" if trace.ending == "replied" else "No final reply"
    return Markup('<span class="outcome unjudged">{}</span>').format(ending)


def why_unjudged(trace: Trace) -> Markup:
    """A line that goes with "Not judged". It is empty for any other outcome."""
    if trace.outcome != NOT_JUDGED or not trace.judgement:
        return Markup()
    return Markup('<span class="aside why">{}</span>').format(trace.judgement.why)


def totals_line(trace: Trace) -> str:
    """A run's time, tokens and cost."""
    totals, provenance = trace.totals, trace.provenance
    time, tokens = figures.duration(totals.wall_ms), figures.counted(totals.tokens, "token")
    cost = figures.dollars(totals.cost_usd)
    if is_simulated(trace):
        cost = f"{figures.per_thousand(totals.cost_usd)} per 1,000 runs"
    parts = (
        "time unknown" if provenance.time == "unknown" else time,
        "tokens unknown" if provenance.tokens == "unknown" else tokens,
        f"cost {cost}" if provenance.cost == "unknown" else cost,
    )
    return " · ".join(parts)


@pass_context
def changes(context: Context, states: Cue) -> Cue:
    """Those that this page needs."""
    window = context.get("window")
    return states.within(window) if window else states


@pass_context
def cue(context: Context, states: Cue) -> Markup:
    """The attributes by which a part follows the steps."""
    states = changes(context, states)
    return Markup('data-at="{}" data-state="{}"').format(str(states), states.at(context["step"]))


def link(address: PlayerURL, **changed: Any) -> str:
    """The address with some parts changed. A new step frees the inspector to follow it."""
    if "step" in changed:
        changed.setdefault("call", "")
    return str(address.but(**changed))
