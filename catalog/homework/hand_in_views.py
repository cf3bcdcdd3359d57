"""One hand-in in the player, with its settings or code: for its student and the instructor."""

from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from catalog.content.highlighting import highlighted_lines
from catalog.core.errors import Refusal, refused
from catalog.core.keys import (
    see_other,
)
from catalog.homework import auth, challenge_marking, tasks
from catalog.homework.exercise_marking import rebuilt
from catalog.homework.handing_in import to_play
from catalog.homework.models import HandIn, Homework
from catalog.homework.serving import served
from catalog.lessons.views import play_challenge
from catalog.player import views as player
from catalog.player.lab.query import LabQuery
from catalog.player.url import PlayerURL
from simulator.lessons.own_days import own_days
from simulator.playback.replay import Replay
from simulator.programs.spec import BadSpec

_TEMPLATE = "homework/hand-in.html"


@require_safe
@served
def open_hand_in(request: HttpRequest, homework: Homework, pk: int) -> HttpResponse:
    """Leads to the run that says most about it. With none to play, it shows what is stored."""
    hand_in = _find(request, homework, pk)
    if hand_in.marked and not hand_in.is_written and tasks.content_of(hand_in.task):
        if not hand_in.is_code:
            return see_other("homework-settings", homework.code, pk, "end", query=hand_in.settings)
        if first := hand_in.kept_runs.order_by("pk").defer("journal").first():
            return see_other("homework-run", homework.code, pk, first.number, first.step)
    if hand_in.awaits_server:
        challenge_marking.wake()
    return render(request, _TEMPLATE, _about(request, hand_in))


@require_safe
@served
def play_settings(
    request: HttpRequest, homework: Homework, pk: int, step: str = "end"
) -> HttpResponse:
    """A challenge on that student's days. As in any lab, the address holds the settings."""
    try:
        hand_in = _find(request, homework, pk)
    except Refusal:  # it is refused at an address that does not show the settings
        return see_other("homework-handed-in", homework.code, pk)
    content = tasks.content_of(hand_in.task)
    if not isinstance(content, tasks.LessonChallenge):
        return see_other("homework-handed-in", homework.code, pk)
    return play_challenge(
        request,
        content.lesson,
        content.challenge,
        step,
        own_days(content.lesson, content.challenge, hand_in.student.seed),
        reverse("homework-settings", args=[homework.code, pk]),
        _TEMPLATE,
        solved_template="homework/solved.html",
        **_about(request, hand_in),
    )


@require_safe
@served
def play_run(
    request: HttpRequest, homework: Homework, pk: int, number: int, step: str = "end"
) -> HttpResponse:
    hand_in = _find(request, homework, pk)
    context = _about(request, hand_in) | {"open_run": number}
    try:
        played = _replay(hand_in, number)
    except Refusal as refusal:
        return refused(render(request, _TEMPLATE, context | {"error": refusal}), refusal)
    address = PlayerURL.read(played.scenario.slug, played.name, (), request.GET)
    address = address.but(base=reverse("homework-run", args=[homework.code, pk, number]), lab="")
    return player.respond(request, played, LabQuery(), address, step, _TEMPLATE, context)


@require_safe
@served
def run_file(
    request: HttpRequest, homework: Homework, pk: int, number: int, name: str = "", event: int = 0
) -> HttpResponse:
    """What the player links to: a download of the run, or the whole of one event's text."""
    played = _replay(_find(request, homework, pk), number)
    return player.as_download(played, name) if name else player.whole_event(played, event)


def _find(request: HttpRequest, homework: Homework, pk: int) -> HandIn:
    found = HandIn.objects.filter(student__homework=homework, pk=pk).first()
    if found and (
        auth.may_mark(request, homework) or found.student in auth.own_entries(request, homework)
    ):
        return found
    raise Refusal(
        "There is no such hand-in, or this browser has neither its student's receipt nor the "
        "instructor's link.",
        404,
    )


def _replay(hand_in: HandIn, number: int) -> Replay:
    kept = hand_in.kept_runs.filter(number=number).first()
    if kept is None:
        raise Refusal("That run was not kept.", 404)
    try:
        return rebuilt(kept)
    except BadSpec as error:
        raise Refusal(f"That run can no longer be played: {error}.", 410) from None


def _about(request: HttpRequest, hand_in: HandIn) -> dict[str, Any]:
    homework, content = hand_in.student.homework, tasks.content_of(hand_in.task)
    is_instructor = auth.is_instructor(request, homework)
    is_assistant = not is_instructor and bool(auth.assistant_in(request, homework.klass))
    steps = dict(hand_in.kept_runs.values_list("number", "step"))
    about = {
        "homework": homework,
        "hand_in": hand_in,
        "is_instructor": is_instructor,
        "is_assistant": is_assistant,
        "is_missing": content is None,
        "has_changed": content and hand_in.fingerprint not in ("", tasks.fingerprint(content)),
        "marked_goals": [goal | {"step": steps.get(n)} for n, goal in enumerate(hand_in.goals, 1)],
    }
    if hand_in.is_written:
        return about
    if not hand_in.is_code:
        fields = hand_in.settings if hand_in.marked else hand_in.answer
        return about | {"handed_settings": parse_qsl(fields)}
    lines = highlighted_lines(hand_in.answer.rstrip(), "python")
    may_play = is_instructor or (is_assistant and not hand_in.marked)
    return about | {
        "handed_code": mark_safe("\n".join(lines)),
        "to_play": to_play([hand_in] if may_play and content else []),
    }
