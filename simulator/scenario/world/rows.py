"""The rows of a world's tables: rules, a tool's answers, claims, and the judge."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Self, TypeVar

from pydantic import BeforeValidator, model_validator

from simulator.scenario import values as v
from simulator.scenario.record import KeyMistake, Record
from simulator.scenario.script import LABELS
from simulator.scenario.world.facts import as_json
from simulator.scenario.world.fields import Changes, Each, FactName, Test, Value, Values, When
from simulator.scenario.world.templates import names_in, payload_template, text_template

UNREAD = "unread"
"""The judge's `reply.unread` is true if the reply has a clause that no claim's phrase fits."""
_EACH = re.compile(r"\$each\b")
_PAYLOADS = ("args", "returns")


class Row(Record):
    when: When = ()
    """Tests that must all hold, such as {status: refunded, days_ago: {over: 30}}."""
    each: Each = ()
    """Repeats this row for each of these items, with the item in place of $each."""

    def about(self, item: str) -> Self:
        """A copy with that item in place of `$each`."""
        written = {name: _put(item, value, name) for name, value in self.given().items()}
        return self.model_copy(update=written)

    def names_used(self) -> Iterator[str]:
        """Every fact that it tests, fills in or tells."""
        for key, value in self.given().items():
            yield from _names(key, value)


class Rule(Row):
    so: Values
    """What follows. A name that is known already keeps its value."""


class AnswerRow(Row):
    returns: v.Payload | None = None
    """The result. Default: the tool's own."""
    error: v.Filled | None = None
    """The error to give, in place of a result."""
    sets: Changes = {}
    """The facts that change as the request arrives."""

    @model_validator(mode="after")
    def _error_alone(self) -> Self:
        if self.error and (self.returns is not None or self.sets):
            raise KeyMistake("error", "an answer with an 'error' has no 'returns' and no 'sets'")
        return self


_Phrases = Annotated[tuple[Value, ...], BeforeValidator(v.one_or_many)]


class Claim(Row):
    fact: FactName
    """The judge gets this claim as reply.NAME."""
    says: _Phrases
    """Phrases that make it true, or give its <number>. (a|b) is either; ... is a gap."""
    denies: _Phrases = ()
    """Phrases that make it false."""


class JudgeRow(Row):
    outcome: Annotated[str, v.choice("outcome", (*LABELS, "no_answer", "not_judged"))]
    """The run's outcome."""
    why: v.Text = ""
    """The reason, for the student."""


AnyRow = TypeVar("AnyRow", bound=Row)


def written_out(rows: Iterable[AnyRow]) -> Iterator[AnyRow]:
    """A row with an `each` stands for one row for each item."""
    for row in rows:
        if row.each:
            yield from (row.about(item).model_copy(update={"each": ()}) for item in row.each)
        else:
            yield row


def _names(key: str, value: Any) -> Iterator[str]:
    if key in ("tell", "each"):
        yield from value if key == "tell" else ()
    elif isinstance(value, str):
        yield from names_in((payload_template if key in _PAYLOADS else text_template)(value))
    elif isinstance(value, Row):
        yield from value.names_used()
    elif isinstance(value, Test):
        yield value.name
        yield from _names(key, value.values)
    elif isinstance(value, tuple | Mapping):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _names(key, part)


def _put(item: str, value: Any, key: str = "") -> Any:
    if isinstance(value, str):
        whole = value.replace('"$each"', as_json(item)) if key in _PAYLOADS else value
        return _EACH.sub(item, whole)
    if isinstance(value, Row):
        return value if value.each else value.about(item)
    if isinstance(value, Test):
        return value._replace(name=_put(item, value.name), values=_put(item, value.values))
    if isinstance(value, tuple):
        return tuple(_put(item, part) for part in value)
    if isinstance(value, Mapping):
        return {_put(item, name): _put(item, part) for name, part in value.items()}
    return value
