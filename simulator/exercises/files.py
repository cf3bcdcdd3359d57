"""The shape of an exercise file, as written. docs/exercise-format.md explains each key."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from simulator.scenario import values as v
from simulator.scenario.files import OUTCOMES, File
from simulator.scenario.harness import Fault
from simulator.scenario.malformed_call import MalformedCall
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
    """The outcomes that pass."""
    system_first: v.Flag = False
    """Each request starts with the system message."""
    only_answer: v.Flag = False
    """The returned text holds no whole response, and none of the model's earlier thoughts."""
    offers_tools: v.Flag = False
    """Each request offers every tool that is not closed."""
    parallel_calls: v.Flag = False
    """No request forbids parallel calls."""
    whole_history: v.Flag = False
    """Each request holds every earlier reply and result."""
    drops_from: v.Positive | None = None
    """From this many characters of conversation, only the latest turn is needed."""
    most_model_calls: v.Positive | None = None
    """The most model calls that pass."""
    stops_with: v.Filled | None = None
    """Code that stops before the model's answer returns text with this word."""
    tries: v.Positive | None = None
    """A call is tried this often at an error that may pass, and once at any other."""
    pauses: Annotated[tuple[v.Duration, ...], BeforeValidator(v.one_or_many)] = ()
    """The least that the retries wait, in turn."""
    closes: v.Name | None = None
    """This tool, or 'any', is not offered once a call's last try has failed."""
    acts: Annotated[Mapping[v.Name, v.Count], v.entries(20)] = {}
    """How often each of these tools must act."""


class Range(Record):
    least: v.Count
    """The smallest number that is drawn."""
    most: v.Count
    """The largest."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.most < self.least:
            raise KeyMistake("most", "'most' cannot be less than 'least'")
        return self


Draws = Annotated[Mapping[FactName, Range], v.entries(MAX_FACTS)]


class WrittenCondition(Record):
    title: v.Filled
    """Shown with its mark."""
    scenario: v.Name
    """The slug of a scenario, in exercises/scenarios/ or in the catalog."""
    run: v.Name | None = None
    """One of its runs. Default: the normal one."""
    set: Mapping[v.Name, v.Text] = {}
    """Facts and settings to change. Guards are the student's to write."""
    faults: Annotated[tuple[Fault, ...], BeforeValidator(v.one_or_many)] = ()
    """Faults to add."""
    garbles: Annotated[tuple[MalformedCall, ...], BeforeValidator(v.one_or_many)] = ()
    """Tool calls that the model writes badly."""
    draws: Draws | None = None
    """In place of all of the exercise's."""
    checks: Checks = Checks()
    """Laid over the exercise's, key by key."""
    played_later: v.Flag = True
    """Whether the exercises that follow play it again."""


class ExerciseFile(File):
    title: v.Filled
    """Its name."""
    summary: v.Text = ""
    """One line about it."""
    order: v.Count = 1000
    """Its place in the list, lowest first."""
    follows: v.Name | None = None
    """The exercise before it, whose conditions are played again."""
    lesson: v.Name | None = None
    """The lesson that links to it."""
    brief: v.Filled
    """What the student is asked to write, in Markdown."""
    starter: v.Filled | None = None
    """The Python that the student starts from. Default: the previous solution."""
    hints: Annotated[tuple[v.Filled, ...], v.rows(MAX_HINTS)] = ()
    """Markdown, shown one at a time."""
    solution: v.Filled
    """Python that passes."""
    draws: Draws = {}
    """Facts that each seed sets to a whole number."""
    checks: Checks = Checks()
    """For all of its own conditions."""
    every_run: Checks = Checks()
    """Checks for all the runs of its marking, with those that it plays again."""
    conditions: Annotated[Mapping[v.Name, WrittenCondition], v.entries(MAX_CONDITIONS, 1)]
    """What the student's code is tested on, by name."""

    @model_validator(mode="after")
    def _has_a_start(self) -> Self:
        if not (self.starter or self.follows):
            raise ValueError("needs a 'starter', or an exercise that it 'follows'")
        return self
