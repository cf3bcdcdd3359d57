"""The studio's page, and what its buttons do. Each works as a form, and gives the script JSON."""

import secrets
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from operator import attrgetter
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe

from catalog.content.library import find_run, library, offered_worlds
from catalog.core.csp import with_style_nonce
from catalog.core.errors import NotFound, Refusal, refused
from catalog.core.fair_shares import sender_network
from catalog.core.origin import same_origin
from catalog.player.mode import Mode
from catalog.player.page import pattern_of, player
from catalog.studio import events, opening, options, starter, store
from catalog.studio.log_views import as_scenario
from catalog.studio.opening import file_name
from catalog.studio.redirects import as_before, comparison_address, nearest
from catalog.studio.sandbox.checks import FILE
from catalog.studio.sandbox.client import check_draft
from simulator import recordings
from simulator.playback.replay import LogScenario, replay
from simulator.recordings.secrets import find_secrets
from simulator.scenario.problems import Problem
from simulator.scenario.scenario import Scenario

MOST_PROBLEMS = 100
PLAYER = "stage-studio"

StudioForm = dict[str, Any]
"""What is on the page: the text, its name, and whatever has been made of it."""


@require_http_methods(["GET", "HEAD", "POST"])
@same_origin
def studio(request: HttpRequest) -> HttpResponse:
    if not options.studio_is_on():
        raise NotFound("The studio is turned off on this site.")
    if request.method != "POST":
        return _started(request, request.GET.get("from", ""))
    form: StudioForm = {"text": "", "name": file_name("")}
    respond = _json if request.headers.get("Accept") == "application/json" else _page
    try:
        _read_form(request, form)
        action = request.POST.get("action", "check")
        if action == "download":
            return _download(form)
        if action not in ACTIONS:
            raise Refusal("The studio can check, open, share or download.", 400)
        options.CHECKS.charge(sender_network(request), options.count_for(form["text"].encode()))
        ACTIONS[action](request, form)
    except Refusal as refusal:
        return refused(respond(request, form | {"refusal": str(refusal)}), refusal)
    return respond(request, form | {"posted": True})


@require_safe
def nearest_address(request: HttpRequest, slug: str) -> HttpResponse:
    """Where a page should reload, now that its file has changed."""
    if not settings.LOCAL:
        raise NotFound("There is no page at this address.")
    _, address, _ = nearest(find_run(slug)[0], request.GET.get("to", ""))
    return HttpResponse(str(address), content_type="text/plain")


