"""Plays trials in other processes, a short batch at a time, and remembers them.

    results = await pool().run([setup, other_setup], count=1000, seconds=5)

A view that is not async wraps that in `async_to_sync`. Work is done only while a caller waits for
it, and a later call with an equal setup carries on where an earlier one stopped.
"""

import asyncio
import atexit
import hashlib
import pickle
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from queue import LifoQueue

from cachetools import LRUCache
from django.conf import settings

from catalog.trials.process import WorkerProcess
from simulator.playback.trials.running import Trial, seeds
from simulator.scenario.scenario import Setup

MOST_TRIALS = 2000
SETUP_SECONDS = 30
"""The processor time that one setup's trials may take, over all requests."""
REMEMBERED_SETUPS = 128


class Busy(Exception):
    """Too many callers are waiting. Answer with a 503, and `retry_after` as its Retry-After."""

    retry_after = 2


@dataclass(frozen=True)
class Progress:
    """One setup's trials so far, in the order of their seeds."""

    trials: Sequence[Trial]
    finished: bool
    """No more will come: either all are here, or the setup has had its processor time."""


@dataclass
class _Series:
    trials: list[Trial] = field(default_factory=list)
    seconds: float = 0
    batch: Future[None] | None = None


@dataclass(frozen=True)
class _Job:
    pickled: bytes
    seeds: range
    series: _Series


class Pool:
    def __init__(self, workers: int, callers: int, setup_seconds: float = SETUP_SECONDS) -> None:
        self._workers = [WorkerProcess() for _ in range(workers)]
        # Last in, first out: a second process starts only when two batches are due at once.
        self._idle: LifoQueue[WorkerProcess] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(workers, "trials")
        self._places = threading.Semaphore(callers)
        self._setup_seconds = setup_seconds
        self._series: LRUCache[tuple[bytes, int], _Series] = LRUCache(REMEMBERED_SETUPS)
        self._lock = threading.Lock()

    def warm(self) -> None:
        """Start one process now, since it needs a second before its first trial."""
        worker = self._idle.get()
        try:
            worker.start()
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()

    async def run(self, setups: Sequence[Setup], count: int, seconds: float) -> list[Progress]:
        """Up to `count` trials of each setup. No batch but the first begins after `seconds`.

        Raises Busy or WorkerLost. Cancelling the call stops the work after the batch in hand.
        """
        if not 1 <= count <= MOST_TRIALS:
            raise ValueError(f"count must be from 1 to {MOST_TRIALS:,}, not {count}")
        jobs = [self._job(setup, count) for setup in setups]
        if not all(map(self._is_finished, jobs)):
            if not self._places.acquire(blocking=False):
                raise Busy("The server is playing as many people's trials as it can.")
            try:
                await self._take_turns(jobs, time.monotonic() + seconds)
            finally:
                self._places.release()
        with self._lock:
            return [Progress(job.series.trials[:count], self._is_finished(job)) for job in jobs]

    def _job(self, setup: Setup, count: int) -> _Job:
        # The whole setup is sent and hashed, so a draft or an edited file needs no special care.
        pickled, wanted = pickle.dumps(setup), seeds(setup, count)
        key = hashlib.sha256(pickled).digest(), wanted.start
        with self._lock:
            return _Job(pickled, wanted, self._series.setdefault(key, _Series()))

    def _is_finished(self, job: _Job) -> bool:
        series = job.series
        return len(series.trials) >= len(job.seeds) or series.seconds >= self._setup_seconds

    async def _take_turns(self, jobs: list[_Job], deadline: float) -> None:
        """A caller has one batch in the queue at a time, so callers share the workers evenly."""
        while due := [job for job in jobs if not self._is_finished(job)]:
            job = min(due, key=lambda job: len(job.series.trials))
            # Shielded, because another caller may be waiting for the same batch.
            await asyncio.shield(asyncio.wrap_future(self._next_batch(job)))
            if time.monotonic() >= deadline:
                return

    def _next_batch(self, job: _Job) -> Future[None]:
        with self._lock:
            if job.series.batch is None or job.series.batch.done():
                job.series.batch = self._threads.submit(self._play, job)
            return job.series.batch

    def _play(self, job: _Job) -> None:
        worker, series = self._idle.get(), job.series
        try:
            trials, seconds = worker.play(job.pickled, job.seeds[len(series.trials) :])
        finally:
            self._idle.put(worker)
        with self._lock:
            series.trials += trials
            series.seconds += seconds


@cache
def pool() -> Pool:
    """This server process's one pool."""
    made = Pool(settings.TRIAL_WORKERS, settings.TRIAL_QUEUE)
    atexit.register(made.close)
    return made
