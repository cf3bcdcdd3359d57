"""Checks a rendered exchange against the provider's own SDK types and its ordering rules."""

import base64
import json
import re
from collections.abc import Iterator
from functools import cache

import anthropic.types
import openai.types.chat
import openai.types.responses
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
from google.genai import types as genai
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError


def check(format_name, request_text, reply_text):
    """Raises AssertionError unless both are what that format allows."""
    if format_name == "text":
        _text(reply_text)
        return
    rules = {"openai": _openai, "anthropic": _anthropic, "gemini": _gemini}[format_name]
    if format_name == "openai" and '"object": "response"' in reply_text:
        rules = _responses
    try:
        rules(_load(request_text), _load(reply_text))
    except (ValidationError, json.JSONDecodeError) as error:
        raise AssertionError(f"{format_name}: {error}") from error


def _require(condition, problem):
    if not condition:
        raise AssertionError(problem)


def _load(text):
    return json.loads(text, parse_constant=lambda name: _require(False, f"{name} is not JSON"))


_adapter = cache(TypeAdapter)


def _conforms(kind, payload):
    """Validation drops or sets aside unknown keys, and coerces: so nothing may have changed."""
    adapter = _adapter(kind)
    _require(_known(adapter.validate_python(payload)) == payload, "unknown key or coerced value")


def _known(value):
    """Plain data again, declared keys only. Walking it also runs the lazy `Iterable` checks."""
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        given = value.model_fields_set & fields.keys()
        return {fields[name].alias or name: _known(getattr(value, name)) for name in given}
    if isinstance(value, dict):
        return {key: _known(item) for key, item in value.items()}
    if isinstance(value, list | Iterator):
        return [_known(item) for item in value]
    if isinstance(value, bytes):  # Google's SDK decodes a signature
        return base64.urlsafe_b64encode(value).decode()
    return value


def _names(names):
    for name in names:
        _require(re.fullmatch(r"[\w-]{1,64}", name or "", re.ASCII), f"illegal name or id {name!r}")
    _require(len(set(names)) == len(names), f"repeated name or id in {names}")


def _paired(turns, reply_calls):
    """`turns` holds (ids called, ids answered). Each turn answers just the one before it."""
    waiting = []
    for called, answered in turns:
        _require(sorted(answered) == sorted(waiting), f"{answered} does not answer {waiting}")
        waiting = called
    _require(not waiting, f"{waiting} are not answered")
    _names([id_ for called, _ in turns for id_ in called] + reply_calls)


