"""Which runs a comparison holds, and the terms on which they are played."""

from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from catalog.content.library import library
from catalog.content.races import choice, model_names
from catalog.player.lab.query import read_query
from catalog.player.page import pattern_of
from catalog.player.url import Changes, PlayerURL
from catalog.trials.records import TrackRecord, record_of, spelt
from simulator.playback.replay import LogScenario, Replay, replay
from simulator.scenario.files import RUN_KINDS
from simulator.scenario.harness import Harness
from simulator.scenario.scenario import Scenario

LIKE, WRITTEN = "like", "written"


@dataclass(frozen=True)
class Terms:
    """What a comparison's address chooses."""

    world: str
    kind: str = "normal"
    basis: str = LIKE
    model: str = ""
    sort: str = ""

    def but(self, **changed: Any) -> "Terms":
        return replace(self, **changed)

    @property
    def is_like_for_like(self) -> bool:
        """Failures and fixes never are: each has a fault of its own."""
        return self.basis == LIKE and self.kind == "normal"

    @property
    def query(self) -> str:
        basis = self.basis if self.model or self.basis != LIKE else ""
        keys = vars(self) | {"basis": basis}
        return "?" + urlencode({key: value for key, value in keys.items() if value})


@dataclass(frozen=True)
class ComparedRun:
    title: str
    pattern: Scenario
    played: Replay
    address: PlayerURL

    @property
    def key(self) -> str:
        return f"{self.address.slug}/{self.address.run}"

    @property
    def record(self) -> TrackRecord:
        return record_of(self.played.scenario, self.address.run, self.address.changes)

    @property
    def family(self) -> str:
        return self.pattern.card.family if self.pattern.card else ""


def worlds() -> dict[str, list[Scenario]]:
    """Each world's scenarios. Those of an older world that it replaces come after its own."""
    scenarios = [s for s in library().scenarios() if s.world and s.pattern]
    newer = {s.tables.replaces: str(s.world) for s in scenarios if s.tables.replaces}
    found: dict[str, list[Scenario]] = {}
    for scenario in sorted(scenarios, key=lambda s: s.world in newer):
        found.setdefault(newer.get(str(scenario.world), str(scenario.world)), []).append(scenario)
    return found


def kinds_in(scenarios: list[Scenario]) -> list[str]:
    written = {run.kind for scenario in scenarios for run in scenario.runs.values()}
    return [kind for kind in RUN_KINDS if kind in written]


def read_terms(query: QueryDict, found: dict[str, list[Scenario]]) -> Terms:
    newer = {s.tables.replaces: name for name, (s, *_) in found.items() if s.tables.replaces}
    world = choice(query, "world", [*found, *newer] or [""])
    return Terms(
        newer.get(world, world),
        choice(query, "kind", [*RUN_KINDS]),
        # An address that names a model and no basis has always meant the runs as written.
        choice(query, "basis", [WRITTEN, LIKE] if "model" in query else [LIKE, WRITTEN]),
        choice(query, "model", ["", *model_names()]),
    )


def common_settings(scenario: Scenario, model: str, like_for_like: bool) -> Changes:
    """What every run in the scenario's world is given, spelt as in an address."""
    settings = {}
    if like_for_like:
        settings["model"] = library().recommended_model()
        settings |= spelt(
            scenario.sources[-1].file.like_for_like if scenario.sources else Harness()
        )
    return tuple((settings | ({"model": model} if model else {})).items())


def play(scenario: Scenario, run: str, settings: Changes) -> tuple[Replay, PlayerURL]:
    """The run with those of the settings that it can take, and where the player shows it."""
    authored = replay(scenario, run)
    if isinstance(scenario, LogScenario):
        return authored, PlayerURL(scenario.slug, run)
    lab_query = read_query(QueryDict(urlencode(settings)), authored.setup)
    address = PlayerURL(scenario.slug, run, 0, lab_query.changes)
    return replay(scenario, run, lab_query.experiment), address


def compared_runs(scenarios: list[Scenario], terms: Terms) -> list[ComparedRun]:
    """A pattern's own scenario if that is in this world, or else each of its examples there."""
    if not scenarios:
        return []
    settings = common_settings(scenarios[0], terms.model, terms.is_like_for_like)
    runs: dict[Scenario, list[tuple[Scenario, str]]] = {}
    for scenario in scenarios:
        pattern = pattern_of(scenario)
        run = next((name for name, run in scenario.runs.items() if run.kind == terms.kind), None)
        if run and pattern and pattern.card:
            runs.setdefault(pattern, []).append((scenario, run))
    found = []
    places = {scenario.slug: place for place, scenario in enumerate(library().scenarios())}
    for pattern in sorted(runs, key=lambda pattern: places.get(pattern.slug, len(places))):
        shown = [each for each in runs[pattern] if each[0].card] or runs[pattern]
        for scenario, run in shown:
            title = scenario.title if len(shown) > 1 else pattern.title
            found.append(ComparedRun(title, pattern, *play(scenario, run, settings)))
    return found


def lacking(shown: list[ComparedRun]) -> list[Scenario]:
    """The library's patterns that have no row."""
    present = {compared.pattern.slug for compared in shown}
    return [s for s in library().scenarios() if s.card and s.slug not in present]
