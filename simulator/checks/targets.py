"""What is named to `validate`: which file is meant, and which scenarios it can see."""

import os
from pathlib import Path

from simulator.library import Library, is_course_file
from simulator.scenario.loader import yaml_files


def file_for(library: Library, target: Path) -> Path:
    """A slug stands for its scenario's file, unless a file or a folder has that name."""
    entry = None if os.path.lexists(target) else library.get(str(target))
    return entry.path if entry else target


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
