"""Where the studio sends an author: back to their place in a changed scenario, or to compare it."""

from django.http import QueryDict
from django.urls import reverse

from catalog.content.library import find_run, library
from catalog.content.races import race_url
from catalog.core.routes import route_of
from catalog.player.lab.query import LabQuery, read_query
from catalog.player.url import PlayerURL
from catalog.studio import store
from simulator.playback.replay import Replay, replay
from simulator.scenario.scenario import Scenario


def nearest(scenario: Scenario, was: str) -> tuple[Replay, PlayerURL, LabQuery]:
    """The run, step and experiment of a player's earlier address, as far as they still exist."""
    path, _, typed = was[:4000].partition("?")
    _, arguments = route_of(path)
    run, step = arguments.get("run", ""), arguments.get("step", "")
    query = QueryDict("&".join(typed.split("&")[:100]))
    if run not in scenario.runs:
        run = scenario.default_run
    setup = replay(scenario, run).setup
    lab_query = read_query(query, setup)
    if lab_query.errors:  # the experiment names a tool that has gone, say
        lab_query = read_query(QueryDict(), setup)
    played = replay(scenario, run, lab_query.experiment)
    number = min(int(step[:9]), len(played.steps)) if step.isdecimal() else 0
    return (
        played,
        PlayerURL.read(scenario.slug, run, lab_query.changes, query).at(number),
        lab_query,
    )


def as_before(slug: str, was: str) -> Scenario:
    """A draft's scenario. A world goes on under the pattern of a player's earlier address."""
    scenario, _ = find_run(slug)
    pattern, is_pair, _ = route_of(was[:4000].partition("?")[0])[1].get("slug", "").partition("@")
    pair = store.find(f"{pattern}@{slug}") if is_pair else None
    return (pair and pair.scenario) or scenario


def comparison_address(scenario: Scenario) -> str:
    """For a scenario, a race: two of its own runs, or else its one and the catalog's first."""
    if scenario.program:
        return reverse("compare-task", args=[scenario.world])
    own = [f"{scenario.slug}/{run}" for run in scenario.runs]
    rivals = [*own, *(f"{s.slug}/{s.default_run}" for s in library().scenarios()[:1])][:2]
    return race_url(rivals)
