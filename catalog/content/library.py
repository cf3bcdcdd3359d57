"""The site's one Library, and finding what an address names."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.urls import reverse

from catalog.core.errors import NotFound, Unplayable
from simulator.library import Library
from simulator.library.entries import Entry, Pair
from simulator.programs.pairs import PATTERNS
from simulator.scenario.problems import quoted
from simulator.scenario.scenario import Scenario

SOURCES: list[Callable[[str], Entry | None]] = []
"""Where to look for a slug that no folder has. An app adds its own when it starts."""
WORLD_SOURCES: list[Callable[[str], Sequence[Pair]]] = []
"""The same for a world's name. Each gives that world's pairs, or none."""


def library() -> Library:
    return _library(tuple(settings.SCENARIO_FOLDERS))


@lru_cache(maxsize=1)
def _library(folders: tuple[Path, ...]) -> Library:
    return Library(folders)


def find(slug: str) -> Entry:
    for source in (library().get, *SOURCES):
        if entry := source(slug):
            return entry
    if "@" in slug:
        raise _missing_pair(slug, library().why_unknown(slug))
    titles = {scenario.slug: scenario.title for scenario in library().scenarios()}
    near = get_close_matches(slug[:100].lower(), titles, cutoff=0.5)
    links = [(titles[each], reverse("play", args=[each])) for each in near]
    raise NotFound(f"There is no scenario called {quoted(slug)}.", links)


def find_run(slug: str, run: str = "") -> tuple[Scenario, str]:
    """With no run named, the scenario's normal one."""
    entry = find(slug)
    scenario = entry.scenario
    if scenario is None:
        pairs = pairs_in(slug.partition("@")[2])
        if reason := next((pair.reason for pair in pairs if pair.slug == slug), ""):
            raise _missing_pair(slug, reason)
        raise Unplayable(entry.problems)
    if run and run not in scenario.runs:
        links = [
            (each.title or name, reverse("play", args=[slug, name, 0]))
            for name, each in scenario.runs.items()
        ]
        raise NotFound(f"{scenario.title} has no run called {quoted(run)}.", links)
    return scenario, run or scenario.default_run


def pairs_in(world: str) -> Sequence[Pair]:
    """Each general pattern in a world. None of them, if no world of that name loads."""
    in_files = [pair for pair in library().pairs() if pair.world.slug == world]
    return in_files or [pair for source in WORLD_SOURCES for pair in source(world)]


def find_pairs(world: str) -> Sequence[Pair]:
    if pairs := pairs_in(world):
        return pairs
    raise Unplayable(find(f"{next(iter(PATTERNS))}@{world}").problems)


def offered_worlds() -> list[Scenario]:
    return list(dict.fromkeys(pair.world for pair in library().course_pairs()))


def offered_pairs() -> list[Pair]:
    """Those that can be played, of the patterns and worlds that the course chooses."""
    course = library().course_file()
    return [p for p in library().course_pairs() if not p.reason and course.has_pattern(p.pattern)]


def _missing_pair(slug: str, cause: str) -> NotFound:
    """It offers the pattern in each world that supports it, or else the world's patterns."""
    pattern, _, world = slug.lower().partition("@")
    playable = offered_pairs()
    near = [pair for pair in playable if pair.pattern == pattern]
    near = near or [pair for pair in playable if pair.world.slug == world]
    links = [(pair.slug, reverse("play", args=[pair.slug])) for pair in near]
    return NotFound(f"{quoted(slug)} cannot be played. {cause[0].upper()}{cause[1:]}", links)
