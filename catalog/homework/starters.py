"""Which goals an exercise's starter already meets, since partial credit does not pay for those.

The server runs no exercise's code. So the shipped starters' goals are in a file, and any other
starter is played once for each homework, by its instructor's browser.
"""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from catalog.core.keys import digest
from catalog.homework import tasks
from catalog.homework.models import UNCREDITED, HandIn, Homework, Task
from catalog.homework.points import gain
from simulator.exercises.exercise import Exercise
from simulator.exercises.files import MAX_TRIALS
from simulator.exercises.marker import Mark
from simulator.programs.spec import RunSpec

SHIPPED = Path(__file__).with_name("shipped_starters.json")
_SEEDS = range(1, 6)


def key(exercise: Exercise) -> str:
    """It changes with the starter, and with what is asked of it."""
    titles = [each.title for each in exercise.all_conditions]
    version = digest(json.dumps([tasks.fingerprint(exercise), titles, exercise.starter]))
    return f"{exercise.slug}@{version[:16]}"


def specs(exercise: Exercise) -> list[RunSpec]:
    """Each condition gets several seeds, so that a goal which luck can meet is seen to be met."""
    if exercise.file.budget:
        return exercise.specs(())
    seeds = _SEEDS[: MAX_TRIALS // len(exercise.all_conditions)]
    return [each.spec(seed) for each in exercise.all_conditions for seed in seeds]


def goals_met(marks: Iterable[Mark]) -> list[str]:
    """By any of the starter's runs. Two conditions can have one title."""
    met = {(each.exercise, each.condition, each.title) for each in marks if each.result == "passed"}
    return sorted(title for *_, title in met)


def met_by_starter(homework: Homework, exercise: Exercise) -> list[str] | None:
    """None until it has been played."""
    name = key(exercise)
    return _shipped().get(name, homework.starter_goals.get(name))


def unplayed(homework: Homework) -> list[Task]:
    """The exercises whose partial credit waits for their starters to be played."""
    return [
        task
        for task in homework.tasks
        if homework.partial_credit
        and task.kind == "exercise"
        and isinstance(exercise := tasks.content_of(task), Exercise)
        and met_by_starter(homework, exercise) is None
    ]


def give_credit() -> None:
    """To code that was marked before its starter's goals were known."""
    waiting = HandIn.objects.filter(
        UNCREDITED, is_code=True, marked__isnull=False, student__homework__partial_credit=True
    )
    for pk, number in set(waiting.values_list("student__homework", "task_number")):
        homework = Homework.objects.filter(pk=pk).first()
        exercise = homework and tasks.content_of(homework.tasks[number - 1])
        if not (homework and isinstance(exercise, Exercise)):
            continue
        if (met := met_by_starter(homework, exercise)) is not None:
            own = waiting.filter(student__homework=homework, task_number=number)
            for hand_in, goals in own.values_list("pk", "goals"):
                HandIn.objects.filter(UNCREDITED, pk=hand_in).update(**gain(goals, met))


@cache
def _shipped() -> dict[str, list[str]]:
    return dict(json.loads(SHIPPED.read_text("utf-8")))
