"""Where a moment lies on a trace's time axis, on which a long wait for a person is folded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from catalog.player.stage.cues import percent
from simulator.engine.trace import Trace
from simulator.metering.figures import duration, exact_duration

Stretch = tuple[int, int]
"""A start and an end, in milliseconds."""

_TICKS_MS: tuple[int, ...] = (100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 30_000, 60_000)
_TICKS_MS += tuple(60_000 * minutes for minutes in (2, 5, 10, 20, 30, 60, 120, 360, 720, 1440))
_FOLD, _ALL_FOLDS = 0.25, 0.6
"""How wide one fold is drawn, and at most all of them, as a share of the time outside them."""
_TICK_ROOM = 0.12
"""The share of the axis that a tick's label needs, after a fold."""


@dataclass(frozen=True)
class TimeScale:
    whole_ms: int
    folds: tuple[Stretch, ...] = ()

    @classmethod
    def of(cls, traces: Sequence[Trace]) -> "TimeScale":
        """One scale for them all. A wait is folded if it outlasts all the rest of the time."""
        whole = max(trace.totals.wall_ms for trace in traces)
        waits = list(_waits_for_people(traces))
        rest = whole - sum(end - start for start, end in waits)
        return cls(whole, tuple(wait for wait in waits if 0 < rest < wait[1] - wait[0]))

    @cached_property
    def knots(self) -> list[tuple[int, float]]:
        """Moments, each with its distance from the start. Between two, time passes evenly."""
        rest = self.whole_ms - sum(end - start for start, end in self.folds)
        width = rest * min(_FOLD, _ALL_FOLDS / (len(self.folds) or 1))
        knots = [(0, 0.0)]
        for start, end in self.folds:
            before, distance = knots[-1]
            knots += [(start, distance + start - before), (end, distance + start - before + width)]
        return [*knots, (self.whole_ms, knots[-1][1] + self.whole_ms - knots[-1][0])]

    def share(self, ms: float) -> float:
        """From 0 at the start of the axis to 1 at its end."""
        length = self.knots[-1][1] or 1
        for (start, left), (end, right) in pairwise(self.knots):
            if ms < end:
                return (left + (right - left) * (ms - start) / (end - start)) / length
        return (self.knots[-1][1] + ms - self.whole_ms) / length

    def x(self, ms: float) -> str:
        return percent(self.share(ms), 1)

    def width(self, start_ms: float, end_ms: float) -> str:
        return percent(self.share(end_ms) - self.share(start_ms), 1)

    def ticks(self) -> list[tuple[str, str]]:
        """Round times with their places. None is in a fold, and the first after one is its end."""
        length = round(self.knots[-1][1])
        days = 86_400_000 * (length // (5 * 86_400_000) + 1)
        step = next((ms for ms in _TICKS_MS if length <= 6 * ms), days)
        first_end = self.folds[0][0] if self.folds else int(length * 0.96)
        times = list(range(0, first_end + 1, step))
        for (_, start), (end, _) in pairwise([*self.folds, (self.whole_ms, 0)]):
            # Only one, since a label such as "4 min 5 s" is long.
            tick = start + -start % step
            if tick <= end and self.share(tick) <= 1 - _TICK_ROOM:
                times.append(tick)
        return [(self.x(ms), (exact_duration if ms <= first_end else duration)(ms)) for ms in times]


def _waits_for_people(traces: Sequence[Trace]) -> Iterator[Stretch]:
    """The stretches in which a person is at work, and nothing else happens in any of the runs."""
    asked: list[Stretch] = []
    busy: list[Stretch] = []
    for trace in traces:
        people = {actor.name for actor in trace.actors if actor.role == "person"}
        for span in trace.spans:
            if span.kind != "wait":
                is_person = span.actor in people and not span.on_tool
                (asked if is_person else busy).append((span.start_ms, span.end_ms))
    if not asked:
        return
    busy += [(event.at_ms, event.at_ms) for trace in traces for event in trace.events]
    idle_from = 0
    for start, end in sorted(busy):
        if idle_from < start and any(a <= idle_from and start <= b for a, b in asked):
            yield idle_from, start
        idle_from = max(idle_from, end)
