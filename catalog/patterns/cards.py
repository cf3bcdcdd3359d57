"""A scenario's card in the catalog."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from catalog.patterns.search import Query
from catalog.player.stage.thumbnail import Thumbnail, thumbnail
from simulator.playback.replay import Replay, replay
from simulator.scenario.scenario import Scenario
from simulator.scenario.script import walk


def _roles(played: Replay) -> list[str]:
    return [actor.role for actor in played.trace.actors[1:]]


def _runs_in_parallel(played: Replay) -> bool:
    scripts = (played.setup.agents[name].turns for name in played.setup.reached())
    return any(turn.parallel for script in scripts for _, turn in walk(script))


TRAITS: dict[str, tuple[str, Callable[[Replay], bool]]] = {
    "one": ("One model agent", lambda played: _roles(played).count("agent") == 1),
    "several": ("Several agents", lambda played: _roles(played).count("agent") > 1),
    "code": ("Code in charge", lambda played: _roles(played)[:1] == ["code"]),
    "parallel": ("Work in parallel", _runs_in_parallel),
    "person": ("A person in the loop", lambda played: "person" in _roles(played)),
    "effects": ("Side effects", lambda played: played.trace.totals.effects > 0),
}


@dataclass(frozen=True)
class CatalogCard:
    scenario: Scenario
    normal: Replay
    """This and the other runs are a pair's, if the course leaves out the scenario's world."""
    runs: list[Replay]
    failures: list[tuple[Replay, Replay | None]]
    """Each with its fix."""
    dots: list[tuple[str, int, int]]
    wires: list[str]
    traits: frozenset[str]
    words: str
    thumbnail: Thumbnail | None = None

    def matches(self, query: str, trait: str) -> bool:
        return Query(query).finds(self.words) and (not trait or trait in self.traits)

    def alias_for(self, query: str) -> str:
        """The other name by which a search found it."""
        wanted, card = Query(query), self.scenario.card
        if not card or wanted.finds(self.scenario.title):
            return ""
        return next((a.name for a in card.also_known_as if wanted.finds(a.name)), "")


@lru_cache(maxsize=1024)
def card(scenario: Scenario, opening: Scenario | None = None) -> CatalogCard:
    played = opening or scenario
    runs = [replay(played, name) for name in played.runs]
    normal = replay(played, played.default_run)
    fixes = [each for each in runs if each.run.kind == "fix"]
    failures = [
        (failure, max(fixes, key=lambda f: failure.name in played.lineage(f.name), default=None))
        for failure in runs
        if failure.run.kind == "failure"
    ]
    words = [scenario.slug, scenario.title, scenario.summary, *(each.title for each in runs)]
    if reference := scenario.card:
        words += [reference.family, *(f"{a.name} {a.where}" for a in reference.also_known_as)]
    traits = frozenset(name for name, (_, holds) in TRAITS.items() if holds(normal))
    drawn, wording = thumbnail(normal), " ".join(words)
    return CatalogCard(
        scenario, normal, runs, failures, drawn.dots, drawn.wires, traits, wording, drawn
    )
