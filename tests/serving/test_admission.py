"""Requests take turns: a crowd is told to come back, and a long run waits behind short ones."""

import asyncio
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from asgiref.sync import sync_to_async
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from catalog.core.lanes import Busy, Lane
from catalog.core.spare_threads import SpareThreads
from simulator.engine.allowance import LongRun, allowing
from simulator.engine.start import simulate
from tests.classroom.people import Class, request, until
from tests.server import serving
from tests.support import SHIPPED

LONG = "/play/react/retry-storm/0/?token_budget=off&max_turns="
# The real server, with short queues. While the gate's file is there, no long run is drawn.
GATED = """
import os, sys, time, django
os.environ["DJANGO_SETTINGS_MODULE"] = "catalog.settings"
django.setup()
from catalog.core import admission
from simulator.engine.allowance import allowed_events

admission.LONG_RUNS_WAITING = 2
draw = admission._draw

def gated(*arguments):
    while allowed_events() is None and os.path.exists(os.environ["GATE"]):
        time.sleep(0.01)
    return draw(*arguments)

admission._draw = gated
from catalog.cli import manage
manage(["manage.py", "serve", *sys.argv[1:]])
"""


def in_a_loop(coroutine):
    with ThreadPoolExecutor(1) as thread:  # a browser's loop may be running on this one
        return thread.submit(asyncio.run, coroutine).result()


def test_a_thread_is_lent_again_but_never_twice_at_once_nor_after_a_failure():
    threads, current = SpareThreads(1), sync_to_async(threading.current_thread)

    async def ask(together=None, fails=False):
        with suppress(KeyError), threads.lent():
            thread = await current()
            if together:
                await together.wait()
            if fails:
                raise KeyError
        return thread

    async def in_turn():
        first, again, barrier = await ask(), await ask(), asyncio.Barrier(2)
        pair = await asyncio.gather(ask(barrier), ask(barrier))
        return first, again, pair, await ask(fails=True), await ask()

    first, again, pair, failed, last = in_a_loop(in_turn())
    assert first is again
    assert len(set(pair)) == 2 and {first, failed} <= set(pair) and last not in pair
    until(lambda: not any(thread.is_alive() for thread in pair))


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


def test_a_lane_keeps_order_refuses_past_its_queue_and_forgets_those_who_left():
    async def crowd():
        lane, entered, leave = Lane(1, 2), [], asyncio.Event()

        async def visit(name):
            async with lane.turn():
                entered.append(name)
                await leave.wait()

        first, second, third, fourth = (asyncio.create_task(visit(name)) for name in "abcd")
        await settle()
        assert (entered, type(fourth.exception())) == (["a"], Busy)
        second.cancel()
        await settle()
        fifth = asyncio.create_task(visit("e"))
        leave.set()
        await asyncio.gather(first, third, fifth)
        return entered

    assert in_a_loop(crowd()) == ["a", "c", "e"]


def test_a_slow_request_makes_way_until_the_most_are_in():
    async def crowd():
        lane, entered = Lane(1, 10, patience=0.001, most=3), asyncio.Queue()

        async def stay():
            async with lane.turn():
                entered.put_nowait(True)
                await asyncio.Event().wait()

        tasks = [asyncio.create_task(stay()) for _ in range(5)]
        for _ in range(3):
            await entered.get()
        await asyncio.sleep(0.02)
        return entered.qsize(), sum(task.cancel() for task in tasks)

    assert in_a_loop(crowd()) == (0, 5)


@pytest.mark.parametrize("slug", ["react", "orchestrator-workers", "fan-out", "guardrails"])
def test_a_run_is_given_up_at_any_event_and_is_the_same_if_it_fits(slug):
    setup = SHIPPED.get(slug).scenario.setup("normal")
    whole = simulate(setup)
    for events in range(len(whole.events)):
        with allowing(events), pytest.raises(LongRun):
            simulate(setup)
    with allowing(len(whole.events)):
        assert simulate(setup).totals == whole.totals


@pytest.fixture
def crowded(tmp_path):
    """A server with one long run being drawn and two waiting, until its `.gate` is removed."""
    gate = tmp_path / "gate"
    with (
        ThreadPoolExecutor(4) as people,
        serving(tmp_path, command=[sys.executable, "-c", GATED], GATE=gate) as server,
    ):
        gate.touch()
        asked = [people.submit(request, server.url, f"{LONG}{900 + n}") for n in range(4)]
        until(lambda: any(each.done() for each in asked))
        server.gate, server.asked = gate, asked
        yield server
        assert "Traceback" not in server.log.read_text()


def test_long_runs_wait_or_are_turned_away_while_all_else_goes_on(crowded):
    (refused,) = (each.result() for each in crowded.asked if each.done())
    assert (refused.status, "will try again by itself" in refused.text) == (503, True)
    assert 2 <= int(refused.headers["Retry-After"]) == int(refused.headers["Refresh"]) <= 6
    assert request(crowded.url, "/play/react/retry-storm/0/?max_turns=4").status == 200
    with Class(crowded.url) as room:
        room.student().do("vote", poll=room.ask(), choice=1)
    crowded.gate.unlink()
    assert sorted(each.result().status for each in crowded.asked) == [200, 200, 200, 503]


def test_a_page_and_the_lab_that_were_turned_away_try_again(crowded, browser):
    with browser.new_context(base_url=crowded.url) as context:
        page, lab = context.new_page(), context.new_page()
        assert page.goto(f"{LONG}800").status == 503
        lab.goto("/play/react/retry-storm/0/?lab=open")
        lab.fill('.lab [name="token_budget"]', "900000")
        with lab.expect_response(lambda response: response.status == 503):
            lab.get_by_role("button", name="Run it", exact=True).click()
        crowded.gate.unlink()
        expect(page.locator(".player")).to_be_visible(timeout=120_000)
        lab.wait_for_url("**token_budget=900000**", timeout=120_000)


def test_a_crowd_at_new_pages_makes_no_pile_of_threads(site):
    server, counts = psutil.Process(site.pid), []
    request(site.url, "/play/router/")
    before = server.num_threads()

    def ask(number):
        status = request(site.url, f"/play/router/normal/0/?max_turns={20 + number % 40}").status
        counts.append(server.num_threads())
        return status

    with ThreadPoolExecutor(120) as people:
        assert set(people.map(ask, range(120))) == {200}
    assert max(counts) - before < 20


def test_a_hall_shares_one_page_and_each_gets_a_seat_of_their_own(site):
    with Class(site.url) as room:
        path = f"/room/{room.code}/"
        with ThreadPoolExecutor(20) as phones:
            pages = list(phones.map(lambda _: request(site.url, path), range(20)))
        seats = {page.headers["Set-Cookie"].partition(";")[0] for page in pages}
        assert len(seats) == 20
        assert all("no-store" in page.headers["Cache-Control"] for page in pages)
        assert "Set-Cookie" not in request(site.url, path, cookie=min(seats)).headers
        room.host.do("show", address="/play/router/normal/3/")
        player = BeautifulSoup(request(site.url, path).text, "html.parser").select_one(".player")
        assert player["data-step"] == "3"
