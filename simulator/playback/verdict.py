"""The reason for a run's outcome: what was true, what was seen, what was done and what was lost."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from simulator.engine import simulate
from simulator.engine.trace import NOT_JUDGED, Event, Judgement, Trace
from simulator.metering.figures import counted
from simulator.playback.losses import LossCause, Trail, receiver
from simulator.playback.programs.verdict import deciding_event, facts_that_settle, losses
from simulator.playback.relevance import Relevance, agree
from simulator.playback.replay import Replay
from simulator.playback.wording import clipped, listed
from simulator.scenario.world.decisions import DECISION
from simulator.scenario.world.facts import Facts, stated_in
from simulator.scenario.world.outline import Outline
from simulator.scenario.world.reasoner import LimitReached

MOST_FACTS = 12
"""That are compared and traced, for one verdict."""
_FOLLOW_ON = ("left_out", "never_looked_up")
"""Causes that any other loss brings in its wake, from the stronger to the weaker."""


@dataclass(frozen=True)
class FactRow:
    name: str
    true: str | None
    held: str | None
    """By the agent that decided."""
    is_conclusion: bool = False

    @property
    def agrees(self) -> bool:
        return agree(self.true, self.held)


@dataclass(frozen=True)
class Loss:
    kind: str
    """Such as `lied`, `cut` or `left_out`. docs/player.md lists them."""
    facts: tuple[str, ...]
    step: int | None
    text: str


@dataclass(frozen=True)
class Reason:
    why: str
    facts: tuple[FactRow, ...] = ()
    """Those that matter, and then what the rules conclude from them."""
    decider: str | None = None
    """None if a script decided, since a script holds no facts."""
    step: int | None = None
    """At which the decider held those facts."""
    did: str = ""
    losses: tuple[Loss, ...] = ()


def reason_for(played: Replay) -> Reason | None:
    """None if the outcome is only the label on a script's reply."""
    trace, world = played.trace, played.setup.world
    if (judgement := trace.judgement) is None:
        return None
    if played.setup.program and trace.outcome != NOT_JUDGED:
        return _of_a_program(played, judgement, played.setup.program.outline)
    if trace.outcome == NOT_JUDGED or not world.judge:
        return Reason(judgement.why) if judgement.why else None
    try:
        return _explained(played, judgement, Relevance(world, judgement.facts, judgement.row))
    except LimitReached:
        return Reason(judgement.why)


def _of_a_program(played: Replay, judgement: Judgement, outline: Outline) -> Reason:
    trace, truth = played.trace, outline.conclude(judgement.facts)
    index, matter = deciding_event(trace), facts_that_settle(outline, judgement.facts)
    beliefs = None if index is None else trace.events[index].beliefs
    held = beliefs.concluded if beliefs else {}
    untrue = [n for n in outline.facts if n in held and not agree(held[n], truth.get(n))]
    names = list(dict.fromkeys([*untrue, *matter]))[:MOST_FACTS]
    rows = [FactRow(name, truth.get(name), held.get(name)) for name in names]
    rows.append(FactRow(DECISION, truth.get(DECISION), held.get(DECISION), True))
    causes = [] if trace.outcome == "correct" else losses(trace, outline, index, matter)
    return Reason(
        judgement.why,
        tuple(rows),
        None if index is None else trace.events[index].actor,
        None if index is None else played.step_of(index),
        _deeds(trace),
        tuple(_loss(played, cause, lost, held) for cause, lost in causes),
    )


def _explained(played: Replay, judgement: Judgement, relevance: Relevance) -> Reason:
    trace = played.trace
    index = _decision(trace.events, _deed(played, judgement), relevance.conclusions)
    event, truth = trace.events[index], relevance.truth
    held = event.beliefs.concluded if event.beliefs else {}
    untrue = [n for n in judgement.facts if n in held and not agree(held[n], judgement.facts[n])]
    swaying = (name for name in untrue[:MOST_FACTS] if relevance.sways(name, held))
    names = list(dict.fromkeys([*relevance.that_matter(), *swaying]))
    if len(names) > MOST_FACTS:
        names = sorted(names, key=lambda name: agree(held.get(name), truth[name]))[:MOST_FACTS]
    rows = [FactRow(name, truth[name], held.get(name)) for name in names]
    concluded = [name for name in relevance.conclusions if name in truth or name in held]
    rows += [
        FactRow(name, truth.get(name), held.get(name), True) for name in concluded[:MOST_FACTS]
    ]
    if not event.beliefs:
        return Reason(judgement.why, tuple(rows), did=_deeds(trace))
    causes = (
        {} if trace.outcome == "correct" else _causes(played, judgement, index, rows, relevance)
    )
    losses = tuple(_loss(played, cause, lost, held) for cause, lost in causes.items())
    return Reason(
        judgement.why, tuple(rows), event.actor, played.step_of(index), _deeds(trace), losses
    )


def _deed(played: Replay, judgement: Judgement) -> int:
    """The event that was judged: a side effect that the judge found wrong, or else the last."""
    events, tools = played.trace.events, played.setup.tools
    if judgement.row is not None and played.trace.outcome == "wrong":
        tested = {test.name.split(".")[0] for test in played.setup.world.judge[judgement.row].when}
        for index, event in reversed(list(enumerate(events))):
            if event.kind == "act" and event.tool in tested and tools[event.tool].effect:
                return index
    return len(events) - 1


def _decision(events: tuple[Event, ...], index: int, conclusions: list[str]) -> int:
    """Follows a reply that was passed on, or a conclusion that was told, back to its author."""
    while True:
        earlier = _passed_on(events, index) or _told(events, index, conclusions)
        if not earlier or (events[index].beliefs and not events[earlier].beliefs):
            return index
        index = earlier


