"""Loopwalk from Python: load a scenario, simulate a run, read a log. See docs/python-api.md."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

from simulator import recordings
from simulator.library import Library
from simulator.library.entries import open_entry
from simulator.playback.experiment import BadChange, read_experiment
from simulator.playback.export import as_data
from simulator.playback.replay import Replay, replay
from simulator.recordings import RecordingError
from simulator.scenario.loader import SUFFIXES
from simulator.scenario.problems import ScenarioError, unknown
from simulator.scenario.scenario import Scenario

__all__ = [
    "BadChange",
    "RecordingError",
    "Replay",
    "Scenario",
    "ScenarioError",
    "as_data",
    "load_scenario",
    "read_log",
    "simulate",
]

_TOP = Path(__file__).resolve().parent.parent
_IN_A_WHEEL = _TOP / "catalog" / "bundled" / "scenarios"
_SHIPPED = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _TOP / "scenarios"


def load_scenario(
    source: str | PathLike[str], folders: Iterable[str | PathLike[str]] = ()
) -> Scenario:
    """By its slug, as `PATTERN@WORLD`, or by its file.

    `folders` are added to the shipped one, as in LOOPWALK_SCENARIOS.
    """
    if isinstance(folders, str | PathLike):
        raise TypeError("folders must be a list of folders, even when there is one")
    library = Library([_SHIPPED, *map(Path, folders)])
    for folder in library.folders:
        if not folder.is_dir():
            raise NotADirectoryError(f"{folder} is not a folder")
    if not isinstance(source, str) or source.lower().endswith(SUFFIXES):
        entry = open_entry(Path(source), library.folders[::-1])
    elif found := library.get(source):
        entry = found
    else:
        raise LookupError(library.why_unknown(source))
    if entry.scenario is None:
        raise ScenarioError(entry.problems)
    return entry.scenario


def simulate(
    scenario: Scenario,
    run: str | None = None,
    *,
    settings: Mapping[str, object] | None = None,
    faults: Iterable[str] = (),
) -> Replay:
    """Play a run, with harness settings and faults written as in a scenario file."""
    if isinstance(faults, str):
        raise TypeError("faults must be a list of faults, even when there is one")
    run = run or scenario.default_run
    if run not in scenario.runs:
        raise LookupError(unknown("run", run, scenario.runs))
    assignments = [f"{key}={_as_written(value)}" for key, value in (settings or {}).items()]
    return replay(scenario, run, read_experiment(assignments, list(faults), scenario.setup(run)))


def _as_written(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return "null" if value is None else str(value)


def read_log(path: str | PathLike[str]) -> Replay:
    """A real agent's log, in any format that `import_trace` reads."""
    return recordings.load_file(Path(path))
