"""A worker's job: which of a challenge's goals a student's settings meet. It imports no Django."""

import pickle
from collections.abc import Iterator
from functools import lru_cache

from catalog.homework.points import gain
from simulator.lessons.days import Changes, DayResult, mark_day
from simulator.lessons.own_days import own_day

# The simulator's caches know a day by its identity.
_read_challenge = lru_cache(maxsize=16)(pickle.loads)


def mark_challenge(challenge: bytes, student_seed: int, settings: Changes) -> dict[str, object]:
    """`challenge` is its days and its solution, pickled."""
    days, solution = _read_challenge(challenge)
    own = [own_day(day, solution, student_seed) for day in days]
    results = [mark_day(day, settings) for day in own]
    at_start = (goal for day in own for goal in _credited(mark_day(day, ())))
    return {
        "passed": all(result.passed for result in results),
        "goals": [goal for result in results for goal in goals_of(result)],
        **gain(
            [goal for result in results for goal in _credited(result)],
            [goal["goal"] for goal in at_start if goal["result"] == "passed"],
        ),
    }


def goals_of(result: DayResult) -> Iterator[dict[str, str]]:
    """A goal is missed if its day was lost, and one of that day's trials missed it."""
    title = result.day.title.rstrip(".")
    for marks in zip(*result.marks, strict=True):
        miss = None if result.passed else next((each for each in marks if not each.met), None)
        yield {
            "goal": f"{title}. {marks[0].goal}" if title else marks[0].goal,
            "result": "missed" if miss else "passed",
            "detail": f"It got {miss.got}." if miss else "",
        }


def _credited(result: DayResult) -> list[dict[str, str]]:
    """Giving up at once is quick and cheap, so no limit counts on a day that ends wrongly."""
    goals = list(goals_of(result))
    if result.day.goals.outcome and goals[0]["result"] == "missed":
        return [each | {"result": "missed"} for each in goals]
    return goals
