"""A student's run, played again without any word that the student chose.

No list of names could catch a nickname or an address. So it goes the other way: a word stays only
if the run itself has said it, or if every program says it.
"""

import builtins
import json
import re
from collections.abc import Iterable

from simulator.exercises.exercise import Exercise
from simulator.programs.dispatch import RunAPI
from simulator.programs.transport import Request

_WORD = re.compile(r"[^\W_]+")
_TIME = re.compile(r"\?at=[0-9]+")
_PROTOCOL = """
    v1 chat completions tools sleep seconds answer text error type function
    person response format json schema strict properties required additionalProperties enum
    string number boolean integer model messages role content parallel call calls id name
    arguments parameters description
    system developer user assistant tool true false null
    object has no attribute is not defined subscriptable iterable index out of range line NoneType
    JSONDecodeError Expecting delimiter Unterminated string starting at value column char
"""
_SMALL = 1000
"""A number below this names nobody."""


def anonymous(
    exercise: Exercise, run: RunAPI, requests: Iterable[Request], student_name: str = ""
) -> RunAPI:
    """`run` is fresh, and is given the requests with an x for each letter of any other word."""
    common = [_PROTOCOL, *dir(builtins), *(each.file.solution for each in exercise.chain)]
    own = _WORD.findall(student_name.casefold())
    known = {word for word in _words(common) if word.casefold() not in own}
    known |= _words(_parsed(run.handle(Request("GET", "task")).body))
    for request in requests:
        body = json.dumps(_masked(_parsed(request.body), known)).encode()
        at = _TIME.search(request.path)  # the rest of the query is about the student's code
        path = _masked_text(request.route, known) + (at[0] if at else "")
        response = run.apply(Request("POST", path, body))
        known |= _words([_parsed(response.body), response.body.decode(), response.headers])
    return run


def _parsed(body: bytes) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return body.decode(errors="replace")


def _words(value: object) -> set[str]:
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return {word for each in value for word in _words(each)}
    return set(_WORD.findall(str(value)))


def _masked(value: object, known: set[str]) -> object:
    if isinstance(value, dict):
        return {_masked_text(key, known): _masked(each, known) for key, each in value.items()}
    if isinstance(value, list):
        return [_masked(each, known) for each in value]
    if isinstance(value, int | float) and abs(value) >= _SMALL and str(value) not in known:
        return _SMALL
    return _masked_text(value, known) if isinstance(value, str) else value


def _masked_text(text: str, known: set[str]) -> str:
    def mask(found: re.Match[str]) -> str:
        word = found[0]
        is_small = word.isdecimal() and len(word) < len(str(_SMALL))
        return word if word in known or is_small else "x" * len(word)

    return _WORD.sub(mask, text)
