"""Lets the course's pages lead to the exercises, without their views knowing of the workshop."""

from typing import Any

from django.http import HttpRequest

from catalog.content.library import library
from catalog.player.views import is_static
from catalog.workshop import options
from catalog.workshop.exercise_pages import task_key
from simulator.exercises.ladder import ladder


def workshop_exercises(request: HttpRequest, lesson: str = "") -> dict[str, Any]:
    """Those that practise the lesson, or else all. None are offered where none can be run."""
    if is_static(request) or not options.workshop_is_on():
        return {}
    rows = [
        (number, each, task_key(each))
        for number, each in enumerate(ladder(library()).exercises.values(), 1)
        if lesson in ("", each.file.lesson)
    ]
    return {"rows": rows, "tasks": [key for *_, key in rows]} if rows else {}
