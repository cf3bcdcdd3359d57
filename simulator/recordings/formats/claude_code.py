"""Claude Code sessions: a line for each content block, with its message's usage on every one."""

from dataclasses import replace
from typing import Any

from simulator.metering.figures import counted, duration
from simulator.recordings import fields as f
from simulator.recordings import messages
from simulator.recordings.fields import Json
from simulator.recordings.formats.claude_agents import SPAWNS, Lanes, is_message, unwrapped
from simulator.recordings.record import AGENT, Item, Log, Reply, Told, ToolResult
from simulator.recordings.usage import share_output, summed, usage

_OWN_KEYS = ("uuid", "parentUuid", "sessionId", "session_id", "isSidechain", "parent_tool_use_id")
# Titles, undo data, screen output and hooks. Whatever of it the model saw is in the next usage.
_IRRELEVANT = {
    "summary", "system", "progress", "attachment", "file-history-snapshot", "queue-operation",
    "custom-title", "ai-title", "last-prompt", "tag", "agent-name", "agent-color", "agent-setting",
    "permission-mode", "mode", "pr-link", "worktree-state", "frame-link",
    "stream_event", "rate_limit_event",
    "tool_progress", "tool_use_summary", "auth_status", "control_request", "control_response",
}  # fmt: skip
_FROM_THE_HARNESS = ("<local-command-", "<bash-stdout>", "<task-notification>")


def matches(lines: list[Json]) -> bool:
    return any(
        is_message(line)
        and "content" in line["message"]
        and (any(key in line for key in _OWN_KEYS) or "id" in line["message"])
        for line in lines
    )


def read(lines: list[Json]) -> Log:
    lines = [unwrapped(line) for line in lines]
    session = _ClaudeCodeSession(lines)
    # A sub-agent's own file has all its lines, where progress lines repeat only some.
    whole = {f.word(line, "agent_id") for line in lines if f.get(line, "is_sidechain")}
    for line in lines:
        if not (line.get("relayed") and line["agent_id"] and line["agent_id"] in whole):
            session.take(line)
    session.finish_sub_agents()
    _read_results([line for line in lines if line.get("type") == "result"], session.recording)
    return session.recording


