"""A program's run in the order of time, which is not the order in which its requests came."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from simulator.engine.state import RunState
from simulator.engine.trace import (
    NOT_JUDGED,
    UNFINISHED,
    Actor,
    Event,
    Link,
    ModelCall,
    Role,
    Span,
    ToolCall,
    Trace,
)
from simulator.programs import stand_in
from simulator.programs.roster import PERSON, Talk
from simulator.programs.world_state import WorldState

_Numbered = list[tuple[int, Event]]
"""Events, each with its index in the order of the requests."""


def billed(calls: Sequence[ModelCall], end_ms: int) -> Iterator[ModelCall]:
    """The calls that were sent before the run ended. Each is billed in full."""
    return (call for call in calls if call.start_ms < end_ms or call.end_ms <= end_ms)


def world_trace(
    run: WorldState, talks: Sequence[Talk], end_ms: int, is_answered: bool, stop: Event | None
) -> Trace:
    """The trace, not yet judged. What was still going on at the end is cut short there."""
    user = run.setup.user
    numbered = [each for each in enumerate(run.events) if each[1].at_ms <= end_ms]
    # A program may answer and then go on. Only an answer that still stands is shown.
    answers = [each for each in numbered if _is_answer(each[1], user)]
    numbered = [each for each in numbered if not _is_answer(each[1], user)]
    # A caveat comes last in its instant, or it would part the agents that were asked together.
    numbered.sort(key=lambda each: (each[1].at_ms, each[1].rule == "ignored"))
    numbered += answers[-1:] if is_answered else []
    numbered += [(len(run.events), stop)] if stop else []
    numbered = _in_prose(_without_a_go_between(numbered), run.words)
    events = tuple(event for _, event in numbered)

    places = {index: place for place, (index, _) in enumerate(numbered)}
    model_calls = [_placed(call, numbered, end_ms) for call in billed(run.model_calls, end_ms)]
    model_calls.sort(key=lambda call: call.start_ms)
    tool_calls = [
        _cut_short(call, places.get(call.event, len(events) - 1), end_ms)
        for call in run.tool_calls
        if call.event in places or call.acted
    ]
    tool_calls.sort(key=lambda call: call.start_ms)

    reached = {event.peer for event in events}
    # An effect may come after the end, from an agent that was asked after the end as well.
    tool_calls = [c if c.agent in reached else replace(c, agent=events[0].peer) for c in tool_calls]
    deeds = (Link(call.agent, call.tool, "call") for call in tool_calls)
    links = tuple(dict.fromkeys([*_links(events), *deeds]))
    actors = _actors(run, links)
    spans = [*run.spans, Span(user, "wait", 0, end_ms)]
    spans += (Span(t.asker.name, "wait", t.start_ms, _or(t.end_ms, end_ms)) for t in talks)
    drawn = {actor.name for actor in actors}
    return Trace(
        NOT_JUDGED,
        UNFINISHED,
        actors,
        links,
        events,
        tuple(model_calls),
        tuple(tool_calls),
        tuple(
            replace(span, end_ms=min(span.end_ms, end_ms))
            for span in spans
            if span.actor in drawn and span.start_ms <= end_ms
        ),
        strikes=tuple(run.faults.strikes),
        slips=_slips(model_calls, events),
    )


def _or(ms: int | None, otherwise: int) -> int:
    return otherwise if ms is None else ms


def _is_answer(event: Event, user: str) -> bool:
    return event.kind == "respond" and event.peer == user


def _without_a_go_between(numbered: _Numbered) -> _Numbered:
    """A program that only hands the task to one agent, and its reply back, is that agent's loop."""
    request = numbered[0][1]
    own = [event for _, event in numbered if event.actor == request.peer]
    if [event.kind for event in own] != ["act", "observe", "respond"]:
        return numbered
    ask, heard, answer = own
    if ask.tool or (ask.text, heard.text) != (request.text, answer.text) or not heard.ok:
        return numbered
    if ask.peer == PERSON or heard.at_ms != answer.at_ms:
        return numbered
    kept = [(0, replace(request, peer=ask.peer, lines=ask.lines))]
    for index, event in numbered[1:]:
        if event.kind == "respond" and event.call == ask.call:
            lines = answer.lines or event.lines
            kept.append((index, replace(event, peer=request.actor, lines=lines)))
        elif event.actor != request.peer:
            kept.append((index, event))
    return kept


def _in_prose(numbered: _Numbered, task: str) -> _Numbered:
    """The task and the answer end in JSON for machines. People are shown the words before it."""
    request, last = numbered[0][1], numbered[-1][1]
    prose = {request.text: task}
    if _is_answer(last, request.actor):
        prose[last.text] = stand_in.spoken(last.text)[0]
    prose = {exact: words for exact, words in prose.items() if words not in ("", exact)}
    return [
        (index, replace(event, text=prose[event.text], detail=event.text))
        if event.text in prose and not event.tool
        else (index, event)
        for index, event in numbered
    ]


def _placed(call: ModelCall, numbered: _Numbered, end_ms: int) -> ModelCall:
    """The call with its place in the trace, which is its agent's first event after it."""
    first = bisect_left(numbered, call.end_ms, key=lambda each: each[1].at_ms)
    own = (
        place
        for place in range(first, len(numbered))
        if numbered[place][1].actor == call.agent and numbered[place][0] >= call.event
    )
    event = next(own, min(first, len(numbered) - 1))
    is_late = call.end_ms > end_ms
    return replace(call, event=event, end_ms=min(call.end_ms, end_ms), cut_short=is_late)


def _slips(calls: Sequence[ModelCall], events: Sequence[Event]) -> tuple[int, ...]:
    """A conversation keeps to its slip in every later turn, and only the first is counted."""
    first: dict[tuple[str, int], int] = {}
    for call in calls:
        if call.grounds and call.grounds.slipped and not call.cut_short:
            begun = sum(e.kind == "act" and e.peer == call.agent for e in events[: call.event])
            first.setdefault((call.agent, begun), call.event)
    return tuple(sorted(first.values()))


def _cut_short(call: ToolCall, event: int, end_ms: int) -> ToolCall:
    start, end = min(call.start_ms, end_ms), min(call.end_ms, end_ms)
    return replace(call, event=event, start_ms=start, end_ms=end, ok=call.ok and end == call.end_ms)


def _links(events: Sequence[Event]) -> Iterator[Link]:
    for event in events:
        match event.kind:
            case "act" if event.tool:
                yield Link(event.actor, event.tool, "call")
            case "act":
                yield Link(event.actor, event.peer, "ask")
            case "handoff":
                yield Link(event.actor, event.peer, "handoff")
            case "request":
                yield Link(event.actor, event.peer, "request")


def _actors(run: RunState, links: Sequence[Link]) -> tuple[Actor, ...]:
    """In the order in which the run reaches them, with the tools last."""
    people, tools = [Actor(run.setup.user, "person")], []
    for name in dict.fromkeys(link.target for link in links):
        if agent := run.agents.get(name):
            role: Role = "agent" if agent.model else "person" if name == PERSON else "code"
            people.append(Actor(name, role, agent.model or ""))
        else:
            tools.append(Actor(name, "tool", effect=run.setup.tools[name].effect))
    return (*people, *tools)
