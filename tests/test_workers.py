"""A job runs in another process, and one that is stopped does not spoil the next."""

import os

import psutil
import pytest

from catalog.core.workers import Stopped, WorkerPool

LIMITS = {"seconds": 30, "memory": 100_000_000}


@pytest.fixture(scope="module")
def worker():
    made = WorkerPool(low_priority=True)
    yield made
    made.close()


def test_a_job_gives_its_result_or_its_exception(worker):
    process = worker.run(os.getpid, **LIMITS)
    with pytest.raises(ValueError, match="seven"):
        worker.run(int, "seven", **LIMITS)
    assert worker.run(os.getpid, **LIMITS) == process != os.getpid()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no niceness")
def test_a_low_priority_job_gives_way_to_the_server(worker):
    assert worker.run(os.nice, 0, **LIMITS) == min(os.nice(0) + 5, 19)


@pytest.mark.parametrize(
    ("job", "limits"),
    [
        ((sum, range(10**10)), {"seconds": 0.1}),
        ((list, range(30_000_000)), {}),
        ((os._exit, 1), {}),
    ],
    ids=["time", "memory", "crash"],
)
def test_a_stopped_job_ends_its_process_and_the_next_one_works(worker, job, limits):
    process = psutil.Process(worker.run(os.getpid, **LIMITS))
    with pytest.raises(Stopped):
        worker.run(*job, **LIMITS | limits)
    assert not process.is_running()
    assert worker.run(abs, -7, **LIMITS) == 7


def test_a_process_that_ended_while_idle_is_replaced(worker):
    process = psutil.Process(worker.run(os.getpid, **LIMITS))
    process.kill()
    while process.is_running():  # until the pool has noticed
        pass
    assert worker.run(abs, -7, **LIMITS) == 7
