"""A tool's result as Python prints it: agent libraries send `str(result)` for a dict or a model."""

import re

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


def in_json_spelling(text: str) -> str:
    """With `'name': value` and `name=value` as `"name": value`, the form in which facts are read.

    It is not parsed, because a program may have wrapped it in words or cut it short.
    """
    return "{" + _PIECE.sub(_respelt, text)


def _respelt(piece: re.Match[str]) -> str:
    if piece["closed"]:
        inner = re.sub(r'\\.|"', lambda found: _ESCAPES.get(found[0], found[0]), piece["single"])
        return f'"{inner}"'
    if piece["member"]:
        return ""
    if piece["after"]:
        return f'"{piece["word"]}": ' if piece["after"] == "=" else "{"
    return piece["decimal"] or _CONSTANTS.get(piece[0], piece[0])
