"""One chat message as items. Providers and frameworks differ only in how they spell it."""

import re
from dataclasses import replace
from typing import Any

from simulator.recordings import fields as f
from simulator.recordings.fields import Json
from simulator.recordings.record import AGENT, Item, Log, Reply, Told, ToolResult
from simulator.recordings.usage import usage

_ROLES = {
    "system": "system", "developer": "system", "user": "user", "human": "user",
    "assistant": "assistant", "ai": "assistant", "model": "assistant",
    "tool": "tool", "function": "tool", "ipython": "tool", "toolresult": "tool",
    "tool-response": "tool",
}  # fmt: skip
_THOUGHTS = ("thinking", "reasoning", "redacted_thinking")
_TEXTS = ("text", "input_text", "output_text", "refusal", "compaction", "")
_CALLS = ("tool_use", "tool_call", "tool-call", "toolCall", "function_call")
_RESULTS = ("tool_result", "tool-result", "tool_call_response")
# Gemini and Bedrock give a part no type, but keep it under a key that says what it is.
_KEYED = {
    "function_call": "tool_use", "tool_use": "tool_use", "executable_code": "code_tool_use",
    "function_response": "tool_result", "tool_result": "tool_result",
    "code_execution_result": "code_tool_result", "reasoning_content": "reasoning",
    "inline_data": "file", "file_data": "file", "image": "image", "document": "document",
}  # fmt: skip
_READ = {
    "role", "content", "parts", "text", "tool_calls", "toolCalls", "function_call", "functionCall",
    "call", "reasoning", "reasoning_content", "thinking", "refusal",
}  # fmt: skip
_HOLDS_CALLS = re.compile(
    r"(?:tool|function)_?(?:use|invocation|request|call)s?|tool", re.IGNORECASE
)
_MARKERS = {"thoughtSignature", "thought_signature", "cachePoint"}
"""A part with only these keys says nothing."""


def role(message: object) -> str:
    """system, user, assistant or tool; empty for what is no message."""
    name = f.word(message, "role")
    if not name and isinstance(message, dict) and "content" in message:
        name = f.word(message, "type")
    return _ROLES.get(name.lower(), "")


def items(
    message: Json, agent: str = AGENT, at: float | None = None, recording: Log | None = None
) -> list[Item]:
    """`recording` counts whatever is left out."""
    if at is None:
        at = f.instant(f.get(message, "timestamp", "ts"))
    who, recording = role(message), recording or Log("")
    if not who:
        recording.skip(message)
        return []
    _count_unread(message, who, recording)
    parts = _parts(f.get(message, "content", "parts", "text"))
    results = [_result(part, agent, at) for part in parts if _is_result(part)]
    if who == "tool":
        return [*results] or [_result(message, agent, at)]
    rest = [part for part in parts if not _is_result(part)]
    if who == "assistant":
        reply = _reply(message, rest, recording)
        reply.agent, reply.at, reply.hosted = agent, at, results
        return [*asides(message, reply), reply]
    text = "\n".join(filter(None, (_text(part, recording) for part in rest)))
    told = Told("system" if who == "system" else "request", text, agent, at)
    return [*results, told] if text or not results else [*results]


def _count_unread(message: Json, who: str, recording: Log) -> None:
    """A field that seems to hold calls, or the only text, under a name that is not read."""
    unread = [key for key in message if key not in _READ and message[key]]
    if who != "tool" and (message.keys() & _READ) <= {"role"}:
        lost = unread[:1]
    elif who == "assistant" and not f.get(message, "tool_calls", "function_call"):
        lost = [key for key in unread if _HOLDS_CALLS.fullmatch(key)]
    else:
        return
    for key in lost:
        recording.skip({"name": key, key: message[key]}, "message field")


def _parts(content: Any) -> list[Any]:
    parts = content if isinstance(content, list) else [content]
    return [_typed(part) for part in parts if part is not None]


def _typed(part: Any) -> Any:
    if not isinstance(part, dict) or "type" in part:
        return part
    for key, kind in _KEYED.items():
        if isinstance(inner := f.get(part, key), dict):
            return {**next(iter(f.objects(inner.get("reasoningText"))), inner), "type": kind}
    if part.get("thought") is True:
        return {**part, "type": "thinking"}
    return "" if {key for key in part if part[key] is not None} <= _MARKERS else part


def _text(part: Any, recording: Log) -> str:
    kind = f.word(part, "type")
    if kind in _TEXTS or f.is_media(kind) or "text" in part:
        return f.words(part)
    recording.skip(part, "message part")
    return ""


def _is_result(part: object) -> bool:
    return f.word(part, "type").endswith(_RESULTS)


def _result(part: Json, agent: str, at: float | None) -> ToolResult:
    content = f.get(part, "content", "response", "result", "output", "text")
    failed = f.get(part, "is_error")
    if f.word(part, "status") == "error" or "error" in f.word(content, "type"):
        failed = True
    if isinstance(content, dict) and content.keys() in ({"output"}, {"type", "value"}):
        content = f.get(content, "output", "value")  # Gemini's wrapper, and the AI SDK's
    return ToolResult(
        f.word(part, "tool_use_id", "tool_call_id", "call_id", "id"),
        f.words(content),
        not failed if isinstance(failed, bool) else None,
        agent,
        at=at,
    )


def _reply(message: Json, parts: list[Any], recording: Log) -> Reply:
    reasoning = f.get(message, "reasoning_content", "reasoning", "thinking")
    texts, thoughts = [], [f.string(reasoning) if isinstance(reasoning, str) else ""]
    calls = []
    for part in parts:
        kind = f.word(part, "type")
        if kind == "code_tool_use":
            calls.append(f.call({"name": "code_execution", "input": f.get(part, "code")}))
        elif kind.endswith(_CALLS):
            calls.append(f.call(part))
        elif kind in _THOUGHTS:
            thoughts.append(f.words(f.get(part, "thinking", "text", "content", "reasoning")))
        else:
            texts.append(_text(part, recording))
    listed = f.get(message, "tool_calls") or f.get(message, "function_call", "call")
    asked = [f.call(each) for each in f.objects(f.parsed(listed)) if each]
    # Some loggers keep each call in both spellings.
    ids = {call.id for call in asked}
    asked = [*(call for call in calls if not asked or (call.id and call.id not in ids)), *asked]
    return Reply(
        "\n".join(filter(None, texts)) or f.string(f.get(message, "refusal")),
        "\n".join(filter(None, thoughts)),
        asked,
        f.word(message, "model", "model_version"),
        usage(f.get(message, "usage", "usage_metadata")),
        provider=f.word(message, "provider"),
    )


def asides(message: Json, reply: Reply) -> list[Reply]:
    """Anthropic bills an advisor, and compaction on its servers, on top of the reply's usage."""
    kinds: dict[str, Any] = {"advisor_message": "advice", "compaction": "summary"}
    blank = Reply(agent=reply.agent, at=reply.at, provider=reply.provider)
    return [
        replace(blank, model=f.word(each, "model") or reply.model, usage=usage(each), aside=aside)
        for each in f.objects(f.get(message.get("usage"), "iterations"))
        if (aside := kinds.get(f.word(each, "type")))
    ]
