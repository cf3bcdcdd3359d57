"""course.yaml: an instructor's title, choice of what the site shows, and rule for answers."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Self

from pydantic import model_validator

from simulator.scenario import values as v
from simulator.scenario.files import File
from simulator.scenario.loader import read_file
from simulator.scenario.problems import Problem, ScenarioError, quoted, unknown
from simulator.scenario.record import KeyMistake, parse

MAX_TITLE = 60
MOST_HOME_EVENTS = 60
"""A longer run is too much to watch on the way in."""
_LISTS = {
    "lessons": "lesson",
    "optional": "lesson",
    "patterns": "pattern",
    "worlds": "world",
    "exercises": "exercise",
}
"""What each key lists."""


class CourseFile(File):
    title: v.Filled | None = None
    """The name in the site's header. Default: Loopwalk."""
    lessons: v.Names | None = None
    """The lessons that students get, in this order. Default: all."""
    optional: v.Names | None = None
    """Those of the lessons that are listed apart from the core path."""
    patterns: v.Names | None = None
    """The patterns in the catalog, in this order. Default: all."""
    worlds: v.Names | None = None
    """The worlds in which the site shows its patterns, in this order. Default: all."""
    exercises: v.Names | None = None
    """The workshop's exercises, in this order. Default: all."""
    home: v.RunName | None = None
    """The scenario or pair that the home page plays."""
    answers: Annotated[str, v.choice("value", ("shown", "hidden"))] = "shown"
    """Whether students can see the answers."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.title and len(self.title) > MAX_TITLE:
            cause = f"'title' has {len(self.title)} characters, and may have {MAX_TITLE}"
            raise KeyMistake("title", cause)
        for key in _LISTS:
            names = getattr(self, key) or ()
            if twice := next((name for name in names if names.count(name) > 1), None):
                raise KeyMistake(key, f"{quoted(twice)} is listed twice; keep one")
        return self

    def has_pattern(self, slug: str) -> bool:
        return self.patterns is None or slug in self.patterns


def read_course_file(path: Path | None) -> CourseFile:
    """A file with a mistake chooses nothing, but hides the answers: a typo must not leak them."""
    try:
        return parse(CourseFile, read_file(path)) if path else CourseFile()
    except ScenarioError:
        return CourseFile(answers="hidden")


def check_course_file(
    path: Path, known: Mapping[str, Collection[str]], unloadable: Mapping[str, str]
) -> Iterator[Problem]:
    """`known` has the names of each kind of thing, such as "lesson"."""
    try:
        source = read_file(path)
        file = parse(CourseFile, source)
    except ScenarioError as error:
        yield from error.problems
        return
    for key, what in _LISTS.items():
        causes = unloadable if what == "pattern" else {}
        for index, slug in enumerate(getattr(file, key) or ()):
            if slug not in known[what]:
                cause = causes.get(slug) or unknown(what, slug, known[what])
                yield source.problem((key, index), cause)
