"""Where a room is: a player's address, checked, and the run that it names."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from django.core.exceptions import TooManyFieldsSent
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from catalog.classroom import rules
from catalog.content.library import find_run, library
from catalog.core.errors import NotFound, Refusal, Unplayable
from catalog.core.routes import route_of
from catalog.player import page
from catalog.player.lab.query import read_query
from catalog.player.lookup import find_replay, find_step
from catalog.player.mode import Mode
from catalog.player.url import PlayerURL
from simulator.caching import cached
from simulator.playback.replay import Replay
from simulator.scenario.scenario import Scenario

_EXPECTED = "That is not the address of a run, a lesson, a race or a challenge."


@dataclass(frozen=True)
class Location:
    played: Replay
    address: PlayerURL

    @property
    def questions(self) -> list[dict[str, Any]]:
        steps = enumerate(self.played.steps, start=1)
        return [{"step": n, "ask": step.question.ask} for n, step in steps if step.question]


def split(text: str) -> tuple[str, QueryDict]:
    """An address's path and its query."""
    if len(text) > rules.ADDRESS_LENGTH:
        raise Refusal(f"An address can have {rules.ADDRESS_LENGTH:,} characters.", code="address")
    if "\0" in unquote(text):
        raise Refusal(_EXPECTED, code="address")
    path, _, query = text.partition("?")
    try:
        return path, QueryDict(query)
    except TooManyFieldsSent:
        raise Refusal("That address has too many settings.", code="address") from None


@contextmanager
def refusing() -> Iterator[None]:
    """Turns what would be an error page into a room's refusal."""
    try:
        yield
    except NotFound as error:
        raise Refusal(str(error), code="address") from None
    except Unplayable as error:
        cause = error.problems[0].cause
        raise Refusal(f"That scenario has a problem: {cause}", code="address") from None


def playable(slug: str, run: str) -> tuple[Scenario, str]:
    with refusing():
        return find_run(slug, run)


def resolve(text: str) -> Location:
    """Takes an address as the player's page does: the run and the step may be left out."""
    path, query = split(text)
    route, arguments = route_of(path)
    if route not in ("play", "embed"):
        raise Refusal(_EXPECTED, code="address")
    slug = arguments["slug"]
    with refusing():
        played, lab_query = find_replay(slug, arguments.get("run", ""), query)
        if lab_query.errors:
            raise Refusal("; ".join(lab_query.errors.values()), code="address")
        address = PlayerURL.read(slug, played.name, lab_query.changes, query)
        step = find_step(arguments.get("step", "0"), played, address)
    return Location(played, address.but(step=step))


def slug_of(address: str) -> str:
    """The scenario that a room's address names, whether or not it still exists."""
    return route_of(address.partition("?")[0])[1].get("slug", "")


def openings() -> list[tuple[str, str, PlayerURL]]:
    """The family, title and first address of every scenario in the catalog."""
    content = library()
    return [
        (content.family(each), each.title, PlayerURL(each.slug, each.default_run))
        for each in content.scenarios()
    ]


def resolve_or_replace(text: str) -> tuple[Location, str]:
    """A scenario can be edited or removed in mid-class. Then: another place, and the reason."""
    try:
        return resolve(text), ""
    except Refusal as refusal:
        starts = [address for _, _, address in openings()]
        slug = slug_of(text)
        same = (address for address in starts if address.slug == slug)
        return resolve(str(next(same, starts[0]))), str(refusal)


@cached(16, lambda html, played, address: 2 * len(html) + played.weight)
def drawn(played: Replay, address: PlayerURL) -> str:
    """The player, drawn once for the whole hall. A "stage" one holds no question or answer."""
    setup = (played.authored or played).setup
    lab_query = read_query(QueryDict(address.experiment_query[1:]), setup)
    context = page.player(played, address, lab_query, "stage", mode=Mode.STAGE)
    return mark_safe(render_to_string("player/player.html", context))
