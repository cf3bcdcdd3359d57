"""Rate limits, counted in each process's memory."""

import ipaddress
import math
import threading
import time
from collections.abc import Callable

from cachetools import LRUCache

from catalog.core.errors import Refusal
from simulator.metering.figures import counted

MAX_KEYS = 20_000


class Bucket:
    """Allows `count` at once, and earns that many back in each `seconds`."""

    __slots__ = ("at", "clock", "count", "left", "rate")

    def __init__(self, count: int, seconds: float, clock: Callable[[], float] = time.monotonic):
        self.count, self.rate, self.clock = count, count / seconds, clock
        self.left, self.at = float(count), clock()

    def wait(self, cost: int = 1) -> int:
        """Seconds until so many more are allowed: 0 if they are now."""
        now = self.clock()
        self.left, self.at = min(self.count, self.left + (now - self.at) * self.rate), now
        return max(0, math.ceil((cost - self.left) / self.rate))

    def take(self, cost: int = 1) -> bool:
        if self.wait(cost):
            return False
        self.left -= cost
        return True


class Limit:
    """A Bucket for each key, such as a client's network. Threads may share it."""

    def __init__(
        self, what: str, count: int, seconds: float, clock: Callable[[], float] = time.monotonic
    ):
        """`what` follows "Too many" in the refusal."""
        self.what, self.count, self.seconds, self.clock = what, count, seconds, clock
        self._buckets: LRUCache[str, Bucket] = LRUCache(MAX_KEYS)
        self._lock = threading.Lock()

    def charge(self, key: str, cost: int = 1) -> None:
        """Count so many, or else count none and raise a Refusal."""
        with self._lock:
            self._with_room(key, cost).take(cost)

    def check(self, key: str) -> None:
        """Raise a Refusal if the limit has been reached, and count nothing."""
        with self._lock:
            self._with_room(key, 1)

    def _with_room(self, key: str, cost: int) -> Bucket:
        bucket = self._buckets.setdefault(key, Bucket(self.count, self.seconds, self.clock))
        if wait := bucket.wait(cost):
            message = f"Too many {self.what}. Try again in {counted(wait, 'second')}."
            raise Refusal(message, 429, code="limit", retry_after=wait)
        return bucket


def client_key(address: str | None) -> str:
    """The key for a REMOTE_ADDR. One IPv6 client has a whole /64 to choose from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address or ""
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
