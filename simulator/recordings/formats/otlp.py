"""OTLP JSON with GenAI or OpenInference attributes."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import chain

from simulator.metering.chat import Call
from simulator.recordings import fields as f
from simulator.recordings import messages
from simulator.recordings.fields import Json
from simulator.recordings.formats import langchain
from simulator.recordings.formats.span_calls import model_calls
from simulator.recordings.formats.spans import TelemetrySpan
from simulator.recordings.record import AGENT, Item, Log, Reply, Told, ToolResult
from simulator.recordings.usage import share_output, shares, summed

_SEVERAL = (
    "The file gives one usage figure for an agent's whole run. It may stand for several calls, "
    "which are shown as one."
)
_TOOL_NAME = (
    "gen_ai.tool.name", "tool.name", "traceloop.entity.name", "ai.toolCall.name", "tool_name",
)  # fmt: skip
_ARGUMENTS = (
    "gen_ai.tool.call.arguments", "gcp.vertex.agent.tool_call_args", "tool_arguments",
    "input.value", "traceloop.entity.input", "ai.toolCall.args",
)  # fmt: skip
_RESULT = (
    "gen_ai.tool.call.result", "gcp.vertex.agent.tool_response", "tool_response",
    "output.value", "traceloop.entity.output", "ai.toolCall.result",
)  # fmt: skip


def read(found: list[TelemetrySpan], source: str = "") -> Log:
    """`source` is the format that the spans stand for, if it is not OTLP."""
    spans = {span.key: span for span in found if not span.is_log}
    for log in found:
        if log.is_log and log.key in spans:
            spans[log.key].events += log.events
    for span in spans.values():
        span.parent = spans.get(span.parent_key)
        if span in span.ancestors():
            span.parent = None
    everything = list(spans.values())
    inference = any("openinference.span.kind" in span.attributes for span in everything)
    recording = Log(source or ("otlp_openinference" if inference else "otlp_genai"))
    recording.times = [at for s in everything for at in (s.start, s.end) if at is not None]
    models = model_calls(everything, recording)
    tools = [span for span in everything if _is_tool_call(span)]
    reader, calling = _SpanReader(recording, {_tool_name(span) for span in tools}), set(models)
    for span in sorted([*models, *tools], key=lambda span: span.start or 0):
        (reader.model_call if span in calling else reader.tool_call)(span)
    reader.use_totals()
    return recording


def _tool_name(span: TelemetrySpan) -> str:
    return span.word(*_TOOL_NAME) or span.name.removeprefix("execute_tool ") or "tool"


def _request_for(span: TelemetrySpan, key: str, requested: list[Call]) -> Call | None:
    """A span's own name is free text, such as "running tool: search", so it is the last resort."""
    name = _tool_name(span)
    words, given = re.findall(r"[\w-]+", name), f.parsed(f.arguments(span.get(*_ARGUMENTS)))
    same_input = [call for call in requested if given and f.parsed(call.arguments) == given]
    fitting = chain(
        (call for call in requested if key and call.id == key),
        (call for call in (*same_input, *requested) if call.name == name),
        (call for call in (*same_input, *requested) if call.name in words),
        () if span.get(*_TOOL_NAME) else same_input,
    )
    return next(fitting, None)


def _is_tool_call(span: TelemetrySpan) -> bool:
    if span.kind != "tool" or "(merged" in span.name:  # a summary of calls that have their own
        return False
    outer = span.parent
    return not (outer and outer.kind == "tool" and _tool_name(outer) == _tool_name(span))


@dataclass
class _Thread:
    """One agent's conversation so far."""

    sent: list[Json] = field(default_factory=list)
    reply: Reply | None = None
    requested: list[Call] = field(default_factory=list)
    """Calls that the last reply asked for, and that have not been seen to run."""
    results: dict[str, ToolResult] = field(default_factory=dict)


