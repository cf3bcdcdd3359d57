"""The pool, with real worker processes."""

import asyncio
import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from catalog.trials.pool import MOST_TRIALS, Busy, Pool
from catalog.trials.process import WorkerLost, WorkerProcess
from simulator.playback.experiment import read_experiment
from simulator.playback.trials.running import run_trials
from tests.server import serving_small
from tests.support import SHIPPED

REACT = SHIPPED.get("react").scenario.setup("normal")


def changed(*settings):
    return read_experiment(settings, [], REACT).applied_to(REACT)


def finish(work):
    """In a thread, because Playwright may be running a loop in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def workers(parent):
    return [each for each in parent.children() if "catalog.trials.worker" in each.cmdline()]


@pytest.fixture(scope="module")
def pool():
    made = Pool(workers=1, callers=2)
    yield made
    made.close()


def test_it_gives_the_trials_of_the_command(pool):
    setups = [changed("slip_rate=30%"), changed("seed=17", "case=too-late")]
    results = finish(pool.run(setups, 60, seconds=60))
    assert [(each.trials, each.finished) for each in results] == [
        (list(run_trials(setup, 60)), True) for setup in setups
    ]


def test_an_equal_setup_carries_on_where_the_last_call_stopped(pool):
    (first,) = finish(pool.run([changed("max_turns=31")], MOST_TRIALS, seconds=0))
    (second,) = finish(pool.run([changed("max_turns=31")], MOST_TRIALS, seconds=0))
    assert 0 < len(first.trials) < len(second.trials)
    assert [trial.seed for trial in second.trials] == list(range(1, len(second.trials) + 1))
    assert not second.finished


def test_a_short_job_overtakes_a_long_one_and_a_third_caller_is_refused(pool):
    async def three():
        many = [changed(f"max_turns={turns}") for turns in range(40, 50)]
        long = asyncio.create_task(pool.run(many, MOST_TRIALS, seconds=600))
        short = asyncio.create_task(pool.run([changed("max_turns=32")], 5, seconds=600))
        await asyncio.sleep(0)
        with pytest.raises(Busy):
            await pool.run([changed("max_turns=33")], 5, seconds=0)
        assert (await short)[0].finished
        assert not long.done()
        long.cancel()
        await asyncio.wait([long])
        again = (pool.run([changed(f"max_turns={n}")], 5, seconds=600) for n in (33, 34))
        assert all(each.finished for (each,) in await asyncio.gather(*again))

    finish(three())


def test_a_setup_stops_when_it_has_had_its_processor_time():
    pool = Pool(workers=1, callers=1, setup_seconds=0.01)
    (result,) = finish(pool.run([REACT], MOST_TRIALS, seconds=600))
    pool.close()
    assert result.finished
    assert 0 < len(result.trials) < MOST_TRIALS


def test_a_dead_worker_is_replaced_and_a_batch_that_kills_it_is_given_up():
    worker = WorkerProcess()
    worker.start().kill()
    trials, _ = worker.play(pickle.dumps(REACT), range(1, 2))
    assert trials == list(run_trials(REACT, 1))
    with pytest.raises(WorkerLost, match="ended twice"):
        worker.play(pickle.dumps(None), range(1, 2))
    worker.close()


def test_workers_end_with_a_killed_server(tmp_path):
    with serving_small(tmp_path) as server:
        (worker,) = workers(psutil.Process(server.pid))

    def has_ended():
        with suppress(psutil.NoSuchProcess):
            return worker.status() == psutil.STATUS_ZOMBIE
        return True

    assert any(has_ended() or time.sleep(0.1) for _ in range(600))
