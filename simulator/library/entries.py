"""What a library holds: scenario files, worlds and pairs, whether or not they load."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from simulator.library.files import FileVersions
from simulator.playback.expectations import check_runs
from simulator.programs.pairs import PATTERNS, load_pair, why_unsupported
from simulator.scenario.loader import (
    has_decisions,
    load_file,
    load_world,
    read_file,
)
from simulator.scenario.problems import Problem, ScenarioError
from simulator.scenario.scenario import Scenario
from simulator.scenario.world.outline import Outline


@dataclass(frozen=True)
class Entry:
    """One scenario file. A broken one has problems and no scenario."""

    path: Path
    scenario: Scenario | None
    load_problems: tuple[Problem, ...] = ()

    @property
    def slug(self) -> str:
        return self.path.stem

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """With a scenario, these are an unmet `expect` or steps that do not fit: it still plays."""
        return tuple(check_runs(self.scenario)) if self.scenario else self.load_problems


def open_entry(path: Path, folders: Sequence[Path]) -> Entry:
    try:
        return Entry(path, load_file(path, folders))
    except ScenarioError as error:
        return Entry(path, None, error.problems)


@dataclass(frozen=True, eq=False)
class Pair:
    """A general pattern in a world."""

    pattern: str
    world: Scenario
    """As `load_world` gives it. Its slug is the world's name."""
    outline: Outline

    @property
    def slug(self) -> str:
        return f"{self.pattern}@{self.world.slug}"

    @property
    def reason(self) -> str:
        """Why the world cannot support the pattern, or nothing."""
        return why_unsupported(self.pattern, self.outline)

    @cached_property
    def entry(self) -> Entry:
        """With a reason, it has no scenario. It is made on demand, which plays its bad day."""
        path = Path(f"{self.slug}.yaml")
        try:
            return Entry(path, load_pair(self.pattern, self.world, self.outline))
        except ScenarioError as error:
            return Entry(path, None, error.problems)


class OpenedWorld(NamedTuple):
    """A file in `worlds` that is meant for programs. A broken one has problems and no pairs."""

    versions: FileVersions
    pairs: dict[str, Pair]
    problems: tuple[Problem, ...] = ()


def open_world(path: Path, folders: Sequence[Path], now: FileVersions) -> OpenedWorld:
    try:
        if not has_decisions(source := read_file(path)):
            return OpenedWorld(now, {})
        world, outline = load_world(source, path.stem, folders)
    except ScenarioError as error:
        return OpenedWorld(now, {}, error.problems)
    return OpenedWorld(now, {pattern: Pair(pattern, world, outline) for pattern in PATTERNS})


def slug_taken(path: Path, by: Path) -> Problem:
    cause = f"the slug '{path.stem}' is taken by {by}; rename one of the two files"
    return Problem(str(path), 1, 1, cause)


def owner_of(named: list[Entry]) -> Entry:
    """Of the files with one slug, the first that loads: a broken one must not take its page."""
    return next((entry for entry in named if entry.scenario), named[0])


def settled(named: list[Entry]) -> Iterator[Entry]:
    yield (owner := owner_of(named))
    for entry in named:
        if entry is not owner:
            problems = (slug_taken(entry.path, owner.path), *entry.load_problems)
            yield Entry(entry.path, None, problems)


def in_order(entries: Sequence[Entry]) -> list[Scenario]:
    loaded = [entry.scenario for entry in entries if entry.scenario]
    return sorted(loaded, key=lambda s: (s.card is None, s.card.order if s.card else 0, s.title))


def why_unloadable(entries: Sequence[Entry]) -> dict[str, str]:
    """By slug, what to tell a file that names a scenario which is here but does not load."""
    loaded = {entry.slug for entry in entries if entry.scenario}
    return {
        entry.slug: f"scenario '{entry.slug}' does not load, "
        f"because {entry.load_problems[0].file} has problems"
        for entry in reversed(entries)
        if entry.slug not in loaded
    }
