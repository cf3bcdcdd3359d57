"""The programs that ship with Loopwalk, played in this process. No other file is ever loaded here.

Each thread has its own copy of `workshop`, and each run its own clock and its own copy of the
program, so nothing global is patched.
"""

import ast
import builtins
import threading
import traceback
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from simulator.engine.trace import Lines, Measured, Trace
from simulator.programs.endpoint import Endpoint
from simulator.programs.transport import Request
from simulator.programs.world_run import WorldRun
from simulator.scenario.scenario import Setup
from simulator.scenario.world.outline import Outline

_ROOT = Path(__file__).resolve().parents[2]
_INSTALLED = _ROOT / "catalog" / "bundled"
WORKSHOP = (_INSTALLED if _INSTALLED.is_dir() else _ROOT) / "static" / "workshop"
PROGRAMS = {path.stem: path for path in sorted((WORKSHOP / "programs").glob("*.py"))}
_per_thread = threading.local()


@dataclass(frozen=True, eq=False)
class ShippedProgram:
    name: str
    outline: Outline
    model: str
    fixed: bool = False
    """Whether its own file has the fix. Those that it imports never do."""

    @property
    def sources(self) -> Mapping[str, str]:
        return sources(self.name, self.fixed)

    def simulate(self, setup: Setup) -> Trace:
        return self.play(WorldRun(setup), with_lines=True).trace()

    def measure(self, setup: Setup) -> Measured:
        return self.play(WorldRun(setup, snapshots=False)).measured()

    def play(self, run: WorldRun, with_lines: bool = False) -> WorldRun:
        workshop = _workshop()
        with transport_to(run) as transport:
            connection, task = workshop.connect("", transport)
            files = {_filename(name): name for name in self.sources} if with_lines else {}
            connection.clock = clock = _virtual().Clock(files)
            program = _imported(self.name, self.sources, {"workshop": workshop})
            try:
                answer = program.agent(workshop.OpenAI(), task)
                ending = {"text": clock.run(answer) if isinstance(answer, Coroutine) else answer}
            except (Exception, workshop.Stopped) as error:  # a fault may crash it, as it would any
                ending = {"error": f"{type(error).__name__}: {error}"}
                run.crashed_at = _raised_at(error, files)
            connection.send("answer", ending)
        return run


@contextmanager
def transport_to(run: WorldRun) -> Iterator[Callable[[str, str, str | None], tuple[object, ...]]]:
    """A `workshop.Transport` with no server behind it, for a run whose address is empty.

    An error in the simulator is raised again at the end, so that it never passes for the program's.
    """
    endpoint, header_names = Endpoint(run), _workshop().HEADERS
    our_errors: list[Exception] = []

    def transport(method: str, url: str, body: str | None) -> tuple[object, ...]:
        try:
            response = endpoint.handle(Request(method, url[1:], (body or "").encode()))
        except Exception as error:
            our_errors.append(error)
            raise
        headers = map(dict(response.headers).get, header_names)
        return response.status, response.body.decode(), *headers

    yield transport
    if our_errors:
        raise our_errors[0]


@cache
def sources(name: str, fixed: bool = False) -> dict[str, str]:
    """The text of a program, and then of each that it imports, by module."""
    text = PROGRAMS[name].read_text("utf-8")
    if fixed:
        text = patched(text, PROGRAMS[name].with_suffix(".diff").read_text("utf-8"))
    found = {name: text}
    for node in ast.parse(text).body:
        if isinstance(node, ast.ImportFrom) and node.module in PROGRAMS:
            found |= sources(node.module)
    return found


def patched(text: str, diff: str) -> str:
    """A hunk starts with `@@`, and has no line numbers: what it replaces must occur only once."""
    for hunk in diff.split("@@\n")[1:]:
        lines = hunk.splitlines()
        before = "".join(f"\n{line[1:]}" for line in lines if not line.startswith("+")) + "\n"
        after = "".join(f"\n{line[1:]}" for line in lines if not line.startswith("-")) + "\n"
        if (times := text.count(before)) != 1:
            raise ValueError(f"a fix changes lines that occur {times} times:{before}")
        text = text.replace(before, after)
    return text


def _raised_at(error: BaseException, modules: Mapping[str, str]) -> Lines:
    """The program's own frames, outermost first. `modules` are by the names of their files."""
    frames = ((f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__))
    return tuple((modules[file], line) for file, line in frames if file in modules)


def _imported(name: str, texts: Mapping[str, str], modules: dict[str, ModuleType]) -> ModuleType:
    """A fresh copy of a program, whose imports find `modules` and the other texts first."""

    def import_(wanted: str, *args: Any) -> ModuleType:
        if wanted in texts and wanted not in modules:
            modules[wanted] = _imported(wanted, texts, modules)
        return modules.get(wanted) or __import__(wanted, *args)

    return _executed(name, texts[name], __builtins__=vars(builtins) | {"__import__": import_})


def _workshop() -> ModuleType:
    if not hasattr(_per_thread, "workshop"):
        _per_thread.workshop = _executed("workshop", (WORKSHOP / "workshop.py").read_text("utf-8"))
    module: ModuleType = _per_thread.workshop
    return module


@cache
def _virtual() -> ModuleType:
    return _executed("virtual", (WORKSHOP / "virtual.py").read_text("utf-8"))


def _executed(name: str, text: str, **names: object) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(names)
    exec(_compiled(name, text), vars(module))
    return module


@cache
def _compiled(name: str, text: str) -> CodeType:
    return compile(text, _filename(name), "exec")


def _filename(name: str) -> str:
    return f"<{name}.py>"
