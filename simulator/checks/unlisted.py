"""A course's own lessons and patterns that its course.yaml leaves out."""

from collections.abc import Iterator
from pathlib import Path

from simulator.lessons.course import course
from simulator.library import Library
from simulator.scenario.course_file import read_course_file
from simulator.scenario.loader import read_file, yaml_files
from simulator.scenario.problems import Problem


def check_unlisted(library: Library, path: Path) -> Iterator[Problem]:
    """Only warnings, and only for `validate`: a lesson may be held back until its week."""
    home, file = path.absolute().parent, read_course_file(path)
    if file.lessons is None and file.patterns is None:
        return
    if home.resolve() == library.folders[0].resolve():
        return  # what is shipped is there to be chosen from
    if home.resolve() not in (folder.resolve() for folder in library.folders):
        library = Library([*library.folders, home])
    for key, chosen, own, effect in (
        ("lessons", file.lessons, _own_lessons(library, home), "it has no page"),
        ("patterns", file.patterns, _own_patterns(library, home), "the catalog leaves it out"),
    ):
        for slug in own:
            if chosen is not None and slug not in chosen:
                cause = f"'{slug}' is in this folder but not in '{key}', so {effect}; add it here"
                yield read_file(path).problem((key,), cause, key=True, warning=True)


def _own_lessons(library: Library, home: Path) -> list[str]:
    """A teaching plan need not be listed."""
    whole, here = course(library), {path.stem for path in yaml_files(home / "lessons")}
    lessons = (whole.lessons | whole.left_out).items()
    return [slug for slug, lesson in lessons if slug in here and not lesson.file.for_instructors]


def _own_patterns(library: Library, home: Path) -> list[str]:
    return [
        entry.slug
        for entry in library.entries()
        if entry.scenario
        and entry.scenario.card
        and entry.path.parent.resolve().is_relative_to(home.resolve())
    ]
