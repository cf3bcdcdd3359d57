"""What the caption and the meters say at each step."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from catalog.player.stage.cues import percent
from catalog.player.stage.strip import spotlights
from catalog.player.stage.time_scale import TimeScale
from simulator.engine.trace import Basis, Event, Totals, Trace
from simulator.metering import figures
from simulator.playback.replay import Replay

Frame = dict[str, Any]


@dataclass(frozen=True)
class Meter:
    field: str
    label: str
    show: Callable[[Any], str]
    aside: Callable[[Totals], str]
    """What stands under the figure when there is no run to compare with."""
    mark: str = ""
    """Which of a recording's marks says where the figure comes from."""
    gap: Callable[[Any, Any], str] = lambda one, other: f"{abs(one - other):,}"
    """How far apart two of its figures are, once `show` has rounded them."""

    def read(self, totals: Totals) -> Any:
        return getattr(totals, self.field)

    def basis(self, played: Replay) -> Basis:
        if self.mark:
            return cast(Basis, getattr(played.trace.provenance, self.mark))
        if played.trace.may_lack_calls:
            return "estimated"
        return "simulated" if played.trace.provenance.tokens == "simulated" else "recorded"

    def difference(self, totals: Totals, base: Totals) -> str:
        """The subtraction of the two figures as they are shown."""
        value, other = self.read(totals), self.read(base)
        if value == other:
            return "same"
        if self.show(value) == self.show(other):
            return "about the same"
        return f"{'+' if value > other else '−'}{self.gap(value, other)}"


def _written(totals: Totals) -> str:
    hidden = f", {totals.reasoning_tokens:,} hidden" if totals.reasoning_tokens else ""
    return f"{totals.output_tokens - totals.reasoning_tokens:,} written{hidden}"


_COST = Meter(
    "cost_usd",
    "Cost of 1,000 runs",
    figures.per_thousand,
    lambda t: figures.counted(t.model_calls, "model call"),
    "cost",
    partial(figures.dollars_between, show=figures.per_thousand),
)
_COST_PAID = replace(_COST, label="Cost", show=figures.dollars, gap=figures.dollars_between)
METERS = (
    Meter(
        "wall_ms",
        "Wall-clock time",
        figures.duration,
        lambda _: "elapsed",
        "time",
        figures.duration_between,
    ),
    Meter(
        "tokens",
        "Tokens processed",
        "{:,}".format,
        _written,
        "tokens",
    ),
    _COST,
    Meter(
        "tool_calls",
        "Tool calls",
        "{:,}".format,
        lambda t: figures.counted(t.effects, "side effect"),
    ),
)


def is_simulated(trace: Trace) -> bool:
    return trace.provenance.tokens == "simulated" and not trace.real_model


def meters_for(*runs: Replay) -> tuple[Meter, ...]:
    """Real runs give what was paid for them, unless a simulated one stands beside them."""
    if any(is_simulated(played.trace) for played in runs):
        return METERS
    return tuple(_COST_PAID if meter is _COST else meter for meter in METERS)


def frames(played: Replay, base: Replay | None, beside: Sequence[Replay] = ()) -> list[Frame]:
    """One for each step from 0. `base` is the run to compare with, and `beside` its race."""
    trace, last = played.trace, len(played.steps)
    opening = (
        f"Press Next to send the request, and follow it through {figures.counted(last, 'step')}."
    )
    if played.own_loop:
        opening = "Press Next, or Play, to go through what the program has done so far."
    ready = played.title if played.is_as_written else f"a run based on “{played.title}”"
    captions = [(f"Ready: {ready}", opening), *((s.title, s.text) for s in played.steps)]
    ends = [0, *(step.end for step in played.steps)]
    billed = sorted((call.event, number) for number, call in enumerate(trace.model_calls, start=1))
    meters = [
        (meter, meter.basis(played), scale(meter, played, base))
        for meter in meters_for(played, *beside)
    ]
    axis = TimeScale.of([trace])
    result, call, passed = [], 1, 0
    for number, event in enumerate(spotlights(played)):
        totals = trace.running_totals[ends[number]]
        while passed < totals.model_calls:
            call, passed = billed[passed][1], passed + 1
        holder = event and (event.peer if event.kind == "request" else event.actor)
        frame: Frame = {
            "count": f"{number} / {last}",
            "title": captions[number][0],
            "text": captions[number][1],
            "x": axis.x(totals.wall_ms),
            "call": call,
            "holder": f"Context of {holder}" if event else "Context",
            "held": _held(event, trace) if event else "empty",
            "one_run": figures.dollars(totals.cost_usd),
        }
        for meter, basis, full in meters:
            known, value = basis != "unknown", meter.read(totals)
            frame[meter.field] = meter.show(value) if known else "unknown"
            frame[f"{meter.field}_note"] = _note(meter, totals, played, base, number == last)
            frame[f"{meter.field}_bar"] = percent(value, full) if known else "0%"
        result.append(frame)
    return result


def _held(event: Event, trace: Trace) -> str:
    basis = "estimated" if trace.real_model else trace.provenance.tokens
    size = figures.counted(event.context.tokens, "token")
    return {"unknown": "size unknown", "estimated": f"about {size}"}.get(basis, size)


def scale(meter: Meter, played: Replay, base: Replay | None) -> Any:
    """The figure that fills a meter's bar."""
    return max(meter.read(each.trace.totals) for each in (played, base or played))


def _note(meter: Meter, totals: Totals, played: Replay, base: Replay | None, over: bool) -> str:
    if (basis := meter.basis(played)) != "simulated":
        unpriced = meter.mark == "cost" and played.trace.provenance.tokens != "unknown"
        return basis if basis != "unknown" else "no known price" if unpriced else "not in the file"
    if base is None:
        return meter.aside(totals)
    name, whole = "original" if played.authored else "normal", base.trace.totals
    # Being short of the other run's total means nothing until this one is over.
    if not over and meter.read(totals) <= meter.read(whole):
        return f"{name}: {meter.show(meter.read(whole))}"
    change = meter.difference(totals, whole)
    alike = {"same": "same as", "about the same": "close to"}
    return f"{alike[change]} {name}" if change in alike else f"{change} vs {name}"


def same_places(played: Replay, other: Replay) -> list[int]:
    """For each step here, the step there that keeps one's place, or the last that both share."""
    shared = played.trace.agrees_with(other.trace)
    ends = [0, *(step.end for step in other.steps)]
    last_shared = max(number for number, end in enumerate(ends) if end <= shared)
    places = [0]
    for step in played.steps:
        reaching = bisect_left(ends, step.end)
        places.append(reaching if step.end <= shared else max(last_shared, places[-1]))
    return places
