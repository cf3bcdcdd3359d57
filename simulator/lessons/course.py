"""All the lessons in a library's folders, and their glossary."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from simulator.lessons.files import GlossaryFile, Term
from simulator.lessons.lesson import Lesson, load_lesson
from simulator.library import Library
from simulator.library.entries import Entry, Pair, in_order, why_unloadable
from simulator.library.files import FileVersions, file_versions
from simulator.playback.replay import replay
from simulator.scenario.course_file import MOST_HOME_EVENTS, check_course_file, read_course_file
from simulator.scenario.loader import read_file, yaml_files
from simulator.scenario.problems import Problem, ScenarioError
from simulator.scenario.record import parse

RESERVED = ("glossary", "handout")


@dataclass(frozen=True, eq=False)
class Course:
    lessons: dict[str, Lesson]
    """By slug, in order."""
    terms: dict[str, Term]
    broken: dict[str, tuple[Problem, ...]]
    optional_slugs: tuple[str, ...]
    left_out: dict[str, Lesson] = field(default_factory=dict)
    """Those that `course.yaml` does not choose."""

    @property
    def slugs(self) -> list[str]:
        """Of every lesson's file, chosen or not."""
        return [*self.lessons, *self.left_out, *self.broken]

    @property
    def for_students(self) -> list[Lesson]:
        return [lesson for lesson in self.lessons.values() if not lesson.file.for_instructors]

    @property
    def core(self) -> list[Lesson]:
        """The numbered lessons, which every student takes in order."""
        apart = (*self.optional, *self.tours)
        return [lesson for lesson in self.for_students if lesson not in apart]

    @property
    def optional(self) -> list[Lesson]:
        """Besides the tours, which are always optional."""
        lessons = (lesson for lesson in self.for_students if not lesson.file.tour)
        return [lesson for lesson in lessons if lesson.slug in self.optional_slugs]

    @property
    def tours(self) -> list[Lesson]:
        return [lesson for lesson in self.for_students if lesson.file.tour]

    @cached_property
    def spoilers(self) -> set[tuple[str, str]]:
        return {run for lesson in self.lessons.values() for run in lesson.spoilers}


def course(library: Library) -> Course:
    """Loaded again whenever a lesson, a scenario or a world has changed."""
    paths = [path for folder in library.folders for path in yaml_files(folder / "lessons")]
    with library.pinned():
        entries, pairs = tuple(library.entries()), tuple(library.pairs())
        file = library.course_file()
        shipped = library.folders[0] / "lessons"
        choices = (file.lessons, file.optional, file.worlds)
        return _load(file_versions(paths), entries, pairs, shipped, *choices)


def course_problems(library: Library, path: Path | None = None) -> list[Problem]:
    """The mistakes in that `course.yaml`, or else in the library's."""
    if not (path := path or library.course_path()):
        return []
    if path.absolute().parent not in library.folders:
        library = Library([*library.folders, path.absolute().parent])
    known = {
        "lesson": list(course(library).slugs),
        "pattern": [scenario.slug for scenario in library.all_scenarios() if scenario.card],
        "world": library.world_names(),
        "exercise": library.exercise_slugs(),
    }
    problems = list(check_course_file(path, known, library.unloadable()))
    if (home := read_course_file(path).home) and (cause := _why_not_home(library, home)):
        problems.append(read_file(path).problem(("home",), cause))
    return problems


def _why_not_home(library: Library, slug: str) -> str:
    if not (entry := library.get(slug)):
        return library.why_unknown(slug)
    if not entry.scenario:
        return f"'{slug}' cannot be played: {entry.problems[0].cause}"
    events = len(replay(entry.scenario, entry.scenario.default_run).trace.events)
    if events > MOST_HOME_EVENTS:
        return f"'{slug}' has {events} events, and the home page plays at most {MOST_HOME_EVENTS}"
    return ""


@lru_cache(maxsize=1)
def _lesson_loader(
    entries: tuple[Entry, ...], pairs: tuple[Pair, ...]
) -> Callable[[Path, int, int], Lesson]:
    """Loading a lesson plays its runs, so an edit to one leaves the others cached."""
    by_slug = {scenario.slug: scenario for scenario in in_order(entries)}
    unloadable = why_unloadable(entries)

    @lru_cache(maxsize=128)
    def lesson_at(path: Path, _modified: int, _size: int) -> Lesson:
        return load_lesson(path, by_slug, unloadable, pairs)

    return lesson_at


@lru_cache(maxsize=1)
def _load(
    files: FileVersions,
    entries: tuple[Entry, ...],
    pairs: tuple[Pair, ...],
    shipped: Path,
    chosen: tuple[str, ...] | None,
    optional: tuple[str, ...] | None,
    worlds: tuple[str, ...] | None,
) -> Course:
    lesson_at = _lesson_loader(entries, pairs)
    lessons: dict[str, Lesson] = {}
    terms: dict[str, Term] = {}
    broken: dict[str, tuple[Problem, ...]] = {}
    for path, modified, size in files:
        try:
            if path.stem == "glossary":
                terms |= parse(GlossaryFile, read_file(path)).terms
            elif path.stem in (*lessons, *RESERVED):
                cause = f"the name '{path.stem}' is taken by another page; rename this file"
                raise ScenarioError([Problem(str(path), 1, 1, cause)])
            else:
                lessons[path.stem] = lesson_at(path, modified, size)
        except ScenarioError as error:
            broken[path.stem] = error.problems
    ordered = dict(sorted(lessons.items(), key=lambda pair: pair[1].file.order))
    terms = dict(sorted(terms.items(), key=lambda pair: pair[0].casefold()))
    if worlds is not None:
        terms = {name: term for name, term in terms.items() if term.world in (None, *worlds)}
    if chosen is None:
        marked = tuple(slug for slug, lesson in ordered.items() if lesson.file.optional)
        return Course(ordered, terms, broken, marked if optional is None else optional)
    # The shipped plans are for the shipped subject.
    offered = {path.stem for path, _, _ in files if worlds is None or path.parent != shipped}
    plans = [s for s, lesson in ordered.items() if lesson.file.for_instructors and s in offered]
    kept = {slug: ordered.pop(slug) for slug in (*chosen, *plans) if slug in ordered}
    return Course(kept, terms, broken, optional or (), left_out=ordered)