class _SpanReader:
    def __init__(self, recording: Log, traced_tools: set[str]) -> None:
        self.recording = recording
        self._traced_tools = traced_tools
        self._replies: dict[TelemetrySpan, Reply] = {}
        self._threads: dict[str, _Thread] = defaultdict(_Thread)
        self._lanes: dict[TelemetrySpan, str] = {}
        self._busy_until: dict[str, float] = {}

    def model_call(self, span: TelemetrySpan) -> None:
        agent = self._agent(span)
        thread = self._threads[agent]
        self._prompt(span, agent, thread)
        if span.error and not span.has_usage:
            self.recording.items.append(Told("failure", span.error, agent, span.end))
            return
        said = self._items(span.messages("output"), agent, None)
        reply = Reply(agent=agent, usage=span.usage, start=span.start, at=span.end)
        parts = [item for item in said if isinstance(item, Reply)]
        reply.text = "\n".join(filter(None, (part.text for part in parts)))
        reply.thought = "\n".join(filter(None, (part.thought for part in parts)))
        if not parts:
            reply.text = f.string(span.get("output.value", "ai.response.text"))
        reply.model, reply.provider = span.model, span.provider
        self._replies[span] = reply
        thread.reply, thread.requested = reply, [call for part in parts for call in part.calls]
        self.recording.items.append(reply)
        if span.error:
            self.recording.items.append(Told("failure", span.error, agent, span.end))
        if not self.recording.schemas.get(agent):
            self.recording.schemas[agent] = span.schemas

    def use_totals(self) -> None:
        """An agent's span may state the usage of all that it did."""
        under: dict[TelemetrySpan | None, list[Reply]] = defaultdict(list)
        for span, reply in self._replies.items():
            if span.kind == "agent":
                self._whole_run(reply)
            above = [each for each in span.ancestors() if each.kind == "agent" and each.has_usage]
            under[above[-1] if above else None].append(reply)
        totals = {span: replies for span, replies in under.items() if span}
        for span, replies in totals.items():
            if all(reply.usage.input is None for reply in replies):
                self._divide(span, replies)
        if totals and None not in under:
            self.recording.stated = summed([span.usage for span in totals])

    def _whole_run(self, reply: Reply) -> None:
        """Its tools ran before its answer, so the one call is drawn in two parts."""
        self.recording.notes.append(_SEVERAL)
        reply.usage = replace(reply.usage, rough=True)
        if reply.calls:
            answer = Reply(reply.text, agent=reply.agent, at=reply.at, by_model=False)
            self.recording.items.append(answer)
            reply.text, reply.at = "", reply.start

    def _divide(self, total: TelemetrySpan, replies: list[Reply]) -> None:
        self.recording.notes.append("One usage figure for several calls is divided among them.")
        usage, evenly = total.usage, [1] * len(replies)
        parts = zip(
            shares(usage.input or 0, evenly), shares(usage.cached or 0, evenly), strict=True
        )
        for reply, (sent, cached) in zip(replies, parts, strict=True):
            reply.usage = replace(reply.usage, input=sent, cached=cached or None)
        share_output(usage.output or 0, replies)

    def _items(self, said: list[Json], agent: str, at: float | None) -> list[Item]:
        return [item for each in said for item in messages.items(each, agent, at, self.recording)]

    def tool_call(self, span: TelemetrySpan) -> None:
        agent, name = self._agent(span), _tool_name(span)
        thread = self._threads[agent]
        key = span.word("gen_ai.tool.call.id", "tool_call.id", "tool.id", "ai.toolCall.id")
        if asked := _request_for(span, key, thread.requested):
            thread.requested.remove(asked)
            name = asked.name
        if thread.reply is None:
            thread.reply = Reply(agent=agent, start=span.start, at=span.start, by_model=False)
            self.recording.items.append(thread.reply)
        given = asked.arguments if asked else f.arguments(span.get(*_ARGUMENTS))
        thread.reply.calls.append(Call(span.key, name, given))
        logged = next((f.get(e, "message") for kind, e in span.events if "choice" in kind), None)
        returned = span.get(*_RESULT) or logged
        text, failed = f.string(returned) or span.error, bool(span.error)
        opened = next(iter(f.objects(f.parsed(returned))), {})
        if message := langchain.as_message(opened):
            text, failed = f.words(message["content"]), failed or message.get("status") == "error"
        result = ToolResult(span.key, text, False if failed else None, agent, span.start, span.end)
        thread.results[asked.id if asked else key] = result
        self.recording.items.append(result)

    def _prompt(self, span: TelemetrySpan, agent: str, thread: _Thread) -> None:
        """Add what this call was sent that the last one was not."""
        items, sent = self.recording.items, span.messages("input")
        if not sent and (asked := span.get("input.value")):
            sent = [{"role": "user", "content": asked}]
        if system := f.words(f.parsed(span.get("gen_ai.system_instructions"))):
            sent.insert(0, {"role": "system", "content": system})
        grows = bool(thread.sent) and sent[: len(thread.sent)] == thread.sent
        new = sent[len(thread.sent) :] if grows else sent
        told = self._items(new, agent, span.start)
        for item in told:
            if isinstance(item, ToolResult):
                self._seen_result(item, thread)
        if not grows and thread.sent and sent:
            items.append(Told("reset", "", agent, span.start))
        for item in told:
            if isinstance(item, Told) and (grows or item is told[-1] or item.kind == "system"):
                items.append(item)
            elif not grows:
                first = isinstance(item, Told) and not thread.sent
                items.append(Told("request" if first else "history", item.text, agent, span.start))
        thread.sent = sent

    def _seen_result(self, result: ToolResult, thread: _Thread) -> None:
        """A result in a prompt is the text that the model saw, and proof that the tool ran."""
        if traced := thread.results.pop(result.call, None):
            traced.text = result.text or traced.text
        elif thread.reply:
            call = next((c for c in thread.requested if result.call in (c.id, "")), None)
            if call and call.name not in self._traced_tools:
                thread.requested.remove(call)
                thread.reply.calls.append(call)
                self.recording.items.append(result)

    def _agent(self, span: TelemetrySpan) -> str:
        """The lane of the nearest agent above the span, or of the work that calls a model."""
        above = [s for s in span.ancestors() if s.kind in ("agent", "tool") or s in self._replies]
        above[:0] = [span] if span.kind == "agent" else []
        owner = next((each for each in above if each.kind == "agent"), None)
        if above and span.kind != "tool":
            owner = above[0]
        if owner is None:
            return span.word("gen_ai.agent.name") or AGENT
        if owner not in self._lanes:
            self._lanes[owner] = self._free_lane(owner)
            if tool := next((each for each in above if _is_tool_call(each)), None):
                self.recording.delegates.setdefault(tool.key, self._lanes[owner])
        return self._lanes[owner]

    def _free_lane(self, owner: TelemetrySpan) -> str:
        """Runs of one agent share a lane, unless they overlap."""
        name = owner.word("gen_ai.agent.name", "agent.name", "agent_name")
        name = name or owner.name.removeprefix("invoke_agent").strip() or AGENT
        if owner.kind == "tool":
            name = f"{_tool_name(owner)}-model"
        elif owner.kind == "model":
            name = f"{self._replies[owner].agent}-inner"
        lane, number = name, 1
        while self._busy_until.get(lane, 0) > (owner.start or 0):
            number += 1
            lane = f"{name}-{number}"
        self._busy_until[lane] = owner.end or 0
        return lane
