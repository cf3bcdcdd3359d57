"""Where a time lies across a plot, as a percentage."""

import math
from dataclasses import dataclass

from simulator.metering.figures import exact_duration

_MINUTE, _HOUR = 60_000, 3_600_000
_STEPS = (100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 30_000, _MINUTE, 2 * _MINUTE,
          5 * _MINUTE, 10 * _MINUTE, 30 * _MINUTE, _HOUR)  # fmt: skip
_DECADES = (1, 10, 100, 1000, 10_000, _MINUTE, 10 * _MINUTE, 2 * _HOUR, 24 * _HOUR)
_MOST_STEPS = 6
_LONG_TAIL = 10
"""Past this many times the median, a linear axis would crush most dots against its edge."""


@dataclass(frozen=True)
class TimeAxis:
    marks: tuple[int, ...]
    is_logarithmic: bool = False

    @classmethod
    def covering(cls, times: list[int]) -> "TimeAxis":
        ordered = sorted(times)
        least, median, most = ordered[0], ordered[len(ordered) // 2], max(ordered[-1], 1)
        # Where most trials wait minutes for a person, it is the others that would be crushed.
        usual = least if median > _MINUTE else median
        if least and _LONG_TAIL * usual < most <= _DECADES[-1]:
            low = max(mark for mark in _DECADES if mark <= least)
            high = min(mark for mark in _DECADES if mark >= most)
            return cls(tuple(mark for mark in _DECADES if low <= mark <= high), True)
        hours = math.ceil(most / _MOST_STEPS / _HOUR) * _HOUR
        step = next((step for step in _STEPS if step * _MOST_STEPS >= most), hours)
        return cls(tuple(range(0, most + step, step)))

    def x(self, ms: int) -> float:
        low, high = self.marks[0], self.marks[-1]
        share = math.log(ms / low, high / low) if self.is_logarithmic else ms / high
        return round(100 * share, 2)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        return [(self.x(mark), exact_duration(mark)) for mark in self.marks]
