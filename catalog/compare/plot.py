"""Cost against time, on log scales, with labels that keep clear of each other."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from catalog.player.layout.geometry import Box, text_width
from simulator.metering import figures
from simulator.playback.replay import Replay

AREA = Box(70, 16, 1010, 470)
_FAR = 4


@dataclass(frozen=True)
class PlotArea:
    """A picture's size, the area in it that holds the points, and the size of their labels."""

    width: int
    height: int
    area: Box
    font: int
    ticks: tuple[int, ...]
    """Those to draw in each power of ten, if the axis spans less than one."""

    @property
    def line(self) -> int:
        return self.font + 3


WIDE = PlotArea(1100, 512, AREA, 12, (1, 2, 3, 5, 7))
NARROW = PlotArea(340, 560, Box(48, 12, 282, 524), 10, (1, 2, 3, 5))


@dataclass(frozen=True)
class PlotDot:
    played: Replay
    label: str
    family: int
    x: float
    y: float
    tag: Box
    leader: tuple[float, float] | None
    """Where a line to the label ends, if the label had to stand off."""


@dataclass(frozen=True)
class Plot:
    dots: list[PlotDot]
    times: list[tuple[float, str]]
    costs: list[tuple[float, str]]
    frame: PlotArea = WIDE


def usual_most(values: list[Any]) -> Any:
    """The largest value, leaving out one or two that are far beyond all the others."""
    ranked = sorted(values, reverse=True)
    if len(ranked) >= 10:
        for place in (2, 1):
            if ranked[place - 1] > _FAR * ranked[place] > 0:
                return ranked[place]
    return ranked[0] if ranked else 0


def plot(rows: list[tuple[Replay, str, int]], frame: PlotArea = WIDE) -> Plot | None:
    """Rows of a run, its label and its family's number. A log scale has no place for zero."""
    rows = [row for row in rows if row[0].trace.totals.wall_ms and row[0].trace.totals.cost_usd]
    if not rows:
        return None
    totals = [played.trace.totals for played, _, _ in rows]
    area, bottom = frame.area, frame.area.y + frame.area.height
    x_of, times = _axis([t.wall_ms / 1000 for t in totals], area.x, area.width, frame)
    y_of, costs = _axis([float(t.cost_usd) for t in totals], bottom, -area.height, WIDE)
    longest, dearest = (
        usual_most([getattr(t, f) for t in totals]) for f in ("wall_ms", "cost_usd")
    )
    points = [(x_of(t.wall_ms / 1000), y_of(float(t.cost_usd))) for t in totals]
    taken = [Box(x - 6, y - 6, 12, 12) for x, y in points]
    dots = []
    # The most crowded choose first, while there is still room beside them.
    crowding = [-sum(math.dist(p, q) < 70 for q in points) for p in points]
    for index in sorted(range(len(rows)), key=crowding.__getitem__):
        (played, label, family), (x, y) = rows[index], points[index]
        if totals[index].wall_ms > longest:
            label += f" → {figures.duration(totals[index].wall_ms)}"
        if totals[index].cost_usd > dearest:
            label += f" ↑ {figures.per_thousand(totals[index].cost_usd)}"
        tag = _free_place(x, y, text_width(label, frame.font), taken, frame)
        taken.append(tag)
        near = (min(max(x, tag.x), tag.right), min(max(y, tag.y), tag.y + tag.height))
        leader = near if math.dist(near, (x, y)) > 12 else None
        dots.append(PlotDot(played, label, family, x, y, tag, leader))
    return Plot(
        dots,
        [(x_of(float(tick)), f"{figures.plain(tick)} s") for tick in times],
        [(y_of(float(tick)), figures.per_thousand(tick)) for tick in costs],
        frame,
    )


def _axis(
    values: list[float], start: float, length: float, frame: PlotArea
) -> tuple[Callable[[float], float], list[Decimal]]:
    """Where a value goes, and the ticks. One that is off the scale stands at its end."""
    low, high = math.log10(min(values)) - 0.1, math.log10(usual_most(values)) + 0.14
    steps = frame.ticks if high - low < 1 else (1, 2, 5) if high - low < 4 else (1,)
    powers = range(math.floor(low), math.ceil(high) + 1)
    ticks = [Decimal(step).scaleb(power) for power in powers for step in steps]

    def place(value: float) -> float:
        return start + length * (min(math.log10(value), high) - low) / (high - low)

    return place, [tick for tick in ticks if low <= math.log10(tick) <= high]


def _free_place(x: float, y: float, width: float, taken: list[Box], frame: PlotArea) -> Box:
    area, line = frame.area, frame.line
    places = [
        Box(left, y - line / 2 + rise, width, line)
        for gap, rises in ((9, (0, -7, 7, -14, 14)), *((22, (-n, n)) for n in range(18, 150, 9)))
        for rise in rises
        for left in (
            x + gap,
            x - gap - width,
            min(max(x - width / 2, area.x + 1), area.right - width - 1),
        )
    ]
    inside = [
        box
        for box in places
        if area.x < box.x and box.right < area.right and 0 < box.y < area.y + area.height - line
    ]
    free = (box for box in inside if not any(box.overlaps(other) for other in taken))
    return next(free, places[0])