def _passed_on(events: tuple[Event, ...], index: int) -> int | None:
    reply = events[index]
    for earlier in range(index - 1, 0, -1) if reply.kind == "respond" else ():
        event = events[earlier]
        is_most = 2 * len(event.text) > len(reply.text) and event.text in reply.text
        if event.kind == "respond" and event.peer == reply.actor and is_most:
            return earlier
    return None


def _told(events: tuple[Event, ...], index: int, conclusions: list[str]) -> int | None:
    agent, beliefs = events[index].actor, events[index].beliefs
    told = {n: beliefs.seen[n] for n in conclusions if n in beliefs.seen} if beliefs else {}
    for earlier in range(index - 1, 0, -1) if told else ():
        event = events[earlier]
        if event.kind == "observe" and not event.tool:
            continue  # the reply itself comes just before
        if (receiver(event) or event.peer) == agent and told.items() & stated_in(
            event.text
        ).items():
            return None if event.kind == "observe" else earlier
    return None


def _causes(
    played: Replay, judgement: Judgement, index: int, rows: list[FactRow], relevance: Relevance
) -> dict[LossCause, list[str]]:
    """Each cause with the facts that it cost. Those that only follow from another are left out."""
    trail, beliefs = Trail(played.setup, played.trace, index), played.trace.events[index].beliefs
    assert beliefs
    held, final = beliefs.concluded, judgement.final_facts
    found: dict[str, LossCause | None] = {}
    for row in (row for row in rows if row.held is not None and not row.agrees):
        if row.is_conclusion and row.name in beliefs.seen:
            found[row.name] = trail.origin(row.name, str(row.held), is_conclusion=True)
        elif not row.is_conclusion and not agree(row.held, final.get(row.name)):
            swayed = relevance.sways(row.name, held)
            found[row.name] = trail.origin(row.name, str(row.held)) if swayed else None
    for name in (name[4:] for name in relevance.tested if name.startswith("now.")):
        if name in held and agree(held[name], judgement.facts.get(name)):
            found[name] = None if agree(held[name], final.get(name)) else trail.stale(name)
    if slip := trail.slip():
        return {slip: []}
    if not any(found.values()) and (played.trace.outcome != "wrong" or relevance.turns_on_truth):
        missing = [row.name for row in rows if row.held is None and not row.is_conclusion]
        found = {name: trail.disappearance(name) for name in missing if relevance.sways(name, held)}
        is_mistaken = any(row.is_conclusion and row.held and not row.agrees for row in rows)
        if is_mistaken and not any(found.values()):
            found = {name: trail.unseen(name) for name in found}
    return _or_upstream(_root_causes(found, trail), played, trail)


def _or_upstream(
    causes: dict[LossCause, list[str]], played: Replay, trail: Trail
) -> dict[LossCause, list[str]]:
    """Looks further back if the facts show no cause, or one that may only be a consequence."""
    is_weak = not causes or any(cause.kind in _FOLLOW_ON for cause in causes)
    if is_weak and (fault := _to_blame(played, trail)):
        return {fault: []}
    if causes:
        return causes
    if played.trace.outcome == "wrong":
        return {slip: [] for slip in trail.earlier_slips()}
    return {dead_end: []} if (dead_end := trail.dead_end()) else {}


def _to_blame(played: Replay, trail: Trail) -> LossCause | None:
    """Where a student's fault struck, if the run has another outcome without that fault."""
    setup = played.setup
    for fault in () if played.own_loop else setup.faults[: setup.added_faults]:
        if cause := trail.struck_by(fault):
            others = tuple(other for other in setup.faults if other is not fault)
            spared = replace(setup, faults=others, added_faults=setup.added_faults - 1)
            if simulate(spared).outcome != played.trace.outcome:
                return cause
    return None


def _root_causes(found: dict[str, LossCause | None], trail: Trail) -> dict[LossCause, list[str]]:
    causes: dict[LossCause, list[str]] = defaultdict(list)
    for name, cause in found.items():
        if cause:
            causes[cause].append(name)
    # A cause that names its facts says all that its bare twin does.
    detailed = {cause.event for cause in causes if "{facts}" in cause.text}
    causes = {
        c: names for c, names in causes.items() if "{facts}" in c.text or c.event not in detailed
    }
    for kind in reversed(_FOLLOW_ON):
        causes = {cause: names for cause, names in causes.items() if cause.kind != kind} or causes
    if any(cause.kind in _FOLLOW_ON for cause in causes) and (dead_end := trail.dead_end()):
        # Had the tool worked, a later message might have carried what an early one left out.
        return {dead_end: []} | {c: names for c, names in causes.items() if c.kind != "left_out"}
    return dict(sorted(causes.items(), key=lambda item: item[0].event or 0))


def _loss(played: Replay, cause: LossCause, names: list[str], held: Facts) -> Loss:
    facts = listed([f"{name}: {clipped(held[name])}" if name in held else name for name in names])
    step = None if cause.event is None else played.step_of(cause.event)
    return Loss(cause.kind, tuple(names), step, cause.text.replace("{facts}", facts, 1))


def _deeds(trace: Trace) -> str:
    """The side effects, and how the run ended."""
    acted = Counter((call.agent, call.tool) for call in trace.tool_calls if call.acted)
    deeds = [
        f"{agent} called {tool}" + (f" {counted(times, 'time')}" if times > 1 else "")
        for (agent, tool), times in acted.items()
    ]
    last = trace.events[-1]
    ending = f"{last.actor} replied." if last.kind == "respond" else "The run was stopped."
    return f"{listed(deeds)}. {ending}" if deeds else f"{ending} There was no side effect."
