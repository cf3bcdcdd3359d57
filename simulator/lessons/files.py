"""The shape of a lesson file and of the glossary, as written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import takewhile
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ValidatorFunctionWrapHandler, WrapValidator, model_validator

from simulator.scenario import values as v
from simulator.scenario.files import OUTCOMES, File
from simulator.scenario.harness import Fault
from simulator.scenario.problems import quoted
from simulator.scenario.record import KeyMistake, Record
from simulator.scenario.teaching import Question

VIEWS = ("topology", "sequence", "code", "cycle", "scene")
PARTS = (
    "diagram", "tabs", "legend", "context", "transcript", "prompt", "formats", "arithmetic",
    "predictions", "meters", "runs", "lab", "playback",
)  # fmt: skip
DEFAULT_SAMPLE = 200
MAX_SAMPLE = 1000
"""The trials of one of a lesson's runs. They are played while a request waits."""
MAX_DAYS = 6
MAX_OPTIONS = 10
MAX_TRIALS = 60
"""In all the days of one challenge. They are played whenever a student changes a setting."""
Settings = Mapping[v.Name, v.Text]
Parts = Annotated[
    tuple[Annotated[str, v.choice("part", (*PARTS, "all"))], ...], BeforeValidator(v.one_or_many)
]


def _number_or_name(value: Any) -> Any:
    is_name = isinstance(value, str) and re.search(r"[^\W\d]", value) and value.lower() != "end"
    return value if is_name else v.whole(0, word="end")(value)


class RunReference(Record):
    scenario: v.RunName
    """The scenario's slug, or a pair such as voting@pharmacy."""
    run: v.Name | None = None
    """One of its runs. Default: the normal one."""
    set: Settings = {}
    """Harness settings and facts to change."""
    faults: Annotated[tuple[Fault, ...], BeforeValidator(v.one_or_many)] = ()
    """Faults to add."""
    label: v.Text = ""
    """What tables call it."""
    trials: Annotated[int, BeforeValidator(v.whole(1, MAX_SAMPLE))] = DEFAULT_SAMPLE
    """How many trials its rates rest on."""


class Play(Record):
    run: v.RunName
    """The run to play."""
    step: Annotated[int | str, BeforeValidator(_number_or_name)] = 0
    """The step that it opens on: a name, a number or 'end'."""
    view: Annotated[str, v.choice("view", VIEWS)] | None = None
    """The drawing that it opens on."""
    side: Annotated[str, v.choice("side", ("transcript", "prompt"))] = "transcript"
    """What stands beside the drawing."""
    wire: Annotated[str, v.choice("format", ("text", "openai", "anthropic", "gemini"))] | None = (
        None
    )
    """The format in which the prompt is shown."""
    show: Parts = ()
    """Parts for this player alone, in place of the lesson's."""
    introduce: Parts = ()
    """Parts added to the lesson's, for this player and the later ones."""
    switch: v.RunNames | None = None
    """The other runs that its switch offers. Default: all of its scenario's."""

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, data: Any) -> Any:
        return {"run": data} if isinstance(data, str) else data


class Trials(Record):
    """A list of runs alone will do."""

    runs: v.RunNames
    """The runs to try, a row for each."""
    sweep: v.Text = ""
    """A setting to vary, for a single run."""
    values: v.Texts = ()
    """The values that it takes."""

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, data: Any) -> Any:
        return {"runs": data} if isinstance(data, str | list) else data

    @model_validator(mode="after")
    def _has_rows(self) -> Self:
        if not self.runs:
            raise KeyMistake("runs", "'trials' needs at least one run")
        if bool(self.sweep) != bool(self.values):
            raise KeyMistake(
                "sweep" if self.sweep else "values", "'sweep' and 'values' go together"
            )
        if self.sweep and len(self.runs) > 1:
            raise KeyMistake("runs", f"a sweep takes one run, and this has {len(self.runs)}")
        return self


class LessonQuestion(Question):
    on_paper: v.Text = ""
    """The facts that it needs on paper, where the lesson around it is missing."""
    first_asked: v.Text = ""
    """Its `ask` before it was reworded. Saved progress goes on knowing it by those words."""
    predict: v.Flag = False
    """The lesson waits for the student's choice, and gives the answer after the runs below it."""


