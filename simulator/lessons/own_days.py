"""A challenge's days with one student's luck in place of the author's."""

from dataclasses import replace

from simulator.caching import cached
from simulator.engine.chance import draw
from simulator.lessons.days import Changes, PlannedDay, mark_day
from simulator.lessons.files import Challenge
from simulator.lessons.lesson import Lesson

DRAWS = 12
"""How many sets of seeds are tried for a day, before the author's are used."""
_SEEDS = range(1000, 1_000_000)


def own_days(lesson: Lesson, challenge: Challenge, student_seed: int) -> tuple[PlannedDay, ...]:
    solution = lesson.solution(challenge)
    return tuple(own_day(day, solution, student_seed) for day in lesson.days(challenge))


@cached(2048, lambda result, day, *_: day.start.weight // 20)
def own_day(day: PlannedDay, solution: Changes, student_seed: int) -> PlannedDay:
    """Nobody gets a day that the solution loses, or one that luck wins or loses for them."""
    won_untouched = mark_day(day, ()).passed
    for attempt in range(DRAWS):
        luck = draw(student_seed, "day", day.name, attempt=attempt)
        drawn = _reseeded(day, _SEEDS[int(luck * len(_SEEDS))])
        if mark_day(drawn, solution).passed and mark_day(drawn, ()).passed == won_untouched:
            return drawn
    return day


def _reseeded(day: PlannedDay, first: int) -> PlannedDay:
    trials = (
        replace(trial, settings=tuple((dict(trial.settings) | {"seed": seed}).items()))
        for seed, trial in enumerate(day.trials, first)
    )
    return replace(day, trials=tuple(trials))
