"""What is wrong with a file, and where."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from simulator.scenario.codes import Cause, Code

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

_MEANT = {
    "action": ("call", "act"), "answer": ("say", "respond"), "call": ("act",),
    "card": ("pattern",), "delay": ("latency",), "duration": ("wall_clock", "latency"),
    "explanation": ("why",), "goal": ("task",), "input": ("args",), "instructions": ("system",),
    "name": ("title",), "observation": ("returns", "observe"), "options": ("choices",),
    "output": ("returns",), "params": ("args", "parameters"), "prompt": ("system", "task"),
    "question": ("ask", "task"), "reply": ("say", "respond"), "response": ("returns", "say"),
    "result": ("returns", "observe"), "steps": ("script",), "success": ("correct",),
    "text": ("ask", "say"), "thought": ("think",), "time": ("wall_clock",), "tool": ("call",),
    "turns": ("script",), "type": ("kind",),
    "above": ("over",), "below": ("under",), "contains": ("has",), "greater_than": ("over",),
    "gt": ("over",), "less_than": ("under",), "lt": ("under",), "more_than": ("over",),
    "else": ("so",), "otherwise": ("so",),
    "if": ("when", "if_seen"), "model": ("default_model",), "then": ("so", "outcome", "returns"),
}  # fmt: skip
"""Other frameworks' words, with ours for them. Spelling alone would suggest nothing, or wrongly."""

Path = tuple[str | int, ...]
"""The keys and indexes that lead to a value in a file."""

Mistake = tuple[Path, str]
"""A problem before it is given a line and column. Its message may be a `Cause`."""


@dataclass(frozen=True, order=True)
class Problem:
    file: str
    line: int
    column: int
    cause: str
    warning: bool = False

    @property
    def code(self) -> Code:
        return Cause.of(self.cause).code

    def __str__(self) -> str:
        label = "warning: " if self.warning else ""
        return f"{self.file}:{self.line}:{self.column}: {label}{self.cause}"


class ScenarioError(Exception):
    """A file cannot be used. Holds every problem found, in file order."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(sorted(set(problems)))
        super().__init__("\n".join(map(str, self.problems)))


def printable(text: str) -> str:
    """A scenario's text must not be able to steer the terminal."""
    return _CONTROL.sub("?", text)


def quoted(value: object) -> str:
    """A user's value, short and on one line, for a message."""
    text = printable(" ".join(str(value).split()))
    return f"'{text[:57]}...'" if len(text) > 60 else f"'{text}'"


def unknown(what: str, name: str, known: Iterable[str]) -> Cause:
    """Say that a name is not known, and what would be."""
    names = list(known)
    spellings = {known.lower(): known for known in names}
    typed = name[:100].lower()
    meant = [word for word in (typed, *_MEANT.get(typed, ())) if word in spellings]
    close = meant or get_close_matches(typed, spellings, n=1)
    suggestion = spellings[close[0]] if close else ""
    if close:
        advice = f"did you mean '{suggestion}'?"
    elif names:
        advice = f"choose from {', '.join(names[:30])}{', ...' if names[30:] else ''}"
    else:
        advice = "there are none to choose from"
    message = f"unknown {what} {quoted(name)}; {advice}"
    return Cause(message, Code.UNKNOWN_NAME, kind=what, subject=name, suggestion=suggestion)
