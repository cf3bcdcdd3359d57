"""What a scenario tells a student: the reference card, narration and questions."""

import hashlib
import re
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, model_validator

from simulator.scenario import values as v
from simulator.scenario.problems import unknown
from simulator.scenario.record import KeyMistake, Record

EventKind = Literal["request", "think", "act", "observe", "respond", "handoff", "guard", "stop"]
EVENT_KINDS: tuple[str, ...] = get_args(EventKind)

FIGURES = (
    "wall_clock", "tokens", "input_tokens", "cached_tokens", "output_tokens", "cost",
    "model_calls", "tool_calls", "effects", "context_tokens", "times",
)  # fmt: skip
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
    why: v.Filled
    correct: v.Flag = False


class Question(Record):
    """Asked before its step is shown."""

    ask: v.Filled
    choices: tuple[Choice, ...]
    shuffle: v.Flag = True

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
    text: Narration | None = None
    through: Annotated[str, v.choice("kind of event", EVENT_KINDS)] | None = None
    actor: v.Name | None = None
    times: Annotated[int | str, BeforeValidator(v.whole(1, word="all"))] = 1
    question: Question | None = None
    went_wrong: v.Flag = False

    @model_validator(mode="after")
    def _span(self) -> Self:
        for name in ("actor", "times"):
            if name in self.model_fields_set and not self.through:
                raise KeyMistake(name, f"'{name}' goes with 'through'")
        return self


class Source(Record):
    title: v.Filled
    url: Annotated[v.Text, AfterValidator(_web_address)] | None = None


class Alias(Record):
    """Its name alone will do."""

    name: v.Filled
    where: v.Text = ""

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, data: object) -> object:
        return {"name": data} if isinstance(data, str) else data


class Card(Record):
    """A pattern's reference card."""

    family: v.Filled = "Other patterns"
    order: v.Count = 1000
    problem: v.Text = ""
    analogy: v.Text = ""
    use_when: v.Texts = ()
    avoid_when: v.Texts = ()
    failure: v.Text = ""
    mitigation: v.Text = ""
    also_known_as: Annotated[tuple[Alias, ...], BeforeValidator(v.one_or_many)] = ()
    related: v.Names = ()
    sources: tuple[Source, ...] = ()
    listing: v.Text = ""
