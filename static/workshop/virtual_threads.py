"""Threads and pools on a program's virtual clock, for a file that `runner.py` plays.

A thread runs to its end as it is started, on a clock of its own. Its result is held back until the
waiter's clock gets there. So there are no races, but a thread cannot wait for a later one.
"""

import asyncio
import heapq
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent import futures
from concurrent.futures import Future as _RealFuture
from contextlib import ExitStack, contextmanager
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple, TypeGuard

import workshop
from virtual import Clock

_clock = Clock()
"""The latest run's. A library that was imported in one run keeps these classes for the next."""
_program: threading.Thread | None = None
_is_own: Callable[[str], bool] | None = None
_real_sleep = time.sleep
NEVER = sys.maxsize


class Future(_RealFuture[Any]):
    """It has ended for the waiter only when the waiter's clock gets to where it was settled."""

    end = NEVER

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
    if settled := [each for each in waited if each.end != NEVER]:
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
        if (self.daemon and not callers_clock()) or not _is_program():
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


def callers_clock() -> Clock | None:
    """The run's, if the method that asks was called by the program's own code and not a library.

    It goes by the module, since the `__init__` of a dataclass is in no file.
    """
    return _clock if _is_own and _is_own(sys._getframe(2).f_globals.get("__name__", "")) else None


def is_timed(made_on: Clock | None) -> TypeGuard[Clock]:
    return made_on is _clock and _is_program()


def _is_program() -> bool:
    return threading.current_thread() is _program


def _sleep(seconds: float) -> None:
    (workshop.sleep if _is_program() else _real_sleep)(seconds)


def reading(start: int, real: float) -> float:
    """What a clock that began at `start` says. A library's own thread is on the real one."""
    return start + _clock.now / 1000 if _is_program() else real


@contextmanager
def installed(clock: Clock, is_own: Callable[[str], bool]) -> Iterator[None]:
    """Put them in place of the standard library's, for as long as a file plays.

    `is_own` says whether the module of that name is a part of the program.
    """
    global _clock, _program, _is_own
    _clock, _program, _is_own = clock, threading.current_thread(), is_own
    pools = {"Future": Future, "ThreadPoolExecutor": Pool}
    names: dict[ModuleType, Mapping[str, object]] = {
        futures: {**pools, "wait": wait, "as_completed": as_completed},
        threading: {"Thread": Thread},
        asyncio: {"run": clock.run},
        time: {"sleep": _sleep},
    }
    with replaced(names):
        try:
            yield
        finally:
            _program = _is_own = None


@contextmanager
def replaced(modules: Mapping[ModuleType, Mapping[str, object]]) -> Iterator[None]:
    with ExitStack() as undo:
        for module, names in modules.items():
            for name, value in names.items():
                undo.callback(setattr, module, name, getattr(module, name))
                setattr(module, name, value)
        yield
