"""Threads, pools and `time` on a program's virtual clock, for a file that `runner.py` plays.

A thread runs to its end as it is started, on a clock of its own. Its result is held back until the
waiter's clock gets there. So threads cannot talk to one another, and there are no races.
"""

import asyncio
import heapq
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, NamedTuple

import workshop
from virtual import Clock


class Future(futures.Future[Any]):
    def __init__(self, clock: Clock, start: int, work: Callable[[], object]) -> None:
        super().__init__()
        self.clock = clock
        self.end = clock.branch(start, work, self)

    def done(self) -> bool:
        return self.clock.now >= self.end

    def exception(self, timeout: float | None = None) -> BaseException | None:
        if wait([self], timeout).not_done:
            raise TimeoutError
        return super().exception()

    def result(self, timeout: float | None = None) -> Any:
        self.exception(timeout)
        return super().result()

    def add_done_callback(self, fn: Callable[[futures.Future[Any]], object]) -> None:
        Future(self.clock, max(self.clock.now, self.end), partial(fn, self))


class Waited(NamedTuple):
    done: set[Future]
    not_done: set[Future]


def wait(
    fs: Iterable[Future], timeout: float | None = None, return_when: str = futures.ALL_COMPLETED
) -> Waited:
    if waited := set(fs):
        clock = next(iter(waited)).clock
        enough = [max(each.end for each in waited)]
        if return_when == futures.FIRST_COMPLETED:
            enough += [each.end for each in waited]
        if return_when == futures.FIRST_EXCEPTION:
            enough += [each.end for each in waited if futures.Future.exception(each)]
        if timeout is not None:
            enough.append(clock.now + round(timeout * 1000))
        clock.reach(min(enough))
    done = {each for each in waited if each.done()}
    return Waited(done, waited - done)


def as_completed(fs: Iterable[Future], timeout: float | None = None) -> Iterator[Future]:
    ordered = sorted(fs, key=lambda each: each.end)
    start = ordered[0].clock.now if ordered else 0
    for each in ordered:
        each.exception(None if timeout is None else timeout - (each.clock.now - start) / 1000)
        yield each


@contextmanager
def installed(clock: Clock) -> Iterator[None]:
    """Put them in place of the standard library's, for as long as a file plays."""
    program, real_sleep = threading.current_thread(), time.sleep

    class Pool(futures.Executor):
        def __init__(self, max_workers: int | None = None, *args: object, **more: object) -> None:
            self._free_at = [clock.now] * (max_workers or 32)

        def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future:
            start = max(clock.now, self._free_at[0])
            future = Future(clock, start, partial(fn, *args, **kwargs))
            heapq.heapreplace(self._free_at, future.end)
            return future

        def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
            if wait:
                clock.reach(max(self._free_at))

    class Thread(threading.Thread):
        """A daemon is a library's, and would never end if it ran in turn. It stays real."""

        _work: Future | None = None

        def start(self) -> None:
            if self.daemon or threading.current_thread() is not program:
                return super().start()
            self._work = Future(clock, clock.now, self.run)
            if error := futures.Future.exception(self._work):
                raise error
            return None

        def join(self, timeout: float | None = None) -> None:
            if self._work:
                wait([self._work], timeout)
            else:
                super().join(timeout)

        def is_alive(self) -> bool:
            return not self._work.done() if self._work else super().is_alive()

    def sleep(seconds: float) -> None:
        (workshop.sleep if threading.current_thread() is program else real_sleep)(seconds)

    def virtual(read: Callable[[], float]) -> Callable[[], float]:
        start = int(read())
        return lambda: start + clock.now / 1000 if threading.current_thread() is program else read()

    clocks = {name: virtual(getattr(time, name)) for name in ("time", "monotonic", "perf_counter")}
    replaced: dict[object, dict[str, object]] = {
        futures: {"ThreadPoolExecutor": Pool, "wait": wait, "as_completed": as_completed},
        threading: {"Thread": Thread},
        asyncio: {"run": clock.run},
        time: {"sleep": sleep, **clocks},
    }
    with ExitStack() as undo:
        for module, names in replaced.items():
            for name, value in names.items():
                undo.callback(setattr, module, name, getattr(module, name))
                setattr(module, name, value)
        yield
