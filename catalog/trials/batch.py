"""A worker's job: a short batch of trials. It imports no Django."""

import pickle
import time
from functools import lru_cache

from simulator.metering import vocabulary
from simulator.playback.trials.running import Trial, TrialCache

BATCH_SECONDS = 0.05


@lru_cache(maxsize=16)
def _cache_of(pickled: bytes) -> TrialCache:
    return TrialCache(pickle.loads(pickled))


def prepare() -> None:
    vocabulary.count("")  # loaded now, so that the first batch does not wait for it


def play(pickled: bytes, seeds: range) -> tuple[list[Trial], float]:
    """As many of the seeds as fit in a batch, and the processor time that they took."""
    cache, trials, start = _cache_of(pickled), [], time.process_time()
    for seed in seeds:
        trials.append(cache.trial(seed))
        if time.process_time() - start >= BATCH_SECONDS:
            break
    return trials, time.process_time() - start
