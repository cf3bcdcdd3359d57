"""Takes a hand-in: timed as it arrived, and committed before it is acknowledged or marked."""

import json
from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.text import normalize_newlines
from django.views.decorators.http import require_POST

from catalog.core.errors import Refusal, refused
from catalog.core.keys import (
    see_other,
)
from catalog.homework import arrivals, auth, challenge_marking, rules, store
from catalog.homework.models import HandIn, Homework, Task
from catalog.homework.serving import hand_in_pool, served, task_of
from catalog.workshop import runtime


@require_POST
@partial(served, run=hand_in_pool.run)
def hand_in(request: HttpRequest, homework: Homework, number: int) -> HttpResponse:
    """An exercise's comes as {"code": "..."}, and the others' as forms."""
    task = task_of(homework, number)
    try:
        student = auth.acting_student(request, homework)
        rules.STUDENT_WORK.charge(str(student.pk))
        stored = store.hand_in(student, task, _answer(request, task), arrivals.received(request))
    except Refusal as refusal:
        if task.kind != "question":
            raise
        context = {"homework": homework, "task": task, "hand_in_url": request.get_full_path()}
        typed = {"answer": store.storable(request.POST.get("answer", "")), "error": refusal}
        return refused(render(request, "homework/question.html", context | typed), refusal)
    if stored.is_code:
        said = render_to_string("homework/stored.html", {"hand_in": stored})
        return JsonResponse({"html": said, **marking_addresses(stored, as_student=True)})
    challenge_marking.wake()
    return see_other("homework-student", homework.code, query=f"stored={stored.pk}")


def marking_addresses(hand_in: HandIn, *, as_student: bool) -> dict[str, str]:
    """Where a page asks for a hand-in's runs, and for their marks."""
    arguments = [hand_in.student.homework.code, hand_in.pk]
    query = f"?student={hand_in.student.pk}" if as_student else ""
    return {
        "open": reverse("homework-runs", args=arguments) + query,
        "mark": reverse("homework-marks", args=arguments) + query,
    }


def to_play(hand_ins: list[HandIn], *, as_student: bool = False) -> dict[str, object] | None:
    """What static/js/homework/play.js needs to play those."""
    addresses = [marking_addresses(each, as_student=as_student) for each in hand_ins]
    return {"handIns": addresses, "runtime": runtime.for_the_page()} if addresses else None


def _answer(request: HttpRequest, task: Task) -> str:
    if task.kind == "exercise":
        return _code(request)
    if task.kind == "challenge":
        return request.POST.urlencode()
    if not (text := normalize_newlines(request.POST.get("answer", "")).strip()):
        raise Refusal("There is no answer to hand in.")
    return text


def _code(request: HttpRequest) -> str:
    try:
        code = json.loads(request.body)["code"]
    except (ValueError, TypeError, KeyError, RecursionError):
        code = None
    if not isinstance(code, str):
        raise Refusal('Send {"code": "..."}, with the text of your file.')
    if not code.strip():
        raise Refusal("There is no code to hand in.")
    return code
