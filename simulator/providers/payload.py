"""Pieces that the JSON formats share."""

import json
from typing import Any

from simulator.metering.chat import Call, Schema
from simulator.metering.json_text import object_in

Json = dict[str, Any]

SEALED = "SIMULATEDxSEALEDxREASONINGxx"
"""Stands where a provider returns encrypted reasoning. It is valid base64, as that is."""


def shown(payload: Json) -> str:
    return json.dumps(payload, indent=2, ensure_ascii=False)


def arguments(call: Call) -> Json:
    """The arguments as an object, which is all that Anthropic and Gemini accept."""
    parsed = object_in(call.arguments.strip() or "{}")
    return {"input": call.arguments} if parsed is None else parsed


def declaration(tool: Schema, parameters_key: str) -> Json:
    described = {"description": tool.description} if tool.description else {}
    parameters = {"type": "object", "properties": {}} | (object_in(tool.parameters) or {})
    return {"name": tool.name, **described, parameters_key: parameters}
