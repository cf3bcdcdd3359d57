"""What must hold for a challenge to be set, each check with the key that it is about."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from simulator.lessons.challenge import fixed_settings
from simulator.lessons.days import mark_day
from simulator.lessons.files import Challenge, Day
from simulator.playback.experiment import FACT, check_added_fault, read_setting
from simulator.playback.relevance import acts_on
from simulator.scenario.harness import Harness
from simulator.scenario.problems import Path, quoted, unknown
from simulator.scenario.scenario import Setup

if TYPE_CHECKING:
    from simulator.lessons.lesson import Lesson

Check = tuple[Path, Callable[[], object]]
"""A place in the file, and a function that raises ValueError if something is wrong there."""


def challenge_checks(lesson: "Lesson", challenge: Challenge) -> Iterator[Check]:
    """In stages, since a later check means nothing while an earlier one fails."""
    for stage in (_names, _days, _marks):
        checks = list(stage(lesson, challenge))
        if failing := [(where, check) for where, check in checks if _fails(check)]:
            yield from failing
            return


def _fails(check: Callable[[], object]) -> bool:
    try:
        check()
    except ValueError:
        return True
    return False


def _names(lesson: "Lesson", challenge: Challenge) -> Iterator[Check]:
    yield ("id",), partial(_check_id, lesson, challenge)
    yield ("run",), partial(_check_start, lesson, challenge)
    if challenge.baseline:
        yield ("baseline",), partial(lesson.run_named, challenge.baseline)
    for key in ("controls", "fixed"):
        for index, name in enumerate(getattr(challenge, key)):
            yield (key, index), partial(_check_setting, name)


def _days(lesson: "Lesson", challenge: Challenge) -> Iterator[Check]:
    setup = lesson.run_named(challenge.run).played.setup
    for name, day in challenge.days.items():
        yield from ((("days", name, *where), check) for where, check in _day(day, setup))
    for name in challenge.decisions:
        yield ("decisions", name), partial(_check_decision, challenge, name, setup)
    for index, name in enumerate(challenge.controls):
        yield ("controls", index), partial(_check_acts, name, setup)
    for key in ("controls", "solution"):
        yield (key,), partial(_check_offered, lesson, challenge, key)
    for name, text in challenge.solution.items():
        yield ("solution", name), partial(read_setting, name, text, setup)


def _day(day: Day, setup: Setup) -> Iterator[Check]:
    for index, case in enumerate(day.cases):
        yield ("cases", index), partial(read_setting, "case", case, setup)
    for name, text in day.facts.items():
        yield ("facts", name), partial(read_setting, FACT + name, text, setup)
    for index, fault in enumerate(day.faults or ()):
        yield ("faults", index), partial(check_added_fault, fault, setup)


def _marks(lesson: "Lesson", challenge: Challenge) -> Iterator[Check]:
    yield (), partial(_check_unsolved, lesson, challenge)
    for index, name in enumerate(challenge.days or [""]):
        where = ("days", name) if name else ("solution",)
        yield where, partial(_check_solved, lesson, challenge, index)


def _check_id(lesson: "Lesson", challenge: Challenge) -> None:
    if "/" in challenge.id or [each.id for each in lesson.challenges].count(challenge.id) > 1:
        raise ValueError(f"challenge '{challenge.id}' needs an id of its own, without a '/'")


def _check_start(lesson: "Lesson", challenge: Challenge) -> None:
    if lesson.run_named(challenge.run).experiment:
        raise ValueError(
            f"challenge '{challenge.id}' must start from a run as it was written, "
            "without 'set' or 'faults'"
        )


def _check_setting(name: str) -> None:
    if name not in Harness.model_fields:
        raise ValueError(unknown("setting", name, Harness.model_fields))


def _check_acts(name: str, setup: Setup) -> None:
    if not acts_on(name, setup):
        raise ValueError(f"'{name}' does nothing to a program, whose guards are in its code")


def _check_decision(challenge: Challenge, name: str, setup: Setup) -> None:
    options = challenge.decisions[name].options
    for value in options:
        read_setting(FACT + name, value, setup)
    start = setup.true_facts().get(name, "")
    solved = challenge.solution.get(FACT + name, start)
    for owner, value in (("run", start), ("solution", solved)):
        if value not in options:
            raise ValueError(
                f"the {owner} has {quoted(value)} for '{name}', which is not one of its options"
            )
    for day_name, day in challenge.days.items():
        if name in day.facts:
            raise ValueError(f"day '{day_name}' sets '{name}', which is the student's to decide")


def _check_offered(lesson: "Lesson", challenge: Challenge, key: str) -> None:
    offered = {name.lower() for name in getattr(challenge, key)}
    if fixed := sorted(offered & fixed_settings(challenge, lesson.run_named(challenge.run).played)):
        raise ValueError(
            f"challenge '{challenge.id}' uses '{fixed[0]}', which students may not change"
        )


def _check_unsolved(lesson: "Lesson", challenge: Challenge) -> None:
    if all(mark_day(day, ()).passed for day in lesson.days(challenge)):
        raise ValueError(
            f"challenge '{challenge.id}' is solved before the student has changed anything"
        )


def _check_solved(lesson: "Lesson", challenge: Challenge, index: int) -> None:
    day = lesson.days(challenge)[index]
    result = mark_day(day, lesson.solution(challenge))
    if result.passed:
        return
    missed = next(each for each in result.marks[result.telling] if not each.met)
    trial = ", ".join(f"{key}={value}" for key, value in day.trials[result.telling].settings)
    place = (f" on day '{day.name}'" if day.name else "") + (f" ({trial})" if trial else "")
    raise ValueError(
        f"the solution of challenge '{challenge.id}' misses '{missed.goal}'{place}: "
        f"it gets {missed.got}"
    )
