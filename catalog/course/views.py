"""The instructor's page of answers, and the secret link that opens it."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from catalog.content.highlighting import highlighted_lines
from catalog.content.library import library
from catalog.core.errors import InstructorOnly
from catalog.core.page_cache import INSTRUCTOR_COOKIE
from catalog.course import answers
from simulator.exercises.ladder import ladder
from simulator.lessons.course import course

UNLOCKED_FOR = timedelta(days=180)


@require_safe
@never_cache
def answer_keys(request: HttpRequest) -> HttpResponse:
    answers.require_shown(request)
    set_tasks = answers.SetTasks(request)
    context = {
        "is_instructor": answers.is_instructor(request),
        "plans": answers.plans(request),
        "lessons": course(library()).for_students,
        "solutions": [
            (exercise, highlighted_lines(exercise.file.solution.rstrip(), "python"))
            for exercise in ladder(library()).exercises.values()
            if not set_tasks.solved_by(exercise)
        ],
        "withheld": list(filter(set_tasks.solved_by, ladder(library()).exercises.values())),
    }
    return render(request, "course/answers.html", context)


@require_safe
@never_cache
def unlock(request: HttpRequest, key: str) -> HttpResponse:
    """It redirects at once, so that the secret is not left in a projected address bar."""
    if not answers.opens(key):
        raise InstructorOnly("That link is cut short, or belongs to another site.")
    response = redirect("answers")
    response.set_cookie(
        INSTRUCTOR_COOKIE,
        key,
        max_age=UNLOCKED_FOR,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


@require_POST
def lock(request: HttpRequest) -> HttpResponse:
    response = redirect("lessons")
    response.delete_cookie(INSTRUCTOR_COOKIE, samesite="Lax")
    return response
