"""Luck that a seed decides.

Each draw is a hash of the seed and of what the draw is for. No stream of numbers is shared, so a
change of setting leaves every other draw as it was.
"""

import math
from hashlib import blake2b
from statistics import NormalDist
from typing import NamedTuple

_NORMAL = NormalDist()
_Z95 = _NORMAL.inv_cdf(0.95)
_LONGEST_MS = 30 * 24 * 3_600_000


class Toss(NamedTuple):
    """Something that happens at a rate. The other fields are those of a draw."""

    rate: float
    purpose: str
    target: str = ""
    caller: str = ""
    attempt: int = 0

    def comes_up(self, seed: int | None) -> bool:
        result = draw(int(seed or 0), *self[1:]) < self.rate
        if isinstance(seed, WatchedSeed):
            seed.tosses.append((self, result))
        return result


class WatchedSeed(int):
    """A seed that notes what a run asks of it."""

    def __init__(self, seed: int) -> None:
        self.tosses: list[tuple[Toss, bool]] = []
        self.gave_a_number = False
        """For a time, say. The run then depends on more than its tosses."""


def draw(
    seed: int | None, purpose: str, target: str = "", caller: str = "", attempt: int = 0
) -> float:
    """A number between 0 and 1, and never either. With no seed, the draws are those of seed 0."""
    if isinstance(seed, WatchedSeed):
        seed.gave_a_number = True
    key = f"{seed or 0}\0{purpose}\0{target}\0{caller}\0{attempt}".encode()
    return (int.from_bytes(blake2b(key, digest_size=6).digest()) + 0.5) / 2**48


def spread(median_ms: int, p95_ms: int, luck: float) -> int:
    """A log-normal time with that median and that 95th percentile."""
    if not 0 < median_ms < p95_ms:
        return median_ms
    sigma = math.log(p95_ms / median_ms) / _Z95
    return min(round(median_ms * math.exp(sigma * _NORMAL.inv_cdf(luck))), _LONGEST_MS)
