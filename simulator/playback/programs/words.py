"""Small parts of the sentences about a program's run."""

import re
from collections.abc import Sequence

from simulator.engine.trace import Event
from simulator.playback.captions import shortened
from simulator.playback.wording import clipped
from simulator.scenario.world.decisions import ESCALATE

Caption = tuple[str, str]
"""A title and a text."""

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TIMES = {1: "once", 2: "twice"}
_SEAT = re.compile(r"(.+)_([a-z]|[0-9]+)")
_ROLE = re.compile(r"(?:er|or|agent|lead|desk|ist|judge|critic|program|scout)$")


def who(name: str) -> str:
    """An agent's name as a sentence has it: the writer, voter A, the refill desk."""
    name = shortened(name, 40)
    if seat := _SEAT.fullmatch(name):
        return f"{who(seat[1]).removeprefix('the ')} {seat[2].upper()}"
    if name.islower() and _ROLE.search(name):
        # What comes before the role may be a tool's name, which keeps its spelling.
        return "the " + " ".join(name.rsplit("_", 1))
    return name


def opening(text: str) -> str:
    """With a capital, unless it starts with a name from the code."""
    first = text.partition(" ")[0]
    return text if "_" in first or first == ESCALATE else text[:1].upper() + text[1:]


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def some(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def times(count: int) -> str:
    return _TIMES.get(count) or f"{number(count)} times"


def team(names: Sequence[str]) -> str:
    """Three voters, if that is what all their names say. Otherwise, three agents."""
    bare = (seat[1] if (seat := _SEAT.fullmatch(name)) else name for name in names)
    role, *others = {name.rpartition("_")[2] for name in bare}
    return some(len(names), "agent" if others or not _ROLE.search(role) else role)


def quotation(text: str, most: int = 240) -> str:
    """In quotation marks, and with a full stop if it has none, so that it can end a sentence."""
    line = clipped(text, most)
    return f"“{line}”" + ("" if line.endswith((".", "?", "!", "…")) else ".")


def waited(sleeps: Sequence[Event]) -> str:
    """The end of a sentence, such as "the program waits for 20 s."."""
    if sleeps[1:]:
        return f"the program waits {times(len(sleeps))}."
    return sleeps[0].text.replace("The", "the", 1)


def sentences(*parts: str) -> str:
    return " ".join(opening(part) for part in parts if part)
