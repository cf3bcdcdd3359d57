"""What an exercise starts from, for a student with no solution of their own to build on."""

from typing import NamedTuple

from django.http import HttpRequest

from catalog.course import answers
from simulator.exercises.exercise import Exercise

_HIDDEN = "This course does not show its model solutions."
_SET = "Anything more would give away homework that is not yet due."


class Starter(NamedTuple):
    starter: str
    origin: str
    """What to tell the student of it."""
    solves: str = ""
    """The title of the exercise whose model solution it is."""


def starter_for(request: HttpRequest, exercise: Exercise) -> Starter:
    """The model solution to the nearest earlier exercise that this visitor may see solved."""
    if exercise.file.starter:
        return Starter(exercise.file.starter, "")
    set_tasks = answers.SetTasks(request) if answers.shown(request) else None
    why = _SET if set_tasks else _HIDDEN
    for each in exercise.chain[1:]:
        if set_tasks and not set_tasks.solved_by(each):
            origin = f"This is the model solution to “{each.title}”, for you to build on."
            origin += "" if each is exercise.previous else f" {why}"
            return Starter(each.file.solution, origin, each.title)
        if each.file.starter:
            break
    return Starter(each.file.starter or "", f"This is the starter of “{each.title}”. {why}")
