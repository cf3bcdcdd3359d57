"""A message as a reader wants it: its prose, and each JSON object in it as named fields."""

import json
import re
from collections.abc import Iterator, Set
from dataclasses import dataclass

from simulator.scenario.scenario import Setup
from simulator.scenario.world.facts import stated_in
from simulator.scenario.world.fields import Test
from simulator.scenario.world.templates import names_in, text_template

MOST_FIELDS = 40
"""In one message. One with more is shown as it was sent."""
_DECODER = json.JSONDecoder()
# An object or a list of them that starts a line. One inside a sentence or in code stays there.
_OPENING = re.compile(r'^(?:\[\s*)?\{\s*"', re.MULTILINE)
_PUNCTUATION = re.compile(r"[\s,:]*")


@dataclass(frozen=True)
class Field:
    name: str
    value: str
    decisive: bool


Part = str | list[Field]


def decisive_names(setup: Setup) -> frozenset[str]:
    """The fields whose values the world's rules, its judge or an agent's playbook compare."""
    world = setup.world
    rows = [*world.rules, *(row for a in setup.agents.values() for row in a.playbook or ())]
    tests = {test for row in rows for test in row.when if test.values}
    names = {name for test in tests for name in _compared(test)}
    # A judge's operands and claims only check that the reply quotes the right order or amount.
    judged = {test.name for row in world.judge for test in row.when if test.values}
    names |= judged - {f"reply.{claim.fact}" for claim in world.claims}
    # `get_order.status` and `status.5101` both test a field called `status`.
    return frozenset(part for name in names for part in (name, *name.split(".")))


def _compared(test: Test) -> Iterator[str]:
    yield test.name
    for value in test.values:
        yield from names_in(text_template(value))


def parts_of(text: str, decisive: Set[str]) -> list[Part]:
    """Prose and objects, in order. Empty if the text holds no object that can be shown."""
    parts: list[Part] = []
    done = 0
    for opening in _OPENING.finditer(text):
        if opening.start() >= done and (found := _objects_at(text, opening.start())):
            objects, end = found
            parts.append(text[done : opening.start()].strip())
            parts += [list(_fields(each, decisive)) for each in objects]
            done = end
    if not 0 < sum(len(part) for part in parts if isinstance(part, list)) <= MOST_FIELDS:
        return []
    return [part for part in (*parts, text[done:].strip()) if part]


def _objects_at(text: str, start: int) -> tuple[list[str], int] | None:
    """The text of the object there, or of each in the list there, and where that ends."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):  # it was cut short, or only looks like JSON
        return None
    if isinstance(value, dict):
        return [text[start:end]], end
    is_records = all(each and isinstance(each, dict) for each in value)
    return (list(_members(text[start:end])), end) if is_records else None


def _members(valid: str) -> Iterator[str]:
    """A list's items, or an object's names and values in turn, as written: 49.50 keeps its 0."""
    end = 1
    while (gap := _PUNCTUATION.match(valid, end)) and gap.end() < len(valid) - 1:
        _, end = _DECODER.raw_decode(valid, gap.end())
        yield valid[gap.end() : end]


def _fields(valid: str, decisive: Set[str]) -> Iterator[Field]:
    members = [_unquoted(member) for member in _members(valid)]
    for name, value in zip(members[::2], members[1::2], strict=True):
        # An agent also reads the facts inside a value, which is how an injection reaches it.
        inner = stated_in(value) if '"' in value else ()
        yield Field(name, value, name in decisive or not decisive.isdisjoint(inner))


def _unquoted(written: str) -> str:
    if not written.startswith('"') or written == '""':
        return written
    return str(json.loads(written)).encode(errors="replace").decode()
