"""A sweep's trade-off: success, time and cost side by side, over the same values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from simulator.metering import figures
from simulator.playback.trials.summary import Summary

_TOP, _BOTTOM = 14, 84
"""The plotted part of a chart, as percentages of its height. Labels take the rest."""


@dataclass(frozen=True)
class SweepPoint:
    x: float
    y: float
    label: str
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class SweepChart:
    title: str
    lines: dict[str, list[SweepPoint]]
    """By the class that gives each its look."""
    ticks: list[tuple[float, str]]
    baseline: int = _BOTTOM


def charts(summaries: dict[str, Summary]) -> list[SweepChart]:
    """Each starts at zero, so that a small difference looks small."""
    places = [round(100 * (n + 0.5) / len(summaries), 2) for n in range(len(summaries))]
    ticks, every = list(zip(places, summaries, strict=True)), list(summaries.values())
    success = [
        SweepPoint(x, _y(s.success_rate, 1), figures.percent(s.success_rate), _whisker(s))
        for x, s in zip(places, every, strict=True)
    ]
    slowest = max(s.p95_ms for s in every)
    p95 = _line(places, [s.p95_ms for s in every], slowest, _time)
    p50 = _line(places, [s.p50_ms for s in every], slowest, _time)
    costs = [s.cost_per_correct for s in every]
    cost = _line(places, costs, max(each or 0 for each in costs), figures.per_thousand)
    return [
        SweepChart("Correct, with its 95% interval", {"correct": success}, ticks),
        SweepChart("Time: p95 above, p50 below", {"p95": p95, "p50": p50}, ticks),
        SweepChart("Cost of 1,000 correct answers", {"cost": cost}, ticks),
    ]


def _line(
    places: list[float],
    values: Sequence[Decimal | int | None],
    most: Decimal | int,
    show: Callable[[Decimal], str],
) -> list[SweepPoint]:
    return [
        SweepPoint(x, _y(float(value), float(most)), show(Decimal(value)))
        for x, value in zip(places, values, strict=True)
        if value is not None
    ]


def _time(ms: Decimal) -> str:
    return figures.duration(int(ms))


def _whisker(summary: Summary) -> tuple[float, float]:
    low, high = summary.interval
    return _y(low, 1), _y(high, 1)


def _y(value: float, most: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * value / (most or 1), 2)
