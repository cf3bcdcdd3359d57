"""The instructor's browser plays an exercise's starter as it would a hand-in."""

from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from catalog.core.errors import Refusal
from catalog.homework import auth, starters, tasks
from catalog.homework.exercise_marking import described_for_credit, in_workshops_turn
from catalog.homework.models import Homework
from catalog.homework.serving import served, task_of
from catalog.workshop import interruptions, runtime
from catalog.workshop.marking import mark_runs
from catalog.workshop.store import store
from simulator.exercises.exercise import Exercise
from simulator.exercises.marker import mark_run
from simulator.programs.transport import json_object


def to_play(homework: Homework) -> dict[str, object] | None:
    """What static/js/homework/play.js needs to play the starters that have not been."""
    addresses = [
        {
            "open": reverse("homework-starter-runs", args=[homework.code, task.number]),
            "mark": reverse("homework-starter-marks", args=[homework.code, task.number]),
        }
        for task in starters.unplayed(homework)
    ]
    return {"handIns": addresses, "runtime": runtime.for_the_page()} if addresses else None


@require_POST
@partial(served, run=in_workshops_turn)
@auth.INSTRUCTOR.required
def open_runs(request: HttpRequest, homework: Homework, number: int) -> HttpResponse:
    exercise = _exercise(homework, number)
    runs = store.open(starters.specs(exercise), f"{homework.code}/starter")
    return JsonResponse({"code": exercise.starter, "runs": described_for_credit(exercise, runs)})


@require_POST
@partial(served, run=in_workshops_turn)
@auth.INSTRUCTOR.required
def marks(request: HttpRequest, homework: Homework, number: int) -> HttpResponse:
    """Takes {"runs": [tokens]}, in the order in which they were opened."""
    exercise, tokens = _exercise(homework, number), json_object(request.body).get("runs")
    specs = starters.specs(exercise)
    if not isinstance(tokens, list) or [type(each) for each in tokens] != [str] * len(specs):
        raise Refusal(f'Send {{"runs": [...]}}, with the tokens of the {len(specs)} runs.')
    with store.reading_all(tokens) as runs:
        if [run.spec for run in runs] != specs:
            raise Refusal("These are not the runs of this exercise's starter.", 409)
        if exercise.file.budget:
            found = list(mark_runs(exercise, runs).marks)
        else:
            interruptions.require_none(runs)
            by_name = {(each.exercise, each.name): each for each in exercise.all_conditions}
            found = [mark_run(by_name[r.spec.exercise, r.spec.condition], r.api) for r in runs]
    if any(each.result == "not_run" for each in found):
        raise Refusal("Some of the starter's runs were not played.", 409)
    with transaction.atomic():
        for latest in Homework.objects.select_for_update().filter(pk=homework.pk):
            latest.starter_goals[starters.key(exercise)] = starters.goals_met(found)
            latest.save(update_fields=["starter_goals"])
    starters.give_credit()
    return JsonResponse({})


def _exercise(homework: Homework, number: int) -> Exercise:
    if not isinstance(exercise := tasks.content_of(task_of(homework, number)), Exercise):
        raise Refusal("That task is not an exercise that is on the server at present.", 404)
    return exercise
