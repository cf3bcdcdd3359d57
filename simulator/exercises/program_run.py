"""What a program did in a run, as the run recorded it: each turn's request, calls and results."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from simulator.caching import cached_by_text
from simulator.engine.calls import may_pass
from simulator.engine.trace import UNFINISHED, Event, ModelCall, ToolCall, Trace
from simulator.metering.chat import Call, Message
from simulator.metering.json_text import object_in
from simulator.programs.dispatch import RunAPI
from simulator.providers.payload import Json

KEPT_CHARACTERS = 1500
"""How much of a result must reach the model. A program may cut off the rest."""


@dataclass(frozen=True)
class ToolAttempt:
    """One request to a tool."""

    call: ToolCall
    result: str

    @property
    def may_pass(self) -> bool:
        return not self.call.ok and may_pass(self.result)

    def is_for(self, asked: Call) -> bool:
        """The program may add arguments of its own, such as an idempotency key."""
        if asked.name != self.call.tool:
            return False
        return _includes(self.call.args, asked.arguments)

    def is_told_in(self, text: str) -> bool:
        return holds(text, self.result[:KEPT_CHARACTERS])


@dataclass(frozen=True)
class ProgramTurn:
    """One model call, and what the program did until the next."""

    number: int
    model_call: ModelCall
    attempts: tuple[ToolAttempt, ...]

    @property
    def event(self) -> int:
        return self.model_call.event

    @property
    def reply(self) -> Message:
        return self.model_call.reply.message

    @cached_property
    def sent(self) -> list[Message]:
        kinds = ("request", "reply", "observation")
        return [block.message for block in self.model_call.prompt.blocks if block.kind in kinds]

    @property
    def system(self) -> str:
        return "".join(b.message.text for b in self.model_call.prompt.blocks if b.kind == "system")

    @property
    def offered(self) -> set[str]:
        return {schema.name for schema in self.model_call.prompt.schemas}

    @property
    def characters(self) -> int:
        """What the reply and its results add to the conversation's text, with nothing cut."""
        results = (each.result for call in self.reply.calls for each in self.attempts_at(call)[-1:])
        calls = (call.name + call.arguments for call in self.reply.calls)
        return sum(map(len, (self.reply.text, *calls, *results)))

    def result_sent_for(self, call: Call) -> str | None:
        return next((m.text for m in self.sent if m.answers and m.answers.id == call.id), None)

    def attempts_at(self, call: Call) -> list[ToolAttempt]:
        return [attempt for attempt in self.attempts if attempt.is_for(call)]

    def gave_up_on(self) -> set[str]:
        """The tools at which a call's last try failed with an error that may pass."""
        series = filter(None, map(self.attempts_at, self.reply.calls))
        return {attempts[-1].call.tool for attempts in series if attempts[-1].may_pass}

    def twins_of(self, call: Call) -> int:
        """How many calls in the reply are this very call, apart from their ids."""
        return sum(same_call(call, other) for other in self.reply.calls)


class ProgramRun:
    def __init__(self, api: RunAPI) -> None:
        self.trace = trace = api.live.trace()
        self.system, self.task = api.live.system, api.live.task
        self.tools = [tool.name for tool in api.live.tools]
        self.finished = api.answered
        self._journal = api.journal
        self.crashed = api.live.crashed or trace.ending not in ("replied", UNFINISHED)
        """It raised an exception, or the run had to stop it."""
        self.last_event = len(trace.events) - 1
        attempts = [_attempt(trace, call) for call in trace.tool_calls]
        starts = [*(call.event for call in trace.model_calls), len(trace.events)]
        self.before_any_turn = [a for a in attempts if a.call.event < starts[0]]
        self.turns = [
            ProgramTurn(
                n, call, tuple(a for a in attempts if call.event <= a.call.event < starts[n])
            )
            for n, call in enumerate(trace.model_calls, 1)
        ]

    @property
    def ending(self) -> Event:
        return self.trace.events[-1]

    @property
    def returned(self) -> str | None:
        if self.trace.ending != "replied":
            return None
        return next(e.text for e in reversed(self.trace.events) if e.kind == "respond")

    def requests(self) -> Iterator[tuple[ProgramTurn, Json]]:
        """Each turn's request as it was written, for what a prompt does not keep of it."""
        asked = [entry for entry in self._journal if entry.path.startswith("v1/")]
        for turn in self.turns:
            entry = next(entry for entry in reversed(asked) if entry.event <= turn.event)
            yield turn, json.loads(entry.request.body)

    def can_run(self, call: Call) -> bool:
        return call.name in self.tools and object_in(call.arguments) is not None


def same_call(one: Call, other: Call) -> bool:
    return (one.name, one.arguments) == (other.name, other.arguments)


def holds(text: str, part: str) -> bool:
    """By letters and digits alone, so that a text may be wrapped, or encoded as JSON again."""
    return _bare(part) in _bare(text)


@cached_by_text(lambda *texts: sum(map(len, texts)))
def _includes(sent_arguments: str, wanted_arguments: str) -> bool:
    wanted, sent = object_in(wanted_arguments), object_in(sent_arguments) or {}
    return wanted is not None and (sent | wanted) == sent


@cached_by_text(len)
def _bare(text: str) -> str:
    unescaped = re.sub(r"\\+u([0-9a-fA-F]{4})", lambda found: chr(int(found[1], 16)), text)
    return re.sub(r"\\+[nrt]|\W", "", unescaped)


def _attempt(trace: Trace, call: ToolCall) -> ToolAttempt:
    results = (event.text for event in trace.events[call.event :] if event.kind == "observe")
    text = next(results, "")
    return ToolAttempt(call, text if call.ok else text.removeprefix("Error: "))
