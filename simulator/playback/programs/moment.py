"""One step of a program's run, with all that its caption may look up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from simulator.engine.trace import Event, Grounds, ModelCall, Role, Trace
from simulator.playback.captions import shortened
from simulator.playback.programs.grouping import Activity
from simulator.playback.programs.words import some, who
from simulator.playback.wording import clipped, listed
from simulator.scenario.world.decisions import reads
from simulator.scenario.world.facts import same, stated_in
from simulator.scenario.world.outline import Outline

_MOST_FACTS = 4
_MOST_TOOLS = 3


def exact(event: Event) -> str:
    """Its text as it was sent, where people are shown prose."""
    return event.text if event.kind == "guard" else event.detail or event.text


def stated(event: Event) -> Mapping[str, str | None]:
    return stated_in(exact(event))


@dataclass(frozen=True)
class Moment:
    trace: Trace
    outline: Outline
    span: range
    """The indices of the step's events."""

    def role(self, name: str) -> Role:
        return next(actor.role for actor in self.trace.actors if actor.name == name)

    def events(self, indices: Iterable[int]) -> list[Event]:
        """Those of them that are in the step."""
        return [self.trace.events[index] for index in indices if index in self.span]

    def results(self, call: Activity) -> list[Event]:
        return [event for event in self.events(call.own) if event.kind == "observe"]

    def reply(self, talk: Activity) -> Event | None:
        return next((event for event in self.events(talk.own) if event.kind == "respond"), None)

    def waits_within(self, call: Activity) -> list[Event]:
        """The program's sleeps between that call's attempts."""
        between = self.events(range(call.own[0], call.own[-1]))
        return [e for e in between if e.rule == "sleep" and e.actor == call.opening.actor]

    def calls_in(self, talks: Sequence[Activity]) -> list[Activity]:
        family = (each for talk in talks for each in talk.family())
        return [each for each in family if each.opening.tool and self.events(each.own)]

    def model_calls(self, agent: str) -> list[ModelCall]:
        return [c for c in self.trace.model_calls if c.agent == agent and c.event in self.span]

    def next_model_call(self, agent: str, since: int) -> ModelCall | None:
        later = (call for call in self.trace.model_calls if call.event >= since)
        return next((call for call in later if call.agent == agent), None)

    def why(self, agent: str) -> str:
        """The stand-in's reason for the agent's first move in the step, unless that is a slip."""
        calls = self.model_calls(agent)
        if not calls or calls[0].event in self.trace.slips:
            return ""
        # A call that the program answers by itself has no event, and the move is a later turn's.
        *_, call = (each for each in calls if each.event == calls[0].event)
        if not (grounds := call.grounds):
            return ""
        is_first = call is self.next_model_call(agent, 0)
        why = grounds.why.replace("It still ", "It ") if is_first else grounds.why
        if why.startswith("It "):
            return f"{who(agent)} {why.removeprefix('It ')}"
        return why.replace(", so it ", f", so {who(agent)} ")

    def slips(self, *agents: str) -> str:
        calls = [
            c for each in agents for c in self.model_calls(each) if c.event in self.trace.slips
        ]
        assumed = "The slip rate assumes that a model sometimes does."
        match calls:
            case []:
                return ""
            case [ModelCall(grounds=Grounds(decision=str(decision))) as call]:
                takes = f"takes the decision {decision}"
                return f"{who(call.agent)} slips here, and {takes}. {assumed}"
        names = list(dict.fromkeys(who(call.agent) for call in calls))
        return f"{listed(names)} {'slip' if names[1:] else 'slips'} here. {assumed}"

    def offered(self, agent: str) -> str:
        call = self.next_model_call(agent, self.span.start)
        is_output = bool(
            call and not call.reply.message.calls and call.reply.message.text[:1] == "{"
        )
        names = [shortened(tool.name) for tool in call.prompt.schemas] if call else []
        if not names or is_output:
            return ""
        return f"It may call {some(len(names), 'tool') if names[_MOST_TOOLS:] else listed(names)}."

    def facts(self, events: Iterable[Event]) -> str:
        """What they state, as a clause to follow "that", with the facts that rules test first.

        It leaves out a false one, of which `untruth` tells.
        """
        values: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for event in events:
            false = self.false_fact(event)
            for name, value in stated(event).items():
                if value is not None and name in self.outline.facts and (name, value) != false:
                    values[name][clipped(value, 40)] = None
        tested = {fact for rule in self.outline.rules for fact in reads(rule)}
        names = sorted(values, key=lambda name: (len(values[name]) == 1, name not in tested))
        shown = names[: _MOST_FACTS - 1] if names[_MOST_FACTS:] else names
        clause = listed([f"{name} is {listed(list(values[name]), 'or')}" for name in shown])
        rest = len(names) - len(shown)
        return f"{clause}, with {some(rest, 'more fact')}" if rest else clause

    def untruth(self, event: Event) -> str:
        """A clause on the first fact that it has wrong, or nothing."""
        assert self.trace.judgement
        if not (false := self.false_fact(event)):
            return ""
        name, value = false
        true = self.trace.judgement.facts[name]
        return f"{name} as {clipped(value, 40)}, when it is really {clipped(true)}"

    def false_fact(self, event: Event) -> tuple[str, str] | None:
        assert self.trace.judgement
        first, final = self.trace.judgement.facts, self.trace.judgement.final_facts
        for name, value in stated(event).items():
            if value is None or name not in self.outline.facts or name not in first:
                continue
            if not same(value, first[name]) and not same(value, final.get(name, "")):
                return name, value
        return None
