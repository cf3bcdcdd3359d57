"""Students' runs on loopback, alone and beside a room: python benchmarks/run_api.py

docs/dev/speed.md says what each figure means.
"""

import asyncio
import json
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from multiprocessing import get_context
from typing import Any

import psutil
from classroom import address, show, step_through
from classroom_hall import Hall, fetch
from server import serving

STUDENTS = 100
RUNS = 37
"""With 11 requests each, about as many as marking the last exercise makes."""
SPEC = {"scenario": "react", "faults": ["{tool: get_order, error: 503, times: 1}"]}
LOAD_SECONDS = 20


class Browser:
    def __init__(self, site: str) -> None:
        self.connection, self.requests = HTTPConnection(site, timeout=60), 0

    def send(self, path: str, data: object = None) -> bytes:
        self.requests += 1
        body = None if data is None else json.dumps(data).encode()
        self.connection.request("POST" if body else "GET", path, body)
        return self.connection.getresponse().read()

    def play(self, run: str) -> None:
        task = json.loads(self.send(f"{run}/task"))
        tools = [{"type": "function", "function": tool} for tool in task["tools"]]
        messages: list[Any] = [{"role": "system", "content": task["system"]}]
        messages.append({"role": "user", "content": task["task"]})
        request = {"model": task["model"], "messages": messages, "tools": tools}
        while True:
            completion = json.loads(self.send(f"{run}/v1/chat/completions", request))
            messages.append(reply := completion["choices"][0]["message"])
            if "tool_calls" not in reply:
                break
            (call,) = reply["tool_calls"]
            name, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
            result = self.send(f"{run}/tools/{name}", arguments).decode()
            text = result if result.startswith("{") else f"Error: {result}"
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})
        self.send(f"{run}/sleep", {"seconds": 1})
        self.send(f"{run}/sleep", {"seconds": 2})
        self.send(f"{run}/answer", {"text": reply["content"]})


def mark(site: str, until: float) -> int:
    """How many requests one student's marking made before it ended, or the time was up."""
    browser = Browser(site)
    with closing(browser.connection):
        specs = [SPEC | {"seed": seed} for seed in range(RUNS)]
        for run in json.loads(browser.send("/runs/", {"runs": specs}))["runs"]:
            if time.time() < until:
                browser.play(run["path"])
    return browser.requests


def whole_class(site: str) -> float:
    """Requests a second, with every student marking."""
    start = time.time()
    with ThreadPoolExecutor(STUDENTS) as students:
        requests = sum(students.map(mark, [site] * STUDENTS, [start + LOAD_SECONDS] * STUDENTS))
    return requests / (time.time() - start)


async def open_room(site: str) -> tuple[Hall, Hall]:
    key, desk = await asyncio.to_thread(fetch, site, "/teach/", f"address={address(0)}")
    room, host, hall = desk.removesuffix("host/"), Hall(site), Hall(site)
    await host.enter(f"{desk}socket", [key])
    await hall.enter(f"{room}socket", [fetch(site, room)[0] for _ in range(STUDENTS)])
    return host, hall


async def beside_a_room(site: str) -> None:
    quiet, busy = await open_room(site), await open_room(site)
    print(f"a step in a room, p95: {(await step_through(*quiet, show))[1]} ms")
    with ProcessPoolExecutor(1, get_context("spawn")) as other_process:
        load = asyncio.wrap_future(other_process.submit(whole_class, site))
        await asyncio.sleep(2)
        _, p95 = await step_through(*busy, show)
        print(f"the same while {STUDENTS} students mark: {p95} ms")
        print(f"their requests: {await load:.0f} a second")
    for hall in (*quiet, *busy):
        hall.leave()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        serving(data, "manage.py", "serve", "--port", "0") as (site, pid),
    ):
        server = psutil.Process(pid)
        for label in ("first", "later"):
            start, cpu = time.time(), sum(server.cpu_times()[:2])
            requests = mark(site, start + 60)
            spent = f"{sum(server.cpu_times()[:2]) - cpu:.2f} s of the server's CPU"
            print(f"{label} marking, {requests} requests: {time.time() - start:.2f} s, {spent}")
        cpu, browser = sum(server.cpu_times()[:2]), Browser(site)
        for _ in range(requests):
            browser.send("/runs/")  # refused at once, on the event loop
        print(f"as many that do no work: {sum(server.cpu_times()[:2]) - cpu:.2f} s of its CPU")
        asyncio.run(beside_a_room(site))
        print(f"the server's memory then: {server.memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
