"""Threads, pools and queues on a program's virtual clock, for a file that `runner.py` plays.

A thread runs to its end as it is started, on a clock of its own. Its result is held back until the
waiter's clock gets there. So there are no races, but a thread cannot wait for a later one.
"""

import asyncio
import bisect
import heapq
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from concurrent.futures import Future as _RealFuture
from contextlib import ExitStack, contextmanager
from functools import partial
from queue import Queue as _RealQueue
from threading import Event as _RealEvent
from threading import Semaphore as _RealSemaphore
from typing import Any, NamedTuple

import workshop
from virtual import Clock

_clock = Clock()
"""The latest run's. A library that was imported in one run keeps these classes for the next."""
_program: threading.Thread | None = None
_real_sleep = time.sleep
_NEVER = sys.maxsize
_CANNOT_PAUSE = (
    "a thread here runs to its end as soon as it is started, so it cannot wait for, or take turns "
    "with, one that starts later. Give each piece of work its own thread, or use "
    "ThreadPoolExecutor or asyncio.to_thread."
)


class Future(_RealFuture[Any]):
    """It has ended for the waiter only when the waiter's clock gets to where it was settled."""

    end = _NEVER

    def set_result(self, result: Any) -> None:
        self.end = _clock.now
        super().set_result(result)

    def set_exception(self, exception: BaseException | None) -> None:
        self.end = _clock.now
        super().set_exception(exception)

    def done(self) -> bool:
        return self.cancelled() or _clock.now >= self.end

    def exception(self, timeout: float | None = None) -> BaseException | None:
        super().exception(timeout)  # a daemon may still be working on it
        if wait([self], timeout).not_done:
            raise TimeoutError
        return super().exception()

    def result(self, timeout: float | None = None) -> Any:
        self.exception(timeout)
        return super().result()

    def add_done_callback(self, fn: Callable[[_RealFuture[Any]], object]) -> None:
        super().add_done_callback(lambda _: _worked(max(_clock.now, self.end), partial(fn, self)))


def _worked(start: int, work: Callable[[], object]) -> Future:
    _clock.branch(start, work, future := Future())
    return future


class Waited(NamedTuple):
    done: set[Future]
    not_done: set[Future]


def wait(
    fs: Iterable[Future], timeout: float | None = None, return_when: str = futures.ALL_COMPLETED
) -> Waited:
    waited = set(fs)
    if settled := [each for each in waited if each.end != _NEVER]:
        enough = [max(each.end for each in settled)]
        if return_when == futures.FIRST_COMPLETED:
            enough += [each.end for each in settled]
        if return_when == futures.FIRST_EXCEPTION:
            enough += [each.end for each in settled if _RealFuture.exception(each)]
        if timeout is not None:
            enough.append(_clock.now + round(timeout * 1000))
        _clock.reach(min(enough))
    done = {each for each in waited if each.done()}
    return Waited(done, waited - done)


def as_completed(fs: Iterable[Future], timeout: float | None = None) -> Iterator[Future]:
    start = _clock.now
    for each in sorted(fs, key=lambda each: each.end):
        each.exception(None if timeout is None else timeout - (_clock.now - start) / 1000)
        yield each


class Pool(futures.Executor):
    def __init__(self, max_workers: int | None = None, *args: object, **more: object) -> None:
        self.clock = _clock
        self._free_at = [_clock.now] * (max_workers or 32)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future:
        start = max(_clock.now, self._free_at[0])
        future = _worked(start, partial(fn, *args, **kwargs))
        heapq.heapreplace(self._free_at, future.end)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if wait:
            _clock.reach(max(self._free_at))


class Thread(threading.Thread):
    """A library's daemon would never end if it ran in turn, so it stays real."""

    _work: Future | None = None

    def start(self) -> None:
        if (self.daemon and not _is_called_by_the_file()) or not _is_program():
            return super().start()
        self._work = _worked(_clock.now, self.run)
        if error := _RealFuture.exception(self._work):
            raise error
        return None

    def join(self, timeout: float | None = None) -> None:
        if self._work:
            wait([self._work], timeout)
        else:
            super().join(timeout)

    def is_alive(self) -> bool:
        return not self._work.done() if self._work else super().is_alive()


class Semaphore(_RealSemaphore):
    """Each holder has really ended before the next begins, so the waiting is done on the clock."""

    def __init__(self, value: int = 1) -> None:
        _RealSemaphore.__init__(self, value)  # a real BoundedSemaphore calls this too, by name
        self._clock = _clock if _is_called_by_the_file() else None  # a library's stays as it is
        self._free_at = [_clock.now] * value

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        if _is_timed(self._clock):
            if not _wait_until(min(self._free_at, default=_NEVER), timeout if blocking else 0):
                return False
            del self._free_at[0]
        return super().acquire(blocking, timeout)

    def release(self, n: int = 1) -> None:
        super().release(n)
        if _is_timed(self._clock):
            self._free_at = sorted([*self._free_at, *[_clock.now] * n])

    __enter__ = acquire


