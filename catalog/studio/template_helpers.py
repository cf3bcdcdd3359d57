"""What the studio adds to the player's page and to a broken file's."""

from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from catalog.content.library import library
from catalog.player.url import PlayerURL
from catalog.player.views import is_static
from catalog.studio import logs, options, redirects, store, watching
from simulator.scenario.loader import RESERVED
from simulator.scenario.problems import Problem
from simulator.scenario.scenario import Scenario


def watched(request: HttpRequest, drawn: Scenario | None) -> dict[str, Any]:
    """What this page reloads with. It is the same for everyone, so the page can be cached."""
    match = request.resolver_match
    slug = match.kwargs["slug"] if match and match.url_name == "play" else ""
    if store.name_in(slug).startswith(RESERVED):
        return {"unlisted": True}
    if not settings.LOCAL or is_static(request):
        return {}
    version = watching.version(slug)
    if slug and drawn and (entry := library().get(slug)) and entry.scenario is not drawn:
        version = "old"  # saved again while this page was being drawn
    socket = reverse("live", "catalog.studio.routing", args=[slug] if slug else [])
    return {"slug": slug, "version": version, "socket": socket}


def is_unshared_log(slug: str) -> bool:
    return slug.startswith(logs.PREFIX)


def is_studio_text(slug: str) -> bool:
    return bool(store.text_of(slug))


def comparison_address(scenario: Scenario) -> str:
    return redirects.comparison_address(scenario)


def studio_address(address: PlayerURL) -> str:
    """The studio, with that scenario in its editor and that run in its preview."""
    query = urlencode({"from": address.slug, "at": PlayerURL(address.slug, address.run)})
    return f"{reverse('studio')}?{query}" if options.studio_is_on() else ""


def excerpts(problems: tuple[Problem, ...]) -> list[dict[str, Any]]:
    """A file's lines are shown only to the person whose machine it is on."""
    few = settings.LOCAL and len(problems) <= watching.MOST_SHOWN
    return [watching.excerpt(problem) for problem in problems] if few else []
