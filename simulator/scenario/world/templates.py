"""Texts with `$names` in them. `${name}` is the same, and `\\$name` is left as `$name`."""

import json
import re
from typing import Literal, NamedTuple

from simulator.caching import cached_by_text
from simulator.scenario.world.facts import Facts

_PLACEHOLDER = re.compile(r"\\(\$)|\$\{([^{}\s]{1,200})\}|\$([^\W\d]\w*(?:\.\w+)*)")
_JSON_STRING = re.compile(r'("(?:[^"\\]|\\.)*+")')
_MOST_IN_A_PROMPT = 200


class Slot(NamedTuple):
    name: str
    place: Literal["text", "string", "value"] = "text"
    """In plain text, inside a JSON string, or in place of a whole JSON value."""


Template = tuple[str | Slot, ...]


@cached_by_text(lambda text: 10 * len(text))
def text_template(text: str) -> Template:
    parts: list[str | Slot] = []
    end = 0
    for found in _PLACEHOLDER.finditer(text):
        parts += [text[end : found.start()], found[1] or Slot(found[2] or found[3])]
        end = found.end()
    return tuple(part for part in (*parts, text[end:]) if part)


@cached_by_text(lambda text: 10 * len(text))
def payload_template(text: str) -> Template:
    """For arguments and results: JSON stays JSON, whatever the values hold."""
    if "$" not in text or not _is_structured(text):
        return text_template(text)
    parts: list[str | Slot] = []
    for index, piece in enumerate(_JSON_STRING.split(text)):
        inner = text_template(json.loads(piece)) if index % 2 and "$" in piece else None
        if inner is None:
            parts.append(piece)
        elif len(inner) == 1 and isinstance(inner[0], Slot):
            parts.append(Slot(inner[0].name, "value"))
        else:
            parts += ['"', *map(_in_a_string, inner), '"']
    return tuple(parts)


def names_in(template: Template) -> list[str]:
    return [part.name for part in template if isinstance(part, Slot)]


def escaped(text: str) -> str:
    """As it stands between the quotes of a JSON string."""
    return json.dumps(text, ensure_ascii=False)[1:-1]


def fill_prompt(text: str, facts: Facts) -> tuple[str, dict[str, str]]:
    """A task or a system prompt with the world's facts in it, and which facts those are."""
    told: dict[str, str] = {}

    def value(found: re.Match[str]) -> str:
        name = found[2] or found[3]
        if name in facts:
            told[name] = facts[name]
        return found[1] or facts.get(name, found[0])

    return _PLACEHOLDER.sub(value, text, _MOST_IN_A_PROMPT) if facts else text, told


def _in_a_string(part: str | Slot) -> str | Slot:
    return Slot(part.name, "string") if isinstance(part, Slot) else escaped(part)


def _is_structured(text: str) -> bool:
    try:
        return isinstance(json.loads(text, parse_int=str), dict | list)
    except (ValueError, RecursionError):
        return False
