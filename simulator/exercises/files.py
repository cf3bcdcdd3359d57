"""The shape of an exercise file, as written. docs/exercise-format.md explains each key."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from simulator.scenario import values as v
from simulator.scenario.files import OUTCOMES, File
from simulator.scenario.garble import Garble
from simulator.scenario.harness import Fault
from simulator.scenario.record import KeyMistake, Record
from simulator.scenario.world.fields import MAX_FACTS, FactName

MAX_CONDITIONS = 10
MAX_HINTS = 10
ANY_TOOL = "any"


class Checks(Record):
    """What is asked of a run, beyond the rules that hold in every run."""

    outcome: Annotated[
        tuple[Annotated[str, v.choice("outcome", OUTCOMES)], ...], BeforeValidator(v.one_or_many)
    ] = ()
    system_first: v.Flag = False
    only_answer: v.Flag = False
    offers_tools: v.Flag = False
    parallel_calls: v.Flag = False
    whole_history: v.Flag = False
    drops_from: v.Positive | None = None
    most_model_calls: v.Positive | None = None
    stops_with: v.Filled | None = None
    tries: v.Positive | None = None
    pauses: Annotated[tuple[v.Duration, ...], BeforeValidator(v.one_or_many)] = ()
    closes: v.Name | None = None
    acts: Annotated[Mapping[v.Name, v.Count], v.entries(20)] = {}


class Range(Record):
    least: v.Count
    most: v.Count

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.most < self.least:
            raise KeyMistake("most", "'most' cannot be less than 'least'")
        return self


Draws = Annotated[Mapping[FactName, Range], v.entries(MAX_FACTS)]


class Condition(Record):
    title: v.Filled
    scenario: v.Name
    run: v.Name | None = None
    set: Mapping[v.Name, v.Text] = {}
    faults: Annotated[tuple[Fault, ...], BeforeValidator(v.one_or_many)] = ()
    garbles: Annotated[tuple[Garble, ...], BeforeValidator(v.one_or_many)] = ()
    draws: Draws | None = None
    checks: Checks = Checks()
    played_later: v.Flag = True


class ExerciseFile(File):
    title: v.Filled
    summary: v.Text = ""
    order: v.Count = 1000
    follows: v.Name | None = None
    lesson: v.Name | None = None
    brief: v.Filled
    starter: v.Filled | None = None
    hints: Annotated[tuple[v.Filled, ...], v.rows(MAX_HINTS)] = ()
    solution: v.Filled
    draws: Draws = {}
    checks: Checks = Checks()
    every_run: Checks = Checks()
    conditions: Annotated[Mapping[v.Name, Condition], v.entries(MAX_CONDITIONS, 1)]

    @model_validator(mode="after")
    def _has_a_start(self) -> Self:
        if not (self.starter or self.follows):
            raise ValueError("needs a 'starter', or an exercise that it 'follows'")
        return self
