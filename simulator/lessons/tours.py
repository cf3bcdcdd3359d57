"""The tours of a family of patterns, found without playing the whole course."""

from contextlib import suppress
from functools import lru_cache

from simulator.lessons.files import LessonFile
from simulator.library import Library
from simulator.library.files import FileVersions, file_versions
from simulator.scenario.loader import read_file, yaml_files
from simulator.scenario.problems import ScenarioError
from simulator.scenario.record import parse


def tours_of(family: str, library: Library) -> dict[str, LessonFile]:
    """By slug. One that the course leaves out has no page."""
    paths = [path for folder in library.folders for path in yaml_files(folder / "lessons")]
    chosen = library.course_file().lessons
    return {
        slug: file
        for slug, file in _files(file_versions(paths)).items()
        if file.tour == family and (chosen is None or slug in chosen)
    }


@lru_cache(maxsize=1)
def _files(files: FileVersions) -> dict[str, LessonFile]:
    found: dict[str, LessonFile] = {}
    for path, _, _ in files:
        with suppress(ScenarioError):  # the glossary is no lesson, and the course reports the rest
            found.setdefault(path.stem, parse(LessonFile, read_file(path)))
    return found
