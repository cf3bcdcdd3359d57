"""A challenge's days: the runs that each is made of, and how a student's settings do on them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from simulator.caching import cached
from simulator.engine import simulate
from simulator.engine.state import STEP_LIMIT
from simulator.engine.trace import Totals
from simulator.lessons.challenge import GoalResult, mark, with_baseline
from simulator.lessons.files import Challenge, Day, Goals
from simulator.playback.experiment import FACT, Experiment, read_setting
from simulator.playback.replay import Replay, replay

Changes = tuple[tuple[str, object], ...]
"""Checked settings, as an Experiment holds them."""


@dataclass(frozen=True)
class PlannedDay:
    """A day ready to be played. A challenge written without days has one, with no name.

    Days are compared by value, so that their marks stay cached when the course is loaded again.
    """

    name: str
    title: str
    goals: Goals
    """In plain amounts, with no multiples left."""
    start: Replay
    trials: tuple[Experiment, ...]
    """What turns the challenge's run into each of the day's runs."""
    may_miss: int = 0

    def experiment(self, trial: int, settings: Changes) -> Experiment:
        """The day's own settings go last, so that no student's can replace them."""
        own = self.trials[trial]
        return replace(own, settings=(*settings, *own.settings))

    def play(self, trial: int, settings: Changes) -> Replay:
        """As if the day had been written as a run, so that only `settings` count as changes."""
        scenario, name = self.start.scenario, self.start.name
        written = replace(replay(scenario, name, self.trials[trial]), authored=None)
        if not settings:
            return written
        return replace(replay(scenario, name, self.experiment(trial, settings)), authored=written)


@dataclass(frozen=True)
class DayResult:
    day: PlannedDay
    marks: tuple[tuple[GoalResult, ...], ...]
    """For each trial that was played, in order."""

    @property
    def missed(self) -> list[int]:
        return [n for n, marks in enumerate(self.marks) if not all(each.met for each in marks)]

    @property
    def passed(self) -> bool:
        return len(self.missed) <= self.day.may_miss

    @property
    def telling(self) -> int:
        """The trial to show: the first that went as the day did."""
        missed = self.missed
        return next((n for n in range(len(self.marks)) if (n in missed) != self.passed), 0)


def plan_days(
    challenge: Challenge, start: Replay, baseline: Totals | None
) -> tuple[PlannedDay, ...]:
    """Raises ValueError for a case or a fact that the run does not have."""
    return tuple(
        PlannedDay(
            name,
            day.title,
            with_baseline(challenge.goals.updated(day.goals), baseline),
            start,
            tuple(_trials(day, start)),
            day.may_miss,
        )
        for name, day in (challenge.days or {"": Day.model_construct(title="")}).items()
    )


def _trials(day: Day, start: Replay) -> Iterator[Experiment]:
    facts = [read_setting(FACT + name, text, start.setup) for name, text in day.facts.items()]
    cases = [[read_setting("case", name, start.setup)] for name in day.cases]
    seeds = [[("seed", seed)] for seed in day.seeds]
    for case, seed in product(cases or [[]], seeds or [[]]):
        yield Experiment((*case, *seed, *facts), day.faults or (), healed=day.faults is not None)


@cached(512, lambda result, day, _: day.start.weight)
def mark_day(day: PlannedDay, settings: Changes) -> DayResult:
    """A day that is lost is given up once its runs have grown long, which bounds the work."""
    result, events = DayResult(day, ()), 0
    for trial in range(len(day.trials)):
        trace = simulate(day.experiment(trial, settings).applied_to(day.start.setup))
        result = DayResult(day, (*result.marks, tuple(mark(day.goals, trace))))
        events += len(trace.events)
        if events >= STEP_LIMIT and not result.passed:
            break
    return result
