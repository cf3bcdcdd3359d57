"""What a course.yaml leaves out of its own folder, and what it has from outside its worlds."""

from collections.abc import Iterator
from pathlib import Path

from simulator.exercises.ladder import ladder
from simulator.lessons.course import course
from simulator.library import Library
from simulator.library.files import is_exercise
from simulator.scenario.course_file import read_course_file
from simulator.scenario.loader import read_file, yaml_files
from simulator.scenario.problems import Problem
from simulator.scenario.scenario import Scenario


def check_unlisted(library: Library, path: Path) -> Iterator[Problem]:
    """Only warnings, and only for `validate`: a lesson may be held back until its week."""
    home, file = path.absolute().parent, read_course_file(path)
    if all(each is None for each in (file.lessons, file.patterns, file.worlds, file.exercises)):
        return
    if home.resolve() == library.folders[0].resolve():
        return  # what is shipped is there to be chosen from
    if home.resolve() not in (folder.resolve() for folder in library.folders):
        library = Library([*library.folders, home])
    for key, chosen, own, effect in (
        ("lessons", file.lessons, _own_lessons(library, home), "it has no page"),
        ("patterns", file.patterns, _own_patterns(library, home), "the catalog leaves it out"),
        ("worlds", file.worlds, _stems(home / "worlds"), "nothing that is set in it is listed"),
        ("exercises", file.exercises, _own_exercises(home), "it has no page"),
    ):
        for slug in own:
            if chosen is not None and slug not in chosen:
                cause = f"'{slug}' is in this folder but not in '{key}', so {effect}; add it here"
                yield read_file(path).problem((key,), cause, key=True, warning=True)
    for kind, played in _played(library).items() if file.worlds is not None else ():
        strays = [slug for slug, each in played.items() if not all(map(library.fits_course, each))]
        if strays:
            cause = f"these {kind} also show other subjects: {', '.join(strays)}"
            advice = f"to avoid that, list '{kind}' without them"
            yield read_file(path).problem(("worlds",), f"{cause}; {advice}", key=True, warning=True)


def _played(library: Library) -> dict[str, dict[str, list[Scenario]]]:
    """The scenarios of each of the course's lessons and exercises."""
    return {
        "lessons": {each.slug: each.scenarios_shown for each in course(library).for_students},
        "exercises": {
            slug: [condition.scenario for condition in each.all_conditions]
            for slug, each in ladder(library).exercises.items()
        },
    }


def _stems(folder: Path) -> list[str]:
    return [path.stem for path in yaml_files(folder)]


def _own_exercises(home: Path) -> list[str]:
    return [path.stem for path in yaml_files(home / "exercises") if is_exercise(path)]


def _own_lessons(library: Library, home: Path) -> list[str]:
    """A teaching plan need not be listed."""
    whole, here = course(library), _stems(home / "lessons")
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
