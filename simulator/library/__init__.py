"""The scenarios in some folders, each loaded once for as long as its files stay the same."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from simulator.library.entries import (
    Entry,
    OpenedWorld,
    Pair,
    in_order,
    open_entry,
    open_world,
    owner_of,
    settled,
    why_unloadable,
)
from simulator.library.files import (
    FileVersions,
    file_states,
    file_versions,
    is_course_file,
    is_exercise,
    kind_of_file,
)
from simulator.programs.pairs import PATTERNS
from simulator.scenario.actors import Model
from simulator.scenario.course_file import CourseFile, read_course_file
from simulator.scenario.loader import (
    read_world,
    recommended_model,
    shared_models,
    world_files,
    yaml_files,
)
from simulator.scenario.problems import Problem, ScenarioError, unknown
from simulator.scenario.scenario import Scenario


class _Scan(NamedTuple):
    paths: dict[Path, Path]
    """Each scenario file, with its top folder."""
    shared: FileVersions
    """Of the worlds and models that they rest on."""
    by_slug: dict[str, list[Path]]
    worlds: dict[str, Path]


class Library:
    def __init__(self, folders: Sequence[Path]) -> None:
        """The first folder's scenarios come first; a later folder's worlds and models win."""
        self.folders = tuple(folders)
        self._loaded: dict[Path, tuple[FileVersions, Entry]] = {}
        self._worlds: dict[Path, OpenedWorld] = {}
        self._scanned: tuple[int, _Scan] | None = None
        self._course: tuple[int, Path | None, CourseFile] | None = None
        self._pinned = ContextVar("pinned", default=0)

    def entries(self) -> list[Entry]:
        paths, shared, *_ = self._scan()
        self._loaded = {
            path: cached for path, cached in list(self._loaded.items()) if path in paths
        }
        rivals: dict[str, list[Entry]] = {}
        for path, folder in paths.items():
            rivals.setdefault(path.stem, []).append(self._load(path, folder, shared))
        return [entry for named in rivals.values() for entry in settled(named)]

    def get(self, slug: str) -> Entry | None:
        """A scenario file's entry, or that of a pair such as `voting@pharmacy`."""
        paths, shared, by_slug, worlds = self._scan()
        pattern, _, name = slug.partition("@")
        if slug not in by_slug and pattern in PATTERNS and name in worlds:
            world = self._world(worlds[name], shared)
            if world.problems:
                return Entry(Path(f"{slug}.yaml"), None, world.problems)
            return world.pairs[pattern].entry if world.pairs else None
        named = [self._load(path, paths[path], shared) for path in by_slug.get(slug, ())]
        return owner_of(named) if named else None

    def pairs(self) -> list[Pair]:
        """Each general pattern in each of `worlds`, world by world. They are not in `entries`."""
        return [pair for world in self._all_worlds() for pair in world.pairs.values()]

    def worlds(self) -> list[Scenario]:
        """Those that programs can run in. Each one's slug is its name."""
        return list(dict.fromkeys(pair.world for pair in self.pairs()))

    def why_unknown(self, slug: str) -> str:
        """What to tell someone for whom `get` finds nothing."""
        pattern, is_pair, world = slug.partition("@")
        if not is_pair:
            return unknown("scenario", slug, self.slugs())
        if pattern not in PATTERNS:
            return unknown("general pattern", pattern, PATTERNS)
        names = [each.slug for each in self.worlds()]
        if world in self._scan().worlds:
            others = ", ".join(names)
            return f"world '{world}' has no 'decisions', which a program needs; try {others}"
        return unknown("world", world, names)

    def models(self) -> tuple[dict[str, Model], str]:
        """The shared models and the default, from the folders whose `models.yaml` can be read."""
        return shared_models(self._model_folders())

    def recommended_model(self) -> str:
        return recommended_model(self._model_folders())

    def _model_folders(self) -> list[Path]:
        readable: list[Path] = []
        for folder in self.folders:
            with suppress(ScenarioError):
                shared_models([folder])
                readable.insert(0, folder)
        return readable

    def load_problems(self) -> list[Problem]:
        """Why scenarios, worlds and models do not load. One that many share is given once."""
        problems = {problem for entry in self.entries() for problem in entry.load_problems}
        return sorted(problems.union(self.shared_problems()))

    def shared_problems(self) -> list[Problem]:
        """Why the files that many scenarios rest on, worlds and models, do not load."""
        problems = set[Problem]()
        for path, _, _ in self._scan().shared:
            try:
                if path.stem == "models" and path.parent.name != "worlds":
                    shared_models([path.parent])
                else:
                    read_world(path)
            except ScenarioError as error:
                problems.update(error.problems)
        return sorted(problems.union(*(world.problems for world in self._all_worlds())))

    def slugs(self) -> list[str]:
        return [path.stem for path in self._scan().paths]

    def course_path(self) -> Path | None:
        return self._read_course()[1]

    def course_file(self) -> CourseFile:
        return self._read_course()[2]

    def scenarios(self) -> list[Scenario]:
        """Those to list: the course's patterns and examples that are set in its worlds."""
        return [scenario for scenario in self._chosen() if self.fits_course(scenario)]

    def catalog(self) -> dict[Scenario, Scenario]:
        """Each of the course's patterns and examples, with what plays when it is opened."""
        return {each: opened for each in self._chosen() if (opened := self.opening(each))}

    def opening(self, scenario: Scenario) -> Scenario | None:
        """Itself, or else its program in the first of the course's worlds that supports it."""
        if self.fits_course(scenario):
            return scenario
        pairs = (pair for pair in self.course_pairs() if pair.pattern == scenario.slug)
        return next(filter(None, (pair.entry.scenario for pair in pairs)), None)

    def course_pairs(self) -> list[Pair]:
        """The pairs of the course's worlds, in its order."""
        pairs, worlds = self.pairs(), self.course_file().worlds
        if worlds is None:
            return pairs
        return [pair for world in worlds for pair in pairs if pair.world.slug == world]

    def fits_course(self, scenario: Scenario) -> bool:
        """Whether it is set in one of the course's worlds, or is the instructor's and has none."""
        if (worlds := self.course_file().worlds) is None:
            return True
        if scenario.world:
            return scenario.world in worlds
        return not Path(scenario.document.file).is_relative_to(self.folders[0])

    def world_names(self) -> list[str]:
        """Of all worlds, with or without decisions."""
        return list(self._scan().worlds)

    def exercise_slugs(self) -> list[str]:
        paths = (path for folder in self.folders for path in yaml_files(folder / "exercises"))
        return [path.stem for path in paths if is_exercise(path)]

    def _chosen(self) -> list[Scenario]:
        """If the course chooses patterns, these in its order, and the examples."""
        course, loaded = self.course_file(), self.all_scenarios()
        if course.patterns is None:
            return loaded
        chosen = [s for slug in course.patterns for s in loaded if s.slug == slug and s.card]
        rest = [s for s in loaded if not s.card]
        return chosen + [s for s in rest if not s.pattern or course.has_pattern(s.pattern)]

    def all_scenarios(self) -> list[Scenario]:
        """Those that load: patterns in their cards' order, then the rest by title."""
        return in_order(self.entries())

    def unloadable(self) -> dict[str, str]:
        return why_unloadable(self.entries())

    def family(self, scenario: Scenario) -> str:
        pattern = scenario
        if not scenario.card and scenario.pattern and (entry := self.get(scenario.pattern)):
            pattern = entry.scenario or scenario
        return pattern.card.family if pattern.card else "Other scenarios"

    def dead_links(self, scenario: Scenario) -> Iterator[Problem]:
        """Where the scenario names a pattern that is not here."""
        beside = yaml_files(Path(scenario.document.file).parent)
        slugs = dict.fromkeys([*self.slugs(), *(path.stem for path in beside)])
        related = scenario.card.related if scenario.card else ()
        for index, slug in enumerate(related):
            if slug not in slugs:
                path = ("pattern", "related", index)
                yield scenario.document.problem(path, unknown("pattern", slug, slugs))
        if scenario.pattern and scenario.pattern not in slugs:
            yield scenario.document.problem(
                ("pattern",), unknown("pattern", scenario.pattern, slugs)
            )

    def version(self) -> int:
        """A number that changes whenever a content file does. Quick enough for every request."""
        if pinned := self._pinned.get():
            return pinned
        return hash(tuple(tuple(file_states(str(folder))) for folder in self.folders))

    @contextmanager
    def pinned(self, version: int = 0) -> Iterator[None]:
        """For many look-ups in a row: the caller scans the folders once, and not for each.

        Given a `version` that was just read, it does not scan them at all.
        """
        token = self._pinned.set(version or self.version())
        try:
            yield
        finally:
            self._pinned.reset(token)

    def _read_course(self) -> tuple[int, Path | None, CourseFile]:
        version, cached = self.version(), self._course
        if cached is None or cached[0] != version:
            tops = (path for folder in self.folders[::-1] for path in yaml_files(folder))
            path = next(filter(is_course_file, tops), None)
            cached = self._course = (version, path, read_course_file(path))
        return cached

    def _scan(self) -> _Scan:
        version, scanned = self.version(), self._scanned
        if scanned is None or scanned[0] != version:
            scanned = self._scanned = (version, self._sort_files())
        return scanned[1]

    def _sort_files(self) -> _Scan:
        paths: dict[Path, Path] = {}
        shared = []
        for folder in self.folders:
            for path in yaml_files(folder, "**/*"):
                kind = kind_of_file(path.relative_to(folder).parts[:-1], path.stem)
                if path.parent == folder and is_course_file(path):
                    continue
                if kind == "scenario" and not (path.parent.parent == folder and is_exercise(path)):
                    paths[path] = folder
                elif kind in ("world", "models"):
                    shared.append(path)
        by_slug: dict[str, list[Path]] = {}
        for path in paths:
            by_slug.setdefault(path.stem, []).append(path)
        return _Scan(paths, file_versions(shared), by_slug, world_files(self.folders[::-1]))

    def _all_worlds(self) -> list[OpenedWorld]:
        scan = self._scan()
        return [self._world(path, scan.shared) for path in scan.worlds.values()]

    def _world(self, path: Path, shared: FileVersions) -> OpenedWorld:
        """It rests on its own file and on the models, so a change to another leaves it cached."""
        now = tuple(each for each in shared if each[0] == path or each[0].stem == "models")
        cached = self._worlds.get(path)
        if cached is None or cached.versions != now:
            visible = self.folders[: self.folders.index(path.parent.parent) + 1]
            cached = self._worlds[path] = open_world(path, visible[::-1], now)
        return cached

    def _load(self, path: Path, folder: Path, shared: FileVersions) -> Entry:
        now = (*file_versions([path]), *shared)
        cached = self._loaded.get(path)
        if cached is None or cached[0] != now:
            # A folder sees those before it, so a mistake in an added one cannot break the first.
            visible = self.folders[: self.folders.index(folder) + 1]
            cached = self._loaded[path] = (now, open_entry(path, visible[::-1]))
        return cached[1]