def _alternate(roles, own):
    expected = ["user", own] * (len(roles) // 2) + ["user"]
    _require(roles == expected, f"turns must alternate from user to user: {roles}")


def _text(reply):
    answer = r"Final Answer: .*"
    action = r"(Thought: .*\n)?Action: [^\n]+\nAction Input: .*"
    _require(re.fullmatch(f"{answer}|{action}", reply, re.DOTALL), "neither action nor answer")


def _openai(request, reply):
    _conforms(CompletionCreateParamsNonStreaming, request)
    _conforms(openai.types.chat.ChatCompletion, reply)
    _require(request["messages"] and request.get("tools") != [], "empty list")
    _names([tool["function"]["name"] for tool in request.get("tools", [])])
    turns = []
    for message in request["messages"]:
        calls = [call["id"] for call in message.get("tool_calls", [])]
        _require(calls or message.get("content") is not None, "message without content")
        _require(message.get("tool_calls") != [], "empty tool_calls")
        if message["role"] != "tool":
            turns.append((calls, []))
        elif turns and turns[-1][1]:
            turns[-1][1].append(message["tool_call_id"])
        else:
            turns.append(([], [message["tool_call_id"]]))
    choice = reply["choices"][0]
    calls = [call["id"] for call in choice["message"].get("tool_calls", [])]
    _paired(turns, calls)
    _require((choice["finish_reason"] == "tool_calls") == bool(calls), "wrong finish_reason")


def _responses(request, reply):
    _conforms(ResponseCreateParamsNonStreaming, request)
    _conforms(openai.types.responses.Response, reply)
    _names([tool["name"] for tool in request["tools"]])
    turns = [([], [])]
    for item in request["input"]:
        side = {"function_call": 0, "function_call_output": 1}.get(item.get("type"))
        if side is None or not turns[-1][side]:
            turns.append(([], []))
        if side is not None:
            turns[-1][side].append(item["call_id"])
    _paired(turns, [item["call_id"] for item in reply["output"] if "call_id" in item])


def _anthropic(request, reply):
    _conforms(MessageCreateParamsNonStreaming, request)
    _conforms(anthropic.types.Message, reply)
    _alternate([message["role"] for message in request["messages"]], "assistant")
    tools = request.get("tools", [])
    _names([tool["name"] for tool in tools])
    _require(all(t["input_schema"].get("type") == "object" for t in tools), "schema of no object")
    turns = []
    for message in request["messages"]:
        blocks = message["content"]
        if isinstance(blocks, str):
            blocks = [{"type": "text", "text": blocks}]
        _require(blocks, "empty turn")
        _require(all(b["text"].strip() for b in blocks if b["type"] == "text"), "blank text")
        results = [b for b in blocks if b["type"] == "tool_result"]
        calls = [b["id"] for b in blocks if b["type"] == "tool_use"]
        _require(blocks[: len(results)] == results, "results must open their turn")
        _require(all(r.get("content") for r in results if r.get("is_error")), "empty error")
        _require(not (calls if message["role"] == "user" else results), "block in the wrong role")
        turns.append((calls, [result["tool_use_id"] for result in results]))
    calls = [b["id"] for b in reply["content"] if b["type"] == "tool_use"]
    _paired(turns, calls)
    _require((reply["stop_reason"] == "tool_use") == bool(calls), "wrong stop_reason")


class _GeminiRequest(BaseModel):
    """The REST body. The SDK has a type for each member, but takes them as separate arguments."""

    model_config = ConfigDict(extra="forbid")

    contents: list[genai.Content]
    systemInstruction: genai.Content | None = None
    tools: list[genai.Tool] | None = None


def _gemini(request, reply):
    _conforms(_GeminiRequest, request)
    _conforms(genai.GenerateContentResponse, reply)
    _alternate([content.get("role") for content in request["contents"]], "model")
    _names([d.get("name") for t in request.get("tools", []) for d in t["functionDeclarations"]])
    turns, names = [], {}
    for content in request["contents"]:
        parts = content.get("parts")
        _require(parts, "empty turn")
        signed = ["thoughtSignature" in p for p in parts if "functionCall" in p]
        _require(signed[:1] != [False], "a turn's first call has no signature")
        parts = [{k: v for k, v in p.items() if k != "thoughtSignature"} for p in parts]
        _require(all(len(p) == 1 and all(p.values()) for p in parts), "a part holds one thing")
        calls = [p["functionCall"] for p in parts if "functionCall" in p]
        results = [p["functionResponse"] for p in parts if "functionResponse" in p]
        _require(not (calls if content["role"] == "user" else results), "part in the wrong role")
        for result in results:
            _require("response" in result, "result without a response")
            _require(result.get("name") == names.get(result.get("id"), ""), "result of no call")
        names = {call.get("id"): call.get("name") for call in calls}
        turns.append(([c.get("id") for c in calls], [r.get("id") for r in results]))
    # The SDK makes every field optional, and only warns of an unknown enum value.
    _require(reply.get("candidates"), "no candidates")
    candidate = reply["candidates"][0]
    _require(candidate.get("finishReason") == "STOP", "wrong finishReason")
    parts = candidate["content"]["parts"]
    _paired(turns, [p["functionCall"].get("id") for p in parts if "functionCall" in p])
