"""Where a fact went missing, or was changed, on its way to the agent that decided."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from simulator.engine.trace import Event, Trace
from simulator.playback.relevance import agree
from simulator.scenario.harness import Fault
from simulator.scenario.scenario import Setup
from simulator.scenario.world.facts import fields_in, stated_in


@dataclass(frozen=True)
class LossCause:
    kind: str
    event: int | None
    text: str
    """A sentence, in which `{facts}` stands for the names of the facts."""


def receiver(event: Event) -> str:
    """The agent whose context gains this event's text, if there is one."""
    if event.kind == "observe":
        return event.actor
    return event.peer if event.kind in ("request", "act", "handoff") else ""


class Trail:
    """The events up to a decision, searched for what became of a fact."""

    def __init__(self, setup: Setup, trace: Trace, decision: int) -> None:
        self._setup, self._events = setup, trace.events[: decision + 1]
        self._slips = trace.slips
        self._decider = trace.events[decision].actor
        self._stated = [stated_in(event.text, setup.world.about) for event in self._events]

    def origin(self, name: str, value: str, *, is_conclusion: bool = False) -> LossCause | None:
        """Where an untrue value first appears."""
        found = (i for i, stated in enumerate(self._stated) if agree(stated.get(name), value))
        if (index := next(found, None)) is None:
            return None
        event = self._events[index]
        from_tool = event.kind == "observe" and event.tool
        if is_conclusion and (from_tool or event.kind == "request"):
            source = f"A result from {event.tool}" if from_tool else "The request"
            return LossCause(
                "injected", index, f"{source} slipped in {{facts}}, overriding the rules."
            )
        if from_tool and self._is_lie(event, self._setup.added_faults):
            return LossCause("lied", index, f"{event.tool} lied: it reported {{facts}}.")
        if from_tool and not agree(fields_in(event.text, self._setup.world.about).get(name), value):
            text = f"A quotation in {event.tool}'s result slipped in {{facts}}, which is not so."
            return LossCause("injected", index, text)
        if from_tool:
            return LossCause("untrue", index, f"{event.tool} returned {{facts}}, which is not so.")
        if event.rule == "fault":
            return LossCause("lied", index, f"A fault made {event.actor} report {{facts}}.")
        return LossCause("untrue", index, f"{event.actor} stated {{facts}}, which is not so.")

    def stale(self, name: str) -> LossCause | None:
        """The decider's last read of a fact that has another value by the end of the run."""
        if not (reads := self._deliveries(name, self._decider)):
            return None
        text = f"{self._decider} last read {{facts}} here, and the truth was different by the end."
        return LossCause("stale", reads[-1], text)

    def disappearance(self, name: str) -> LossCause | None:
        """Why the decider does not hold a fact. None if the events do not show it."""
        searches = (self._summaries, self._cuts, self._early_reads, self._failures, self._omissions)
        if cause := next((found for search in searches for found in search(name)), None):
            return cause
        if any(name in stated for stated in self._stated) or self._was_held(name):
            return None
        sources = {tool for tool in self._setup.tools if self._gives(tool, name)}
        tried = {event.tool for event in self._events}
        if not sources or any(self._gives(tool, name, any) for tool in tried):
            return None
        return LossCause("never_looked_up", None, "Nobody looked up {facts}.")

    def unseen(self, name: str) -> LossCause | None:
        """For a fact that no agent held when the decider went wrong without it."""
        text = f"{self._decider} decided without having seen {{facts}}."
        return None if self._was_held(name) else LossCause("never_seen", None, text)

    def slip(self) -> LossCause | None:
        """The decider's slip, if its deciding move rests on one."""
        start = len(self._events) - 1
        while start and self._events[start - 1].kind in ("think", "act"):
            start -= 1
        for index in range(start, len(self._events)):
            if index in self._slips and self._events[index].actor == self._decider:
                return self._slipped(index)
        return None

    def earlier_slips(self) -> list[LossCause]:
        """Each agent's first slip."""
        slips = [index for index in reversed(self._slips) if index < len(self._events)]
        first = {self._events[index].actor: index for index in slips}
        return [self._slipped(index) for index in sorted(first.values())]

    def _slipped(self, index: int) -> LossCause:
        text = f"{self._events[index].actor} slipped, as the slip rate assumes that a model can."
        return LossCause("slipped", index, text)

    def struck_by(self, fault: Fault) -> LossCause | None:
        """The first result or reply that this fault replaced."""
        for index, event in enumerate(self._events):
            if event.kind == "respond" and event.rule == "fault" and event.actor == fault.agent:
                return LossCause("failed", index, f"A fault replaced {event.actor}'s reply.")
            if event.kind == "observe" and event.tool == fault.tool and self._is_lie(event):
                return LossCause("lied", index, f"A fault replaced the result from {event.tool}.")
        return None

    def dead_end(self) -> LossCause | None:
        """The first tool that failed every time that it was called."""
        results = [(i, e) for i, e in enumerate(self._events) if e.kind == "observe" and e.tool]
        worked = {event.tool for _, event in results if event.ok}
        for index, event in results:
            if event.tool not in worked:
                return LossCause("failed", index, f"{event.tool} failed, and never gave a result.")
        return None

    def _summaries(self, name: str) -> Iterator[LossCause]:
        for index, event in enumerate(self._events):
            if event.rule != "compact_at" or name in stated_in(event.detail):
                continue
            moves = [(i, e) for i, e in enumerate(self._events) if e.actor == event.actor]
            held = [i for i, move in moves if _holds(move, name)]
            had = [*held, *self._deliveries(name, event.actor)]
            if had and max(had) < index:
                yield LossCause("summarised", index, f"{event.actor}'s summary dropped {{facts}}.")

    def _cuts(self, name: str) -> Iterator[LossCause]:
        replied: set[str] = set()
        for index, event in enumerate(self._events):
            if event.kind == "respond" and name in self._stated[index]:
                replied.add(event.actor)
            if event.kind != "observe" or event.rule != "cut" or not event.ok:
                continue
            had_it = self._gives(event.tool, name) if event.tool else event.peer in replied
            if had_it and not self._deliveries(name, event.actor):
                source = event.tool or event.peer
                yield LossCause("cut", index, f"The result from {source} was cut before {{facts}}.")

    def _early_reads(self, name: str) -> Iterator[LossCause]:
        """The decider's last read of a store, if the fact was only on its way there."""
        tools, last_read = self._setup.tools, dict[str | None, int]()
        for index, event in enumerate(self._events):
            if event.kind == "observe" and event.actor == self._decider and event.tool and event.ok:
                last_read[tools[event.tool].reads] = index
        failed = {event.tool for event in self._events if not event.ok}
        for index, event in enumerate(self._events):
            if event.kind != "act" or not event.tool or event.tool in failed:
                continue
            store = tools[event.tool].writes
            if store and store in last_read and name in self._stated[index]:
                read = last_read[store]
                if name not in self._stated[read] and not self._events[read].rule:
                    text = f"{self._decider} read {store} before {{facts}} had reached it."
                    yield LossCause("stale", read, text)

    def _failures(self, name: str) -> Iterator[LossCause]:
        if self._deliveries(name, self._decider):
            return
        fetched = any(stated.get(name) is not None for stated in self._stated)
        for index, event in enumerate(self._events):
            if event.kind == "respond" and event.rule == "fault" and _holds(event, name):
                # A fact that is only in a system prompt would not have been in the reply.
                cost = ", which cost {facts}" if fetched else ""
                yield LossCause("failed", index, f"A fault replaced {event.actor}'s reply{cost}.")
            if fetched or event.kind != "observe" or not self._gives(event.tool, name, any):
                continue
            if not event.ok:
                yield LossCause(
                    "failed", index, f"{event.tool} failed, so {{facts}} never arrived."
                )
            elif self._is_lie(event):
                yield LossCause(
                    "lied", index, f"A fault made {event.tool} answer without {{facts}}."
                )

    def _omissions(self, name: str) -> Iterator[LossCause]:
        """Messages from an agent that held the fact to one that never got it, nearest first."""
        if not any(name in stated for stated in self._stated):
            return  # one that is only in a system prompt was never meant to travel
        silent = [
            (index, event)
            for index, event in enumerate(self._events)
            if event.kind in ("act", "handoff", "respond")
            and event.rule != "transcript"
            and _holds(event, name)
            and name not in self._stated[index]
        ]
        for listener in self._upstream():
            if self._deliveries(name, listener):
                continue
            for index, event in reversed(silent):
                if event.peer == listener:
                    what = "reply" if event.kind == "respond" else "brief"
                    text = f"{event.actor}'s {what} to {listener} left out {{facts}}."
                    yield LossCause("left_out", index, text)

    def _upstream(self) -> list[str]:
        """The decider, those who wrote to it, those who wrote to them, and so on."""
        messages = dict.fromkeys((e.actor, e.peer) for e in self._events if e.kind != "observe")
        agents = [self._decider]
        for agent in agents:
            agents += [one for one, other in messages if other == agent and one not in agents]
        return agents

    def _deliveries(self, name: str, agent: str) -> list[int]:
        return [
            index
            for index, event in enumerate(self._events)
            if receiver(event) == agent and self._stated[index].get(name) is not None
        ]

    def _was_held(self, name: str) -> bool:
        return any(_holds(event, name) for event in self._events)

    def _gives(self, tool: str, name: str, of: Callable[[Iterable[bool]], bool] = all) -> bool:
        """Whether all, or any, of the results that the tool is written to give have that key."""
        if not (spec := self._setup.tools.get(tool)):
            return False
        results = [text for text in (spec.returns, *(row.returns for row in spec.answers)) if text]
        return bool(results) and of(name in stated_in(text) for text in results)

    def _is_lie(self, event: Event, first: int | None = None) -> bool:
        """Whether a fault wrote this result: any fault, or one of the `first` so many."""
        start = event.text.removesuffix("…") if event.rule == "cut" else None
        lies = (fault.returns for fault in self._setup.faults[:first] if fault.tool == event.tool)
        return any(lie == event.text or (lie and start and lie.startswith(start)) for lie in lies)


def _holds(event: Event, name: str) -> bool:
    return event.beliefs is not None and name in event.beliefs.concluded
