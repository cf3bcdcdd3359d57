"""Codex sessions ("rollouts"): Responses items, with the usage on lines of its own."""

import re

from simulator.recordings import fields as f
from simulator.recordings.fields import Json
from simulator.recordings.formats.responses import ItemReader
from simulator.recordings.record import Log, Reply, Told, ToolResult, Usage
from simulator.recordings.usage import settle, usage

_OWN_TYPES = ("session_meta", "turn_context", "response_item")
# Settings and undo data. An event repeats an item for the screen, unless it is read below.
_IRRELEVANT = ("event_msg", "world_state", "inter_agent_communication_metadata")
_IRRELEVANT_ITEMS = ("ghost_snapshot", "additional_tools", "configuration_update")
_FROM_THE_HARNESS = re.compile(r"\s*(?:# AGENTS\.md instructions|<(?:[a-z]+_[a-z_ ]+|skill)>)")
_EXIT_CODE = re.compile(r"^(?:Exit code:|Process exited with code) (-?\d+)$", re.MULTILINE)
_REFUSALS = (
    "apply_patch verification failed", "failed to parse function arguments", "failed in sandbox",
    "exec command rejected", "exec_command failed", "execution error", "unsupported call",
    "aborted", "Script failed",
)  # fmt: skip
_TOO_SOON_MS = 50
"""Some versions write each of a reply's calls just before its result. No model is this quick."""


def matches(lines: list[Json]) -> bool:
    return any(line.get("type") in _OWN_TYPES and "payload" in line for line in lines)


def read(lines: list[Json]) -> Log:
    session = _CodexSession()
    for line in lines:
        session.take(line)
    session.bill_unclaimed()
    for item in session.recording.items:
        if isinstance(item, ToolResult):
            item.ok = _succeeded(item)
        elif isinstance(item, Told) and item.kind == "request":
            item.kind = "note" if _FROM_THE_HARNESS.match(item.text) else "request"
        elif isinstance(item, Reply) and any(call.name == "spawn_agent" for call in item.calls):
            session.recording.lacks("Not counted: sub-agents, whose sessions are in other files.")
    return session.recording


def _succeeded(result: ToolResult) -> bool | None:
    if found := _EXIT_CODE.search(result.text[:300].partition("Output:")[0]):
        return found[1] == "0"
    code = f.get(f.get(f.parsed(result.text), "metadata"), "exit_code")
    if code is not None:
        return bool(code == 0)
    return False if result.text.startswith(_REFUSALS) else result.ok


class _CodexSession:
    """By version, a call's usage comes before its items, after them, or after their results."""

    def __init__(self) -> None:
        self.recording = Log("codex")
        self._reader = ItemReader(self.recording)
        self._model = ""
        self._unbilled: Reply | None = None
        self._unclaimed: Reply | None = None
        """A usage that came with no items before it."""
        self._recorded: Usage | None = None
        """The last usage record, until the token count that repeats it."""
        self._total: object = None
        self._result_at: float | None = None

    def take(self, line: Json) -> None:
        kind, at = f.word(line, "type"), f.instant(line.get("timestamp"))
        payload = next(iter(f.objects(line.get("payload"))), {})
        event = f.word(payload, "type") if kind == "event_msg" else kind
        if kind == "response_item":
            self._item(payload | {"timestamp": at}, at)
        elif kind in ("session_meta", "turn_context"):
            self._settings(payload)
        elif kind == "token_usage_record":
            self._recorded = usage(payload.get("usage"))
            self._bill(self._recorded, at)
        elif event == "token_count":
            self._count(payload.get("info"), at)
        elif kind == "compacted":
            self._compacted(f.string(payload.get("message")), at)
        elif event in ("error", "turn_aborted"):
            self.recording.items.append(
                Told("failure", f.word(payload, "message", "reason"), at=at)
            )
            self._reader.close()
        elif kind not in _IRRELEVANT:
            self.recording.skip(line)

    def _settings(self, payload: Json) -> None:
        recording = self.recording
        self._model = f.word(payload, "model") or self._model
        recording.model = recording.model or self._model
        recording.provider = f.word(payload, "model_provider") or recording.provider
        if not recording.items and (system := f.words(payload.get("base_instructions"))):
            recording.items.append(Told("system", system))

    def _item(self, item: Json, at: float | None) -> None:
        reader, kind = self._reader, f.word(item, "type")
        if kind in _IRRELEVANT_ITEMS:
            return
        if kind == "agent_message":  # from another agent
            item = item | {"role": "user"}
        if item.get("role") == "user":
            self._unbilled = None
        if kind.endswith("_call") and at and self._result_at and reader.replies:
            reader.open |= 0 <= at - self._result_at < _TOO_SOON_MS
        before, spanned = len(reader.replies), reader.open
        reader.take(item)
        self._result_at = at if spanned and kind.endswith("_output") else None
        if len(reader.replies) > before:
            reply = self._unbilled = reader.replies[-1]
            reply.model = self._model
            if early := self._unclaimed:
                settle(reply, early.usage)
                self._unbilled = self._unclaimed = None

    def _count(self, info: object, at: float | None) -> None:
        """It is written again, unchanged, whenever the rate limits are."""
        total, spent = f.get(info, "total_token_usage"), usage(f.get(info, "last_token_usage"))
        if info is None or (total is not None and total == self._total):
            return
        self._total, self.recording.stated = total, usage(total)
        recorded, self._recorded = self._recorded or Usage(), None
        if (spent.input, spent.output) != (recorded.input, recorded.output):
            self._bill(spent, at)

    def _bill(self, spent: Usage, at: float | None) -> None:
        if spent.input is None:
            return
        self._reader.close()
        self._result_at = None
        if self._unbilled:
            settle(self._unbilled, spent)
            self._unbilled = None
        else:
            self.bill_unclaimed()
            self._unclaimed = Reply(model=self._model, usage=spent, at=at)

    def bill_unclaimed(self) -> None:
        """A call that left no item was paid for all the same."""
        if self._unclaimed:
            self._unclaimed.aside = self._unclaimed.aside or "other"
            self.recording.items.append(self._unclaimed)
        self._unclaimed = None

    def _compacted(self, summary: str, at: float | None) -> None:
        replies = self._reader.replies
        written = replies[-1] if replies and replies[-1].text.strip() else None
        if self._unclaimed:
            self._unclaimed.aside = "summary"
        elif written and not written.calls and summary.rstrip().endswith(written.text.strip()):
            written.aside = "summary"
        else:
            self.recording.lacks("Not counted: the calls that compacted the context.")
        self.bill_unclaimed()
        self._reader.close()
        self._unbilled = None
        self.recording.items.append(Told("summary", summary, at=at))
