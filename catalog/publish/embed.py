"""The compact player alone, for an iframe. No other page may be framed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from catalog.core.csp import POLICY
from catalog.core.errors import NotFound, Unplayable
from catalog.player.mode import Mode
from catalog.player.url import PlayerURL
from catalog.player.views import requested_replay, respond


@require_safe
@xframe_options_exempt
def embed(request: HttpRequest, slug: str, run: str = "", step: str = "0") -> HttpResponse:
    # A slide outlives a scenario's edits, so the frame must be able to say what went wrong.
    try:
        response = _player(request, slug, run, step)
    except NotFound as error:
        context = {"message": str(error), "links": error.links}
        response = render(request, "publish/embed-error.html", context, status=404)
    except Unplayable:
        context = {
            "message": "Its file has problems.",
            "links": [("See them", reverse("play", args=[slug]))],
        }
        response = render(request, "publish/embed-error.html", context, status=422)
    response["Content-Security-Policy"] = POLICY.replace("; frame-ancestors 'none'", "")
    return response


def _player(request: HttpRequest, slug: str, run: str, step: str) -> HttpResponse:
    played, lab_query = requested_replay(request, slug, run)
    address = PlayerURL.read(slug, played.name, lab_query.changes, request.GET)
    address = address.but(section="embed", lab="")
    more = {"errors": lab_query.errors.values()}
    template, uid = "publish/embed.html", "compact-embed"
    return respond(request, played, lab_query, address, step, template, more, uid, Mode.EMBED)
