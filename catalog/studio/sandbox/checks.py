"""Loading a text that is in no folder, and checking whether it is small enough to play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from catalog.studio import options
from catalog.studio.sandbox.preview import Preview, preview
from simulator.checks.cases import trace_in
from simulator.checks.files import check_scenario
from simulator.checks.worlds import check_world
from simulator.engine.trace import Trace
from simulator.library import Library
from simulator.library.entries import Entry, Pair
from simulator.metering import vocabulary
from simulator.playback.replay import replay
from simulator.programs.pairs import PATTERNS
from simulator.scenario.loader import RESERVED, has_decisions, load, load_world
from simulator.scenario.problems import Problem, ScenarioError
from simulator.scenario.scenario import Scenario
from simulator.scenario.yaml import document

FILE = f"{RESERVED}studio/scenario.yaml"
_ADVICE = "as a file in a scenario folder it can be larger"


@dataclass(frozen=True)
class Report:
    playable: bool
    problems: tuple[Problem, ...]
    preview: Preview | None = None
    """Only a world has one."""


class OpenedDraft(NamedTuple):
    entry: Entry
    """For a world, that of its first pattern."""
    pairs: tuple[Pair, ...] = ()


def open_text(text: str, slug: str, folders: Sequence[Path]) -> OpenedDraft:
    try:
        source = document.read(text, FILE, options.MAX_CHARACTERS)
        if has_decisions(source):
            world, outline = load_world(source, slug, folders[::-1])
            if world.title == slug:
                world = replace(world, title="Untitled world", world_title="Untitled world")
            pairs = tuple(Pair(pattern, world, outline) for pattern in PATTERNS)
            return OpenedDraft(pairs[0].entry, pairs)
        scenario = load(source, slug, folders[::-1])
    except ScenarioError as error:
        return OpenedDraft(Entry(Path(slug), None, error.problems))
    if scenario.title == slug:
        scenario = replace(scenario, title="Untitled scenario")
    return OpenedDraft(Entry(Path(slug), scenario))


def prepare() -> None:
    vocabulary.count("")


def check_text(text: str, folders: Sequence[Path]) -> Report:
    """All that `validate` would say, and whether the text is within the studio's limits."""
    entry, pairs = open_text(text, RESERVED, folders)
    if (scenario := entry.scenario) is None:
        return Report(False, entry.problems)
    if pairs:
        return _check_world(pairs)
    if scenario.card:  # it is its own pattern, though no folder has it
        scenario = replace(scenario, pattern=None)
    if excess := _excess(scenario):
        return Report(False, (excess,))
    return Report(
        True, tuple(sorted(check_scenario(Library(folders), Entry(entry.path, scenario))))
    )


def _check_world(pairs: Sequence[Pair]) -> Report:
    source, outline = pairs[0].world.document, pairs[0].outline
    if len(outline.cases) > options.MAX_CASES:
        cause = f"the studio plays up to {options.MAX_CASES} cases of a world; {_ADVICE}"
        return Report(False, (source.problem(("cases",), cause),))
    return Report(True, tuple(sorted(check_world(source, outline))), preview(pairs))


def weigh(scenario: Scenario, run: str) -> tuple[int, int]:
    """A run's events and their characters."""
    return _weight(replay(scenario, run).trace)


def _weight(trace: Trace) -> tuple[int, int]:
    events = trace.events
    return len(events), sum(len(event.text) for event in events)


def _excess(scenario: Scenario) -> Problem | None:
    if len(scenario.runs) > options.MAX_RUNS:
        cause = f"the studio plays up to {options.MAX_RUNS} runs; {_ADVICE}"
        return scenario.document.problem(("runs",), cause)
    found = (_excess_in(scenario, case) for case in (None, *scenario.tables.cases))
    return next(filter(None, found), None)


def _excess_in(scenario: Scenario, case: str | None) -> Problem | None:
    events = characters = 0
    where = f" in case '{case}'" if case else ""
    for run in scenario.runs:
        more_events, more_characters = _weight(trace_in(scenario, run, case))
        events, characters = events + more_events, characters + more_characters
        if events > options.MAX_EVENTS or characters > options.MAX_CHARACTERS:
            cause = (
                f"with run '{run}'{where}, the runs are over the studio's {options.MAX_EVENTS:,} "
                f"events or {options.MAX_CHARACTERS:,} characters; shorten a loop, or set a budget"
            )
            return scenario.document.problem(("runs", run), cause)
    return None
