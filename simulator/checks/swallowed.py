"""A key that is one level too deep below a long text, and so has become part of that text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from simulator.scenario.problems import Problem, ScenarioError, quoted
from simulator.scenario.record import field_names, validated
from simulator.scenario.world.sources import Source
from simulator.scenario.yaml import document, syntax
from simulator.scenario.yaml.repairs import indent

_OPENS_TEXT = re.compile(r"( *(?:- +)*)\w+: +[|>][+-]?")
_KEY = re.compile(r" +([a-z_]+):(?: |$)")
_MOST_TRIES = 10


def check_swallowed(source: Source) -> Iterator[Problem]:
    """A prompt may well have such a line, so it is reported only if it would fit as a key."""
    file, lines = source.document.file, syntax.LINE_BREAK.split(source.document.text)
    for row, key, depth in islice(_keys_in_texts(lines), _MOST_TRIES):
        moved = [*lines[:row], " " * depth + lines[row].lstrip(), *lines[row + 1 :]]
        with suppress(ScenarioError):
            validated(type(source.file), document.read("\n".join(moved), file))
            cause = (
                f"{quoted(key)} is read as part of the text above; if it is a key, line it up "
                "with the key of that text"
            )
            yield Problem(file, row + 1, indent(lines[row]) + 1, cause, warning=True)


def _keys_in_texts(lines: list[str]) -> Iterator[tuple[int, str, int]]:
    """Each line's index and key, and the depth of the key whose text it is in."""
    fields, depth = field_names(), None
    for row, line in enumerate(lines):
        if depth is None or (line.strip() and indent(line) <= depth):
            depth = len(opener[1]) if (opener := _OPENS_TEXT.fullmatch(line)) else None
        elif (key := _KEY.match(line)) and key[1] in fields:
            yield row, key[1], depth