class _ClaudeCodeSession:
    def __init__(self, lines: list[Json]) -> None:
        self.recording = Log("claude_code")
        self._lanes = Lanes(lines, self.recording.delegates)
        self._replies: dict[str, Reply] = {}
        self._last: dict[str, Reply] = {}
        """Each agent's latest reply."""
        self._calls: set[str] = set()
        self._advised: set[str] = set()
        """The messages whose asides have been taken."""

    def take(self, line: Json) -> None:
        uuid, at = f.word(line, "uuid"), f.instant(line.get("timestamp"))
        if uuid in self._lanes.owners:  # a resumed session repeats its history
            return
        agent = self._lanes.of(line)
        if uuid:
            self._lanes.owners[uuid] = agent
        if is_message(line):
            self.recording.times += [] if at is None else [at]
            self._message(line, agent, at)
        elif line.get("subtype") == "compact_boundary":
            self.recording.items.append(Told("summary", "", agent, at))
            self.recording.lacks("Not counted: the calls that compacted the context.")
        elif f.word(line.get("attachment"), "type") == "queued_command":
            text = f.words(f.get(line["attachment"], "prompt"))
            self.recording.items.append(Told("note", text, agent, at))
        elif f.word(line, "type") not in _IRRELEVANT and line.get("type") != "result":
            self.recording.skip(line)

    def _message(self, line: Json, agent: str, at: float | None) -> None:
        message, items = line["message"], self.recording.items
        if line.get("isApiErrorMessage") or message.get("model") == "<synthetic>":
            text = f.words(message.get("content"))  # Claude Code wrote it, and no model
            failed = f.get(line, "isApiErrorMessage", "error") or text.startswith("API Error")
            items.append(Told("failure" if failed else "note", text, agent, at))
            return
        key = f.word(message, "id") or f.word(line, "request_id")
        found = messages.items({"role": line["type"], **message}, agent, at, self.recording)
        if asides := [item for item in found if isinstance(item, Reply) and item.aside]:
            items += [] if key in self._advised else asides
            self._advised |= {key} - {""}
        for item in found[len(asides) :]:
            self._item(item, key, line)

    def _item(self, item: Item, key: str, line: Json) -> None:
        items = self.recording.items
        if isinstance(item, Reply):
            self._reply(item, key, line)
            return
        if isinstance(item, ToolResult):
            item.ok = item.ok is not False
        elif f.get(line, "is_compact_summary"):
            item.kind = "summary"
            if items and isinstance(items[-1], Told) and items[-1].kind == "summary":
                items.pop()
        elif f.get(line, "is_meta") or item.text.startswith(_FROM_THE_HARNESS):
            item.kind = "note"
        items.append(item)

    def _reply(self, part: Reply, key: str, line: Json) -> None:
        part.calls = [call for call in part.calls if not call.id or call.id not in self._calls]
        self._calls |= {call.id for call in part.calls}
        part.usage = replace(
            part.usage,
            cost=f.dollars(f.get(line, "costUSD")) or part.usage.cost,
            unfinished=line["message"].get("stop_reason", "") is None,
        )
        reply = self._replies.get(key) if key else None
        if reply is None:
            self._replies[key] = self._last[part.agent] = part
            self.recording.items.append(part)
            return
        reply.text, reply.thought = _both(reply.text, part.text), _both(reply.thought, part.thought)
        reply.calls += part.calls
        reply.hosted += part.hosted
        reply.at = part.at or reply.at
        # Earlier lines hold the output count as it stood while the message was streaming.
        if part.usage.input is not None and (part.usage.output or 0) >= (reply.usage.output or 0):
            reply.usage = part.usage

    def finish_sub_agents(self) -> None:
        recording, lanes = self.recording, self._lanes
        failed = {i.call for i in recording.items if isinstance(i, ToolResult) and not i.ok}
        started = {key for key, use in lanes.spawns.items() if use.get("name") in SPAWNS}
        if absent := (started - failed | set(lanes.reports)) - set(recording.delegates):
            recording.lacks(
                f"Not counted: the calls of {counted(len(absent), 'sub-agent')}. Claude Code keeps "
                "them in other files, in a folder named after the session. import_trace reads "
                "that folder if it is beside the session's file; or join the files into one."
            )
        for key, agent in recording.delegates.items():
            last = self._last.get(agent)
            if last and not last.calls:
                continue
            report, at = lanes.reports.get(key, (None, None))
            self._answer(agent, report, at, key)

    def _answer(self, agent: str, report: Any, at: float | None, call: str) -> None:
        """A sub-agent's answer is not relayed, but its caller's result has the answer's usage."""
        items, last = self.recording.items, self._last.get(agent, Reply())
        spent = usage(f.get(report, "usage"))
        if spent.input is None or spent.input == last.usage.input:
            self.recording.lacks("Not counted: the last call of a sub-agent, which the file lacks.")
            return
        for index, item in enumerate(items):
            if isinstance(item, ToolResult) and item.call == call:
                text = f.words(f.get(report, "content")) or item.text
                items.insert(index, Reply(text, "", [], last.model, spent, agent, at=at))
                break


def _both(old: str, new: str) -> str:
    return new if new.startswith(old) else "\n".join(filter(None, (old, new)))


def _read_results(results: list[Json], recording: Log) -> None:
    """`claude -p` ends each turn with the main agent's usage, and the session's totals so far."""
    if not results:
        return
    last, own = results[-1], summed([usage(each.get("usage")) for each in results])
    models = next(iter(f.objects(f.get(last, "model_usage"))), {})
    stated = summed([usage(each) for each in models.values()]) if models else own
    recording.stated = replace(stated, cost=f.dollars(f.get(last, "total_cost_usd", "cost_usd")))
    items = recording.items
    replies = [i for i in items if isinstance(i, Reply) and i.agent == AGENT and not i.aside]
    unfinished = [reply for reply in replies if reply.usage.unfinished]
    missing = (own.output or 0) - sum(reply.usage.output or 0 for reply in replies)
    if unfinished and missing > 0:
        share_output(missing + sum(reply.usage.output or 0 for reply in unfinished), unfinished)
        recording.notes.append("The run's output tokens are divided among its calls by length.")
    elif own.output and not missing:
        for reply in unfinished:
            reply.usage = replace(reply.usage, unfinished=False)
    if (ending := f.word(last, "subtype")).startswith("error"):
        recording.outcome, recording.ending = "no_answer", ending.removeprefix("error_")
    if not recording.times and (took := sum(f.count(r.get("duration_ms")) or 0 for r in results)):
        recording.notes.append(f"The file states that the run took {duration(took)}.")
