import json
import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.request import getproxies

from django.core.management import CommandError

from catalog.content.command import ScenarioCommand
from catalog.content.library import library
from catalog.core.paths import STATIC
from simulator.exercises.exercise import Exercise, draw_seeds
from simulator.exercises.ladder import ladder
from simulator.exercises.marker import Marking, mark
from simulator.programs.dispatch import RunAPI
from simulator.programs.loopback import serving
from simulator.programs.spec import BadSpec
from simulator.scenario.problems import printable

RUNNER = STATIC / "workshop" / "runner.py"
_STANDARD_ERROR = 2
_BAD_USAGE = 2


class Command(ScenarioCommand):
    help = "Run a Python file under an exercise's hidden conditions, and mark what it does."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("exercise", metavar="NAME", help="its slug or its number")
        parser.add_argument("file", metavar="FILE", type=Path, help="with agent(client, task)")
        parser.add_argument("--json", action="store_true", help="print JSON")
        parser.add_argument("--openai", action="store_true", help="use the openai package's client")
        parser.add_argument("--seeds", nargs=2, type=int, metavar="N", help="default: drawn anew")
        parser.add_argument(
            "--timeout", type=int, default=20, metavar="SECONDS", help="for one run; default: 20"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        exercises, seeds = ladder(library()), options["seeds"] or draw_seeds()
        try:
            exercise = exercises.find(options["exercise"])
        except BadSpec as error:
            raise CommandError(error) from None
        _check_options(options["file"], seeds, options["timeout"])
        if options["seeds"] and exercise.file.budget:
            raise CommandError("--seeds does not apply: this exercise's trials have fixed seeds")
        played = [(spec, exercises.start(spec)) for spec in exercise.specs(seeds)]
        runs = [api for _, api in played]
        while runs:
            _play(runs, options["file"], options["timeout"], options["openai"])
            runs = _still_to_play(exercise, [api for _, api in played])
        marking = mark(exercise, played)
        if options["json"]:
            self.stdout.write(json.dumps(marking.as_json(), indent=2))
        elif exercise.file.budget:
            self.stdout.write(printable(_budget_report(marking, exercise.title)))
        else:
            self.stdout.write(printable(_report(marking, exercise.title, seeds)))
        if not marking.passed:
            raise SystemExit(1)


def _check_options(file: Path, seeds: list[int], timeout: int) -> None:
    try:
        file.open("rb").close()
    except OSError as error:
        raise CommandError(f"cannot read {file}: {error.strerror}") from None
    if len(set(seeds)) < len(seeds) or min(seeds) < 0:
        raise CommandError("--seeds takes two different numbers, of 0 or more")
    if not 1 <= timeout <= 86_400:
        raise CommandError("--timeout takes from 1 to 86,400 seconds")


def _still_to_play(exercise: Exercise, runs: list[RunAPI]) -> list[RunAPI]:
    """An open design's trials go on after a crash, but not on its first day or after a hang."""
    first_day = runs[: len(exercise.all_conditions[0].seeds)]
    has_hung = any(api.live.crashed and not api.answered for api in runs)
    if not first_day or has_hung or any(api.live.crashed for api in first_day):
        return []
    return [api for api in runs if not api.answered]


def _play(runs: list[RunAPI], file: Path, timeout: int, real_client: bool) -> None:
    """In another process, whose output goes to standard error. A run that it leaves is a crash."""
    # A proxy named in the environment could not reach this machine's loopback address.
    direct = ",".join(filter(None, [getproxies().get("no"), "127.0.0.1"]))
    environment = {**os.environ, "no_proxy": direct, "PYTHONDONTWRITEBYTECODE": "1"}
    with serving() as server:
        flags = ["--openai"] if real_client else []
        command = [sys.executable, "-u", str(RUNNER), str(file.absolute())]
        command += [*map(server.add, runs), *flags]
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=_STANDARD_ERROR, env=environment
        ) as process:
            try:
                status = _wait(process, runs, timeout)
            finally:
                process.kill()
    if status == _BAD_USAGE and not runs[0].journal:
        raise CommandError(f"{file} could not be run")
    left = next((api for api in runs if not api.answered), None)
    if left and status is None:
        left.live.crash(f"it was still going after {timeout} s. Does one of its loops never end?")
    elif left and not any(api.live.crashed for api in runs):
        left.live.crash(f"Python ended early, with status {status}.")


def _wait(process: "subprocess.Popen[bytes]", runs: list[RunAPI], timeout: int) -> int | None:
    """Its exit status, or None once one run has taken too long."""
    deadline, most_done = time.monotonic() + timeout, 0
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            return process.wait(0.1)
        if (done := sum(api.answered for api in runs)) > most_done:
            deadline, most_done = time.monotonic() + timeout, done
    return None


def _report(marking: Marking, title: str, seeds: list[int]) -> str:
    results: dict[tuple[str, str], set[str]] = {}
    for each in marking.marks:
        results.setdefault((each.exercise, each.title), set()).add(each.result)
    lines = [
        f"{'missed' if 'missed' in seen else 'passed':8}{exercise}: {condition}"
        for (exercise, condition), seen in results.items()
        if "missed" in seen or seen == {"passed"}
    ]
    if not (miss := marking.first_miss):
        return "\n".join([*lines, "", f"Passed: {title}."])
    again = f"To play the same runs again, add --seeds {' '.join(map(str, seeds))}."
    return "\n".join([*lines, "", f"Not yet. {miss.title}:", miss.sentence, again])


def _budget_report(marking: Marking, title: str) -> str:
    lines = [f"{each.result:8}{each.title}: {each.sentence}" for each in marking.marks]
    met = sum(each.result == "passed" for each in marking.marks)
    not_yet = f"Not yet. Goals met: {met} of {len(marking.marks)}."
    return "\n".join([*lines, "", f"Passed: {title}." if marking.passed else not_yet])
