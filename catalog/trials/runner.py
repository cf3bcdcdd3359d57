"""Has trials played by the workers, a short batch at a time, and caches them.

Work is done only while a caller waits for it, and a later call with an equal setup carries on
where an earlier one stopped.
"""

import asyncio
import hashlib
import logging
import pickle
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache

from cachetools import LRUCache
from django.conf import settings

from catalog.core.workers import Stopped, WorkerPool
from catalog.trials import batch
from simulator.playback.trials.running import Trial, seeds
from simulator.scenario.scenario import Setup

MOST_TRIALS = 2000
SETUP_SECONDS = 30
"""The processor time that one setup's trials may take, over all requests."""
TRIAL_SECONDS = 10
"""The processor time after which a batch is stopped."""
CACHED_SETUPS = 128

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class TrialProgress:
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
class _TrialJob:
    pickled: bytes
    seeds: range
    series: _Series


class TrialRunner:
    def __init__(self, workers: WorkerPool, setup_seconds: float = SETUP_SECONDS) -> None:
        self._workers, self._setup_seconds = workers, setup_seconds
        self.size = workers.size
        self._threads = ThreadPoolExecutor(workers.size, "trials")
        self._series: LRUCache[tuple[bytes, int], _Series] = LRUCache(CACHED_SETUPS)
        self._lock = threading.Lock()

    async def run(self, setups: Sequence[Setup], count: int, seconds: float) -> list[TrialProgress]:
        """Up to `count` trials of each setup. No batch but the first begins after `seconds`.

        Raises Refusal if the queue is full, or Stopped. Cancelling the call stops the work after
        the batch in hand.
        """
        if not 1 <= count <= MOST_TRIALS:
            raise ValueError(f"count must be from 1 to {MOST_TRIALS:,}, not {count}")
        jobs = [self._job(setup, count) for setup in setups]
        if not all(map(self._is_finished, jobs)):
            with self._workers.place("The server is playing as many people's trials as it can."):
                await self._take_turns(jobs, time.monotonic() + seconds)
        with self._lock:
            return [
                TrialProgress(job.series.trials[:count], self._is_finished(job)) for job in jobs
            ]

    def _job(self, setup: Setup, count: int) -> _TrialJob:
        # The whole setup is sent and hashed, so a draft or an edited file needs no special care.
        pickled, wanted = pickle.dumps(setup), seeds(setup, count)
        key = hashlib.sha256(pickled).digest(), wanted.start
        with self._lock:
            return _TrialJob(pickled, wanted, self._series.setdefault(key, _Series()))

    def _is_finished(self, job: _TrialJob) -> bool:
        series = job.series
        return len(series.trials) >= len(job.seeds) or series.seconds >= self._setup_seconds

    async def _take_turns(self, jobs: list[_TrialJob], deadline: float) -> None:
        """A caller has one batch in the queue at a time, so callers share the workers evenly."""
        while due := [job for job in jobs if not self._is_finished(job)]:
            job = min(due, key=lambda job: len(job.series.trials))
            # Shielded, because another caller may be waiting for the same batch.
            await asyncio.shield(asyncio.wrap_future(self._next_batch(job)))
            if time.monotonic() >= deadline:
                return

    def _next_batch(self, job: _TrialJob) -> Future[None]:
        with self._lock:
            if job.series.batch is None or job.series.batch.done():
                job.series.batch = self._threads.submit(self._play, job)
            return job.series.batch

    def _play(self, job: _TrialJob) -> None:
        series = job.series
        due = job.seeds[len(series.trials) :]
        for _ in range(2):
            try:
                trials, cost = self._workers.run(
                    batch.play, job.pickled, due, seconds=TRIAL_SECONDS
                )
            except Exception as error:  # one scenario must not take a whole comparison with it
                logger.warning("A batch of trials failed.", exc_info=error)
                continue
            with self._lock:
                series.trials += trials
                series.seconds += cost
            return
        raise Stopped(
            "The process that plays these trials ended twice. One trial may be too long for it; "
            "the trials command has no such limit."
        )


@cache
def trial_runner() -> TrialRunner:
    """This server process's one runner."""
    size, callers = settings.TRIAL_WORKERS, settings.TRIAL_QUEUE
    return TrialRunner(WorkerPool(size, callers=callers, prepare=batch.prepare, low_priority=True))
