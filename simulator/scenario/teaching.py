"""What a scenario tells a student: the reference card, narration and questions."""

import hashlib
import re
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from simulator.scenario import values as v
from simulator.scenario.problems import unknown
from simulator.scenario.record import KeyMistake, Record

EventKind = Literal["request", "think", "act", "observe", "respond", "handoff", "guard", "stop"]
EVENT_KINDS: tuple[str, ...] = get_args(EventKind)

FIGURES = (
    "wall_clock", "tokens", "input_tokens", "cached_tokens", "output_tokens", "cost",
    "model_calls", "tool_calls", "effects", "context_tokens", "times",
)  # fmt: skip
ON_FIGURES = "Write figures as placeholders: " + ", ".join(f"{{{name}}}" for name in FIGURES)
PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}|\{(\w+)\}")
_SPACED = re.compile(r"\{{ +({0}) *\}}|\{{({0}) +\}}".format("|".join(FIGURES)))

_NAMES_OTHERS = re.compile(r"(?i:\bthe above\b)|\b[A-F] (and|or|nor) [A-F]\b")
"""A choice such as "None of the above" or "Both A and B" means something else once it is moved."""

MAST_MODES = (
    "disobey task specification", "disobey role specification", "step repetition",
    "loss of conversation history", "unaware of termination conditions", "conversation reset",
    "fail to ask for clarification", "task derailment", "information withholding",
    "ignored other agent's input", "reasoning-action mismatch", "premature termination",
    "no or incomplete verification", "incorrect verification",
)  # fmt: skip


def _known_figures(text: str) -> str:
    if spaced := _SPACED.search(text):
        name = spaced[1] or spaced[2]
        raise ValueError(f"has spaces in a placeholder; write {{{name}}}, with single braces")
    for found in PLACEHOLDER.finditer(text):
        if found[2] and found[2] not in FIGURES:
            raise ValueError(unknown("placeholder", found[2], FIGURES))
    return text


def _web_address(text: str) -> str:
    if not re.fullmatch(r"https?://\S+", text):
        raise ValueError("needs an address that starts with https:// or http://")
    return text


Narration = Annotated[v.Text, AfterValidator(_known_figures)]


class Choice(Record):
    text: v.Filled
    """The answer."""
    why: v.Filled
    """Why it is right or wrong, shown once it is chosen."""
    correct: v.Flag = False
    """This is the right answer."""


class Question(Record):
    """Asked before its step is shown."""

    ask: v.Filled
    """The question."""
    choices: tuple[Choice, ...]
    """Two to six answers, exactly one of them correct."""
    shuffle: v.Flag = True
    """False shows the choices in the order written. Default: true."""

    @property
    def offered(self) -> tuple[Choice, ...]:
        """The choices in the order shown, which rests on their words and not on the right one."""
        if not self.shuffle or any(_NAMES_OTHERS.search(each.text) for each in self.choices):
            return self.choices

        def place(choice: Choice) -> bytes:
            return hashlib.sha256(f"{self.ask}\n{choice.text}".encode()).digest()

        return tuple(sorted(self.choices, key=place))

    @model_validator(mode="after")
    def _one_right(self) -> Self:
        if not 2 <= len(self.choices) <= 6 or sum(c.correct for c in self.choices) != 1:
            cause = "a question needs 2 to 6 choices, exactly one with 'correct: true'"
            raise KeyMistake("choices", cause)
        return self


class Step(Record):
    title: Narration | None = None
    """The caption's heading. Default: a generated one."""
    text: Narration | None = Field(default=None, description=f"The caption. {ON_FIGURES}")
    through: Annotated[str, v.choice("kind of event", EVENT_KINDS)] | None = None
    """Covers all events up to the next of this kind. Default: the next event alone."""
    actor: v.Name | None = None
    """Narrows 'through' to this agent or tool."""
    times: Annotated[int | str, BeforeValidator(v.whole(1, word="all"))] = 1
    """Goes through the Nth such event, or 'all' of them."""
    question: Question | None = None
    """Asked before the step is shown."""
    went_wrong: v.Flag = False
    """This is the first step at which the run goes wrong."""

    @model_validator(mode="after")
    def _span(self) -> Self:
        for name in ("actor", "times"):
            if name in self.model_fields_set and not self.through:
                raise KeyMistake(name, f"'{name}' goes with 'through'")
        return self


class Citation(Record):
    title: v.Filled
    """Its authors, title and year."""
    url: Annotated[v.Text, AfterValidator(_web_address)] | None = None
    """Its web address."""


class Alias(Record):
    """Its name alone will do."""

    name: v.Filled
    """The other name."""
    where: v.Text = ""
    """Who calls it that."""

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, data: object) -> object:
        return {"name": data} if isinstance(data, str) else data


class Card(Record):
    """A pattern's reference card."""

    family: v.Filled = "Other patterns"
    """The pattern's group in the catalog."""
    order: v.Count = 1000
    """Its place in the catalog, lowest first."""
    problem: v.Text = ""
    """The problem that it solves."""
    analogy: v.Text = ""
    """Something familiar that works the same way."""
    use_when: v.Texts = ()
    """Sentences on when it fits."""
    avoid_when: v.Texts = ()
    """Sentences on when it does not."""
    failure: v.Text = ""
    """How it typically fails."""
    mitigation: v.Text = ""
    """What to do about that."""
    also_known_as: Annotated[tuple[Alias, ...], BeforeValidator(v.one_or_many)] = ()
    """Its other names. Search finds them."""
    related: v.Names = ()
    """Slugs of other patterns."""
    sources: tuple[Citation, ...] = ()
    """Where to read more."""
    listing: v.Text = ""
    """The pattern in Python. A trailing '#@ KIND' says which events light a line."""
