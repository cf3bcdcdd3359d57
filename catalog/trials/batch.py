"""A worker's job: a short batch of trials. It imports no Django."""

import pickle
import time
from functools import lru_cache

from simulator.metering import vocabulary
from simulator.playback.trials.running import Trial, run_trial

BATCH_SECONDS = 0.05

_read_setup = lru_cache(maxsize=16)(pickle.loads)


def prepare() -> None:
    vocabulary.count("")  # loaded now, so that the first batch does not wait for it


def play(pickled: bytes, seeds: range) -> tuple[list[Trial], float]:
    """As many of the seeds as fit in a batch, and the processor time that they took."""
    setup, trials, start = _read_setup(pickled), [], time.process_time()
    for seed in seeds:
        trials.append(run_trial(setup, seed))
        if time.process_time() - start >= BATCH_SECONDS:
            break
    return trials, time.process_time() - start
