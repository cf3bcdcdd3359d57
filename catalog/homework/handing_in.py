"""Takes a hand-in: timed as it arrived, and committed before it is acknowledged or marked."""

import json
from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from catalog.core.errors import Refusal
from catalog.core.keys import (
    see_other,
)
from catalog.homework import arrivals, auth, challenge_marking, rules, store
from catalog.homework.models import HandIn, Homework
from catalog.homework.serving import hand_in_pool, served, task_of
from catalog.workshop import runtime


@require_POST
@partial(served, run=hand_in_pool.run)
def hand_in(request: HttpRequest, homework: Homework, number: int) -> HttpResponse:
    """A challenge's comes as its lab's form, and an exercise's as {"code": "..."}."""
    student, task = auth.acting_student(request, homework), task_of(homework, number)
    rules.STUDENT_WORK.charge(str(student.pk))
    answer = _code(request) if task.kind == "exercise" else request.POST.urlencode()
    stored = store.hand_in(student, task, answer, arrivals.received(request))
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
