"""A process that plays trials: a pickled request in, a pickled batch out.

It ends when the server's end of the pipe closes, however the server ended.
"""

import os
import pickle
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from simulator.metering import vocabulary
from simulator.playback.trials.running import Trial, run_trial

BATCH_SECONDS = 0.05
TRIAL_SECONDS = 10
"""The processor time after which a trial ends its process. Windows has no such timer."""

_read_setup = lru_cache(maxsize=16)(pickle.loads)


def serve(job: Callable[..., object]) -> None:
    """Answers a WorkerProcess. Homework's worker has another job."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)  # when cores are short, rooms go first
    vocabulary.count("")  # loaded now, so that the first batch does not wait for it
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            arguments = pickle.load(sys.stdin.buffer)
            if sys.platform != "win32":
                signal.setitimer(signal.ITIMER_PROF, TRIAL_SECONDS)
            answer = job(*arguments)
            with open(sys.stdout.fileno(), "wb", closefd=False) as server:
                pickle.dump(answer, server)


def _play(pickled: bytes, seeds: range) -> tuple[list[Trial], float]:
    """As many of the seeds as fit in a batch, and the processor time that they took."""
    setup, trials, start = _read_setup(pickled), [], time.process_time()
    for seed in seeds:
        trials.append(run_trial(setup, seed))
        if time.process_time() - start >= BATCH_SECONDS:
            break
    return trials, time.process_time() - start


if __name__ == "__main__":
    serve(_play)
