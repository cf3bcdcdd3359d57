"""Facts: flat names with values, and how they are found in a text and written into one.

A value is held as the text that was typed, so that `49.50` keeps its last digit. One that is
spelt as a JSON number, `true` or `false` is written without quotes.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal

from simulator.caching import cached_by_text

Facts = Mapping[str, str]

_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?"
_IS_NUMBER = re.compile(_NUMBER)
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_NAME = r"[\w.-]{1,130}+|(?:[\w.-]|\\u[0-9a-fA-F]{4}){1,130}+"  # json.dumps escapes größe
# A value that was cut short ends in an ellipsis, and is not a fact.
_BARE = rf"(?>{_NUMBER}(?:[eE][-+]?[0-9]{{1,2}})?|true|false|null)(?![\w…]|\.…)"
_PAIR = re.compile(rf'"({_NAME})"\s*+:\s*+({_STRING}|{_BARE})')
_OBJECT = re.compile(r"\{[^{}]*")
LONGEST_SUBJECT = 64
_DEEPEST = 2
"""How often a text can be encoded inside another."""


def number(value: str) -> Decimal | None:
    return Decimal(value) if len(value) < 100 and _IS_NUMBER.fullmatch(value) else None


def same(one: str, other: str) -> bool:
    """89 is 89.00."""
    return one == other or ((amount := number(one)) is not None and amount == number(other))


def same_as_float(one: str, other: str) -> bool:
    """For a value that has been through a program, which keeps only 17 digits of a fraction."""
    if same(one, other):
        return True
    are_numbers = number(one) is not None and number(other) is not None
    return are_numbers and "." in one + other and float(one) == float(other)


def plain_number(text: str) -> str:
    """One spelling for an amount, so that 1,200.50 is 1200.5. Any other text stays as it is."""
    if number(digits := text.replace(",", "")) is None:
        return text
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def as_json(value: str) -> str:
    bare = value in ("true", "false") or number(value) is not None
    return value if bare else json.dumps(value, ensure_ascii=False)


def as_object(facts: Facts, names: Iterable[str]) -> str:
    """Those of the names that are known, as text in which `stated_in` finds them. Or nothing."""
    pairs = [f'"{name}": {as_json(facts[name])}' for name in dict.fromkeys(names) if name in facts]
    return f"{{{', '.join(pairs)}}}" if pairs else ""


@cached_by_text(lambda text, about=None, depth=0: 10 * len(text))
def stated_in(
    text: str, about: str | None = None, depth: int = _DEEPEST
) -> Mapping[str, str | None]:
    """Each whole `"name": value` in a text, even inside a string. The last wins; `null` is None.

    With `about: order`, those that share their braces with `"order": 5101` are `NAME.5101` too.
    """
    stated = dict(_pairs(text, depth))
    for part in _OBJECT.findall(text) if about in stated else ():
        together = dict(_pairs(part, 0))
        subject = together.get(str(about))
        if subject and len(subject) <= LONGEST_SUBJECT:
            stated |= {f"{name}.{subject}": value for name, value in together.items()}
    return stated


def statements(text: str) -> Iterator[tuple[str, str | None]]:
    """Each `"name": value` in turn, for a text that may give one name several values."""
    return _pairs(text, _DEEPEST)


def fields_in(text: str, about: str | None = None) -> Mapping[str, str | None]:
    """The same as code reads them: a string is one value, whatever is written inside it."""
    return stated_in(text, about, 0)


def overlaid(facts: Facts, *changes: Mapping[str, str | None]) -> dict[str, str]:
    """The facts with each change made in turn. None takes a fact away."""
    merged: dict[str, str | None] = dict(facts)
    for change in changes:
        merged.update(change)
    return {name: value for name, value in merged.items() if value is not None}


def _pairs(text: str, depth: int) -> Iterator[tuple[str, str | None]]:
    if depth and text.startswith('"') and re.fullmatch(_STRING, text):
        yield from _pairs(_unquoted(text), depth - 1)
        return
    for key, written in _PAIR.findall(text):
        name = _unquoted(f'"{key}"') if "\\" in key else key
        if written in ("true", "false", "null"):
            yield name, None if written == "null" else written
            continue
        if written[0] != '"':  # code that parses 0.00001 writes it back as 1e-05
            yield name, f"{Decimal(written):f}" if "e" in written.lower() else written
            continue
        value = _unquoted(written)
        yield name, value
        if depth and '"' in value:
            yield from _pairs(value, depth - 1)


def _unquoted(string: str) -> str:
    with suppress(ValueError):  # prose can hold a backslash that JSON would not
        return str(json.loads(string).encode(errors="replace").decode())
    return string[1:-1]
