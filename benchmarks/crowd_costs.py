"""The parts of crowd.py that measure what requests cost: memory, and a static copy's size."""

import asyncio
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import psutil
from classroom import Figures
from crowd_clients import FRAGMENT, Class, ask, form, get, post_to_studio
from crowd_rooms import ROOM, long_run
from recordings import session
from server import ROOT

LAB_RUNS = ("react/normal", "react/retry-storm", "orchestrator-workers/normal", "router/normal")
SOAK, SOAK_TURN = 10_000, 100
"""Each turn also plays one run of 1,000 events, and steps the room."""


def _growth_mb(site: str, pid: int, path: str, headers: dict[str, str], body: bytes) -> float:
    server, done = psutil.Process(pid), threading.Event()
    sizes = [server.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.005):
            sizes.append(server.memory_info().rss)

    threading.Thread(target=watch).start()
    try:
        with closing(HTTPConnection(site, timeout=60)) as connection:
            if (status := ask(connection, path, headers, body).status) != 413:
                raise SystemExit(f"{len(body):,} bytes to {path} got {status}, not 413.")
    finally:
        done.set()
    return round((max(sizes) - sizes[0]) / 1e6, 1)


async def bodies(site: str, pid: int) -> Figures:
    fields = {"Content-Type": "application/x-www-form-urlencoded"}
    return {
        "form_of_30_mb_grew_mb": _growth_mb(site, pid, "/healthz", fields, b"a=1&" * 7_500_000),
        "file_of_200_mb_grew_mb": _growth_mb(site, pid, "/studio/", *form(bytes(200_000_000))),
    }


def _soak_from(site: str, first: int) -> None:
    """Of every 20 requests, one is a draft, one a log, and two are their pages."""
    text = (ROOT / "scenarios/patterns/router.yaml").read_text(encoding="utf-8")
    log = session(10, 20_000)
    long_run(site)
    for number in range(first, first + SOAK_TURN, 20):
        draft = post_to_studio(site, text=f"{text}\n# {number}\n", action="check")
        get(site, draft["address"], FRAGMENT)
        own_log = log.replace(b"every file", b"%d files" % number)
        get(site, post_to_studio(site, own_log, action="open")["log"])
        for each in range(number, number + 16):
            run = LAB_RUNS[each % len(LAB_RUNS)]
            get(site, f"/play/{run}/0/?token_budget={9000 + each}&lab=open")


async def soak(site: str, pid: int) -> Figures:
    """A class is live throughout."""
    room, server, sizes = Class(site), psutil.Process(pid), list[int]()
    await room.open(ROOM)
    figures: Figures = {}
    for done in range(SOAK_TURN, SOAK + 1, SOAK_TURN):
        await asyncio.to_thread(_soak_from, site, done - SOAK_TURN)
        await room.step()
        sizes.append(round(server.memory_info().rss / 1e6))
        if done % 1000 == 0:
            figures[f"mb_after_{done}"] = sizes[-1]
    room.leave()
    return figures | {"mb_at_most": max(sizes)}


def static_copy() -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "manage.py", "export_site", f"{folder}/copy"]
        variables = os.environ | {"LOOPWALK_DATA": f"{folder}/data"}
        subprocess.run(command, cwd=ROOT, env=variables, check=True, stdout=subprocess.DEVNULL)
        sizes = [path.stat().st_size for path in Path(folder, "copy").rglob("*") if path.is_file()]
    return {"whole_mb": round(sum(sizes) / 1e6, 1)}
