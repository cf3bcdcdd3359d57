"""A loaded exercise, and the runs that put a solution to the test."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from simulator.engine.chance import draw
from simulator.exercises.files import Checks, ExerciseFile, Range
from simulator.playback.trials.running import seeded
from simulator.programs.dispatch import RunAPI
from simulator.programs.spec import RunSpec
from simulator.scenario.scenario import Scenario, Setup

SEEDS = 2
"""How many times a marking plays its exercise's first condition."""
EXAMPLE_SEED = 1


@dataclass(frozen=True, eq=False)
class ExerciseCondition:
    """One situation that a solution must deal with."""

    exercise: str
    name: str
    title: str
    scenario: Scenario
    run: str
    setup: Setup
    draws: Mapping[str, Range]
    checks: Checks
    played_later: bool
    seeds: range = range(0)
    """Those of its trials, if it is a day of an open design."""

    def spec(self, seed: int) -> RunSpec:
        return RunSpec(exercise=self.exercise, condition=self.name, seed=seed)

    def start(self, seed: int) -> RunAPI:
        if self.seeds:
            return RunAPI(self.scenario, self.run, seeded(self.setup, seed))
        drawn = {
            name: str(span.least + int(draw(seed, "fact", name) * (span.most - span.least + 1)))
            for name, span in self.draws.items()
        }
        harness = self.setup.harness.model_copy(update={"seed": seed})
        setup = replace(self.setup, harness=harness, edits={**drawn, **self.setup.edits})
        return RunAPI(self.scenario, self.run, setup)


@dataclass(frozen=True, eq=False)
class Exercise:
    slug: str
    file: ExerciseFile
    conditions: Mapping[str, ExerciseCondition]
    """Its own, by name."""
    previous: "Exercise | None"
    rival: Scenario | None = None
    """The pair that its budget's `cheaper_than` names."""

    @property
    def title(self) -> str:
        return self.file.title

    @property
    def part(self) -> str:
        return self.file.part or (self.previous.part if self.previous else "More exercises")

    @property
    def chain(self) -> list["Exercise"]:
        """Itself, and then each that it builds on, the nearest first."""
        return [self, *(self.previous.chain if self.previous else [])]

    @property
    def starter(self) -> str:
        """For a student who has no solution of their own to the previous exercise."""
        return self.file.starter or (self.previous.file.solution if self.previous else "")

    @cached_property
    def all_conditions(self) -> list[ExerciseCondition]:
        """Its own, whose misses matter most to the student, and then those that it plays again."""
        earlier = self.previous.handed_on if self.previous else []
        return [
            replace(each, checks=self.file.every_run.updated(each.checks))
            for each in (*self.conditions.values(), *earlier)
        ]

    @property
    def handed_on(self) -> list[ExerciseCondition]:
        """Those that an exercise which follows it plays again."""
        earlier = self.previous.handed_on if self.previous else []
        return [*earlier, *(each for each in self.conditions.values() if each.played_later)]

    @property
    def example(self) -> RunSpec:
        """The run on which a student can try their code before it is marked."""
        return next(iter(self.conditions.values())).spec(EXAMPLE_SEED)

    def specs(self, seeds: Sequence[int]) -> list[RunSpec]:
        """The runs of one marking, in the order in which to play them."""
        if self.file.budget:  # its own seeds never change, so one design always gets one mark
            return [day.spec(seed) for day in self.all_conditions for seed in day.seeds]
        # One repeat shows up a learnt answer, and each run costs a browser about ten requests.
        first, *others = self.all_conditions
        return [*map(first.spec, seeds), *(each.spec(seeds[0]) for each in others)]


def draw_seeds() -> list[int]:
    """New for each marking, so that an answer cannot be learnt."""
    return secrets.SystemRandom().sample(range(2, 1_000_000), SEEDS)
