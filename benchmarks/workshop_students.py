"""The students of workshop.py. Each sends the model solution's requests, with no pause."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from typing import Any

from server import ROOT

sys.path.insert(0, str(ROOT))
sys.path.insert(0, str(ROOT / "static" / "workshop"))

import runner

from simulator.exercises.exercise import Exercise, draw_seeds
from simulator.programs.spec import RunSpec
from simulator.programs.transport import Request

LIMIT_SECONDS = 120
RECORDINGS = 5
"""Each has seeds of its own. The students share them out."""

Recording = list[tuple[dict[str, Any], list[Request]]]
"""For each run of one marking, its spec and its requests."""


def record(exercise: Exercise) -> list[Recording]:
    def requests_of(spec: RunSpec) -> list[Request]:
        condition = next(c for c in exercise.all_conditions if c.spec(spec.seed or 0) == spec)
        api, sent = condition.start(spec.seed or 0), []

        def transport(method: str, url: str, body: str | None) -> tuple[int, str, str | None, None]:
            sent.append(Request(method, url.removeprefix("run/"), (body or "").encode()))
            response = api.handle(sent[-1])
            wait = dict(response.headers).get("Retry-After")
            return response.status, response.body.decode(), wait, None

        runner.play(exercise.file.solution, ["run"], transport)
        return sent

    return [
        [(spec.model_dump(), requests_of(spec)) for spec in exercise.specs(seeds)]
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
            for run, (_, requests) in zip(runs, recording, strict=True):
                if time.perf_counter() - start > LIMIT_SECONDS:
                    return None
                for request in requests:
                    send(request.method, f"{run['path']}/{request.path}", request.body)
            tokens = json.dumps({"runs": [run["token"] for run in runs]})
            if not json.loads(send("POST", f"/workshop/{slug}/marks/", tokens))["passed"]:
                raise RuntimeError("The model solution did not pass.")
        return time.perf_counter() - start

    with ThreadPoolExecutor(students) as everyone:
        return [seconds for seconds in everyone.map(student, range(students)) if seconds]
