"""All the lessons in a library's folders, and their glossary."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from simulator.lessons.files import GlossaryFile, Term
from simulator.lessons.lesson import Lesson, load_lesson
from simulator.library import Entry, Library, Pair, Stamp, in_order, stamp, why_unloadable
from simulator.scenario.course_file import check_course_file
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
        return _load(stamp(paths), entries, pairs, file.lessons, file.optional)


def course_problems(library: Library, path: Path | None = None) -> list[Problem]:
    """The mistakes in that `course.yaml`, or else in the library's."""
    if not (path := path or library.course_path()):
        return []
    if path.absolute().parent not in library.folders:
        library = Library([*library.folders, path.absolute().parent])
    patterns = [scenario.slug for scenario in library.all_scenarios() if scenario.card]
    return list(check_course_file(path, course(library).slugs, patterns, library.unloadable()))


@lru_cache(maxsize=1)
def _load(
    files: Stamp,
    entries: tuple[Entry, ...],
    pairs: tuple[Pair, ...],
    chosen: tuple[str, ...] | None,
    optional: tuple[str, ...] | None,
) -> Course:
    by_slug = {scenario.slug: scenario for scenario in in_order(entries)}
    unloadable = why_unloadable(entries)
    lessons: dict[str, Lesson] = {}
    terms: dict[str, Term] = {}
    broken: dict[str, tuple[Problem, ...]] = {}
    for path, _, _ in files:
        try:
            if path.stem == "glossary":
                terms |= parse(GlossaryFile, read_file(path)).terms
            elif path.stem in (*lessons, *RESERVED):
                cause = f"the name '{path.stem}' is taken by another page; rename this file"
                raise ScenarioError([Problem(str(path), 1, 1, cause)])
            else:
                lessons[path.stem] = load_lesson(path, by_slug, unloadable, pairs)
        except ScenarioError as error:
            broken[path.stem] = error.problems
    ordered = dict(sorted(lessons.items(), key=lambda pair: pair[1].file.order))
    terms = dict(sorted(terms.items(), key=lambda pair: pair[0].casefold()))
    if chosen is None:
        marked = tuple(slug for slug, lesson in ordered.items() if lesson.file.optional)
        return Course(ordered, terms, broken, marked if optional is None else optional)
    plans = [slug for slug, lesson in ordered.items() if lesson.file.for_instructors]
    kept = {slug: ordered.pop(slug) for slug in (*chosen, *plans) if slug in ordered}
    return Course(kept, terms, broken, optional or (), left_out=ordered)