class FindFault(Record):
    run: v.RunName
    """The run that goes wrong."""
    step: v.Texts = ()
    """The steps that are right answers, if not the one that is marked `went_wrong`."""
    question: LessonQuestion
    """Asks the student to name the failure."""

    @model_validator(mode="after")
    def _predicts_nothing(self) -> Self:
        if self.question.predict:
            raise KeyMistake("question", "only a 'question' section can have 'predict'")
        return self


@dataclass(frozen=True)
class Multiple:
    """A limit written as `1.5x`: so many times the total of the challenge's baseline."""

    times: Decimal


def _or_multiple(value: Any, read_amount: ValidatorFunctionWrapHandler) -> Any:
    if not isinstance(value, str) or not value.strip().lower().endswith("x"):
        return read_amount(value)
    number = value.strip()[:-1].strip()
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,4})?", number) or not Decimal(number):
        raise ValueError(f"needs a multiple above 0, such as 1.5x, not {quoted(value)}")
    return Multiple(Decimal(number))


_OrMultiple = WrapValidator(_or_multiple)


class Goals(Record):
    """The three limits that end in `_under` may each hold a Multiple."""

    outcome: Annotated[
        tuple[Annotated[str, v.choice("outcome", OUTCOMES)], ...], BeforeValidator(v.one_or_many)
    ] = ()
    """The outcomes that pass."""
    time_under: Annotated[v.Duration | None, _OrMultiple] = None
    """A limit on the run's length."""
    cost_under: Annotated[v.Dollars | None, _OrMultiple] = None
    """A limit on its cost."""
    tokens_under: Annotated[v.Count | None, _OrMultiple] = None
    """A limit on its tokens."""
    most_model_calls: v.Count | None = None
    """The most model calls that pass."""
    most_tool_calls: v.Count | None = None
    """The most tool calls that pass."""
    most_effects: v.Count | None = None
    """The most times that tools with an effect may act."""

    @property
    def multiples(self) -> dict[str, Multiple]:
        return {name: limit for name, limit in self if isinstance(limit, Multiple)}

    @property
    def is_empty(self) -> bool:
        return all(limit in (None, ()) for _, limit in self)


class Day(Record):
    title: v.Filled
    """What happens on it."""
    faults: Annotated[tuple[Fault, ...] | None, BeforeValidator(v.one_or_many)] = None
    """In place of the run's own, which it has if this is left out."""
    facts: Settings = {}
    """Changes to single facts."""
    cases: v.Names = ()
    """The world's cases to play."""
    seed: v.Count | None = None
    """The first seed."""
    trials: Annotated[int, BeforeValidator(v.whole(1, MAX_TRIALS))] | None = None
    """How many seeds each case is played with."""
    may_miss: v.Count = 0
    """How many of its trials may miss a goal."""
    goals: Goals = Goals()
    """Laid over the challenge's."""

    @property
    def seeds(self) -> range:
        if self.seed is None and self.trials is None:
            return range(0)
        first = 1 if self.seed is None else self.seed
        return range(first, first + (self.trials or 1))

    @property
    def size(self) -> int:
        """How many trials it has: each case is played with each seed."""
        return max(len(self.cases), 1) * max(len(self.seeds), 1)

    @model_validator(mode="after")
    def _can_be_failed(self) -> Self:
        if self.may_miss >= self.size:
            cause = f"'may_miss' must be less than the day's number of trials, which is {self.size}"
            raise KeyMistake("may_miss", cause)
        return self


class DesignChoice(Record):
    """A fact that the student sets: a point of the agent's design that no harness setting has."""

    title: v.Filled
    """The menu's label."""
    about: v.Text = ""
    """What the choice means."""
    options: Annotated[Mapping[v.Filled, v.Filled], v.entries(MAX_OPTIONS)]
    """Each value that the fact may have, and its words in the menu."""


