"""All the exercises in a library's folders, in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from simulator.exercises.exercise import EXAMPLE_SEED, Exercise, ExerciseCondition
from simulator.exercises.files import ExerciseFile
from simulator.exercises.loader import load_exercise
from simulator.library import Library
from simulator.library.entries import Entry, open_entry, slug_taken
from simulator.library.files import is_exercise
from simulator.programs.dispatch import RunAPI
from simulator.programs.spec import BadSpec, RunSpec
from simulator.scenario.loader import read_file, yaml_files
from simulator.scenario.problems import Problem, ScenarioError, quoted, unknown
from simulator.scenario.record import parse
from simulator.scenario.scenario import Scenario


@dataclass(frozen=True, eq=False)
class Ladder:
    exercises: dict[str, Exercise]
    """By slug, in order."""
    broken: dict[Path, tuple[Problem, ...]]

    def find(self, name: str) -> Exercise:
        """By its slug or its number, counted from 1. Raises BadSpec."""
        numbered = {str(n): each for n, each in enumerate(self.exercises.values(), 1)}
        if exercise := self.exercises.get(name) or numbered.get(name):
            return exercise
        for path, problems in self.broken.items():
            if path.stem == name:
                raise BadSpec(f"the exercise {quoted(name)} has a mistake: {problems[0].cause}")
        raise BadSpec(unknown("exercise", name, self.exercises))

    def condition(self, spec: RunSpec) -> ExerciseCondition:
        """The one that the spec names, or else its exercise's first."""
        conditions = self.find(spec.exercise).conditions
        if spec.condition and spec.condition not in conditions:
            raise BadSpec(unknown("condition", spec.condition, conditions))
        return conditions[spec.condition or next(iter(conditions))]

    def start(self, spec: RunSpec) -> RunAPI:
        """An exercise's run, before any request. Raises BadSpec."""
        if spec.scenario or spec.run or spec.settings or spec.faults:
            raise BadSpec("an exercise's run takes only 'exercise', 'condition' and 'seed'")
        return self.condition(spec).start(EXAMPLE_SEED if spec.seed is None else spec.seed)


def ladder(library: Library) -> Ladder:
    """The course's exercises, loaded again whenever a content file has changed."""
    return _cached(library, library.version())


@lru_cache(maxsize=1)
def _cached(library: Library, version: int) -> Ladder:
    whole = load_ladder(library, [folder / "exercises" for folder in library.folders])
    if (chosen := library.course_file().exercises) is None:
        return whole
    found = {slug: whole.exercises[slug] for slug in chosen if slug in whole.exercises}
    return Ladder(found, whole.broken)


def load_ladder(library: Library, folders: Sequence[Path]) -> Ladder:
    """From these `exercises` folders."""
    reader = _LadderReader(library, folders)
    loaded = [exercise for slug in reader.paths if (exercise := reader.load(slug))]
    loaded.sort(key=lambda exercise: exercise.file.order)
    return Ladder({exercise.slug: exercise for exercise in loaded}, reader.broken)


class _LadderReader:
    def __init__(self, library: Library, folders: Sequence[Path]) -> None:
        self.paths: dict[str, Path] = {}
        self.broken: dict[Path, tuple[Problem, ...]] = {}
        self._library = library
        self._loaded: dict[str, Exercise | None] = {}
        self._entries: dict[Path, Entry] = {}
        self._scenarios = {p.stem: p for f in folders[::-1] for p in yaml_files(f / "scenarios")}
        for path in (p for folder in folders for p in yaml_files(folder) if is_exercise(p)):
            if (first := self.paths.setdefault(path.stem, path)) != path:
                self.broken[path] = (slug_taken(path, first),)

    def load(self, slug: str) -> Exercise | None:
        if slug not in self._loaded:
            self._loaded[slug] = None  # so that a ring of `follows` ends here
            try:
                self._loaded[slug] = self._read(slug)
            except ScenarioError as error:
                self.broken[self.paths[slug]] = error.problems
        return self._loaded[slug]

    def _read(self, slug: str) -> Exercise:
        source = read_file(self.paths[slug])
        file, previous = parse(ExerciseFile, source), None
        if file.follows and file.follows not in self.paths:
            cause: str = unknown("exercise", file.follows, self.paths)
            raise ScenarioError([source.problem(("follows",), cause)])
        if file.follows and not (previous := self.load(file.follows)):
            has_mistake = self.paths[file.follows] in self.broken
            cause = "has a mistake" if has_mistake else "leads back to this exercise"
            cause = f"it follows {quoted(file.follows)}, which {cause}"
            raise ScenarioError([source.problem(("follows",), cause)])
        return load_exercise(slug, file, source, previous, self._scenario)

    def _scenario(self, slug: str) -> Scenario:
        if (path := self._scenarios.get(slug)) and path not in self._entries:
            self._entries[path] = open_exercise_scenario(self._library, path)
        entry = self._entries[path] if path else self._library.get(slug)
        if entry is None and "@" in slug:
            raise LookupError(self._library.why_unknown(slug))
        if entry is None:
            raise LookupError(unknown("scenario", slug, [*self._scenarios, *self._library.slugs()]))
        if entry.scenario is None:
            raise ScenarioError(entry.problems)
        return entry.scenario


def open_exercise_scenario(library: Library, path: Path) -> Entry:
    """A file in `exercises/scenarios`, which finds its world as the catalog's scenarios do."""
    top = path.absolute().parent.parent.parent
    folders = library.folders
    visible = folders[: folders.index(top) + 1] if top in folders else (*folders, top)
    return open_entry(path, visible[::-1])