def _started(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        return _page(request, _start(request, slug) | {"at": request.GET.get("at", "")})
    except Refusal as refusal:
        return refused(_page(request, _start(request, "") | {"refusal": str(refusal)}), refusal)


def _start(request: HttpRequest, slug: str) -> StudioForm:
    scenario, run = find_run(slug or store.STARTER)
    if isinstance(scenario, LogScenario):
        written = as_scenario(request, replay(scenario, run), options.LOG_DRAFT_BYTES)
        return {"text": written.text, "name": file_name(scenario.title), "chosen": True}
    kept = store.text_of(scenario.slug)
    if scenario.program:
        name = file_name("my-world.yaml" if kept else f"my-{scenario.world}.yaml")
    else:
        name = file_name("" if kept else f"my-{slug}.yaml")
    text = kept or starter.source_of(scenario)
    return {"text": text, "name": name, "scenario": scenario, "chosen": bool(slug)}


def _read_form(request: HttpRequest, form: StudioForm) -> None:
    try:
        # A form sends every line end as CRLF.
        form["text"] = request.POST.get("text", "").replace("\r\n", "\n")
    except RequestDataTooBig:
        raise _too_big() from None
    form["name"] = file_name(request.POST.get("name", ""))
    form["at"] = request.POST.get("at", "")


def _too_big() -> Refusal:
    return Refusal(f"The studio takes up to {options.MAX_BYTES:,} bytes, and this is more.", 413)


def _check(request: HttpRequest, form: StudioForm) -> None:
    if len(form["text"].encode()) > options.MAX_BYTES:
        raise _too_big()
    report = check_draft(form["text"], library().folders)
    form["problems"] = [_located(problem) for problem in report.problems[:MOST_PROBLEMS]]
    form["unlisted"] = max(0, len(report.problems) - MOST_PROBLEMS)
    if report.playable:
        slug = store.save_draft(form["text"], sender_network(request))
        form["scenario"] = as_before(slug, form["at"])
    if report.preview:
        form["preview"] = report.preview
        form["titles"] = {each.slug: each.title for each in library().all_scenarios()}


def _located(problem: Problem) -> Problem:
    """One in a world or in models.yaml has no line in the editor."""
    return problem if problem.file == FILE else Problem(FILE, 1, 1, str(problem))


def _open(request: HttpRequest, form: StudioForm) -> None:
    if (upload := request.FILES.get("file")) is None:
        raise Refusal("Choose a file to open.", 400)
    options.LOGS.charge(sender_network(request))
    name, data = upload.name or "", upload.read(recordings.MAX_BYTES + 1)
    if slug := opening.as_log(data, name, sender_network(request)):
        form["log"] = reverse("play", args=[slug])
        return
    form["text"], form["name"] = opening.as_text(data, name), file_name(name)
    form |= {"at": "", "opened": True}
    _check(request, form)


def _share(request: HttpRequest, form: StudioForm, *, warned: bool = False) -> None:
    if not options.sharing_is_on():
        raise Refusal("Sharing is turned off on this site. Download the file instead.", 403)
    _check(request, form)
    if not (scenario := form.get("scenario")):
        raise Refusal("This does not play yet. Mend its problems, then share it.", 422)
    errors = form["unlisted"] + sum(not problem.warning for problem in form["problems"])
    if not warned and ((found := find_secrets(form["text"])) or errors):
        form |= {"held_back": True, "secrets": found, "errors": errors}
        return
    options.SHARES.charge(sender_network(request), options.count_for(form["text"].encode()))
    title = scenario.world_title if scenario.program else scenario.title
    shared = as_before(store.save_share(form["text"], title, sender_network(request)), form["at"])
    form["shared"] = {
        "slug": shared.slug,
        "link": request.build_absolute_uri(reverse("play", args=[shared.slug])),
        "comparison": comparison_address(shared),
        "local": settings.LOCAL,
    }


ACTIONS: dict[str, Callable[[HttpRequest, StudioForm], None]] = {
    "check": _check,
    "open": _open,
    "share": _share,
    "share-anyway": partial(_share, warned=True),
}


def _download(form: StudioForm) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, form["name"])}
    return HttpResponse(form["text"], content_type="application/yaml", headers=headers)


def _starts() -> dict[str, list[Scenario]]:
    """The menu's groups: each family's patterns, and then each family's examples by title."""
    patterns, examples = defaultdict(list), defaultdict(list)
    for each in library().scenarios():
        card = pattern.card if (pattern := pattern_of(each)) else None
        if each.card:
            patterns[f"Patterns: {each.card.family}"].append(each)
        else:
            examples[f"Examples: {card.family}" if card else "Other scenarios"].append(each)
    by_title = attrgetter("title")
    return patterns | {name: sorted(examples[name], key=by_title) for name in sorted(examples)}


def _page(request: HttpRequest, form: StudioForm) -> HttpResponse:
    if "log" in form:
        return redirect(form["log"])
    nonce = secrets.token_urlsafe(16)
    context = {
        **form,
        "nonce": nonce,
        "sharing": options.sharing_is_on(),
        "starter": store.STARTER,
        "world_starter": store.WORLD_STARTER,
        "worlds": offered_worlds(),
        "most_bytes": recordings.MAX_BYTES,
        "starts": _starts(),
    }
    if scenario := form.get("scenario"):
        context |= player(*nearest(scenario, form.get("at", "")), PLAYER, mode=Mode.PREVIEW)
        context["listing"] = events.listing(scenario)
    return with_style_nonce(render(request, "studio/studio.html", context), nonce)


def _json(request: HttpRequest, form: StudioForm) -> HttpResponse:
    answer: dict[str, Any] = {
        key: form[key] for key in ("refusal", "unlisted", "log") if key in form
    }
    if "opened" in form:
        answer |= {"name": form["name"], "text": form["text"]}
    if "problems" in form:
        answer["problems"] = [asdict(problem) for problem in form["problems"]]
    if scenario := form.get("scenario"):
        answer["address"] = str(nearest(scenario, form["at"])[1])
        listing = {"listing": events.listing(scenario)}
        answer["events"] = render_to_string("studio/events.html", listing)
    if "preview" in form:
        answer["cases"] = render_to_string("studio/cases.html", form)
    if "shared" in form:
        answer["shared"] = render_to_string("studio/shared.html", form)
    if "held_back" in form:
        answer["warning"] = render_to_string("studio/warning.html", form)
    return JsonResponse(answer)