class Challenge(Record):
    id: v.Name
    """A part of its address, and of students' saved progress."""
    title: v.Filled
    """Its heading."""
    text: v.Filled
    """What the student is asked to do."""
    run: v.RunName
    """Gives its agents and its starting settings."""
    goals: Goals = Goals()
    """What a run must achieve."""
    days: Annotated[Mapping[v.Name, Day], v.entries(MAX_DAYS)] = {}
    """The days that it is tested on, by name. Without any, the run itself is marked."""
    baseline: v.RunName | None = None
    """The run whose totals a goal such as 1.5x multiplies."""
    assumes: v.Text = ""
    """What it takes for granted. It is shown as an assumption."""
    decisions: Mapping[v.Name, DesignChoice] = {}
    """Facts that the student sets from a menu."""
    controls: v.Names = ()
    """The settings shown first."""
    fixed: v.Names = ()
    """Further settings that students may not change."""
    hint: v.Text = ""
    """Help for a student who asks for it."""
    solution: Settings
    """One set of settings that passes, for the handout."""
    why: v.Text = ""
    """What to say once it is solved."""
    optional: v.Flag = False
    """Its lesson only links to it, and is finished without it."""

    @model_validator(mode="after")
    def _can_be_marked(self) -> Self:
        goals = {name: self.goals.updated(day.goals) for name, day in self.days.items()}
        if not self.days and self.goals.is_empty:
            raise KeyMistake("goals", "a challenge needs 'goals', or 'days' that have them")
        if idle := [name for name, each in goals.items() if each.is_empty]:
            raise KeyMistake("days", f"day {quoted(idle[0])} needs 'goals'")
        if not self.baseline and any(each.multiples for each in (self.goals, *goals.values())):
            cause = "a goal such as 1.5x needs a 'baseline', the run that it multiplies"
            raise KeyMistake("goals" if self.goals.multiples else "days", cause)
        if (size := sum(day.size for day in self.days.values())) > MAX_TRIALS:
            raise KeyMistake("days", f"the days have {size} trials, and may have {MAX_TRIALS}")
        return self


class Section(Record):
    text: v.Filled | None = None
    """Markdown."""
    play: Play | None = None
    """A compact player."""
    table: v.RunNames | None = None
    """Runs whose outcomes and figures stand side by side."""
    question: LessonQuestion | None = None
    """A question with choices."""
    find_fault: FindFault | None = None
    """A run in which the student picks the step that goes wrong."""
    challenge: Challenge | None = None
    """Goals that the student meets by changing settings."""
    trials: Trials | None = None
    """What many trials of some runs add up to."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        given = [name for name, value in self.given().items() if value]
        if len(given) != 1:
            kinds = ", ".join(type(self).model_fields)
            raise KeyMistake("".join(given[1:2]), f"a section needs exactly one of: {kinds}")
        return self

    @property
    def is_optional(self) -> bool:
        return self.challenge is not None and self.challenge.optional

    @property
    def is_prediction(self) -> bool:
        return self.question is not None and self.question.predict


class LessonFile(File):
    title: v.Filled
    """Its heading."""
    summary: v.Text = ""
    """One line under the heading."""
    order: v.Count = 1000
    """Its place among the lessons, lowest first."""
    for_instructors: v.Flag = False
    """It is a teaching plan."""
    optional: v.Flag = False
    """It is listed apart from the core path, and has no number."""
    runs: Mapping[v.Name, RunReference] = {}
    """Names for the runs that it uses."""
    sections: tuple[Section, ...]
    """Its parts, in order."""
    tour: v.Text = ""
    """The family of patterns that it is a tour of."""
    show: Parts = ("all",)
    """The parts that its players start with."""

    def results_of(self, number: int) -> int:
        """How many players and tables come straight after that section, counted from 1."""
        after = self.sections[number:]
        return len(list(takewhile(lambda each: each.play or each.table or each.trials, after)))

    @model_validator(mode="after")
    def _one_audience(self) -> Self:
        if self.tour and self.for_instructors:
            raise KeyMistake("tour", "a lesson is either a 'tour' or 'for_instructors', not both")
        return self


class Term(Record):
    means: v.Filled
    """Its explanation."""
    also: v.Texts = ()
    """Its other spellings."""
    world: v.Name | None = None
    """For a word from one world's story. A course that leaves out the world leaves it out too."""


class GlossaryFile(File):
    terms: Mapping[v.Filled, Term]
    """The terms that lessons explain where they first use them."""
