"""The parts of crowd.py that measure a room: arriving, stepping beside others, and toggling."""

import asyncio
import itertools
import re
import statistics
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from classroom import Figures
from crowd_clients import FRAGMENT, Class, Visit, arrive, ask, get, visits_in_chromium
from crowd_clients import post_to_studio as post
from recordings import session
from server import ROOT
from trials_served import new_trials

ARRIVING, ARRIVING_SECONDS = 1000, 20
ROOM, NEIGHBOURS, ROUNDS = 300, 30, 16
_unseen = itertools.count(5000)


def p95(values: Sequence[float]) -> float:
    return round(statistics.quantiles(values, n=20, method="inclusive")[-1])


async def fill(room: Class, visit: Visit, students: int, seconds: float) -> list[float]:
    """They come at an even pace. Gives the milliseconds until each had the page and a socket."""
    loop, start = asyncio.get_running_loop(), time.perf_counter()

    async def student(number: int, phones: ThreadPoolExecutor) -> float:
        due, hall = seconds * number / students, room.halls[number % len(room.halls)]
        await asyncio.sleep(due)
        cookie = await loop.run_in_executor(phones, arrive, hall.host, visit)
        await hall.enter(f"{room.path}socket", [cookie])
        return 1000 * (time.perf_counter() - start - due)

    with ThreadPoolExecutor(100) as phones:
        waits = await asyncio.gather(*(student(number, phones) for number in range(students)))
    for hall in room.halls:
        await hall.reached(1, 20)
    return waits


async def arrivals(site: str, pid: int) -> Figures:
    room = Class(site)
    await room.open()
    visit, again = await asyncio.to_thread(visits_in_chromium, site, room.path)
    waits = await fill(room, visit, ARRIVING, ARRIVING_SECONDS)
    room.leave()
    return {
        "requests_on_arrival": sum(map(len, visit)),
        "connections_on_arrival": len(visit),
        "requests_on_reload": sum(map(len, again)),
        f"got_in_of_{ARRIVING}": len(room.halls[0].arrivals[1]),
        "arrival_p95_ms": p95(waits),
    }


def long_run(site: str) -> None:
    """The storm with no budget runs to the simulator's 1,000 events."""
    get(site, f"/play/react/retry-storm/0/?token_budget=off&max_turns={next(_unseen)}", FRAGMENT)


def lab_change_ms(site: str) -> float:
    start = time.perf_counter()
    get(site, f"/play/react/normal/0/?max_turns={next(_unseen)}&lab=open", FRAGMENT)
    return 1000 * (time.perf_counter() - start)


def trials(site: str) -> None:
    with closing(HTTPConnection(site, timeout=120)) as connection:
        ask(connection, new_trials())  # a full queue of trials answers 503, which is as it should


async def beside(room: Class, name: str, work: Callable[[], object], people: int) -> Figures:
    """That many people repeat the work for as long as the room is measured."""
    stop, site = threading.Event(), room.host.host

    def repeat() -> None:
        while not stop.is_set():
            work()

    steps, votes, changes = [], [], []
    with ThreadPoolExecutor(people + 1) as others:
        working = [asyncio.wrap_future(others.submit(repeat)) for _ in range(people)]
        try:
            await asyncio.sleep(1)
            for number in range(ROUNDS):
                steps += await room.step()
                votes += await room.vote(number % 4)
                changes.append(await asyncio.wrap_future(others.submit(lab_change_ms, site)))
                await asyncio.sleep(0.5)
        finally:
            stop.set()
            await asyncio.gather(*working)
    return {
        f"{name}_step_p95_ms": p95(steps),
        f"{name}_vote_p95_ms": p95(votes),
        f"{name}_worst_ms": round(max(steps + votes)),
        f"{name}_lab_change_ms": round(statistics.median(changes)),
    }


async def neighbours(site: str, pid: int) -> Figures:
    room, log = Class(site), session(1000, 48_500_000)
    await room.open(ROOM)
    figures = await beside(room, "idle", lambda: None, 0)
    figures |= await beside(room, "long_runs", lambda: long_run(site), NEIGHBOURS)
    figures |= await beside(room, "trials", lambda: trials(site), NEIGHBOURS)
    figures |= await beside(
        room, "log", lambda: get(site, post(site, log, action="open")["log"]), 1
    )
    room.leave()
    return figures | {"log_mb": round(len(log) / 1e6, 1)}


async def toggle(site: str, pid: int) -> Figures:
    """From the host's toggle to the last student's having the other run, which none has seen."""
    text = (ROOT / "scenarios/patterns/react.yaml").read_text(encoding="utf-8")
    notice = post(site, text=text, action="share-anyway")["shared"]
    slugs = {"shipped": "react", "shared": re.findall(r"/play/([^/]+)/", notice)[0]}
    room, taken = Class(site), {kind: list[float]() for kind in slugs}
    await room.open(ROOM)
    with ThreadPoolExecutor(ROOM) as phones:
        for _, (kind, slug) in itertools.product(range(7), slugs.items()):
            there = f"/play/{slug}/retry-storm/0/?max_turns={next(_unseen)}"
            start = time.perf_counter()
            await room.tell(type="show", address=there)
            fetches = (phones.submit(get, site, there, FRAGMENT) for _ in range(ROOM))
            await asyncio.gather(*map(asyncio.wrap_future, fetches))
            taken[kind].append(1000 * (time.perf_counter() - start))
    room.leave()
    shipped, shared = (statistics.median(taken[kind]) for kind in slugs)
    return {
        "toggle_shipped_ms": round(shipped),
        "toggle_shared_ms": round(shared),
        "toggle_ratio": round(shared / shipped, 2),
    }
