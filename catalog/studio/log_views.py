"""What can be done with an opened log: share it, make a scenario of it, or have it forgotten."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from catalog.content.library import find_run, library
from catalog.core.errors import NotFound, Refusal, refused
from catalog.core.fair_shares import sender_network
from catalog.core.origin import same_origin
from catalog.studio import logs, options, store
from catalog.studio.opening import file_name
from simulator.playback.replay import Replay, replay
from simulator.recordings import RecordingError
from simulator.recordings.writer import Written, write_scenario
from simulator.scenario.yaml.syntax import MAX_BYTES


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@same_origin
def recording_actions(request: HttpRequest, slug: str) -> HttpResponse:
    played = replay(*find_run(slug))
    if not played.origin:
        raise NotFound(
            "That is a scenario, not a log.", [("Play it", reverse("play", args=[slug]))]
        )
    log = logs.held(slug) if slug.startswith(logs.PREFIX) else None
    action, refusal = request.POST.get("action"), None
    context: dict[str, Any] = {"played": played, "slug": slug, "log": log}
    try:
        if action == "forget" and log:
            logs.forget(slug)
            return redirect("studio")
        if action == "share" and log:
            return redirect("play", _share(request, log))
        written = context["written"] = as_scenario(request, played, MAX_BYTES)
        context["abridged"] = len(written.text.encode()) > options.LOG_DRAFT_BYTES
        if action == "download":
            disposition = content_disposition_header(True, file_name(played.scenario.title))
            headers = {"Content-Disposition": disposition}
            return HttpResponse(written.text, content_type="application/yaml", headers=headers)
    except Refusal as error:
        refusal = context["refusal"] = error
    context |= {
        "secrets": log.secrets() if log else [],
        "sharing": options.sharing_is_on(),
        "most_mb": options.MAX_SHARED_LOG_BYTES // 1_000_000,
    }
    response = render(request, "studio/pass-on.html", context)
    return refused(response, refusal) if refusal else response


def _share(request: HttpRequest, log: logs.OpenLog) -> str:
    if not options.sharing_is_on():
        raise Refusal("Sharing is turned off on this site.", 403)
    if not log.packed:
        raise Refusal("This log is too large to share.", 413)
    if log.secrets() and not request.POST.get("despite"):
        raise Refusal("Not shared. Look at the warnings first, and tick the box.", 422)
    options.SHARES.charge(sender_network(request), options.count_for(log.packed))
    return store.save_recording(log.packed, log.played.scenario.title, sender_network(request))


def as_scenario(request: HttpRequest, played: Replay, most_bytes: int) -> Written:
    options.LOGS.charge(sender_network(request))
    try:
        with logs.turn():
            return write_scenario(played, library().folders[::-1], most_bytes)
    except RecordingError as error:
        raise Refusal(f"For this log, {error}", 200) from None
