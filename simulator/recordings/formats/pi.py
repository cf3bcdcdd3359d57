"""Sessions of pi, and of OpenClaw, which is built on it."""

from simulator.recordings import fields as f
from simulator.recordings import messages
from simulator.recordings.fields import Json
from simulator.recordings.record import Log, Reply, Told, ToolResult
from simulator.recordings.usage import usage

# Settings, bookmarks, and the events with which `--mode json` repeats each message.
_IRRELEVANT = (
    "session", "session_info", "model_change", "thinking_level_change", "label", "custom",
    "agent_start", "agent_end", "turn_start", "turn_end", "message_start", "message_update",
    "tool_execution_start", "tool_execution_update", "tool_execution_end",
)  # fmt: skip
_NOTES = ("bashExecution", "custom", "hookMessage")


def matches(lines: list[Json]) -> bool:
    said = [line for line in lines if _is_message(line)]
    headed = any(line.get("type") == "session" and "cwd" in line for line in lines[:1])
    return bool(said) and (headed or all("parentId" in line for line in said))


def _is_message(line: Json) -> bool:
    return line.get("type") in ("message", "message_end") and isinstance(line.get("message"), dict)


def read(lines: list[Json]) -> Log:
    recording, previous = Log("pi"), None
    for line in lines:
        kind, at = f.word(line, "type"), f.instant(line.get("timestamp"))
        if line.get("parentId") not in (None, previous):
            recording.notes.append(
                "The session has branches. All are counted, in the file's order."
            )
        previous = line.get("id")
        if _is_message(line):
            _message(line["message"], at, recording)
        elif kind in ("compaction", "branch_summary"):
            _summary(line, at, recording)
        elif kind == "custom_message":
            recording.items.append(Told("note", f.words(line.get("content")), at=at))
        elif kind not in _IRRELEVANT:
            recording.skip(line)
    return recording


def _message(message: Json, at: float | None, recording: Log) -> None:
    if message.get("role") in _NOTES:
        recording.items.append(Told("note", f.words(f.get(message, "content", "output")), at=at))
        return
    failed = message.get("stopReason") in ("error", "aborted")
    for item in messages.items(message, at=at, recording=recording):
        if isinstance(item, Reply):
            recording.model = item.model or recording.model
            if failed and item.usage.input is None:
                continue
        elif isinstance(item, ToolResult):
            item.ok = item.ok is not False
        recording.items.append(item)
    if failed:
        cause = f.word(message, "errorMessage", "stopReason")
        recording.items.append(Told("failure", cause, at=at))


def _summary(line: Json, at: float | None, recording: Log) -> None:
    text, spent = f.string(line.get("summary")), usage(line.get("usage"))
    if spent.input is None:
        recording.lacks("Not counted: the calls that wrote a summary of the context.")
    else:
        recording.items.append(Reply(text, "", [], recording.model, spent, at=at, aside="summary"))
    recording.items.append(Told("summary" if line["type"] == "compaction" else "note", text, at=at))
