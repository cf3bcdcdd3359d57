"""The trial runner, with real worker processes."""

import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest

from catalog.core.errors import Refusal
from catalog.core.workers import Stopped, WorkerPool
from catalog.trials.runner import MOST_TRIALS, TrialRunner
from simulator.playback.experiment import read_experiment
from simulator.playback.trials.running import run_trials
from tests.classroom.people import request
from tests.server import serving_small
from tests.support import SHIPPED

REACT = SHIPPED.get("react").scenario.setup("normal")


def changed(*settings):
    return read_experiment(settings, [], REACT).applied_to(REACT)


def finish(work):
    """In a thread, because Playwright may be running a loop in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


@pytest.fixture(scope="module")
def processes():
    made = WorkerPool(callers=2)
    yield made
    made.close()


@pytest.fixture
def runner(processes):
    return TrialRunner(processes)


def test_it_gives_the_trials_of_the_command(runner):
    setups = [changed("slip_rate=30%"), changed("seed=17", "case=too-late")]
    results = finish(runner.run(setups, 60, seconds=60))
    assert [(each.trials, each.finished) for each in results] == [
        (list(run_trials(setup, 60)), True) for setup in setups
    ]


def test_an_equal_setup_carries_on_where_the_last_call_stopped(runner):
    (first,) = finish(runner.run([changed("max_turns=31")], MOST_TRIALS, seconds=0))
    (second,) = finish(runner.run([changed("max_turns=31")], MOST_TRIALS, seconds=0))
    assert 0 < len(first.trials) < len(second.trials)
    assert [trial.seed for trial in second.trials] == list(range(1, len(second.trials) + 1))
    assert not second.finished


def test_a_short_job_overtakes_a_long_one_and_a_third_caller_is_refused(runner):
    async def three():
        many = [changed(f"max_turns={turns}") for turns in range(40, 50)]
        long = asyncio.create_task(runner.run(many, MOST_TRIALS, seconds=600))
        short = asyncio.create_task(runner.run([changed("max_turns=32")], 5, seconds=600))
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="as many"):
            await runner.run([changed("max_turns=33")], 5, seconds=0)
        assert (await short)[0].finished
        assert not long.done()
        long.cancel()
        await asyncio.wait([long])
        again = (runner.run([changed(f"max_turns={n}")], 5, seconds=600) for n in (33, 34))
        assert all(each.finished for (each,) in await asyncio.gather(*again))

    finish(three())


def test_a_setup_stops_when_it_has_had_its_processor_time(processes):
    runner = TrialRunner(processes, setup_seconds=0.01)
    (result,) = finish(runner.run([REACT], MOST_TRIALS, seconds=600))
    assert result.finished
    assert 0 < len(result.trials) < MOST_TRIALS


def test_a_dead_worker_is_replaced_and_a_batch_that_fails_twice_is_given_up(processes, runner):
    psutil.Process(processes.run(os.getpid, seconds=10)).kill()
    (result,) = finish(runner.run([REACT], 1, seconds=600))
    assert result.trials == list(run_trials(REACT, 1))
    with pytest.raises(Stopped, match="ended twice"):
        finish(runner.run([replace(REACT, agents=None)], 1, seconds=600))


def test_workers_end_with_a_killed_server(tmp_path):
    with serving_small(tmp_path) as server:
        request(server.url, "/trials/react/normal/?trials=3")
        parent = psutil.Process(server.pid)
        worker = next(each for each in parent.children() if each.nice() > parent.nice())

    def has_ended():
        with suppress(psutil.NoSuchProcess):
            return worker.status() == psutil.STATUS_ZOMBIE
        return True

    assert any(has_ended() or time.sleep(0.1) for _ in range(600))
