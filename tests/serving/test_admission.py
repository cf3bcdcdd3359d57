"""Requests take turns: a crowd is told to come back, and long runs hold up only each other."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from asgiref.sync import ThreadSensitiveContext, sync_to_async
from bs4 import BeautifulSoup
from django.http import HttpResponse
from playwright.sync_api import expect

from catalog.core import admission
from tests.classroom.people import Class, request, until
from tests.server import serving_small

LONG = "/play/react/retry-storm/0/?token_budget=off&max_turns="
# The real server, with a short queue. While the gate's file is there, no long run is drawn, and
# while a file named "full" is beside it, no request may wait.
GATED = """
import os, pathlib, time, django
os.environ["DJANGO_SETTINGS_MODULE"] = "catalog.settings"
django.setup()
from catalog.core import admission
from catalog.player import views

admission.MOST_SIMILAR_PAGES = 3
gate = pathlib.Path(os.environ["GATE"])
find, has_no_room = views.find_replay, admission.Queue.is_full

def is_full(queue, group):
    return has_no_room(queue, group) or gate.with_name("full").exists()

def gated(slug, run, query):
    while query.get("token_budget") == "off" and gate.exists():
        time.sleep(0.01)
    return find(slug, run, query)

views.find_replay, admission.Queue.is_full = gated, is_full
"""


def in_a_loop(coroutine):
    with ThreadPoolExecutor(1) as thread:  # a browser's loop may be running on this one
        return thread.submit(asyncio.run, coroutine).result()


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


def in_order_of_entry(requests, leaving=()):
    """They all arrive while the first is at work. Gives the URLs let in, and the statuses."""

    async def crowd():
        entered, go_on = [], asyncio.Event()

        async def view(request):
            entered.append(request.get_full_path())
            await go_on.wait()
            return HttpResponse()

        middleware, tasks = admission.admission(view), []
        for number, each in enumerate(requests):
            tasks.append(asyncio.create_task(middleware(each)))
            await settle()
            if number in leaving:
                tasks.pop().cancel()
                await settle()
        go_on.set()
        return entered, [response.status_code for response in await asyncio.gather(*tasks)]

    return in_a_loop(crowd())


def test_a_queue_keeps_order_refuses_when_full_and_forgets_those_who_left(rf, monkeypatch):
    monkeypatch.setitem(admission.AT_ONCE, "pages", 1)
    monkeypatch.setattr(admission, "MOST_WAITING", 3)
    a, _, c, d, _ = urls = [f"/play/{name}/" for name in "abcde"]
    assert in_order_of_entry(map(rf.get, urls), leaving=[1]) == ([a, c, d], [200, 200, 200, 503])


def test_a_page_goes_ahead_of_a_crowd_at_another(rf, monkeypatch):
    monkeypatch.setitem(admission.AT_ONCE, "pages", 1)
    urls = [*(f"{LONG}{number}" for number in range(10)), "/play/react/normal/0/?max_turns=4"]
    assert in_order_of_entry(map(rf.get, urls))[0].index(urls[-1]) == 1


def test_a_program_is_never_told_that_the_server_is_busy(rf, monkeypatch):
    monkeypatch.setattr(admission, "MOST_WAITING", 0)
    requests = [rf.post("/runs/token/tools/get_order"), rf.post("/teach/")]
    assert in_order_of_entry(requests)[1] == [200, 503]


def test_a_visitor_who_leaves_frees_no_place_until_the_view_has_ended(rf):
    async def reload():
        entered, go_on = asyncio.Queue(), threading.Event()

        async def view(request):
            entered.put_nowait(request)
            return await sync_to_async(go_on.wait)(60)

        async def visit():
            async with ThreadSensitiveContext():
                await middleware(rf.get(LONG))

        middleware = admission.admission(view)
        first, second = asyncio.create_task(visit()), asyncio.create_task(visit())
        await entered.get()
        first.cancel()
        await settle()
        meanwhile = entered.qsize()
        go_on.set()
        await second
        return meanwhile, entered.qsize()

    assert in_a_loop(reload()) == (0, 1)


@pytest.fixture
def crowded(tmp_path):
    """A server with one long run being drawn and two waiting, until its `.gate` is removed."""
    gate = tmp_path / "gate"
    with (
        ThreadPoolExecutor(4) as people,
        serving_small(tmp_path, before=GATED, GATE=gate) as server,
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
        (full := crowded.gate.with_name("full")).touch()
        with lab.expect_response(lambda response: response.status == 503):
            lab.get_by_role("button", name="Run it", exact=True).click()
        full.unlink()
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
