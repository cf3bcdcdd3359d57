"""A lecture hall on loopback: python benchmarks/classroom.py --students 1000 [--json]

docs/dev/load.md says what each figure means.
"""

import argparse
import asyncio
import gc
import json
import math
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
from classroom_hall import Hall, fetch, until
from server import ROOT, serving

sys.path.insert(0, str(ROOT))

from catalog.core.network import allow_many_sockets

STEPS = 20
BURST = 10
"""Steps sent with no pause between, as by a held key. They count towards loss, not delay."""
LIMIT_SECONDS = 48
STEPPING_SECONDS = 7

Figures = dict[str, float]


def address(seq: int) -> str:
    return f"/play/react/normal/{seq % 5}/"


def show(seq: int) -> str:
    return json.dumps({"type": "show", "address": address(seq)})


def plain_state(seq: int) -> str:
    state = {"type": "state", "seq": seq, "address": address(seq), "ended": False, "poll": None}
    return json.dumps(state, separators=(",", ":"))


async def step_through(
    host: Hall, hall: Hall, message: Callable[[int], str]
) -> tuple[list[int], float]:
    """The steps' numbers, and the p95 from the host's sending one to a student's having it."""
    sent: dict[int, float] = {}
    deadline = time.perf_counter() + STEPPING_SECONDS
    for seq in range(2, STEPS + 2):
        sent[seq] = time.perf_counter()
        await host.sockets[0].send(message(seq))
        await hall.reached(seq, 6)
        await asyncio.sleep(0.05)
        if time.perf_counter() > deadline:
            break
    delays = sorted(at - start for seq, start in sent.items() for at in hall.arrivals[seq])
    if not delays:
        raise SystemExit("No step reached any student.")
    return list(sent), round(1000 * delays[math.ceil(0.95 * len(delays)) - 1], 1)


async def vote(host: Hall, hall: Hall, seq: int) -> float:
    """Milliseconds from the first vote's being sent to the last one's acknowledgement."""
    await host.sockets[0].send(json.dumps({"type": "ask", "question": "?", "choices": [*"abcd"]}))
    await hall.reached(seq, 5)
    ballot = {"type": "vote", "poll": hall.state["poll"]["id"]}
    start = time.perf_counter()
    for index, socket in enumerate(hall.sockets):
        await socket.send(json.dumps(ballot | {"choice": index % 4}))
    await until(lambda: len(hall.acknowledged) == len(hall.sockets), 8)
    return round(1000 * (max(hall.acknowledged, default=time.perf_counter()) - start), 1)


async def loopwalk(students: int, data: str) -> Figures:
    with serving(data, "manage.py", "serve", "--port", "0") as (site, pid):
        key, desk = fetch(site, "/teach/", f"address={address(0)}")
        room, host, hall = desk.removesuffix("host/"), Hall(site), Hall(site)
        fetch(site, room)
        await host.enter(f"{desk}socket", [key])
        await host.reached(1, 5)
        empty = psutil.Process(pid).memory_info().rss

        with ThreadPoolExecutor(4) as phones:
            cookies = await asyncio.to_thread(
                list, phones.map(lambda _: fetch(site, room)[0], range(students))
            )
        await hall.enter(f"{room}socket", cookies)
        await hall.reached(1, 5)
        steps, p95 = await step_through(host, hall, show)
        for seq in range(steps[-1] + 1, steps[-1] + 1 + BURST):
            steps.append(seq)
            await host.sockets[0].send(show(seq))
        await hall.reached(steps[-1], 6)
        votes_ms = await vote(host, hall, steps[-1] + 1)
        full = psutil.Process(pid).memory_info().rss
    host.leave()
    hall.leave()
    # Read from the file that the killed server left.
    with closing(sqlite3.connect(Path(data) / "loopwalk.sqlite3")) as database:
        stored = dict(database.execute("SELECT voter, choice FROM classroom_vote"))
    voters = [cookie.partition("=")[2].partition(".")[0] for cookie in cookies]
    return {
        "students": students,
        "steps": len(steps),
        "p95_ms": p95,
        "lost_steps": sum(students - len(hall.arrivals[seq]) for seq in steps),
        "lost_votes": sum(stored.get(voter) != index % 4 for index, voter in enumerate(voters)),
        "votes_ms": votes_ms,
        "kb_per_student": round((full - empty) / 1000 / students, 1),
    }


async def baseline(students: int, data: str) -> Figures:
    with serving(data, "benchmarks/classroom_baseline.py") as (site, _):
        host, hall = Hall(site), Hall(site)
        await host.enter("/", [""])
        await hall.enter("/", [""] * students)
        steps, p95 = await step_through(host, hall, plain_state)
    host.leave()
    hall.leave()
    return {"baseline_steps": len(steps), "baseline_p95_ms": p95}


async def measure(students: int) -> Figures:
    with tempfile.TemporaryDirectory() as data:
        async with asyncio.timeout(LIMIT_SECONDS):
            figures = await loopwalk(students, data) | await baseline(students, data)
    return figures | {"times_faster": round(figures["baseline_p95_ms"] / figures["p95_ms"], 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000, help="from 1 to 2,500")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not 1 <= options.students <= 2500:
        parser.error(f"--students must be from 1 to 2500, not {options.students}")
    allow_many_sockets()
    gc.disable()  # this process's own pauses would be counted against either server
    try:
        figures = asyncio.run(measure(options.students))
    except TimeoutError:
        sys.exit("Out of time: the machine is too busy, or this is too many students for it.")
    lines = "\n".join(f"{name:16} {value:>10,}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else lines)


if __name__ == "__main__":
    main()
