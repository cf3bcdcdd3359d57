"""A tool's result as Python prints it: agent libraries send `str(result)` for a dict or a model."""

import re
from collections.abc import Collection

from simulator.scenario.world.facts import same_as_float, stated_in

# A string need not close, or each quote in a long text would be searched to its end.
_PIECE = re.compile(
    r"""(?P<double>"(?:[^"\\\n]|\\.)*+"?)
    | (?<!\w)'(?P<single>(?:[^'\\\n]|\\.)*+)(?P<closed>')?
    | \bDecimal\('(?P<decimal>[-\d.]++)'\)
    | (?P<member><[\w.]++:\ )  # of an enum, before its value
    | \b(?P<word>\w++)(?P<after>=(?!=)|\()?
    """,
    re.VERBOSE,
)
_CONSTANTS = {"True": "true", "False": "false", "None": "null"}
_ESCAPES = {"\\'": "'", '"': '\\"'}


def as_read(sent: str, returned: Collection[str]) -> str:
    """What the stand-in makes of a result. `returned` is whatever the run's tool has given.

    One that says the same as the tool's own is read as that, or $49.50 would become $49.5.
    """
    if sent in returned:
        return sent
    read = max(sent, in_json_spelling(sent), key=lambda text: len(stated_in(text)))
    return next((text for text in returned if _agree(text, read)), read)


def in_json_spelling(text: str) -> str:
    """With `'name': value` and `name=value` as `"name": value`, the form in which facts are read.

    It is not parsed, because a program may have wrapped it in words or cut it short.
    """
    return "{" + _PIECE.sub(_respelt, text)


def _agree(one: str, other: str) -> bool:
    ours, theirs = stated_in(one), stated_in(other)
    alike = (same_as_float(str(value), str(theirs[name])) for name, value in ours.items())
    return bool(ours) and ours.keys() == theirs.keys() and all(alike)


def _respelt(piece: re.Match[str]) -> str:
    if piece["closed"]:
        inner = re.sub(r'\\.|"', lambda found: _ESCAPES.get(found[0], found[0]), piece["single"])
        return f'"{inner}"'
    if piece["member"]:
        return ""
    if piece["after"]:
        return f'"{piece["word"]}": ' if piece["after"] == "=" else "{"
    return piece["decimal"] or _CONSTANTS.get(piece[0], piece[0])
