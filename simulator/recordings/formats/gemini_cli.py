"""Gemini CLI sessions: one document, or a line for each change to it."""

from simulator.recordings import fields as f
from simulator.recordings import messages
from simulator.recordings.fields import Json
from simulator.recordings.record import Log, Reply, Told, ToolResult
from simulator.recordings.usage import usage

_FOR_THE_SCREEN = ("info", "warning")


def matches(lines: list[Json]) -> bool:
    return any(
        ("projectHash" in line and "sessionId" in line) or line.get("type") == "gemini"
        for line in lines
    )


def read(lines: list[Json]) -> Log:
    recording = Log("gemini_cli", family="gemini")
    answered: set[str] = set()
    for record in _records(lines, recording):
        kind, at = f.word(record, "type"), f.instant(record.get("timestamp"))
        if kind == "gemini":
            _reply(record, at, recording)
            answered |= {
                f.word(c, "id") for c in f.objects(record.get("toolCalls")) if "result" in c
            }
        elif kind == "user":
            told = messages.items({**record, "role": "user"}, recording=recording)
            fresh = (i for i in told if not (isinstance(i, ToolResult) and i.call in answered))
            recording.items += fresh
        elif kind == "error":
            recording.items.append(Told("failure", f.words(record.get("content")), at=at))
        elif kind not in _FOR_THE_SCREEN:
            recording.skip(record)
    return recording


def _records(lines: list[Json], recording: Log) -> list[Json]:
    """A message is written again, under the same id, each time that it grows."""
    latest: dict[object, Json] = {}
    for line in lines:
        if "$rewindTo" in line:
            recording.notes.append("The session was rewound. The calls that were undone count too.")
            continue
        header = line.get("$set", line if "sessionId" in line and "type" not in line else None)
        for record in [line] if header is None else f.objects(f.get(header, "messages")):
            key = f.word(record, "id") or len(latest)
            latest[key] = latest.get(key, {}) | record
    return list(latest.values())


def _reply(record: Json, at: float | None, recording: Log) -> None:
    said = {"role": "model", "content": record.get("content") or "", "model": record.get("model")}
    reply = messages.items(said, at=at, recording=recording)[-1]
    assert isinstance(reply, Reply)
    thoughts = (f.string(each.get("description")) for each in f.objects(record.get("thoughts")))
    calls = f.objects(record.get("toolCalls"))
    reply.thought = "\n".join(thoughts) or reply.thought
    reply.calls = [f.call(each) for each in calls] or reply.calls
    reply.usage = usage(record.get("tokens"))
    recording.items.append(reply)
    for call in calls:
        if call.get("agentId"):
            recording.lacks("Not counted: sub-agents, whose sessions are in other files.")
        status = f.word(call, "status")
        if call.get("result") is not None or status in ("success", "error", "cancelled"):
            parts = messages.items({"role": "user", "parts": call.get("result")})
            text = "\n".join(part.text for part in parts)
            ok, ended = status == "success" if status else None, f.instant(call.get("timestamp"))
            recording.items.append(ToolResult(f.word(call, "id"), text, ok, at=ended))
