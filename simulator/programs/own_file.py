"""Somebody's own program, played in this process by `runner.py`.

It runs with their rights, and replaces parts of the standard library while it plays. So only a
command may import this module, and never the site.
"""

import importlib.util
import os
import sys
import tokenize
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from simulator.engine.trace import Measured, Trace
from simulator.programs.shipped import WORKSHOP, transport_to
from simulator.programs.watchdog import Watchdog
from simulator.programs.world_run import WorldRun
from simulator.scenario.scenario import Setup
from simulator.scenario.world.outline import Outline


class ProgramFileError(Exception):
    """The file cannot be read, fails before its first request, or hangs."""


class Crash(NamedTuple):
    setup: Setup
    report: str


@dataclass(eq=False)
class OwnProgram:
    path: Path
    outline: Outline
    model: str
    plays: int = 0
    crashes: list[Crash] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.path.stem

    @cached_property
    def sources(self) -> Mapping[str, str]:
        try:
            with tokenize.open(self.path) as file:
                return {self.name: file.read()}
        except OSError as error:
            raise ProgramFileError(f"cannot read {self.path}: {error.strerror}") from None
        except (SyntaxError, UnicodeError):
            raise ProgramFileError(f"cannot read {self.path}: save it as UTF-8") from None

    def simulate(self, setup: Setup) -> Trace:
        return self.play(WorldRun(setup, own_agent=True, shipped=False)).trace()

    def measure(self, setup: Setup) -> Measured:
        return self.play(WorldRun(setup, snapshots=False, own_agent=True, shipped=False)).measured()

    def play(self, run: WorldRun) -> WorldRun:
        source, runner, routes = self.sources[self.name], _runner(), set[str]()
        watchdog = Watchdog(runner.workshop.Stopped)

        def watched(method: str, url: str, body: str | None) -> tuple[object, ...]:
            routes.add(url[1:].partition("?")[0])
            with watchdog.paused():
                return transport(method, url, body)

        with transport_to(run) as transport, _surroundings(self.path), watchdog.watching():
            crash = runner.play(source, [""], watched, str(self.path))
        self.plays += 1
        if crash:
            report = crash["traceback"].rstrip()
            if watchdog.has_fired or routes == {"task", "answer"}:
                raise ProgramFileError(f"cannot play {self.path}:\n{report}")
            self.crashes.append(Crash(run.setup, report))
        return run


@cache
def _runner() -> ModuleType:
    """Under another name, which leaves `runner` free for a module of the user's."""
    sys.path.append(str(WORKSHOP))
    spec = importlib.util.spec_from_file_location("loopwalk_runner", WORKSHOP / "runner.py")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextmanager
def _surroundings(file: Path) -> Iterator[None]:
    """The program finds its neighbours and the catalog's programs, and prints to standard error."""
    with ExitStack() as undo:
        for folder in (str(WORKSHOP / "programs"), str(file.resolve().parent)):
            sys.path.insert(0, folder)
            undo.callback(sys.path.remove, folder)
        undo.callback(os.close, standard_output := os.dup(1))
        undo.callback(os.dup2, standard_output, 1)
        os.dup2(2, 1)
        yield
