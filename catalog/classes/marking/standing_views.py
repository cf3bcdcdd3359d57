"""See the class: where it is stuck, and a wrong run to talk about."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from catalog.classes.marking import wrong_runs
from catalog.classes.marking.access import homework_of, marker_required
from catalog.classes.marking.standing import standing, stuck_goals
from catalog.classes.serving import served
from catalog.core.errors import Refusal
from catalog.homework.models import Class


@require_safe
@served
@marker_required
def progress(request: HttpRequest, klass: Class, assistant: str) -> HttpResponse:
    context = {"klass": klass, "assistant": assistant, "standing": standing(klass)}
    return render(request, "classes/marking/progress.html", context)


@require_safe
@served
@marker_required
def wrong_run(
    request: HttpRequest, klass: Class, assistant: str, homework_code: str, number: int
) -> HttpResponse:
    wanted = number, request.GET.get("goal")
    goals = stuck_goals([homework_of(klass, homework_code)])
    if not (stuck := next((g for g in goals if (g.task.number, g.goal) == wanted), None)):
        raise Refusal("Nobody misses that goal now.", 404)
    context = {"klass": klass, "assistant": assistant, "stuck": stuck}
    return render(
        request, "classes/marking/wrong-run.html", context | {"run": wrong_runs.typical(stuck)}
    )
