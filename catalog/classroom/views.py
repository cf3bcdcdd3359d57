"""The classroom's pages."""

import time
from collections.abc import Callable, Coroutine
from datetime import timedelta
from functools import partial, wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import resolve, reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from catalog.classroom import auth, destinations, hosted, location, material, results, rooms, rules
from catalog.classroom.destinations import Destination
from catalog.classroom.hub import hubs
from catalog.classroom.invite import invite
from catalog.classroom.models import Room
from catalog.classroom.pools import render_pool
from catalog.core.admission import light
from catalog.core.errors import Refusal, refusal_page, refused
from catalog.core.fair_shares import sender_network
from catalog.core.keys import PERSONAL_CODE_LENGTH, see_other, set_cookie, tidy
from catalog.core.origin import same_origin
from catalog.core.page_cache import PageVersion, version_pool
from catalog.core.rate_limits import client_key
from catalog.course import answers


def in_room(
    view: Callable[[HttpRequest, Room], HttpResponse],
) -> Callable[[HttpRequest, str], Coroutine[Any, Any, HttpResponse]]:
    """Gives a view the room that its address names, on a thread that has a connection."""

    def respond(request: HttpRequest, code: str) -> HttpResponse:
        tidied = tidy(code)
        try:
            room = auth.admit(rooms.find(tidied), request.COOKIES, request.META.get("REMOTE_ADDR"))
        except Refusal as refusal:
            return _join_form(request, refusal, code)
        if code != tidied:  # cookies belong to one spelling of the path
            return redirect(resolve(request.path_info).view_name, tidied)
        return view(request, room)

    @wraps(view)
    async def handle(request: HttpRequest, code: str) -> HttpResponse:
        response = await render_pool.run(respond, request, code)
        add_never_cache_headers(response)
        return response

    return handle


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@same_origin
def teach(request: HttpRequest) -> HttpResponse:
    """The instructor's page. A post opens a room, or with `ask`, first offers those open."""
    if request.method != "POST":
        context = {
            "rooms": _listed(hosted.rooms_of(request.COOKIES)),
            "subjects": material.groups(),
            "plans": answers.plans(request),
        }
        return render(request, "classroom/teaching.html", context)
    try:
        there = _posted_destination(request)
        live = [room for room in hosted.rooms_of(request.COOKIES) if not room.ended]
        if live and "ask" in request.POST:
            return render(request, "classroom/which-room.html", {"rooms": _listed(live)})
        place = there.first_run()
        rules.OPENINGS.charge(client_key(request.META.get("REMOTE_ADDR")))
        room, key = rooms.open_room(place, there.move, sender_network(request))
    except Refusal as refusal:
        return refusal_page(request, refusal, "classroom/refused.html", "No room was opened")
    return auth.HOST.admit(request, room, key)


@light
@require_safe
def join(request: HttpRequest) -> HttpResponse:
    code = tidy(request.GET.get("code", ""))
    is_plain = code.isascii() and code.isalnum()
    if is_plain and len(code) == PERSONAL_CODE_LENGTH:
        return redirect(f"{reverse('class-join')}#{code}")
    if is_plain and len(code) == rooms.CODE_LENGTH:
        is_own = any(room.code == code for room in hosted.rooms_of(request.COOKIES))
        return redirect("room-host" if is_own else "room", code)
    if "code" not in request.GET:
        return render(request, "classroom/join.html")
    refusal = Refusal(f"A code has {rooms.CODE_LENGTH} letters and digits.", code="malformed")
    return _join_form(request, refusal, request.GET["code"])


@in_room
@require_safe
def student(request: HttpRequest, room: Room) -> HttpResponse:
    response = _stage(request, room, "student")
    _seat(request, room, response)
    return response


async def student_page_version(request: HttpRequest, code: str) -> PageVersion | None:
    """A hall that arrives together gets one page, and each student a seat of their own."""
    hub = hubs.get(code)  # if it lags behind the database, the page's socket soon catches up
    room = hub.room if hub else await version_pool.read(rooms.find, code)
    if room is None or hosted.includes(room, request.COOKIES):
        return None
    try:
        auth.admit(room, request.COOKIES, request.META.get("REMOTE_ADDR"))
    except Refusal:
        return None
    # The page says how long the room has left, so it is drawn afresh every few seconds.
    seq = hub.state["seq"] if hub else room.seq
    return PageVersion((room.pk, seq, time.time() // 5), partial(_seat, request, room))


def _seat(request: HttpRequest, room: Room, response: HttpResponse) -> None:
    if not auth.voter(room, request.COOKIES):
        token = auth.new_student_token(room)
        _set_cookie(
            request, response, auth.STUDENT_COOKIE, token, reverse("room", args=[room.code])
        )


@in_room
@require_safe
def screen(request: HttpRequest, room: Room) -> HttpResponse:
    return _stage(request, room, "screen")


@in_room
@require_safe
@auth.HOST.required
def host(request: HttpRequest, room: Room) -> HttpResponse:
    plans, set_tasks = answers.plans(request), answers.SetTasks(request)
    response = _stage(
        request,
        room,
        "host",
        key=auth.HOST.key(room, request.COOKIES),
        subjects=material.groups(),
        plans=plans,
        withheld=[plan for plan in plans if set_tasks.discussed_in(plan)],
        rules=rules,
        letters="ABCDEF"[: rules.CHOICES],
    )
    _set_cookie(request, response, hosted.COOKIE, hosted.adding(room, request.COOKIES), "/")
    return response


@in_room
@require_POST
@auth.HOST.required
def show(request: HttpRequest, room: Room) -> HttpResponse:
    """Teach, pressed by a host who wants the room that they already have."""
    try:
        there = _posted_destination(request)
        rooms.change(room.pk, there.move)
    except Refusal as refusal:
        return refusal_page(request, refusal, "classroom/refused.html", "The room did not move")
    return see_other("room-host", room.code)


@in_room
@require_http_methods(["GET", "HEAD", "POST"])
@same_origin
def unlock(request: HttpRequest, room: Room) -> HttpResponse:
    return auth.HOST.unlock(request, room)


@in_room
@require_safe
@auth.HOST.required
def download(request: HttpRequest, room: Room) -> HttpResponse:
    disposition = content_disposition_header(True, f"loopwalk-{room.code}.csv")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(results.as_csv(room), "text/csv; charset=utf-8", headers=headers)


def _posted_destination(request: HttpRequest) -> Destination:
    return destinations.resolve(request.POST.get("address", "")).waiting()


def _listed(found: list[Room]) -> list[tuple[Room, str]]:
    return [(room, material.subject(room)) for room in found]


def _stage(request: HttpRequest, room: Room, role: str, **more: Any) -> HttpResponse:
    place, lost = location.resolve_or_replace(room.address)
    address = place.address if role == "host" else place.address.but(lab="")
    context = {
        "room": room,
        "role": role,
        "lost": lost,
        "is_own": hosted.includes(room, request.COOKIES),
        "ms_left": round((room.expires - timezone.now()).total_seconds() * 1000),
        "stage": location.drawn(place.played, address),
        "invite": invite(request, room.code),
    }
    return render(request, f"classroom/{role}.html", context | more)


def _set_cookie(
    request: HttpRequest, response: HttpResponse, name: str, value: str, path: str
) -> None:
    set_cookie(request, response, name, value, path, timedelta(hours=settings.ROOM_HOURS + 1))


def _join_form(request: HttpRequest, refusal: Refusal, typed: str) -> HttpResponse:
    context = {"error": str(refusal), "code": typed[:20]}
    return refused(render(request, "classroom/join.html", context), refusal)
