"""The shape of an exercise file, as written. docs/exercise-format.md explains each key."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, model_validator

from simulator.scenario import values as v
from simulator.scenario.files import OUTCOMES, File
from simulator.scenario.harness import Fault
from simulator.scenario.malformed_call import MalformedCall
from simulator.scenario.record import KeyMistake, Record
from simulator.scenario.world.fields import MAX_FACTS, FactName

MAX_CONDITIONS = 10
MAX_HINTS = 10
MAX_TRIALS = 300
"""In one marking of an exercise with a budget."""
ANY_TOOL = "any"
WORLD_CHECKS = ("within", "approved", "calls", "conversations")
"""These need a condition with a `world`."""
SHARED_CHECKS = ("outcome", "most_model_calls", "acts")
"""These apply to any condition. The rest need one with a `scenario`."""

_Names = Annotated[tuple[v.Name, ...], BeforeValidator(v.one_or_many)]


class Bounds(Record):
    least: v.Count = 0
    """The fewest that pass."""
    most: v.Count | None = None
    """The most that pass."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.most is not None and self.most < self.least:
            raise KeyMistake("most", "'most' cannot be less than 'least'")
        return self


def _exactly(written: object) -> object:
    if not isinstance(written, str):
        return written
    v.whole(0)(written)  # so that a typo is reported once, under the key that was written
    return {"least": written, "most": written}


_HowMany = Annotated[Bounds, BeforeValidator(_exactly)]


class ConversationChecks(Record):
    """What is asked of the conversations with one agent, or with one kind of agent."""

    count: _HowMany = Bounds.model_construct(least=1)
    """How many there are: a number, or `least` and `most`. Default: at least one."""
    at_once: _HowMany = Bounds()
    """How many go on together at the busiest moment."""
    gets: _Names = ()
    """Each gets these: policy, task, decision, objection, a tool or a fact."""
    never_gets: _Names = ()
    """None gets any of these."""
    after: v.Count = 0
    """`gets` and `never_gets` leave out this many conversations first."""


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
    most_model_calls: v.Count | None = None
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
    within: v.Duration | None = None
    """The answer comes within this time, on the run's clock."""
    approved: v.Flag = False
    """A person has said yes before each action, apart from `escalate`."""
    calls: Annotated[Mapping[v.Name, _HowMany], v.entries(20)] = {}
    """How often each of these tools is called, whether or not it fails."""
    conversations: Annotated[Mapping[v.Name, ConversationChecks], v.entries(20)] = {}
    """By an agent's name, or for `deciders`, `workers` or `person`."""

    def __repr_args__(self) -> Iterable[tuple[str | None, Any]]:
        """Homework stores a digest of this, which a key that is not written must leave alone."""
        unwritten = set(WORLD_CHECKS) - self.model_fields_set
        return [(name, value) for name, value in super().__repr_args__() if name not in unwritten]


class Range(Bounds):
    least: v.Count
    """The smallest number that is drawn."""
    most: v.Count
    """The largest."""


Draws = Annotated[Mapping[FactName, Range], v.entries(MAX_FACTS)]


class Budget(Record):
    """What an open design's trials must come to. Each limit is one goal."""

    right_at_least: v.Share = Decimal("0.9")
    """On every day, this share is correct, or is an escalation that a failing tool forced."""
    wrong_under: v.Share | None = None
    """On every day, a smaller share than this is wrong."""
    most_harmful: v.Count | None = None
    """At most this many of all the trials have a harmful effect."""
    time_under: v.Duration | None = None
    """On the first day, the mean time is under this."""
    cost_under: v.Dollars | None = None
    """On the first day, the mean cost of one run is under this."""
    cheaper_than: v.Name | None = None
    """On the first day, the mean cost is under that of this general pattern."""
    first_seed: v.Positive = 1
    """Each day's trials have the seeds from this one up."""


class WrittenCondition(Record):
    title: v.Filled
    """Shown with its mark."""
    scenario: v.Name | None = None
    """The slug of a scenario, in exercises/scenarios/ or in the catalog."""
    world: v.Name | None = None
    """In place of a scenario: a world with `decisions`, in which any program can run."""
    run: v.Name | None = None
    """One of its runs. Default: the normal one."""
    set: Mapping[v.Name, v.Text] = {}
    """Facts and settings to change. Guards are the student's to write."""
    faults: Annotated[tuple[Fault, ...], BeforeValidator(v.one_or_many)] = ()
    """Faults to add."""
    garbles: Annotated[tuple[MalformedCall, ...], BeforeValidator(v.one_or_many)] = ()
    """Tool calls that the model writes badly."""
    slips: Annotated[tuple[v.Positive, ...], BeforeValidator(v.one_or_many)] = ()
    """In a world: which of the conversations that decide will slip, counted from 1."""
    draws: Draws | None = None
    """In place of all of the exercise's."""
    checks: Checks = Checks()
    """Laid over the exercise's, key by key."""
    played_later: v.Flag = True
    """Whether the exercises that follow play it again."""
    trials: v.Positive | None = None
    """In an exercise with a `budget`: how many trials this day has."""

    @model_validator(mode="after")
    def _has_one_setting(self) -> Self:
        if bool(self.scenario) == bool(self.world):
            cause = "a condition needs exactly one of: scenario, world"
            raise KeyMistake("world" if self.world else "", cause)
        others = {"run": "scenario", "garbles": "scenario", "slips": "world"}
        for key, needed in others.items():
            if getattr(self, key) and not getattr(self, needed):
                raise KeyMistake(key, f"'{key}' needs a condition with a '{needed}'")
        return self


class ExerciseFile(File):
    title: v.Filled
    """Its name."""
    summary: v.Text = ""
    """One line about it."""
    order: v.Count = 1000
    """Its place in the list, lowest first."""
    part: v.Text = ""
    """The heading under which it is listed. Default: that of the exercise that it follows."""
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
    budget: Budget | None = None
    """Makes it an open design, which is marked by its trials and has no checks."""

    @model_validator(mode="after")
    def _has_a_start(self) -> Self:
        if not (self.starter or self.follows):
            raise ValueError("needs a 'starter', or an exercise that it 'follows'")
        return self
