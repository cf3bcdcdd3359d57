"""Template helpers. They are built in, and `catalog.player.jinja` gives them to Jinja too."""

from decimal import Decimal
from functools import cache
from html import escape
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from catalog.player import slots
from catalog.player.stage.cues import Cue
from catalog.player.stage.window import Window
from catalog.player.url import PlayerURL
from simulator.caching import cached_by_text
from simulator.metering import figures
from simulator.trace import NOT_JUDGED, Trace

register = template.Library()

OUTCOMES = {
    "correct": "Correct",
    "wrong": "Wrong",
    "partial": "Partial answer",
    "escalated": "Escalated",
    "no_answer": "No answer",
    "not_judged": "Not judged",
}

for name in (
    "dollars",
    "rough_dollars",
    "percent",
    "duration",
    "exact_duration",
    "plain",
    "counted",
):
    register.filter(name, getattr(figures, name))


@register.filter
def grouped(number: int) -> str:
    return f"{number:,}"


@register.filter
def exact_dollars(amount: Decimal) -> str:
    return "unknown" if amount.is_nan() else f"${figures.plain(amount)}"


@register.filter
def px(number: float) -> str:
    return f"{number:.0f}"


@register.filter
@cache
def outcome(name: str) -> SafeString:
    return format_html('<span class="outcome {}">{}</span>', name, OUTCOMES[name])


@register.filter
def verdict(trace: Trace) -> SafeString:
    """The outcome, or for a recording that nobody has judged, only how it ended."""
    if trace.judged:
        return outcome(trace.outcome)
    ending = "Replied" if trace.ending == "replied" else "No final reply"
    return format_html('<span class="outcome unjudged">{}</span>', ending)


@register.filter
def why_unjudged(trace: Trace) -> SafeString:
    """A line that goes with "Not judged". It is empty for any other outcome."""
    if trace.outcome != NOT_JUDGED or not trace.judgement:
        return SafeString()
    return format_html('<span class="aside why">{}</span>', trace.judgement.why)


@register.filter
def totals_line(trace: Trace) -> str:
    """A run's time, tokens and cost."""
    totals, marks = trace.totals, trace.marks
    time, tokens = figures.duration(totals.wall_ms), figures.counted(totals.tokens, "token")
    cost = figures.dollars(totals.cost_usd)
    parts = (
        "time unknown" if marks.time == "unknown" else time,
        "tokens unknown" if marks.tokens == "unknown" else tokens,
        f"cost {cost}" if marks.cost == "unknown" else cost,
    )
    return " · ".join(parts)


@register.filter
def at(cue: Cue, step: int) -> str:
    return cue.at(step)


@register.simple_tag(takes_context=True)
def changes(context: template.Context, states: Cue) -> Cue:
    """Those that this page needs."""
    window = context.get("window")
    return states.within(window) if window else states


@register.simple_tag(takes_context=True)
def cue(context: template.Context, states: Cue) -> SafeString:
    """A page has over a hundred of these, so it does without the slower `format_html`."""
    window = context.get("window")
    steps = (window.first, window.last) if window else None
    return _attributes(tuple(states.changes.items()), steps, context["step"])


@cached_by_text(lambda changes, *_: sum(50 + 2 * len(state) for _, state in changes))
def _attributes(
    changes: tuple[tuple[int, str], ...], steps: tuple[int, int] | None, step: int
) -> SafeString:
    """Most parts go through the same few states, in this run and in any other."""
    states = Cue(dict(changes))
    if steps:
        states = states.within(Window(*steps, *steps))
    every, now = escape(str(states)), escape(states.at(step))
    return SafeString(f'data-at="{every}" data-state="{now}"')


@register.simple_tag
def link(address: PlayerURL, **changed: Any) -> str:
    """The address with some parts changed. A new step frees the inspector to follow it."""
    if "step" in changed:
        changed.setdefault("call", "")
    return str(address.but(**changed))


@register.simple_tag(takes_context=True)
def jinja(context: template.Context, name: str, **more: Any) -> SafeString:
    """Like `include`, for a Jinja template, which does its own escaping."""
    return mark_safe(render_to_string(name, _variables(context) | more, using="jinja2"))


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: slots.Slot) -> SafeString:
    return slots.render(name, _variables(context))


def _variables(context: template.Context) -> dict[str, Any]:
    return {str(name): value for name, value in context.flatten().items()}
