"""pydantic-ai's messages, as `all_messages_json()` writes them."""

from dataclasses import replace

from simulator.recordings import fields as f
from simulator.recordings.fields import Json
from simulator.recordings.record import Log, Reply, Told, ToolResult
from simulator.recordings.usage import usage

_ANSWERED = "Final result processed."
"""What the output tool returns. Its call is the answer, and no tool call."""
_NOTES = ("retry-prompt", "retry-feedback")
_SETTINGS = ("instruction", "-delta", "-digest", "-baseline")


def matches(lines: list[Json]) -> bool:
    return any(
        line.get("kind") in ("request", "response")
        and any("part_kind" in part for part in f.objects(line.get("parts")))
        for line in lines
    )


def read(lines: list[Json]) -> Log:
    recording = Log("pydantic_ai")
    parts = (part for line in lines for part in f.objects(line.get("parts")))
    answers = {f.word(part, "tool_call_id") for part in parts if part.get("content") == _ANSWERED}
    for line in lines:
        if line.get("kind") == "response":
            recording.items.append(_reply(line, answers, recording))
        elif line.get("kind") == "request":
            if not recording.items and line.get("instructions"):
                recording.items.append(Told("system", f.string(line["instructions"])))
            for part in f.objects(line.get("parts")):
                _request(part, recording)
        else:
            recording.skip(line)
    return recording


def _request(part: Json, recording: Log) -> None:
    kind, at = f.word(part, "part_kind"), f.instant(part.get("timestamp"))
    if kind == "tool-return" or (kind == "retry-prompt" and part.get("tool_name")):
        recording.items += [] if part.get("content") == _ANSWERED else [_result(part)]
    elif kind == "system-prompt":
        recording.items.append(Told("system", _text(part), at=at))
    elif kind == "user-prompt":
        recording.items.append(Told("request", _text(part), at=at))
    elif kind in _NOTES:
        recording.items.append(Told("note", _text(part), at=at))
    elif not kind.endswith(_SETTINGS):
        recording.skip(part, "message part")


def _text(part: Json) -> str:
    """Media leave a mark, not their bytes."""
    content = part.get("content")
    pieces = content if isinstance(content, list) else [content]
    marks = (f"[{kind}]" if f.is_media(kind := f.word(p, "kind")) else f.words(p) for p in pieces)
    return "\n".join(marks)


def _result(part: Json) -> ToolResult:
    outcome = "retried" if part["part_kind"] == "retry-prompt" else f.word(part, "outcome")
    ok = None if outcome in ("", "success") else False
    at = f.instant(part.get("timestamp"))
    return ToolResult(f.word(part, "tool_call_id"), f.string(part.get("content")), ok, at=at)


def _reply(line: Json, answers: set[str], recording: Log) -> Reply:
    reply = Reply(model=f.word(line, "model_name"), provider=f.word(line, "provider_name"))
    reply.usage, reply.at = usage(line.get("usage")), f.instant(line.get("timestamp"))
    texts, thoughts = [], []
    for part in f.objects(line.get("parts")):
        kind = f.word(part, "part_kind")
        if kind == "tool-call" and f.word(part, "tool_call_id") in answers:
            texts.append(f.call(part).arguments)
        elif kind in ("tool-call", "builtin-tool-call"):
            reply.calls.append(f.call(part))
        elif kind == "builtin-tool-return":
            reply.hosted.append(_result(part))
            searches = sum(call.name == "web_search" for call in reply.calls)
            reply.usage = replace(reply.usage, searches=max(searches, reply.usage.searches))
        elif kind == "thinking":
            thoughts.append(_text(part))
        elif kind in ("text", "file", "compaction"):
            texts.append(_text(part))
        else:
            recording.skip(part, "message part")
    reply.text, reply.thought = "\n".join(texts), "\n".join(thoughts)
    return reply
