"""The player's page, and its downloads."""

import string
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from catalog.content.library import find, library
from catalog.core.errors import NotFound
from catalog.core.page_cache import mark_cacheable
from catalog.player import drawings, page
from catalog.player.card import reference_card
from catalog.player.lab.query import LabQuery
from catalog.player.lookup import find_replay, find_step
from catalog.player.mode import Mode
from catalog.player.url import PlayerURL
from simulator.metering.figures import counted
from simulator.playback import export
from simulator.playback.replay import Replay

DOWNLOADS = {
    "trace.json": (export.as_json, "application/json"),
    "transcript.jsonl": (export.as_jsonl, "application/jsonl"),
}

_GUEST_MODES = {
    "compact-": Mode.LESSON,
    "compact-guest": Mode.LESSON,
    "stage": Mode.STAGE,
    "stage-studio": Mode.PREVIEW,
}
"""By the id that a page's script sends as Loopwalk-Player, less any section's number."""


@require_safe
def play(request: HttpRequest, slug: str, run: str = "", step: str = "0") -> HttpResponse:
    played, lab_query = requested_replay(request, slug, run)
    address = PlayerURL.read(slug, played.name, lab_query.changes, request.GET)
    more = {} if "HX-Request" in request.headers else _surroundings(played, slug)
    return respond(request, played, lab_query, address, step, "player/page.html", more)


def respond(
    request: HttpRequest,
    played: Replay,
    lab_query: LabQuery,
    address: PlayerURL,
    step: str,
    template: str,
    more: dict[str, Any],
    uid: str = "",
    mode: Mode | None = None,
) -> HttpResponse:
    """The player at a step: inside that template, or alone if the page's script is asking."""
    address = address.but(step=find_step(step, played, address))
    if address.view == "topology" and not drawings.opening_view(played):
        address = address.but(view="")
    if address.view == "code" and (played.own_loop or played.trace.real_model):
        address = address.but(view="")
    if lab_query.errors:
        address = address.but(lab="open")
    elif step == "end" or "apply" in request.GET:
        return redirect(str(address))
    uid = uid or request.headers.get("Loopwalk-Player", "")[:40]
    mode = mode or _GUEST_MODES.get(uid.rstrip(string.digits), Mode.PAGE)
    context = page.player(played, address, lab_query, uid, static=is_static(request), mode=mode)
    context |= more
    if not uid and not is_static(request):
        context["site_url"] = request.build_absolute_uri("/").removesuffix("/")
    if "HX-Request" in request.headers:
        # A bad setting's message is part of the panel, so to the script it is no error.
        response = render(request, "player/player.html", context)
    else:
        response = render(request, template, context, status=400 if lab_query.errors else 200)
    patch_vary_headers(response, ("HX-Request", "Loopwalk-Player"))
    # A scenario that is not a file can be taken away at any time, with no file changing.
    if library().get(played.scenario.slug) and not played.own_loop:
        return mark_cacheable(response)
    response["Cache-Control"] = "private, no-store"
    return response


def is_static(request: HttpRequest) -> bool:
    """Whether the page is for a static copy of the site, with no server behind it."""
    return hasattr(request, "static_copy")


@require_safe
def download(request: HttpRequest, slug: str, run: str, name: str) -> HttpResponse:
    played, lab_query = requested_replay(request, slug, run)
    if lab_query.errors:
        return JsonResponse({"errors": lab_query.errors}, status=400)
    return as_download(played, name)


def as_download(played: Replay, name: str) -> HttpResponse:
    write, content_type = DOWNLOADS[name]
    disposition = content_disposition_header(True, f"{played.scenario.slug}-{played.name}-{name}")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(write(played), content_type=content_type, headers=headers)


@require_safe
def event_text(request: HttpRequest, slug: str, run: str, number: int) -> HttpResponse:
    """All of a text that the transcript shows the start of."""
    return whole_event(requested_replay(request, slug, run)[0], number)


def whole_event(played: Replay, number: int) -> HttpResponse:
    events = played.trace.events
    if not 1 <= number <= len(events):
        raise NotFound(f"The run has {counted(len(events), 'event')}, and none is {number}.")
    return HttpResponse(events[number - 1].text, content_type="text/plain; charset=utf-8")


def requested_replay(request: HttpRequest, slug: str, run: str) -> tuple[Replay, LabQuery]:
    return find_replay(slug, run, request.GET)


def _surroundings(played: Replay, slug: str) -> dict[str, Any]:
    """What the page shows around the player."""
    pattern = page.pattern_of(played.scenario)
    return {
        "reference_card": reference_card(pattern, played.scenario),
        "opening": pattern and (library().opening(pattern) or pattern),
        "problems": find(slug).problems,
        "family": library().family(played.scenario),
    }
