"""What is named to `validate`: which file is meant, and which scenarios it can see."""

import os
from pathlib import Path

from simulator.library import Library
from simulator.library.files import is_course_file
from simulator.scenario.loader import world_files, yaml_files


def file_for(library: Library, target: Path) -> Path:
    """A slug stands for its scenario's or its world's file, unless something has that name."""
    if os.path.lexists(target):
        return target
    pattern, _, name = str(target).rpartition("@")
    entry = None if pattern else library.get(name)
    return entry.path if entry else world_files(library.folders[::-1]).get(name, target)


def seen_from(library: Library, target: Path) -> Library:
    """The library as it would be if the target's own folder were served too."""
    home = _home(target.absolute())
    if home is None or any(_overlap(home, folder) for folder in library.folders):
        return library
    return Library([*library.folders, home])


def _home(target: Path) -> Path | None:
    """The course folder of a lesson or an exercise; or else the target, if it is a folder."""
    is_folder = os.path.isdir(target)  # noqa: PTH112 (Path.is_dir raises on a long name)
    folder = target if is_folder else target.parent
    if folder.name in ("lessons", "exercises") and os.path.lexists(folder):
        return folder.parent if any(map(is_course_file, yaml_files(folder.parent))) else None
    return target if is_folder else None


def _overlap(one: Path, other: Path) -> bool:
    one, other = one.resolve(), other.resolve()
    return one.is_relative_to(other) or other.is_relative_to(one)
