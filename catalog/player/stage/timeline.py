"""The execution trace: a lane for each actor, with context and spend on the same time axis."""

from collections import defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby

from catalog.player.layout.geometry import text_width
from catalog.player.stage import order
from catalog.player.stage.time_scale import TimeScale
from catalog.player.stage.transcript import hue
from simulator.engine.trace import Actor, ModelCall, Span, Trace
from simulator.metering import figures

ROW, LANE_GAP, CHART = 18, 10, 58
_GRAINS, _MOST_EVENTS_WITH_ARROWS = 300, 300
_LAYERS = ("wait", "work", "model", "tool", "failed")
_DOING = {
    "model": "model working",
    "work": "working",
    "tool": "tool running",
    "wait": "waiting",
    "failed": "failed",
}


@dataclass(frozen=True)
class Bar:
    kind: str
    x: str
    width: str
    centre: str
    y: int
    label: str


@dataclass(frozen=True)
class TimelineLane:
    actor: Actor
    y: int
    bars: list[Bar]


@dataclass(frozen=True)
class Arrow:
    x: str
    from_y: int
    to_y: int
    hue: str


@dataclass(frozen=True)
class TimelineChart:
    name: str
    peak: str
    y: int
    paths: list[str]
    """In a box of 1000 by 100."""


@dataclass(frozen=True)
class Fold:
    x: str
    width: str
    length: str


@dataclass(frozen=True)
class Timeline:
    label_width: int
    lanes_height: int
    lanes: list[TimelineLane]
    arrows: list[Arrow]
    charts: list[TimelineChart]
    ticks: list[tuple[str, str]]
    folds: list[Fold]

    @property
    def height(self) -> int:
        return self.lanes_height + CHART * len(self.charts)


def timeline(trace: Trace, scale: TimeScale) -> Timeline:
    timed = trace.provenance.time != "unknown"
    grain = round(scale.knots[-1][1]) // _GRAINS if len(trace.spans) > _GRAINS else 0
    spans: defaultdict[tuple[str, bool], list[Span]] = defaultdict(list)
    for span in sorted(trace.spans, key=lambda span: span.start_ms):
        lane = spans[span.actor, span.on_tool]
        # Waiting for five things at once is one wait, and needs one row.
        if lane and lane[-1].kind == span.kind == "wait" and span.start_ms < lane[-1].end_ms:
            lane[-1] = replace(lane[-1], end_ms=max(lane[-1].end_ms, span.end_ms))
        else:
            lane.append(span)
    reasoned = {(c.agent, c.start_ms): c for c in trace.model_calls if c.charge.reasoning_tokens}
    lanes, y = [], LANE_GAP
    for actor in order.lanes(trace):
        if (key := (actor.name, actor.role == "tool")) in spans or actor.role != "tool":
            bars = _bars(_legible(spans[key], grain), y, scale, timed, reasoned)
            lanes.append(TimelineLane(actor, y, bars))
            y = max((bar.y for bar in bars), default=y) + ROW + LANE_GAP

    middles = {(lane.actor.name, lane.actor.role == "tool"): lane.y + 8 for lane in lanes}
    arrows = []
    for event in trace.events if len(trace.events) <= _MOST_EVENTS_WITH_ARROWS else ():
        here = middles[event.actor, False]
        there = middles.get((event.tool or event.peer, bool(event.tool)), here)
        if here != there and event.kind != "guard" and (event.tool or event.kind != "observe"):
            ends = (there, here) if event.kind == "observe" else (here, there)
            arrows.append(Arrow(scale.x(event.at_ms), *ends, hue(event)))

    known = ((_context, trace.provenance.tokens), (_spend, trace.provenance.cost))
    drawers = [draw for draw, basis in known if basis != "unknown"]
    charts = [draw(trace, y + 4 + CHART * n, scale) for n, draw in enumerate(drawers)]
    names = [lane.actor.name for lane in lanes]
    width = max(96, *(text_width(name, 12) + 10 for name in names))
    width = max([width, *(7 * len(f"to {chart.peak}") for chart in charts)])
    folds = [
        Fold(scale.x(start), scale.width(start, end), figures.duration(end - start))
        for start, end in scale.folds
    ]
    return Timeline(round(width), y, lanes, arrows, charts, scale.ticks() if timed else [], folds)


