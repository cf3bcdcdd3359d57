"""Rate limits, counted in each process's memory."""

import ipaddress
import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable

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
    """A Bucket for each key, such as a client's address. Threads may share it."""

    def __init__(self, count: int, seconds: float, clock: Callable[[], float] = time.monotonic):
        self.count, self.seconds, self.clock = count, seconds, clock
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()
        self._lock = threading.Lock()

    def take(self, key: str) -> bool:
        """Count one, unless the limit has been reached."""
        with self._lock:
            return self._bucket(key).take()

    def charge(self, key: str, cost: int = 1) -> int:
        """Count so many and give 0, or else count none and give the seconds to wait."""
        with self._lock:
            bucket = self._bucket(key)
            return 0 if bucket.take(cost) else max(1, bucket.wait(cost))

    def wait(self, key: str) -> int:
        """Seconds until `take` would succeed, as for a Retry-After header."""
        with self._lock:
            return self._bucket(key).wait()

    def clear(self) -> None:
        with self._lock:
            self._buckets.clear()

    def _bucket(self, key: str) -> Bucket:
        if key not in self._buckets:
            self._buckets[key] = Bucket(self.count, self.seconds, self.clock)
        self._buckets.move_to_end(key)
        if len(self._buckets) > MAX_KEYS:
            self._buckets.popitem(last=False)
        return self._buckets[key]


def client_key(address: str | None) -> str:
    """The key for a REMOTE_ADDR. One IPv6 client has a whole /64 to choose from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address or ""
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
