"""What can be set, and what has become of a task since it was set."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache

from django.utils.text import Truncator

from catalog.content.library import library
from catalog.homework import rules
from catalog.homework.models import Task
from catalog.workshop.options import workshop_is_on
from simulator.exercises.exercise import EXAMPLE_SEED, Exercise
from simulator.exercises.ladder import ladder
from simulator.lessons.course import course
from simulator.lessons.days import mark_day
from simulator.lessons.files import Challenge
from simulator.lessons.lesson import Lesson

_QUESTION_TITLE_LENGTH = 60


@dataclass(frozen=True, eq=False)
class LessonChallenge:
    lesson: Lesson
    challenge: Challenge

    @property
    def title(self) -> str:
        return self.challenge.title


@dataclass(frozen=True)
class WrittenQuestion:
    """Its words are in its task, so it is never missing from the server."""


Content = LessonChallenge | Exercise | WrittenQuestion


def written_question(number: int, text: str, points: float = rules.POINTS) -> Task:
    title = Truncator(" ".join(text.split())).chars(_QUESTION_TITLE_LENGTH)
    return Task(number, "question", "", title, fingerprint(WrittenQuestion()), points, text)


def challenges() -> dict[str, LessonChallenge]:
    return {
        f"{lesson.slug}/{challenge.id}": LessonChallenge(lesson, challenge)
        for lesson in course(library()).for_students
        for challenge in lesson.challenges
    }


def exercises() -> dict[str, Exercise]:
    return ladder(library()).exercises if workshop_is_on() else {}


def content_of(task: Task) -> Content | None:
    """None while its file is missing, has a mistake or is left out of the course."""
    if task.kind == "question":
        return WrittenQuestion()
    return challenges().get(task.name) if task.kind == "challenge" else exercises().get(task.name)


def fingerprint(content: Content) -> str:
    """It changes with the goals, the cases and the figures of the runs, but not with the prose."""
    if isinstance(content, WrittenQuestion):
        return ""
    if isinstance(content, Exercise):
        return _of_exercise(content)
    return _of_challenge(content.lesson, content.challenge.id)


@lru_cache(maxsize=64)
def _of_challenge(lesson: Lesson, name: str) -> str:
    challenge = next(each for each in lesson.challenges if each.id == name)
    days = [
        (day.goals, day.trials, day.may_miss, day.start.trace.totals, mark_day(day, ()).marks)
        for day in lesson.days(challenge)
    ]
    decisions = {name: list(each.options) for name, each in challenge.decisions.items()}
    return _digest((challenge.fixed, decisions, days))


@lru_cache(maxsize=64)
def _of_exercise(exercise: Exercise) -> str:
    return _digest(
        [
            (each.name, each.checks, each.draws, each.setup.faults, live.task, live.system)
            + ((each.setup.true_facts(), each.setup.slipping) if each.setup.program else ())
            + ((exercise.file.budget, each.seeds, each.setup.harness) if each.seeds else ())
            for each in exercise.all_conditions
            for live in [each.start(EXAMPLE_SEED).live]
        ]
    )


def _digest(parts: object) -> str:
    # Digests are stored, and they cover the names of classes and fields. So a rename is undone
    # here, or each gradebook would say that its tasks had changed.
    text = repr(parts).replace("GoalResult(", "Mark(")
    return hashlib.sha256(text.encode()).hexdigest()[:16]
