"""A race's address: how it is written, and how it is checked for the race page and for a room."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from catalog.content.library import find_run, library
from catalog.core.errors import NotFound
from simulator.playback import billing
from simulator.scenario.problems import unknown
from simulator.scenario.scenario import Scenario

MOST_RACERS = 3


@dataclass(frozen=True)
class Race:
    runs: list[tuple[Scenario, str]]
    model: str
    """The one that every agent is put on, or "" to leave each on its own."""
    error: str
    """Why these runs cannot race, or "" if they can."""

    @property
    def keys(self) -> list[str]:
        return [f"{scenario.slug}/{run}" for scenario, run in self.runs]


def race_url(keys: Iterable[str], model: str = "") -> str:
    """Each key is a scenario's slug and a run's name, with a slash between them."""
    query = {"run": list(keys), "model": [model] if model else []}
    return f"{reverse('race')}?{urlencode(query, doseq=True, safe='/')}"


def read_race(query: QueryDict) -> Race:
    """Raises Missing or Unplayable for a run or a model that cannot be had."""
    model = choice(query, "model", ["", *model_names()])
    keys = [key for key in query.getlist("run") if key]
    runs = [find_run(*key.partition("/")[::2]) for key in keys[:MOST_RACERS]]
    fits = 2 <= len(keys) <= MOST_RACERS
    return Race(runs, model, "" if fits else f"A race takes two or three runs, not {len(keys)}.")


def model_names() -> list[str]:
    return list(library().models()[0])


def model_options() -> list[tuple[str, str, bool]]:
    """Each model's name, its label, and whether it is retired."""
    models = library().models()[0].items()
    return [(name, billing.label(name, model), bool(model.shutdown_on)) for name, model in models]


def choice(query: QueryDict, key: str, allowed: list[str]) -> str:
    """The first of those allowed, unless the query names another."""
    value = query.get(key) or allowed[0]
    if value not in allowed:
        cause = unknown(key, value, filter(None, allowed))
        links = [("Compare the patterns", reverse("compare"))]
        raise NotFound(f"{cause[0].upper()}{cause[1:]}", links)
    return value
