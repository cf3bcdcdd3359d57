"""The kinds of value that a world's keys hold: facts, their names, and a `when`."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, SkipValidation

from simulator.scenario import values as v
from simulator.scenario.problems import quoted, unknown
from simulator.scenario.record import KeyMistake
from simulator.scenario.world.facts import number
from simulator.scenario.yaml.document import Plain

MAX_FACTS = 200
MAX_VALUE = 2000
"""Characters."""
MAX_ROWS = 500
"""In one table or playbook, with each `each` and `use` written out."""
MAX_EACH = 50

COMPARISONS = ("over", "under", "has", "not")
_INCLUSIVE = {
    **dict.fromkeys(("at_least", "least", "min", "gte", ">="), "under"),
    **dict.fromkeys(("at_most", "most", "max", "lte", "<="), "over"),
}
"""Tests that authors look for, each with the one whose opposite it is."""
_SCALAR = {"type": ["string", "number", "boolean"]}
_SOME = {"anyOf": [_SCALAR, {"type": "array", "items": _SCALAR, "minItems": 1}]}
_TEST = {
    "anyOf": [
        {"enum": ["known", "unknown"]},
        _SOME,
        {
            "type": "object",
            "additionalProperties": False,
            "properties": {
                "over": {**_SCALAR, "description": "Holds for a greater number."},
                "under": {**_SCALAR, "description": "Holds for a smaller number."},
                "has": {**_SOME, "description": "Holds for a text with these whole words."},
                "not": {"description": "Holds for a known fact that fails this test."},
            },
        },
    ]
}


class Test(NamedTuple):
    name: str
    kind: str
    """is, known, unknown, over, under or has."""
    values: tuple[str, ...] = ()
    """Any one will do. Each may hold `$names`."""
    negated: bool = False


@v.accepts({"type": "string", "pattern": r"^[^\s\"]+$"})
def _fact_name(name: Any) -> str:
    if not isinstance(name, str) or not re.fullmatch(r"(?:[\w./-]|\$each){1,130}", name):
        advice = "write it without the '$'" if str(name)[:1] == "$" else "use letters, digits, '_'"
        raise ValueError(f"{quoted(name)} is no name for a fact; {advice}")
    return str(name)


@v.accepts(_SCALAR)
def _value(value: Any) -> str:
    if isinstance(value, dict | list):
        raise ValueError("needs one value; facts are flat, with no lists or keys inside them")
    if value is None:
        raise ValueError("is empty; write a value")
    if len(text := str(value)) > MAX_VALUE:
        raise ValueError(f"can have at most {MAX_VALUE:,} characters, and has {len(text):,}")
    return text


@v.accepts({"type": ["object", "null"], "additionalProperties": _TEST})
def _when(written: Any) -> tuple[Test, ...]:
    if not isinstance(written, dict | None):
        raise ValueError("needs names with tests, such as {days_ago: {over: 30}}")
    tests: list[Test] = []
    for name, test in (written or {}).items():
        try:
            tests += _tests(_fact_name(name), test)
        except ValueError as error:
            cause = str(error)
            named = cause.startswith(("'", "unknown"))
            raise KeyMistake(name, cause if named else f"{quoted(name)} {cause}") from None
    return tuple(tests)


def _tests(name: str, test: Any) -> Iterator[Test]:
    if test is None:
        raise ValueError("has no test; write a value, 'known' or 'unknown'")
    if isinstance(test, Plain) and test in ("known", "unknown"):
        yield Test(name, str(test))
    elif not isinstance(test, dict):
        yield Test(name, "is", _values(test))
    elif not test:
        raise ValueError(f"needs one of: {', '.join(COMPARISONS)}")
    else:
        yield from (_comparison(name, key.lower(), operand) for key, operand in test.items())


def _comparison(name: str, kind: str, operand: Any) -> Test:
    if opposite := _INCLUSIVE.get(kind):
        written = f"{{not: {{{opposite}: {_value(operand)[:60]}}}}}"
        raise ValueError(f"has no test called {quoted(kind)}; write {written}")
    if kind not in COMPARISONS:
        raise ValueError(unknown("test", kind, COMPARISONS))
    if kind == "has":
        return Test(name, kind, _values(operand))
    if kind != "not":
        if number(limit := _value(operand)) is None and not limit.startswith("$"):
            cause = f"needs a number or a $name after '{kind}', not {quoted(limit)}"
            is_name = re.fullmatch(r"[^\W\d]\w{0,63}", limit)
            raise ValueError(f"{cause}; if that is a fact, write ${limit}" if is_name else cause)
        return Test(name, kind, (limit,))
    inner, *more = _tests(name, operand)
    if more or inner.negated or not inner.values:
        raise ValueError("needs a value, a list, or one 'over', 'under' or 'has' after 'not'")
    return inner._replace(negated=True)


def _values(written: Any) -> tuple[str, ...]:
    if written == []:
        raise ValueError("has an empty list, which nothing can match")
    return tuple(map(_value, written if isinstance(written, list) else [written]))


@v.accepts({"type": ["string", "integer"], "pattern": r"^\w+$"})
def _item(value: Any) -> str:
    if not re.fullmatch(r"\w{1,64}", text := _value(value)):
        raise ValueError(f"needs a number or one word, not {quoted(text)}")
    return text


FactName = Annotated[str, BeforeValidator(_fact_name)]
FactNames = Annotated[tuple[FactName, ...], BeforeValidator(v.one_or_many)]
Value = Annotated[str, BeforeValidator(_value)]
Values = Annotated[Mapping[FactName, Value], v.entries(MAX_FACTS)]
Changes = Annotated[Mapping[FactName, Value | None], v.entries(MAX_FACTS)]
"""None takes a fact away."""
When = Annotated[SkipValidation[tuple[Test, ...]], BeforeValidator(_when)]
Each = Annotated[tuple[Annotated[str, BeforeValidator(_item)], ...], v.rows(MAX_EACH)]
