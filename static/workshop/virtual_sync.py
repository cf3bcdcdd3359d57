"""Locks, events and queues for the threads of `virtual_threads.py`, which run one after another.

Each remembers when it was used, so a thread that runs later can wait on the clock. If one that has
already run would have had to wait too, its times are wrong, and the program is stopped.
Those that a library makes are as the standard library's.
"""

import bisect
import itertools
import queue
import threading
from contextlib import AbstractContextManager
from operator import itemgetter
from queue import LifoQueue as _RealLifoQueue
from queue import PriorityQueue as _RealPriorityQueue
from queue import Queue as _RealQueue
from queue import SimpleQueue as _RealSimpleQueue
from threading import Event as _RealEvent
from threading import Lock as _RealLock
from threading import RLock as _RealRLock
from threading import Semaphore as _RealSemaphore
from typing import Any

import workshop
from virtual import Clock
from virtual_threads import NEVER, callers_clock, is_timed, replaced

_TIME = itemgetter(0)
_RUNS_TO_ITS_END = "a thread here runs to its end as soon as it is started"
_CANNOT_PAUSE = (
    f"{_RUNS_TO_ITS_END}, so it cannot wait for, or take turns with, one that starts later. "
    "Give each piece of work its own thread, or use ThreadPoolExecutor or asyncio.to_thread."
)
_HELD_TOO_LONG = (
    f"{_RUNS_TO_ITS_END}, so it cannot wait for a lock or semaphore that a later thread holds. "
    "Release it before any model call, tool call or sleep, or use asyncio.Lock or Semaphore."
)


class Semaphore(_RealSemaphore):
    def __init__(self, value: int = 1) -> None:
        _RealSemaphore.__init__(self, value)  # a real BoundedSemaphore calls this too, by name
        self._clock = callers_clock()
        self._changes = [(0, value)]
        """When permits were given or taken, and how many, in the order of time."""

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        if is_timed(clock := self._clock):
            if not _wait_until(clock, self._free_at(clock.now), timeout if blocking else 0):
                return False
            bisect.insort(self._changes, (clock.now, -1), key=_TIME)
        return super().acquire(blocking, timeout)

    def release(self, n: int = 1) -> None:
        super().release(n)
        if is_timed(clock := self._clock):
            place = bisect.bisect(self._changes, clock.now, key=_TIME)
            short = next((i for i, free in enumerate(self._free()[:place]) if free < 0), place)
            if short < place and self._changes[short][0] < clock.now:
                raise workshop.Stopped(_HELD_TOO_LONG)
            self._changes.insert(short, (clock.now, n))
            if self._changes[short - 3 : short + 1] == [(clock.now, -1), (clock.now, 1)] * 2:
                del self._changes[short - 1 : short + 1]  # or a loop would make the list long

    __enter__ = acquire

    def _free(self) -> list[int]:
        return list(itertools.accumulate(change for _, change in self._changes))

    def _free_at(self, now: int) -> int:
        """A permit that is given up and taken again in one moment was never free."""
        free = self._free()
        after = {max(ms, now): count for (ms, _), count in zip(self._changes, free, strict=True)}
        return next(ms for ms, count in after.items() if count > 0) if free[-1] > 0 else NEVER


class Lock(Semaphore):
    def __new__(cls) -> Any:
        return super().__new__(cls) if callers_clock() else _RealLock()

    def acquire(self, blocking: bool = True, timeout: float | None = -1) -> bool:
        return super().acquire(blocking, None if timeout == -1 else timeout)

    def release(self, n: int = 1) -> None:
        if self._value:
            raise RuntimeError("release unlocked lock")
        super().release()

    def locked(self) -> bool:
        if is_free := self.acquire(blocking=False):
            self.release()
        return not is_free

    __enter__ = acquire


class RLock(Lock):
    _owner: object = None
    _depth = 0

    def __new__(cls) -> Any:
        return object.__new__(cls) if callers_clock() else _RealRLock()

    def acquire(self, blocking: bool = True, timeout: float | None = -1) -> bool:
        me = clock.thread if is_timed(clock := self._clock) else threading.current_thread()
        if self._owner is not me and not super().acquire(blocking, timeout):
            return False
        self._owner, self._depth = me, self._depth + 1
        return True

    def release(self, n: int = 1) -> None:
        if self._depth > 1:
            self._depth -= 1
        else:
            self._owner, self._depth = None, 0
            super().release()

    __enter__ = acquire


