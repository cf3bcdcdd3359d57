"""Lets other pages lead to the workshop, without their views knowing of it."""

from typing import Any

from django.http import HttpRequest

from catalog.content.library import library
from catalog.player.url import PlayerURL
from catalog.player.views import is_static
from catalog.trials.changed_run import changed
from catalog.workshop import options
from catalog.workshop.exercise_pages import task_key
from catalog.workshop.pair_choice import edit_url
from simulator.exercises.ladder import ladder
from simulator.playback.replay import Replay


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


def edit_and_run_url(played: Replay, address: PlayerURL) -> str:
    """Where a pair's program opens in the editor, as it is being played. Empty if it cannot."""
    pair, is_fix = played.scenario, played.run.kind == "fix"
    if not options.workshop_is_on() or played.name not in pair.programs:
        return ""
    day = pair.lineage(played.name)[-1]
    changes = tuple(each for each in address.changes if each != ("faults", "off"))
    if changes != address.changes:  # a bad day is a case and a fault
        day, changes = "normal", changed(changes, case=played.setup.case or "")
    return edit_url(pair.slug, is_fix, day, changes)
