"""Work that may be long or large, in other processes, under limits of time and memory.

A thread cannot be stopped, nor given a share of memory, and it holds up every room while it works.
"""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import contextmanager, suppress
from queue import LifoQueue
from typing import TypeVar, TypeVarTuple

import psutil
from pebble import ProcessExpired, ProcessPool

from catalog.core.errors import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MEMORY_BYTES = 1 << 30

_LOOK_SECONDS = 0.02
_PATIENCE = 120
"""Seconds on the clock, for a job that waits and so uses no processor time."""


class Stopped(Exception):
    """The job went over a limit, or its process ended. The next job gets a new process."""


class WorkerPool:
    """Takes at most `size` cores. A process starts with the first job that needs it."""

    def __init__(
        self,
        size: int = 1,
        *,
        callers: int = 0,
        prepare: Callable[[], object] | None = None,
        low_priority: bool = False,
    ) -> None:
        """`prepare` runs as a process starts, so that no job is charged for it."""
        self.size = size
        self._places = threading.Semaphore(callers)
        self._workers = [_Worker(prepare, low_priority) for _ in range(size)]
        # Last in, first out: a second process starts only when two jobs are due at once.
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    @contextmanager
    def place(self, busy: str) -> Iterator[None]:
        """One of the `callers` places in the queue. With none left, a Refusal says `busy`."""
        if not self._places.acquire(blocking=False):
            raise Refusal(busy, 503, retry_after=2)
        try:
            yield
        finally:
            self._places.release()

    def run(
        self,
        job: Callable[[*Arguments], T],
        *arguments: *Arguments,
        seconds: float,
        memory: int = MEMORY_BYTES,
    ) -> T:
        """The job's result, or its exception. It must be a module's function that needs no Django.

        `seconds` is processor time, so that a busy machine refuses no more than an idle one.
        `memory` is in bytes, for the whole process.
        """
        worker = self._idle.get()
        future: Future[T] | None
        try:
            pool, process = worker.started()
            deadline = _processor_time(process) + seconds
            future = pool.schedule(job, arguments, timeout=_PATIENCE)
            # Watched from outside, as macOS and Windows have no `setrlimit` that would do.
            while not wait([future], _LOOK_SECONDS).done:
                if _processor_time(process) > deadline or process.memory_info().rss > memory:
                    raise TimeoutError
            return future.result()
        except (MemoryError, TimeoutError, ProcessExpired, BrokenExecutor, psutil.Error):
            worker.close()
            raise Stopped from None
        finally:
            future = None  # with its exception it is a cycle, which would keep the arguments
            self._idle.put(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()


class _Worker:
    """A Pebble pool of one process, since a larger one does not say which process has a job."""

    def __init__(self, prepare: Callable[[], object] | None, low_priority: bool) -> None:
        self._prepare, self._low_priority = prepare, low_priority
        self._running: tuple[ProcessPool, psutil.Process] | None = None

    def started(self) -> tuple[ProcessPool, psutil.Process]:
        if not (self._running and self._running[0].active and self._running[1].is_running()):
            self.close()
            # A fork would copy the server's sockets, and the locks that its threads hold.
            spawn = multiprocessing.get_context("spawn")
            pool = ProcessPool(max_workers=1, initializer=self._prepare, context=spawn)
            if self._low_priority and sys.platform != "win32":
                pool.schedule(os.nice, [5])  # when cores are short, rooms go first
            self._running = pool, psutil.Process(pool.schedule(os.getpid).result(_PATIENCE))
        return self._running

    def close(self) -> None:
        if self._running:
            (pool, process), self._running = self._running, None
            pool.stop()  # type: ignore[no-untyped-call]
            with suppress(psutil.NoSuchProcess):
                process.kill()  # the pool would ask first, and give it three more seconds
            pool.join()


def _processor_time(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)
