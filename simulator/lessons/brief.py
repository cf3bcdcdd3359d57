"""A challenge's days and goals in words, for wherever it is set but not marked."""

from simulator.lessons.challenge import mark
from simulator.lessons.days import PlannedDay
from simulator.lessons.files import Challenge
from simulator.lessons.lesson import Lesson


def goal_lines(lesson: Lesson, challenge: Challenge) -> list[str]:
    """A line for each day, or for each goal if the challenge has no days."""
    days = lesson.days(challenge)
    return [_line(day) for day in days] if challenge.days else goals_in_words(days[0])


def goals_in_words(day: PlannedDay) -> list[str]:
    return [each.at_a_glance().goal for each in mark(day.goals, day.start.trace)]


def _line(day: PlannedDay) -> str:
    first, *others = goals_in_words(day)
    parts = [first, *(goal[0].lower() + goal[1:] for goal in others), needed(day)]
    return f"{day.title.rstrip('.')}. {', '.join(filter(None, parts))}."


def needed(day: PlannedDay) -> str:
    """How many of its trials must meet the goals; empty if it has only one."""
    count = len(day.trials)
    if count == 1:
        return ""
    if day.may_miss:
        return f"in at least {count - day.may_miss} of {count} trials"
    return "in both trials" if count == 2 else f"in all {count} trials"
