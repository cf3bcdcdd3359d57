"""The students of workshop.py. Each sends, with no pause, what a page would for the solution."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import zip_longest
from typing import Any

from server import ROOT

sys.path.insert(0, str(ROOT))
sys.path.insert(0, str(ROOT / "static" / "workshop"))
sys.path.append(str(ROOT / "static" / "workshop" / "programs"))

import runner
import workshop

from simulator.exercises.exercise import Exercise, draw_seeds
from simulator.programs.spec import RunSpec
from simulator.programs.transport import Request

LIMIT_SECONDS = 120
BETWEEN_MARKS_SECONDS, PATIENCE = 0.5, 5
"""As in bench.js."""
RECORDINGS = 5
"""Each has seeds of its own. The students share them out."""

Recording = list[tuple[dict[str, Any], list[Request]]]
"""For each run of one marking, its spec and its requests."""


def record(exercise: Exercise) -> list[Recording]:
    def requests_of(spec: RunSpec) -> list[Request]:
        condition = next(c for c in exercise.all_conditions if c.spec(spec.seed or 0) == spec)
        api, sent = condition.start(spec.seed or 0), []

        def transport(
            method: str, url: str, body: str | None
        ) -> tuple[int, str, str | None, str | None]:
            request = Request(method, url.removeprefix("run/"), (body or "").encode())
            if method == "POST":  # a page is given the task as the run is opened
                sent.append(request)
            response = api.handle(request)
            wait, done = map(dict(response.headers).get, workshop.HEADERS)
            return response.status, response.body.decode(), wait, done

        runner.play(exercise.file.solution, ["run"], transport)
        return sent

    return [
        [
            (spec.model_dump(exclude_defaults=True), requests_of(spec))
            for spec in exercise.specs(seeds)
        ]
        for seeds in (draw_seeds() for _ in range(RECORDINGS))
    ]


def mark_at_once(site: str, slug: str, recordings: list[Recording], students: int) -> list[float]:
    """The seconds that each took, of those who were marked in time."""
    start = time.perf_counter()

    def student(number: int) -> float | None:
        recording = recordings[number % len(recordings)]
        with closing(HTTPConnection(site, timeout=LIMIT_SECONDS)) as connection:

            def send(method: str, path: str, body: str | bytes) -> bytes:
                connection.request(method, path, body, {"Origin": f"http://{site}"})
                return connection.getresponse().read()

            specs = json.dumps({"runs": [spec for spec, _ in recording]})
            runs = json.loads(send("POST", "/runs/", specs))["runs"]
            tokens, marks = [run["token"] for run in runs], f"/workshop/{slug}/marks/"
            played = [requests for _, requests in recording]
            next_look, has_news = 0.0, False
            for requests in zip_longest(*played):
                if time.perf_counter() - start > LIMIT_SECONDS:
                    return None
                if has_news and (began := time.perf_counter()) > next_look:
                    send("POST", marks, json.dumps({"runs": tokens, "so_far": True}))
                    pause = max(BETWEEN_MARKS_SECONDS, PATIENCE * (time.perf_counter() - began))
                    next_look, has_news = time.perf_counter() + pause, False
                batch = [
                    {"path": f"{token}/{request.path}", "body": request.body.decode()}
                    for token, request in zip(tokens, requests, strict=True)
                    if request
                ]
                send("POST", "/runs/batch", json.dumps({"requests": batch}))
                has_news |= any(request and request.route == "answer" for request in requests)
            if not json.loads(send("POST", marks, json.dumps({"runs": tokens})))["passed"]:
                raise RuntimeError("The model solution did not pass.")
        return time.perf_counter() - start

    with ThreadPoolExecutor(students) as everyone:
        return [seconds for seconds in everyone.map(student, range(students)) if seconds]