def _extent(scale: TimeScale, start_ms: float, end_ms: float) -> tuple[str, str, str]:
    """Its left edge, its width and its centre."""
    return scale.x(start_ms), scale.width(start_ms, end_ms), scale.x((start_ms + end_ms) / 2)


def _legible(spans: list[Span], grain: int) -> list[tuple[Span, int]]:
    """In a long run, spans of a kind with no gap to see between them become one, with a count."""
    joined: list[tuple[Span, int]] = []
    latest: dict[str, int] = {}
    for span in spans:
        last, count = joined[latest[span.kind]] if span.kind in latest else (span, 0)
        if grain and count and span.start_ms - last.end_ms < grain:
            end_ms = max(last.end_ms, span.end_ms)
            joined[latest[span.kind]] = replace(last, end_ms=end_ms), count + 1
        else:
            latest[span.kind] = len(joined)
            joined.append((span, 1))
    # Joined spans overlap those of other kinds, and share a row: failures go on top.
    if len(joined) < len(spans):
        joined.sort(key=lambda pair: _LAYERS.index(pair[0].kind))
    return joined


def _bars(
    spans: list[tuple[Span, int]],
    top: int,
    scale: TimeScale,
    timed: bool,
    reasoned: dict[tuple[str, int], ModelCall],
) -> list[Bar]:
    """Spans that overlap, as parallel calls to one tool do, stack in rows."""
    bars, free_from = [], list[int]()
    joined = any(count > 1 for _, count in spans)
    for span, count in spans:
        free = (r for r, ms in enumerate(free_from) if joined or ms <= span.start_ms)
        row = next(free, len(free_from))
        free_from[row : row + 1] = [span.end_ms]
        length = span.end_ms - span.start_ms
        label = f"{span.actor}: {_DOING[span.kind]}"
        label += f" {count:,} times" if count > 1 else ""
        label += f"{' in' if count > 1 else ','} {figures.exact_duration(length)}" if timed else ""
        extent = _extent(scale, span.start_ms, span.end_ms)
        bars.append(Bar(span.kind, *extent, top + row * ROW, label))
        call = reasoned.get((span.actor, span.start_ms))
        if call and span.kind == "model" and count == 1:
            bars += _reasoning(call, bars[-1].y, scale)
    return bars


def _reasoning(call: ModelCall, y: int, scale: TimeScale) -> list[Bar]:
    """It comes between reading and writing. It has no place in a call that took another time."""
    charge, speed = call.charge, call.profile.write_per_second
    timed = call.profile.charge(charge.fresh.tokens, charge.output_tokens).duration_ms
    if call.end_ms - call.start_ms != timed:
        return []
    start = call.end_ms - 1000 * charge.output_tokens / speed
    length = 1000 * charge.reasoning_tokens / speed
    label = f"{call.agent}: hidden reasoning, {figures.exact_duration(round(length))}"
    return [Bar("reasoning", *_extent(scale, start, start + length), y, label)]


def _context(trace: Trace, y: int, scale: TimeScale) -> TimelineChart:
    sizes: dict[str, dict[int, int]] = defaultdict(dict)
    points = [(c.start_ms, c.agent, c.prompt.tokens) for c in trace.model_calls]
    points += [(e.at_ms, e.actor, e.context.tokens) for e in trace.events[1:] if e.context.tokens]
    for ms, agent, tokens in sorted(points, key=lambda point: point[0]):
        sizes[agent][ms] = tokens
    peak = max((tokens for _, _, tokens in points), default=0)
    paths = [_stairs(list(each.items()), peak, scale) for each in sizes.values()]
    return TimelineChart("context", figures.counted(peak, "token"), y, paths)


def _spend(trace: Trace, y: int, scale: TimeScale) -> TimelineChart:
    total = trace.totals.cost_usd
    points = {totals.wall_ms: totals.cost_usd for totals in trace.running_totals}
    return TimelineChart(
        "spend", figures.dollars(total), y, [_stairs([*points.items()], total, scale)]
    )


def _stairs(
    points: list[tuple[int, int]] | list[tuple[int, Decimal]], peak: int | Decimal, scale: TimeScale
) -> str:
    places = {
        round(1000 * scale.share(ms)): round(100 - 100 * float(v) / float(peak or 1))
        for ms, v in points
    }
    steps = (next(alike) for _, alike in groupby(places.items(), key=lambda place: place[1]))
    path = "".join(f"H{x}V{y}" for x, y in steps)
    return f"M{min(places)} 100{path}H{max(places)}V100"
