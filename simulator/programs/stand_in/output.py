"""Structured output: what each field of a schema asks for, and the answer that fits it."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from simulator.metering.chat import Schema
from simulator.playback.wording import listed
from simulator.providers.incoming import unsupported
from simulator.scenario.problems import quoted
from simulator.scenario.world.facts import Facts, as_json, number
from simulator.scenario.world.outline import Outline

OWN_FIELDS = ("decision", "reason", "agrees", "message")
_ANY_TYPE = frozenset(["string", "number", "boolean", "null"])
_MOST_ALTERNATIVES = 200


class OutputField(NamedTuple):
    name: str
    meaning: str | None
    """One of OWN_FIELDS, or a fact. None for an optional field that it does not know."""
    types: frozenset[str] = _ANY_TYPE
    choices: tuple[str, ...] = ()
    required: bool = True


def fields_of(outline: Outline, output: Schema) -> list[OutputField]:
    """Refuses a field that has to be filled in and cannot be."""
    schema = json.loads(output.parameters)
    properties, required = schema.get("properties"), schema.get("required")
    if not (properties and isinstance(properties, dict)):
        if schema.get("type", "object") != "object":
            raise unsupported("write to a schema that is not an object with properties")
        return []
    fields = []
    for name, spec in properties.items():
        types, choices = _allowed(spec, schema)
        meaning = _meaning(outline, name, choices)
        is_required = isinstance(required, list) and name in required
        if meaning is None and is_required:
            known = listed([*OWN_FIELDS, *outline.facts], most=30)
            raise unsupported(f"fill in {quoted(name)}. The fields that it knows are {known}")
        if meaning == "decision" and choices and not _offers(choices, outline.world.decisions):
            own = listed(list(outline.world.decisions))
            raise unsupported(f"fill in {quoted(name)} from those choices: its decisions are {own}")
        fields.append(OutputField(name, meaning, types, choices, is_required))
    return fields


def filled(fields: list[OutputField], values: Facts) -> str:
    written = ((field.name, _written(field, values.get(field.meaning or ""))) for field in fields)
    return "{" + ", ".join(f"{json.dumps(name)}: {text}" for name, text in written if text) + "}"


def _written(field: OutputField, value: str | None) -> str | None:
    """As JSON, or None to leave the field out."""
    if value is not None and field.choices:
        value = _chosen(field, value)
    if value is None:
        if "null" in field.types:
            return "null"
        if not field.required:
            return None
        raise unsupported(
            f"fill in {quoted(field.name)}: it does not know the value, and null is not allowed"
        )
    if value in ("true", "false") and "boolean" in field.types:
        return value
    if (amount := number(value)) is not None:
        if "number" in field.types:
            return as_json(value)
        if "integer" in field.types and amount == int(amount):
            return str(int(amount))
    if "string" in field.types:
        return json.dumps(value, ensure_ascii=False)
    raise unsupported(f"fill in {quoted(field.name)}: its type does not allow {quoted(value)}")


def _chosen(field: OutputField, value: str) -> str | None:
    """Null may say that no kind fits, but it would pass a decision off as none."""
    choice = next((each for each in field.choices if each.lower() == value.lower()), None)
    if choice is None and (field.meaning == "decision" or "null" not in field.types):
        raise unsupported(f"fill in {quoted(field.name)}: {quoted(value)} is not among its choices")
    return choice


def _meaning(outline: Outline, name: str, choices: tuple[str, ...]) -> str | None:
    if name in OWN_FIELDS or name in outline.world.facts:
        return name
    if _offers(choices, outline.world.decisions):
        return "decision"
    return outline.world.route_by if _offers(choices, outline.kinds) else None


def _offers(choices: tuple[str, ...], names: Iterable[str]) -> bool:
    return not {choice.lower() for choice in choices}.isdisjoint(name.lower() for name in names)


def _allowed(spec: object, schema: dict[str, Any]) -> tuple[frozenset[str], tuple[str, ...]]:
    """A field's types and its choices, through the `anyOf` and `$ref` that libraries write."""
    types: set[str] = set()
    choices: list[object] = []
    alternatives = [spec]
    for each in alternatives:
        if len(alternatives) > _MOST_ALTERNATIVES:
            raise unsupported(f"follow over {_MOST_ALTERNATIVES} alternatives in a schema's field")
        if not isinstance(each, dict):
            continue
        if isinstance(defined := schema.get("$defs", schema.get("definitions")), dict):
            alternatives.append(defined.get(str(each.get("$ref")).rpartition("/")[2]))
        for key in ("anyOf", "oneOf", "allOf"):
            alternatives += _as_list(each.get(key))
        own = _as_list(each.get("enum")) + _as_list(each.get("const"))
        kinds = set(map(str, _as_list(each.get("type"))))
        if own:
            kinds = (kinds or set(_ANY_TYPE)) - (set() if None in own else {"null"})
        types |= kinds
        choices += own
    words = (c if isinstance(c, str) else json.dumps(c) for c in choices if c is not None)
    return frozenset(types or _ANY_TYPE), tuple(words)


def _as_list(value: object) -> list[object]:
    return [] if value is None else list(value) if isinstance(value, list) else [value]
