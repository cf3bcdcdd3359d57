"""Work on what strangers send, in a process of its own, under limits of time and memory.

A thread cannot be stopped, nor given a share of memory. A process can.
"""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

import psutil
from pebble import ProcessExpired, ProcessPool

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_LOOK_SECONDS = 0.02
_PATIENCE = 120
"""Seconds on the clock, for a job that waits and so uses no processor time."""


class Stopped(Exception):
    """The job went over a limit, or its process ended. The next job gets a new process."""


class Worker:
    """One job at a time, so it takes at most one core. Its process starts with the first job."""

    def __init__(self, prepare: Callable[[], object] | None = None) -> None:
        """`prepare` runs as the process starts, so that no job is charged for it."""
        self._prepare = prepare
        self._turn = threading.RLock()
        self._running: tuple[ProcessPool, psutil.Process] | None = None

    def run(
        self, job: Callable[[*Arguments], T], *arguments: *Arguments, seconds: float, memory: int
    ) -> T:
        """The job's result, or its exception. It must be a module's function that needs no Django.

        `seconds` is processor time, so that a busy machine refuses no more than an idle one.
        `memory` is in bytes, for the whole process.
        """
        with self._turn:
            pool, process = self._started()
            future: Future[T] | None
            try:
                deadline = _processor_time(process) + seconds
                future = pool.schedule(job, arguments, timeout=_PATIENCE)
                # Watched from outside, as macOS and Windows have no `setrlimit` that would do.
                while not wait([future], _LOOK_SECONDS).done:
                    if _processor_time(process) > deadline or process.memory_info().rss > memory:
                        break
                else:
                    return future.result()
            except (MemoryError, TimeoutError, ProcessExpired, BrokenExecutor, psutil.Error):
                pass
            finally:
                future = None  # with its exception it is a cycle, which would keep the arguments
            self.close()
            raise Stopped

    def close(self) -> None:
        with self._turn:
            if self._running:
                (pool, process), self._running = self._running, None
                pool.stop()  # type: ignore[no-untyped-call]
                with suppress(psutil.NoSuchProcess):
                    process.kill()  # the pool would ask first, and give it three more seconds
                pool.join()

    def _started(self) -> tuple[ProcessPool, psutil.Process]:
        if not (self._running and self._running[0].active and self._running[1].is_running()):
            self.close()
            # A fork would copy the server's sockets, and the locks that its threads hold.
            spawn = multiprocessing.get_context("spawn")
            pool = ProcessPool(max_workers=1, initializer=self._prepare, context=spawn)
            self._running = pool, psutil.Process(pool.schedule(os.getpid).result(_PATIENCE))
        return self._running


def _processor_time(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)
