"""What kind of file a path holds, and whether it has changed."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from simulator.scenario.loader import (
    SUFFIXES,
    read_file,
)
from simulator.scenario.problems import ScenarioError
from simulator.scenario.yaml.document import Map

FileVersions = tuple[tuple[Path, int, int], ...]


def kind_of_file(folders: Sequence[str], stem: str) -> str:
    """What a YAML file is, from its name and the folders that it is in."""
    if "lessons" in folders:
        return "glossary" if stem == "glossary" else "lesson"
    if "worlds" in folders:
        return "world"
    if tuple(folders[-2:]) == ("exercises", "scenarios"):
        return "exercise scenario"
    return stem if stem == "models" or (stem == "guide" and not folders) else "scenario"


def is_exercise(path: Path) -> bool:
    """A file in an `exercises` folder is one, unless it has agents, as a scenario does."""
    return path.absolute().parent.name == "exercises" and not _has_agents(path)


def is_course_file(path: Path) -> bool:
    """A file called `course` at the top of a folder is one, with the same exception."""
    return path.stem.lower() == "course" and not _has_agents(path)


def _has_agents(path: Path) -> bool:
    try:
        data = read_file(path).data
    except ScenarioError:
        return False
    return isinstance(data, Map) and bool(data.spelling("agents"))


def file_versions(paths: Sequence[Path]) -> FileVersions:
    """Something that changes whenever one of the files does."""
    versions = []
    for path in paths:
        try:
            status = path.stat()
            versions.append((path, status.st_mtime_ns, status.st_size))
        except OSError:  # removed just now, or a dead link: reading it will say so
            versions.append((path, 0, 0))
    return tuple(versions)


def file_states(folder: str) -> list[tuple[str, int, int]]:
    states = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                states += [] if entry.name.startswith(".") else file_states(entry.path)
            elif entry.name.lower().endswith(SUFFIXES):
                try:
                    status = entry.stat()
                    states.append((entry.path, status.st_mtime_ns, status.st_size))
                except OSError:
                    states.append((entry.path, 0, 0))
    return states
