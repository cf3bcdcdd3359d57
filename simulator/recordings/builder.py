"""From a Recording to the Trace that the simulator would give."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from simulator.engine.trace import (
    UNFINISHED,
    Actor,
    Basis,
    Block,
    Event,
    Link,
    ModelCall,
    Provenance,
    Span,
    ToolCall,
    Trace,
)
from simulator.metering import bill
from simulator.metering.chat import Call, Message
from simulator.metering.tokens import family_of
from simulator.recordings import fields as f
from simulator.recordings.contexts import LoggedContext, Scales
from simulator.recordings.pricing import Tariff
from simulator.recordings.record import USER, Item, Log, Reply, Told, ToolResult
from simulator.recordings.tool_errors import looks_failed
from simulator.scenario.teaching import EventKind

NO_REQUEST = "(The recording does not include the request.)"
BY_PROGRAM = "by_program"
"""The rule of an answer that cost no model call."""
_NO_TEXT = "(The recording does not include the text.)"
_NOMINAL_TOOL_MS = 300
_HALF_HOUR_MS = 1_800_000
"""Prices change by the day, and at some providers by the time of day."""


def build(recording: Log) -> Trace:
    builder = _TraceBuilder(recording)
    for item in builder.items:
        builder.take(item)
    return builder.trace()


def _weakest(bases: Iterable[Basis]) -> Basis:
    found = set(bases) or {"unknown"}
    return "unknown" if "unknown" in found else "estimated" if "estimated" in found else "recorded"


def _has_text(item: Item) -> bool:
    """Telemetry often names the tools, and leaves out all that was said."""
    if isinstance(item, Reply) and (item.thought or any(c.arguments != "{}" for c in item.calls)):
        return True
    return bool(item.text)


def _in_order(items: list[Item]) -> list[Item]:
    """By time, but never out of an agent's own order."""
    latest: dict[str, float] = {}
    keys, now = [], 0.0
    for item in items:
        own = latest.get(item.agent, now)
        if item.at is None:
            now = max(own, now) if isinstance(item, ToolResult) else own
        else:
            now = max(item.at, latest.get(item.agent, 0))
        if not isinstance(item, ToolResult) or item.start is None:  # traced tools end in any order
            latest[item.agent] = now
        keys.append(now)
    return [items[index] for index in sorted(range(len(items)), key=keys.__getitem__)]


