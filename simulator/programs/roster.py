"""Who is talking to whom in a program's run, read from its requests.

A program says little of this. The ids of the calls that the model wrote, and the briefs in them,
say the rest.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from simulator.engine.calls import canonical
from simulator.engine.context import Context
from simulator.engine.state import AgentState
from simulator.engine.trace import Beliefs, Conversation
from simulator.metering.chat import Call, Message
from simulator.metering.json_text import object_in
from simulator.providers.incoming import ModelRequest

PERSON = "approver"
_LONGEST_NAME = 40
_NOT_IN_A_NAME = re.compile(r"[^\w-]+")


@dataclass(eq=False)
class Talk:
    """A conversation while it goes on."""

    id: str
    agent: AgentState
    asker: AgentState
    start_ms: int
    sent: str
    within: "Talk | None"
    """The asker's own conversation. None if the program asked."""
    ready_ms: int = 0
    """When its latest model call ended."""
    system: str = ""
    name: str = ""
    """As its latest request gave it."""
    context: Context | None = None
    beliefs: Beliefs | None = None
    end_ms: int | None = None
    reply: str | None = None
    coin: int | None = None

    def record(self, run_end_ms: int) -> Conversation:
        in_time = self.end_ms is not None and self.end_ms <= run_end_ms
        end, reply = (self.end_ms, self.reply) if in_time else (None, None)
        names = self.agent.name, self.asker.name
        return Conversation(*names, self.start_ms, end, self.sent, reply, self.coin)


@dataclass(eq=False)
class Issued:
    """A call that a model wrote."""

    call: Call
    talk: Talk
    author: str
    is_own: bool
    """It is to a tool of the program's own, and not of the world's."""
    is_open: bool = True
    was_run: bool = False


@dataclass
class AgentRoster:
    tools: Collection[str]
    reserved: Collection[str]
    """Names that no agent may have."""
    talks: list[Talk] = field(default_factory=list)
    sender: str = ""
    """The agent that the request in hand comes from, if its address says so."""
    _issued: dict[str, Issued] = field(default_factory=dict)
    _names: dict[str, str] = field(default_factory=dict)
    """By system prompt, for agents that the program does not name."""

    def issue(self, talk: Talk, calls: tuple[Call, ...]) -> None:
        for call in calls:
            self._issued[call.id] = Issued(call, talk, talk.agent.name, call.name not in self.tools)

    def answered(self, request: ModelRequest) -> Issued | None:
        """The call whose result the request brings last, if it continues that conversation."""
        last = None
        for message in request.messages:
            if message.answers and message.answers.id in self._issued:
                last = self._issued[message.answers.id]
                last.is_open = False
            elif message.role == "assistant":
                last = None
        return last if last and last.talk.end_ms is None else None

    def briefing(self, text: str) -> Issued | None:
        """The open call to a colleague whose brief is in this text."""
        for issued in self._issued.values():
            if issued.is_open and issued.is_own and not issued.was_run:
                values = (object_in(issued.call.arguments) or {}).values()
                if any(isinstance(brief, str) and brief and brief in text for brief in values):
                    issued.was_run = True
                    return issued
        return None

    def caller(self, tool: str, args: str) -> Talk | None:
        """Whose call the program is running: one to that tool, or else to a tool of its own."""
        waiting = [
            issued
            for issued in reversed(self._issued.values())
            if issued.is_open and (issued.call.name == tool or issued.is_own)
        ]
        if not waiting:
            return None
        best = min(
            waiting,
            key=lambda each: (
                bool(self.sender) and each.talk.name != self.sender,
                each.is_own,
                canonical(each.call.arguments) != canonical(args),
                each.was_run,
            ),
        )
        best.was_run |= not best.is_own
        return best.talk

    def held_up(self) -> Talk | None:
        """The latest conversation with a call that the program has neither run nor answered."""
        waiting = reversed(self._issued.values())
        return next((each.talk for each in waiting if each.is_open and not each.was_run), None)

    def waiting(self) -> Talk | None:
        """The latest conversation that awaits a result."""
        return next((each.talk for each in reversed(self._issued.values()) if each.is_open), None)

    def author(self, reply: Message) -> str | None:
        """Who wrote a reply with calls. After a handoff, that is not who holds it."""
        issued = self._issued.get(reply.calls[0].id) if reply.calls else None
        return issued.author if issued else None

    def seat(self, request: ModelRequest, reached_by: str, now_ms: int) -> str:
        """A name for whoever answers the request, which no overlapping conversation has."""
        name = _tidy(request.name)
        if not name:
            usual = _tidy(reached_by) or f"agent_{len(self._names) + 1}"
            name = self._names.setdefault(request.system, usual)
        if name in self.reserved or name in self.tools:
            name += "_agent"
        busy = {t.agent.name for t in self.talks if t.end_ms is None or t.end_ms > now_ms}
        seat, number = name, 1
        while seat in busy:
            number += 1
            seat = f"{name}_{number}"
        return seat


def _tidy(name: str) -> str:
    return _NOT_IN_A_NAME.sub("_", name[:_LONGEST_NAME]).strip("_")
