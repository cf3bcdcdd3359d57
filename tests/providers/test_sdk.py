"""The check is worth something only if it rejects what a provider would."""

import json

import pytest

from simulator.providers import FORMATS
from tests.providers.samples import PARALLEL
from tests.providers.sdk import check

GONE = object()

BREAKS = [
    ("openai", "request.model", GONE),
    ("openai", "request.surprise", 1),
    ("openai", "request.messages.1.role", "human"),
    ("openai", "request.messages.1.surprise", 1),
    ("openai", "request.messages.2.tool_calls.1.function.arguments", {"city": "Oslo"}),
    ("openai", "request.messages.2.tool_calls.1.function.surprise", 1),
    ("openai", "request.messages.2.tool_calls.1.type", GONE),
    ("openai", "request.messages.3.tool_call_id", "call_9"),
    ("openai", "request.messages.4", GONE),
    ("openai", "request.tools.0.function.name", "two words"),
    ("openai", "request.tools.0.function.input_schema", {}),
    ("openai", "reply.choices.0.finish_reason", "stop"),
    ("openai", "reply.choices.0.message.surprise", 1),
    ("openai", "reply.choices.0.message.tool_calls.0.id", "call_1"),
    ("openai", "reply.usage.prompt_tokens", "120"),
    ("anthropic", "request.max_tokens", GONE),
    ("anthropic", "request.messages.0", GONE),
    ("anthropic", "request.messages.0.content.0.text", ""),
    ("anthropic", "request.messages.1.content.1.input", "{}"),
    ("anthropic", "request.messages.1.content.1.type", "tool_call"),
    ("anthropic", "request.messages.2.role", "tool"),
    ("anthropic", "request.messages.2.content.0", {"type": "text", "text": "First."}),
    ("anthropic", "request.messages.2.content.1.error", True),
    ("anthropic", "request.messages.2.content.1.content", ""),
    ("anthropic", "request.messages.2.content.1.tool_use_id", "call_9"),
    ("anthropic", "request.tools.0.input_schema", GONE),
    ("anthropic", "request.tools.0.parameters", {}),
    ("anthropic", "reply.stop_reason", "end_turn"),
    ("anthropic", "reply.content.1.surprise", 1),
    ("anthropic", "reply.usage", GONE),
    ("gemini", "request.messages", []),
    ("gemini", "request.contents.1.role", "assistant"),
    ("gemini", "request.contents.0.parts", []),
    ("gemini", "request.contents.1.parts.1.functionCall.args", "{}"),
    ("gemini", "request.contents.1.parts.1.functionCall.arguments", {}),
    ("gemini", "request.contents.2.parts.0", GONE),
    ("gemini", "request.contents.2.parts.0.functionResponse.name", "clock"),
    ("gemini", "request.contents.2.parts.0.functionResponse.response", "Rain."),
    ("gemini", "request.tools.0.functionDeclarations.0.name", GONE),
    ("gemini", "request.contents.1.parts.1.thoughtSignature", GONE),
    ("gemini", "reply.candidates", GONE),
    ("gemini", "reply.usageMetadata.surprise", 1),
]


@pytest.mark.parametrize(("name", "path", "value"), BREAKS, ids=[f"{n}:{p}" for n, p, _ in BREAKS])
def test_a_broken_payload_is_rejected(name, path, value):
    request, reply = map(json.loads, FORMATS[name].render(PARALLEL))
    node = {"request": request, "reply": reply}
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        node = node[step]
    if value is GONE:
        del node[last]
    else:
        node[last] = value
    with pytest.raises(AssertionError):
        check(name, json.dumps(request), json.dumps(reply))


@pytest.mark.parametrize("name", FORMATS)
def test_prose_is_rejected(name):
    with pytest.raises(AssertionError):
        check(name, "Hello?", "Hello.")