class _TraceBuilder:
    def __init__(self, recording: Log) -> None:
        self.recording = recording
        items = recording.items
        replies = [item for item in items if isinstance(item, Reply)]
        times = [*recording.times, *(item.at for item in items if item.at is not None)]
        self.timed = any(reply.at is not None for reply in replies) and max(times) > min(times)
        self.items = _in_order(items) if self.timed else items
        self.zero = min(times) if self.timed else 0
        self.length = round(max(times) - self.zero) if self.timed else 0
        self.characters = sum(len(item.text) for item in items)
        self.characters += sum(len(call.arguments) for reply in replies for call in reply.calls)
        turns = [reply for reply in replies if not reply.aside]
        self.models = {r.agent: r.model or recording.model for r in reversed(turns) if r.by_model}
        self.last_replies = {reply.agent: reply for reply in turns}
        self.failed: set[str] = set()
        """The agents whose last request the model did not answer."""
        self.now, self.ids = 0, count()
        self.since: dict[str, int] = {}
        """When each agent last heard or said anything."""
        self.tariffs: dict[tuple[object, ...], Tariff] = {}
        self.contexts: dict[str, LoggedContext] = {}
        self.worded: set[str] = set()
        """The agents of whose context the file has had any text so far."""
        self.askers: dict[str, str] = {}
        self.open: dict[str, dict[int, Call]] = defaultdict(dict)
        """Each agent's calls that await a result, by their place among the tool calls."""
        self.batches: dict[str, deque[int]] = defaultdict(deque)
        self.numbers: dict[str, int] = {}
        self.links: dict[Link, None] = {}
        self.events: list[Event] = []
        self.model_calls: list[ModelCall] = []
        self.tool_calls: list[ToolCall] = []
        self.spans: list[Span] = []

    def take(self, item: Item) -> None:
        if self.timed and item.at is not None:
            self.now = max(self.now, round(item.at - self.zero))
        if _has_text(item):
            self.worded.add(item.agent)
        if isinstance(item, Told):
            self._told(item)
        elif isinstance(item, Reply) and item.aside:
            self._begin(item.agent)
            self._bill(item, len(self.events))
        elif isinstance(item, Reply):
            self._reply(item)
        else:
            self._result(item)
        self.since[item.agent] = self.now

    def trace(self) -> Trace:
        recording, calls = self.recording, self.model_calls
        ending = recording.ending or ("replied" if self._replied() else UNFINISHED)
        tools = dict.fromkeys(link.target for link in self.links if link.move == "call")
        actors = [Actor(USER, "person")]
        actors += [Actor(name, "agent", self.models.get(name, "")) for name in self.contexts]
        cached = any(call.provenance.cache == "recorded" for call in calls)
        return Trace(
            recording.outcome or ("correct" if ending == "replied" else "no_answer"),
            ending,
            (*actors, *(Actor(name, "tool") for name in tools)),
            tuple(self.links),
            tuple(self.events),
            tuple(calls),
            tuple(self.tool_calls),
            tuple(self.spans),
            provenance=Provenance(
                "recorded" if self.timed else "unknown",
                _weakest(call.provenance.tokens for call in calls),
                "recorded" if cached else "unknown",
                _weakest(call.provenance.cost for call in calls),
            ),
            judged=bool(recording.outcome),
            ended_ms=self.length,
        )

    def _replied(self) -> bool:
        """A sub-agent in the background may outlast the answer, and so may a summary."""
        others = {USER, *self.askers}
        moves = (e for e in reversed(self.events) if e.actor not in others and e.kind != "guard")
        last = next(moves, None)
        return last is not None and last.kind == "respond" and last.actor not in self.failed

    def _tariff(self, reply: Reply) -> Tariff:
        recording = self.recording
        model, provider = reply.model or recording.model, reply.provider or recording.provider
        at = reply.at or recording.date or self.zero
        key = (model, provider, reply.usage.tier, at // _HALF_HOUR_MS)
        if key not in self.tariffs:
            self.tariffs[key] = Tariff(model, at, provider, reply.usage.tier)
        return self.tariffs[key]

    def _context(self, agent: str) -> LoggedContext:
        if agent not in self.contexts:
            scales = Scales(
                family_of(self.models.get(agent) or self.recording.family), self.characters
            )
            self.contexts[agent] = LoggedContext(
                scales, self.recording.schemas.get(agent, ()), self.ids, self.recording.thinking
            )
        return self.contexts[agent]

    def _request(self, agent: str, text: str, at_ms: int) -> None:
        """As in the simulator, an agent gets one request. What a person says later is a reply."""
        link, context = Link(USER, agent, "request"), self._context(agent).prompt()
        if link in self.links:
            self.events.append(Event("respond", USER, at_ms, text, agent, rule="follow_up"))
        else:
            self.links[link] = None
            self.events.append(Event("request", USER, at_ms, text, agent, context=context))

    def _begin(self, agent: str) -> None:
        if not self.events:
            self._request(agent, NO_REQUEST, 0)

    def _emit(self, kind: EventKind, agent: str, text: str, **more: Any) -> None:
        self._begin(agent)
        context = self._context(agent).prompt()
        self.events.append(Event(kind, agent, self.now, text, context=context, **more))

    def _told(self, told: Told) -> None:
        agent, context, message = told.agent, self._context(told.agent), Message("user", told.text)
        if told.kind == "failure":
            self.failed.add(agent)
        elif told.kind == "reset":
            context.clear()
        elif told.kind == "summary":
            context.clear(keep_system=True)
            context.add("summary", "harness", message)
            text = "The earlier turns are replaced by a summary."
            self._emit("guard", agent, text, rule="compact_at", detail=told.text)
        elif told.text and told.kind == "request":
            context.add("request", self.askers.get(agent, USER), message)
            if agent not in self.askers:
                self._request(agent, told.text, self.now)
        elif told.text:
            context.add("system" if told.kind == "system" else "note", "harness", message)

    def _reply(self, reply: Reply) -> None:
        agent, text = reply.agent, reply.text.strip()
        self._begin(agent)
        self.failed.discard(agent)
        if reply.by_model:
            self._bill(reply, len(self.events))
        answers = not reply.calls or (bool(text) and len(reply.hosted) >= len(reply.calls))
        if thought := "\n\n".join(filter(None, (reply.thought, "" if answers else text))):
            self._emit("think", agent, thought)
        self.batches[agent].clear()
        for call in reply.calls:
            self._act(agent, call)
        for result in reply.hosted:  # the file does not say when, within the call, these ran
            self._result(replace(result, agent=agent, at=None))
        if answers:
            rule = "" if reply.by_model else BY_PROGRAM
            rule = rule if reply is self.last_replies[agent] else "interim"
            peer = self.askers.get(agent, USER)
            self._emit("respond", agent, text or _NO_TEXT, peer=peer, rule=rule)

    def _bill(self, reply: Reply, event: int) -> None:
        agent, usage, context = reply.agent, reply.usage, self._context(reply.agent)
        model, tariff = reply.model or self.recording.model, self._tariff(reply)
        context.offer()
        prompt = context.prompt(None if reply.aside else usage.input)
        text = "\n\n".join(filter(None, (reply.thought, reply.text)))
        message = Message("assistant", text, tuple(reply.calls))
        held, written = context.scales.weigh(message)
        if usage.unfinished and 2 * (usage.output or 0) < written:
            usage = replace(usage, output=None)
        exact = None not in (usage.input, usage.output) and not usage.rough
        tokens: Basis = "recorded" if exact else "estimated"
        if usage.input is None and agent not in self.worded:
            tokens = "unknown"
        tokens_in = prompt.tokens if usage.input is None else usage.input
        tokens_out = written if usage.output is None else usage.output
        time: Basis = "recorded" if reply.at is not None else "unknown"
        start = self.since.get(agent, self.now)
        if not self.timed:
            time, start = "estimated", self.now
            self.now += tariff.profile.charge(tokens_in, tokens_out).duration_ms
        elif reply.start is not None:
            start = min(max(round(reply.start - self.zero), 0), self.now)
        elif agent not in self.since:
            time = "unknown"
        charge = tariff.charge(usage, tokens_in, tokens_out, self.now - start)
        if tokens == "unknown" and not usage.cost:
            charge = replace(charge, billed_usd=bill.UNKNOWN)
        cost: Basis = "unknown" if charge.cost_usd.is_nan() else "estimated"
        cache: Basis = "unknown" if usage.cached is None else "recorded"
        provenance = Provenance(time, tokens, cache, "recorded" if usage.cost else cost)
        if reply.aside:
            block = Block(next(self.ids), "reply", agent, message, tokens_out)
            prompt = replace(prompt, tokens=tokens_in)
        else:
            block = context.add("reply", agent, message, held)
        purpose: Any = "summary" if reply.aside == "summary" else "turn"
        call = ModelCall(
            agent, model, tariff.profile, purpose, start, self.now, prompt, block, charge, event
        )
        self.model_calls.append(replace(call, provenance=provenance))
        self.spans.append(Span(agent, "model", start, self.now))

    def _act(self, agent: str, call: Call) -> None:
        number, now = len(self.tool_calls), self.now
        time: Basis = "recorded" if self.timed else "unknown"
        self.open[agent][number] = call
        self.batches[agent].append(number)
        if call.id:
            self.numbers[call.id] = number
        self.tool_calls.append(
            ToolCall(
                agent,
                call.name,
                call.arguments,
                now,
                now,
                True,
                False,
                len(self.events),
                time,
                False,
            )
        )
        if helper := self.recording.delegates.get(call.id):
            self.askers[helper], self.since[helper] = agent, now
            self.links[Link(agent, helper, "ask")] = None
            self._context(helper)
            brief = f.string(f.get(f.parsed(call.arguments), "prompt")) or call.arguments
            self._emit("act", agent, brief, peer=helper, call=str(number))
        else:
            self.links[Link(agent, call.name, "call")] = None
            text = f"{call.name}({'' if call.arguments == '{}' else call.arguments})"
            self._emit("act", agent, text, tool=call.name, call=str(number))

    def _answered(self, result: ToolResult) -> int | None:
        """The call with that id. Failing that, the first open one of the agent's last reply."""
        waiting = self.open[result.agent]
        if (number := self.numbers.get(result.call)) in waiting:
            return number
        batch = self.batches[result.agent]
        while batch and batch[0] not in waiting:
            batch.popleft()
        return batch[0] if batch and not (result.call and waiting[batch[0]].id) else None

    def _result(self, result: ToolResult) -> None:
        agent, waiting = result.agent, self.open[result.agent]
        number = self._answered(result)
        if number is None:  # its call is from before the recording starts
            self._context(agent).add("note", "harness", Message("user", result.text))
            return
        call, attempt = waiting.pop(number), self.tool_calls[number]
        ok = not looks_failed(result.text) if result.ok is None else result.ok
        start, time = attempt.start_ms, attempt.time
        if not self.timed:
            self.now = max(self.now, start + _NOMINAL_TOOL_MS)
        elif result.at is None:
            time = "unknown"
        elif result.start is not None:
            start = min(max(round(result.start - self.zero), 0), self.now)
        self.tool_calls[number] = replace(
            attempt, start_ms=start, end_ms=self.now, ok=ok, time=time, answered=True
        )
        helper = self.recording.delegates.get(call.id, "")
        message = Message("tool", result.text, answers=call, error=not ok)
        self._context(agent).add("observation", helper or call.name, message)
        source = {"peer": helper} if helper else {"tool": call.name}
        self._emit("observe", agent, result.text, ok=ok, call=str(number), **source)
        if not helper:
            self.spans.append(Span(call.name, "tool" if ok else "failed", start, self.now, True))
        if not any(other in waiting for other in reversed(self.batches[agent])):
            self.spans.append(Span(agent, "wait", attempt.start_ms, self.now))
