"""The list of exercises, and an exercise's page."""

import secrets
from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from catalog.content.library import library
from catalog.content.markdown import as_html
from catalog.core.csp import with_style_nonce
from catalog.core.errors import NotFound
from catalog.core.page_cache import cacheable
from catalog.workshop import options, reference, runtime
from catalog.workshop.starters import starter_for
from simulator.exercises.exercise import Exercise
from simulator.exercises.ladder import ladder
from simulator.programs.spec import BadSpec


def task_key(exercise: Exercise) -> str:
    """Its name in a student's saved progress."""
    return f"workshop:{exercise.slug}"


def neighbours(exercise: Exercise) -> tuple[int, Exercise | None, Exercise | None]:
    """Its number, and the exercises before and after it."""
    exercises = ladder(library()).exercises
    number = list(exercises).index(exercise.slug) + 1
    padded = [None, *exercises.values(), None]
    return number, padded[number - 1], padded[number + 1]


@require_safe
@cacheable
def index(request: HttpRequest) -> HttpResponse:
    require_workshop()
    found = ladder(library())
    parts = defaultdict(list)
    for number, each in enumerate(found.exercises.values(), 1):
        parts[each.part].append((number, each, task_key(each)))
    context = {
        "parts": parts,
        "keys": [task_key(each) for each in found.exercises.values()],
        "problems": [problem for problems in found.broken.values() for problem in problems],
    }
    return render(request, "workshop/index.html", context)


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    require_workshop()
    try:
        exercise = ladder(library()).find(slug)
    except BadSpec as error:
        links = [("All exercises", reverse("workshop"))]
        raise NotFound(f"That exercise cannot be opened: {error}.", links) from None
    return exercise_page(request, exercise, "workshop/exercise.html", script_data(exercise))


def exercise_page(
    request: HttpRequest,
    exercise: Exercise,
    template: str,
    for_script: dict[str, Any],
    **more: object,
) -> HttpResponse:
    number, before, after = neighbours(exercise)
    context = {
        "exercise": exercise,
        "key": task_key(exercise),
        "number": number,
        "count": len(ladder(library()).exercises),
        "before": before,
        "after": after,
        "brief": as_html(exercise.file.brief),
        "hints": [as_html(hint) for hint in exercise.file.hints],
        "reference": reference.of_exercise(exercise),
    }
    starter = starter_for(request, exercise)._asdict()
    return bench_page(request, template, for_script | starter, context | more)


def bench_page(
    request: HttpRequest, template: str, for_script: dict[str, Any], context: dict[str, Any]
) -> HttpResponse:
    nonce = secrets.token_urlsafe(16)
    page = render(request, template, {"nonce": nonce, "for_script": for_script, **context})
    return with_style_nonce(page, nonce)


def script_data(exercise: Exercise) -> dict[str, Any]:
    return {
        "name": exercise.slug,
        "earlier": [{"name": each.slug, "title": each.title} for each in exercise.chain[1:]],
        "open": reverse("exercise-runs", args=[exercise.slug]),
        "mark": reverse("exercise-marks", args=[exercise.slug]),
        "runtime": runtime.for_the_page(),
    }


def require_workshop() -> None:
    if not options.workshop_is_on():
        raise NotFound(options.TURNED_OFF, [("The lessons", reverse("lessons"))])