class Event(_RealEvent):
    """It is set for a waiter only when the waiter's clock gets to where it was set."""

    def __init__(self) -> None:
        super().__init__()
        self._clock = callers_clock()
        self._set_at, self._unset_until = NEVER, 0

    def set(self) -> None:
        if is_timed(clock := self._clock):
            _require_in_turn(clock, self._unset_until)
        if clock:
            self._set_at = min(self._set_at, clock.now)
        super().set()

    def clear(self) -> None:
        self._set_at = NEVER
        super().clear()

    def is_set(self) -> bool:
        return clock.now >= self._set_at if is_timed(clock := self._clock) else super().is_set()

    def wait(self, timeout: float | None = None) -> bool:
        if not is_timed(clock := self._clock):
            return super().wait(timeout)
        if not _wait_until(clock, self._set_at, timeout):
            self._unset_until = max(self._unset_until, clock.now)
        return self.is_set()


class Queue(_RealQueue[Any]):
    """An item is there for a taker only when the taker's clock gets to where it was put."""

    def __init__(self, maxsize: int = 0) -> None:
        super().__init__(maxsize)
        self._clock = callers_clock()
        self._items: list[tuple[int, Any]] = []
        """Each with the time at which it was put, in that order."""
        self._asked_at = self._done_at = 0

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        if not is_timed(clock := self._clock):
            return super().put(item, block, timeout)
        _require_in_turn(clock, NEVER if block and self.full() else self._asked_at)
        super().put(item, block=False)
        bisect.insort(self._items, (clock.now, item), key=_TIME)
        return None

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        if not is_timed(clock := self._clock) or (timeout and timeout < 0):  # which it refuses
            return super().get(block, timeout)
        _require_in_turn(clock, self._asked_at)
        first = self._items[0][0] if self._items else NEVER
        has_come = _wait_until(clock, first, timeout if block else 0)
        self._asked_at = clock.now
        if not has_come:
            raise queue.Empty
        _, item = self._items.pop(self._next(self.qsize()))
        del self.queue[next(i for i, each in enumerate(self.queue) if each is item)]
        return item

    def qsize(self) -> int:
        if not is_timed(clock := self._clock):
            return super().qsize()
        _require_in_turn(clock, self._asked_at)
        return bisect.bisect(self._items, clock.now, key=_TIME)

    def empty(self) -> bool:
        return not self.qsize()

    def task_done(self) -> None:
        if self._clock:
            self._done_at = max(self._done_at, self._clock.now)
        super().task_done()

    def join(self) -> None:
        if is_timed(clock := self._clock):
            _wait_until(clock, NEVER if self.unfinished_tasks else self._done_at, None)
        super().join()

    def _next(self, count: int) -> int:
        """Which to take, of the items that have come."""
        return 0


class LifoQueue(Queue, _RealLifoQueue[Any]):
    def _next(self, count: int) -> int:
        return count - 1


class PriorityQueue(Queue, _RealPriorityQueue[Any]):
    def _next(self, count: int) -> int:
        return min(range(count), key=lambda index: self._items[index][1])


class SimpleQueue(Queue):
    def __new__(cls) -> Any:
        return super().__new__(cls) if callers_clock() else _RealSimpleQueue()


def _refused(real: type, remedy: str) -> type:
    """For one whose whole purpose is to wait for what comes later."""

    class Refused(real):  # type: ignore[misc]
        def __new__(cls, *args: object, **options: object) -> Any:
            if callers_clock():
                name = f"threading.{real.__name__}"
                raise workshop.Stopped(f"{_RUNS_TO_ITS_END}, so {name} cannot work. Use {remedy}.")
            return super().__new__(cls)

    return Refused


_REFUSED = {
    "Barrier": _refused(threading.Barrier, "asyncio.Barrier, or join the threads"),
    "Condition": _refused(threading.Condition, "an Event or a queue"),
    "Timer": _refused(threading.Timer, "a timeout, such as that of asyncio.wait_for"),
}


def _wait_until(clock: Clock, ms: int, timeout: float | None) -> bool:
    """Move the clock there, or only as far as the timeout. It says whether it got there."""
    until = ms if timeout is None else min(ms, clock.now + round(timeout * 1000))
    if until == NEVER:
        raise workshop.Stopped(f"nothing can end this wait: {_CANNOT_PAUSE}")
    clock.reach(until)
    return clock.now >= ms


def _require_in_turn(clock: Clock, since_ms: int) -> None:
    """A thread that has already run would have gone another way, had it known of this."""
    if clock.now < since_ms:
        raise workshop.Stopped(_CANNOT_PAUSE)


def installed() -> AbstractContextManager[None]:
    """Put them in place of the standard library's, for as long as a file plays."""
    locks = {each.__name__: each for each in (Lock, RLock, Semaphore, Event)}
    queues = {each.__name__: each for each in (Queue, LifoQueue, PriorityQueue, SimpleQueue)}
    return replaced(
        {threading: {**locks, "BoundedSemaphore": Semaphore, **_REFUSED}, queue: queues}
    )
