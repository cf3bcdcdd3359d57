"""The JSON Schema of a scenario, or of a world for general patterns, for editors.

It describes what may be typed, which is more than the models hold: `3 s` for 3000, one turn for
a list of one, a key in any letter case. Whether names name something is left to `validate`.
"""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from simulator.scenario.files import WORLD_ONLY, ScenarioFile, WorldFile
from simulator.scenario.values import Shape, any_case
from simulator.scenario.world.playbook import Branch, PlaybookRow

_DIALECT = "http://json-schema.org/draft-07/schema#"
_PLAYBOOK = {kind.__name__: kind.companions for kind in (Branch, PlaybookRow)}
_SCENARIO_ONLY = (
    *(key for key in ScenarioFile.model_fields if key not in WorldFile.model_fields),
    *("shared", "claims", "judge", "about", "replaces", "like_for_like"),
)
"""The studio offers none of these in a world for general patterns."""
_THOUSANDS = "^[0-9]{1,3}$"  # to an editor, {token_budget: 4,000} has a second key


class _AsTyped(GenerateJsonSchema):
    def function_before_schema(self, schema: Any) -> Shape:
        shape = getattr(schema["function"]["function"], "accepts", None)
        if isinstance(shape, dict):
            return dict(shape)
        inner = self.generate_inner(schema["schema"])
        return shape(inner) if shape else inner

    def default_schema(self, schema: Any) -> Shape:
        """A default is held as 300, and would be offered so, though it is typed as 300ms."""
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema() -> Shape:
    schema = ScenarioFile.model_json_schema(
        schema_generator=_AsTyped, ref_template="#/definitions/{model}"
    )
    records = schema.pop("$defs")
    for name, record in records.items():
        _finish(record, name, f"#/definitions/{name}")
    records["Alias"]["type"].append("string")
    _finish(schema, "ScenarioFile", "#")
    schema["allOf"] = [{"anyOf": [*schema["allOf"], {"required": ["decisions"]}]}]
    schema["notBeside"] = {key: list(_SCENARIO_ONLY) for key in ("policy", "decisions")}
    schema["notBeside"]["agents"] = list(WORLD_ONLY)
    top = {"title": "Loopwalk scenario", "type": "object", "definitions": records}
    return {"$schema": _DIALECT, **schema, **top}


def schema_text() -> str:
    return json.dumps(json_schema(), indent=1, sort_keys=True) + "\n"


def _finish(record: Shape, name: str, address: str) -> None:
    record.pop("description", None)  # a class's docstring is for programmers
    record["type"] = ["object"] if "required" in record else ["object", "null"]
    record["patternProperties"] = {_THOUSANDS: {"type": "null"}}
    if moves := _PLAYBOOK.get(name):  # they inherit a script's keys, and take only some
        taken = set(moves).union(*moves.values())
        record["properties"] = {key: record["properties"][key] for key in taken}
    for key, field in record["properties"].items():
        if "$ref" in field:  # this dialect ignores whatever stands beside a reference
            field["anyOf"] = [{"$ref": field.pop("$ref")}]
        other_cases = f"^(?!{key}$){any_case(key)}$"
        record["patternProperties"][other_cases] = {"$ref": f"{address}/properties/{key}"}
    if required := record.pop("required", None):
        record["allOf"] = [{"anyOf": [{"required": [key]}, _has(key)]} for key in required]


def _has(key: str) -> Shape:
    return {"not": {"propertyNames": {"not": {"pattern": f"^{any_case(key)}$"}}}}
