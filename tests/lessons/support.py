"""The shipped lessons, their runs and their challenges."""

from simulator.lessons.course import course
from simulator.lessons.days import mark_day
from simulator.playback.experiment import FACT
from tests.support import SHIPPED

LESSONS = course(SHIPPED).lessons


def cited(lesson, name):
    return LESSONS[lesson].run_named(name).played.trace


def failed_days(lesson, **decided):
    """With the solution, and these decisions changed."""
    found = LESSONS[lesson]
    (challenge,) = found.challenges
    settings = dict(found.solution(challenge)) | {FACT + k: v for k, v in decided.items()}
    days = found.days(challenge)
    return [day.name for day in days if not mark_day(day, tuple(settings.items())).passed]
