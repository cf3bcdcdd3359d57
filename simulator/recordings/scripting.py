"""A trace's events as scripts that make the same calls in the same order."""

import json
import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field

from simulator.engine.trace import Event, Trace
from simulator.metering.json_text import object_in
from simulator.recordings.builder import BY_PROGRAM
from simulator.recordings.fields import Json
from simulator.scenario.values import MAX_NAME

PERSON = "\0"
"""Stands for the user as an agent, which is how a script hears from them again."""
_NO_RESULT = "(The recording has no result for this call.)"
_NO_REPLY = "(The recording has no reply here.)"


class Names(dict[str, str]):
    """A different name that a scenario allows for each name in the recording."""

    def __missing__(self, name: str) -> str:
        base = re.sub(r"^\W+", "", re.sub(r"[^\w./-]+", "_", name))[: MAX_NAME - 6] or "unnamed"
        taken = set(self.values())
        spellings = (base if n == 1 else f"{base}-{n}" for n in range(1, len(taken) + 2))
        self[name] = next(each for each in spellings if each not in taken)
        return self[name]


@dataclass
class _Turn:
    think: str = ""
    say: str | None = None
    handoff: Json | None = None
    actions: list[Json] = field(default_factory=list)
    failed: bool = False

    def data(self) -> Json:
        turn: Json = {"think": self.think} if self.think else {}
        if not self.actions:
            return turn | (self.handoff or {"say": self.say or _NO_REPLY})
        turn |= self.actions[0] if len(self.actions) == 1 else {"parallel": self.actions}
        return turn | ({"on_error": "continue"} if self.failed else {})


class Scripts:
    """Follows the first `limit` events. `cut` shortens a text that is too long to keep."""

    def __init__(self, trace: Trace, limit: int, cut: Callable[[str], str]) -> None:
        self.agents, self.tools = Names(), Names()
        self.user = self.agents[trace.events[0].actor]
        self.person = self.agents[PERSON] = f"{self.user[:50]}-again"
        self.faults: list[Json] = []
        self._cut = cut
        self._turns: dict[str, list[_Turn]] = defaultdict(list)
        self._open: dict[str, _Turn] = {}
        self._live: set[str] = set()
        self._speaker = ""
        self._unsaid: list[str] = []
        self._awaited: dict[tuple[str, ...], deque[tuple[_Turn, Json]]] = defaultdict(deque)
        self._attempts: list[Json] = []
        self._errors: dict[int, str] = {}
        self.task = ""
        self._delegations = {call.event: call for call in trace.tool_calls}
        billed = {call.event for call in trace.model_calls}
        for index, event in enumerate(trace.events[:limit]):
            if index in billed or event.kind in ("think", "observe"):
                self._open.pop(event.actor, None)
            self._take(index, event)
        self._place_faults()

    def data(self) -> dict[str, list[Json]]:
        """Each agent's script, by its name in the recording. The first takes the task."""
        return {name: [turn.data() for turn in turns] for name, turns in self._turns.items()}

    def _take(self, index: int, event: Event) -> None:
        text = self._cut(event.text)
        match event.kind:
            case "request" | "respond" if self.agents.get(event.actor) == self.user:
                self._unsaid.append(text)
            case "think":
                self._turn(event.actor).think = text
            case "act":
                self._act(index, event, text)
            case "observe":
                self._observe(event, text)
            case "respond" if event.rule == BY_PROGRAM and self._only_called(event.actor):
                self._submit(event.actor, text)
            case "respond" | "handoff":
                turn = self._turn(event.actor)
                self._open.pop(event.actor)
                self._live.discard(event.actor)
                if event.kind == "respond":
                    turn.say = text
                else:
                    turn.handoff = {"handoff": self.agents[event.peer]}
                    turn.handoff |= {} if event.rule == "transcript" else {"message": text}
                    self._live.add(event.peer)

    def _only_called(self, agent: str) -> bool:
        actions = self._turns[agent][-1].actions if agent == self._speaker else []
        return bool(actions) and all("call" in action for action in actions)

    def _submit(self, agent: str, answer: str) -> None:
        """Only a reply ends a script. Code makes the last calls and gives it, at no model call."""
        last, program = self._turns[agent][-1], f"{agent}-harness"
        self._turns[program] += [_Turn(actions=last.actions, failed=last.failed), _Turn(say=answer)]
        last.actions = []
        last.handoff = {"handoff": self.agents[program], "message": "Run this, and end the run."}

    def _turn(self, agent: str) -> _Turn:
        if agent not in self._open:
            self._reach(agent)
            self._open[agent] = _Turn()
            self._turns[agent].append(self._open[agent])
            self._speaker = agent
        return self._open[agent]

    def _reach(self, agent: str) -> None:
        """See that something leads to this agent's turn: a script goes on only if it is asked."""
        said, self._unsaid = self._cut("\n\n".join(self._unsaid)), []
        if not self._speaker:
            self.task = said
        elif self._speaker != agent and agent not in self._live:
            self._ask(self._speaker, self.agents[agent], said)
        elif said or agent not in self._live:
            self._ask(self._speaker, self.person, "")
            self._turns[PERSON].append(_Turn(say=said or _NO_REPLY))
        self._live.add(agent)

    def _ask(self, asker: str, target: str, message: str) -> None:
        turn = self._turns[asker][-1]
        turn.actions.append({"ask": target, "message": message or turn.say or "Go on."})
        self._live.add(asker)

    def _act(self, index: int, event: Event, text: str) -> None:
        turn = self._turn(event.actor)
        action: Json = {}
        if event.tool:
            args = object_in(event.text[len(event.tool) + 1 : -1]) or {}
            action = self._call(turn, event.tool, args, _NO_RESULT)
        else:
            if event.call and (call := self._delegations.get(index)):
                started = f"Started {self.agents[event.peer]}."
                self._call(turn, call.tool, json.loads(call.args), started)
            turn.actions.append({"ask": self.agents[event.peer], "message": text})
            self._live.add(event.peer)
        self._awaited[event.actor, event.tool, event.peer, event.call].append((turn, action))

    def _call(self, turn: _Turn, tool: str, args: Json, returns: str) -> Json:
        action: Json = {"call": self.tools[tool], **({"args": args} if args else {})}
        # Nothing says which facts a real model relied on, so no turn can be given a `needs`.
        action |= {"returns": returns, "optional": True}
        turn.actions.append(action)
        self._attempts.append(action)
        return action

    def _observe(self, event: Event, text: str) -> None:
        if waiting := self._awaited[event.actor, event.tool, event.peer, event.call]:
            turn, action = waiting.popleft()
            turn.failed |= not event.ok
            if event.ok:
                action["returns"] = text
            elif action:
                del action["returns"]
                self._errors[id(action)] = text.removeprefix("Error: ").strip() or "failed"

    def _place_faults(self) -> None:
        # A fault counts only the attempts that no fault before it has struck.
        passed: Counter[str] = Counter()
        for action in self._attempts:
            tool = action["call"]
            if error := self._errors.get(id(action)):
                self.faults.append(
                    {"tool": tool, "error": error, "after": passed[tool], "times": 1}
                )
            else:
                passed[tool] += 1