class Event(_RealEvent):
    """It is set for a waiter only when the waiter's clock gets to where it was set."""

    def __init__(self) -> None:
        super().__init__()
        self._clock = _clock if _is_called_by_the_file() else None
        self._set_at, self._unset_until = _NEVER, 0

    def set(self) -> None:
        if _is_timed(self._clock):
            _require_in_turn(self._unset_until)
        self._set_at = min(self._set_at, _clock.now)
        super().set()

    def clear(self) -> None:
        self._set_at = _NEVER
        super().clear()

    def is_set(self) -> bool:
        return _clock.now >= self._set_at if _is_timed(self._clock) else super().is_set()

    def wait(self, timeout: float | None = None) -> bool:
        if not _is_timed(self._clock):
            return super().wait(timeout)
        if not _wait_until(self._set_at, timeout):
            self._unset_until = max(self._unset_until, _clock.now)
        return self.is_set()


class Queue(_RealQueue[Any]):
    """An item is there for a taker only when the taker's clock gets to where it was put."""

    def __init__(self, maxsize: int = 0) -> None:
        super().__init__(maxsize)
        self._clock = _clock if _is_called_by_the_file() else None
        self._put_at: list[int] = []
        self._asked_at = self._done_at = 0

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        if not _is_timed(self._clock):
            return super().put(item, block, timeout)
        _require_in_turn(_NEVER if block and self.full() else self._asked_at)
        super().put(item, block=False)
        bisect.insort(self._put_at, _clock.now)
        self.queue.insert(self.qsize() - 1, self.queue.pop())
        return None

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        if _is_timed(self._clock) and not (timeout and timeout < 0):  # which the real one refuses
            _require_in_turn(self._asked_at)
            has_come = _wait_until(min(self._put_at, default=_NEVER), timeout if block else 0)
            self._asked_at = _clock.now
            if not has_come:
                raise queue.Empty
            del self._put_at[0]
        return super().get(block, timeout)

    def qsize(self) -> int:
        if not _is_timed(self._clock):
            return super().qsize()
        _require_in_turn(self._asked_at)
        return bisect.bisect(self._put_at, _clock.now)

    def empty(self) -> bool:
        return not self.qsize()

    def task_done(self) -> None:
        self._done_at = max(self._done_at, _clock.now)
        super().task_done()

    def join(self) -> None:
        if _is_timed(self._clock):
            _wait_until(_NEVER if self.unfinished_tasks else self._done_at, None)
        super().join()


def _wait_until(ms: int, timeout: float | None) -> bool:
    """Move the clock there, or only as far as the timeout. It says whether it got there."""
    until = ms if timeout is None else min(ms, _clock.now + round(timeout * 1000))
    if until == _NEVER:
        raise workshop.Stopped(f"nothing can end this wait: {_CANNOT_PAUSE}")
    _clock.reach(until)
    return _clock.now >= ms


def _require_in_turn(since_ms: int) -> None:
    """A thread that has already run would have gone another way, had it known of this."""
    if _clock.now < since_ms:
        raise workshop.Stopped(_CANNOT_PAUSE)


def _is_timed(made_on: Clock | None) -> bool:
    return made_on is _clock and _is_program()


def _is_program() -> bool:
    return threading.current_thread() is _program


def _is_called_by_the_file() -> bool:
    """Whether the method that asks was called from the program's own file, and not a library."""
    return sys._getframe(2).f_code.co_filename in _clock.files


def _sleep(seconds: float) -> None:
    (workshop.sleep if _is_program() else _real_sleep)(seconds)


def reading(start: int, real: float) -> float:
    """What a clock that began at `start` says. A library's own thread is on the real one."""
    return start + _clock.now / 1000 if _is_program() else real


@contextmanager
def installed(clock: Clock) -> Iterator[None]:
    """Put them in place of the standard library's, for as long as a file plays."""
    global _clock, _program
    _clock, _program = clock, threading.current_thread()
    replaced: dict[object, dict[str, object]] = {
        futures: {
            "Future": Future,
            "ThreadPoolExecutor": Pool,
            "wait": wait,
            "as_completed": as_completed,
        },
        threading: {
            "Thread": Thread,
            "Event": Event,
            "Semaphore": Semaphore,
            "BoundedSemaphore": Semaphore,
        },
        queue: {"Queue": Queue},
        asyncio: {"run": clock.run},
        time: {"sleep": _sleep},
    }
    with ExitStack() as undo:
        for module, names in replaced.items():
            for name, value in names.items():
                undo.callback(setattr, module, name, getattr(module, name))
                setattr(module, name, value)
        try:
            yield
        finally:
            _program = None
