"""The steps of a program's run. Every caption is computed from the events that it covers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simulator.engine.trace import REAL_REPLY, UNFINISHED, Event, Trace
from simulator.metering.figures import counted, dollars, duration
from simulator.playback.captions import caption, shortened
from simulator.playback.narration import NarratedStep
from simulator.playback.programs.grouping import Group, groups
from simulator.playback.programs.moment import Moment, stated
from simulator.playback.programs.talk_captions import of_talks
from simulator.playback.programs.tool_captions import of_calls
from simulator.playback.programs.words import (
    Caption,
    number,
    opening,
    quotation,
    sentences,
    some,
    waited,
    who,
)
from simulator.playback.wording import clipped, listed
from simulator.scenario.world.decisions import DECISION
from simulator.scenario.world.outline import Outline

_LONGEST_ROUND = 3


def program_steps(trace: Trace, outline: Outline) -> tuple[NarratedStep, ...]:
    found = groups(trace)
    steps = [_step(Moment(trace, outline, group.span), group) for group in found]
    of_several = {group.span.start for group in found if group.subjects[1:]}
    titles: set[str] = set()
    told = []
    for step in _without_repeats(steps):
        is_again = step.title in titles and step.start not in of_several
        told.append(replace(step, title=f"{step.title} again") if is_again else step)
        titles.add(step.title)
    return tuple(told)


def _step(moment: Moment, group: Group) -> NarratedStep:
    if not group.subjects:
        title, text = _of_event(moment, moment.trace.events[group.lead])
    elif group.subjects[0].opening.tool:
        title, text = of_calls(moment, group.subjects)
    else:
        title, text = of_talks(moment, group.subjects)
    start, end = group.span.start, group.span.stop
    text = sentences(text, *_asides(moment, group))
    return NarratedStep(opening(title), text, start, end, moment.trace.running_totals[end])


def _without_repeats(steps: Sequence[NarratedStep]) -> Iterator[NarratedStep]:
    """Once a round of steps has been told, two or more of the very same make one step."""
    captions, at = [(step.title, step.text) for step in steps], 0
    while at < len(steps):
        size, rounds = _repeats(captions, at)
        if rounds < 2:
            yield steps[at]
            at += 1
            continue
        before, last = steps[at - 1], steps[at + size * rounds - 1]
        took = duration(last.totals.wall_ms - before.totals.wall_ms)
        cost = dollars(last.totals.cost_usd - before.totals.cost_usd)
        what = "step repeats" if size == 1 else f"{number(size)} steps repeat"
        text = f"The last {what}, and nothing changes. That takes {took}, and costs {cost}."
        title = f"The same, {some(rounds, 'more time')}"
        yield NarratedStep(title, text, before.end, last.end, last.totals)
        at += size * rounds


def _repeats(captions: Sequence[Caption], at: int) -> tuple[int, int]:
    """The size of the round that ends before `at`, and how many more times it comes."""
    for size in range(1, min(_LONGEST_ROUND, at) + 1):
        rounds = 0
        while captions[at + rounds * size :][:size] == captions[at - size : at]:
            rounds += 1
        if rounds >= 2:
            return size, rounds
    return 1, 0


def _of_event(moment: Moment, event: Event) -> Caption:
    match event.kind, event.rule:
        case "request", _:
            return "The request", _request(moment, event)
        case "respond", _:
            return "The answer", _answer(moment, event)
        case "handoff", _:
            return f"{who(event.actor)} hands off", _handoff(moment, event)
        case "guard", "sleep":
            return "The program waits", f"{event.text} That takes time, but no tokens."
        case "guard", "refused":
            return "A request is refused", f"{event.text.removesuffix('.')}."
        case "stop", "measuring_stopped":
            return "The measuring stops", event.text
        case "guard", "ignored":
            return "A real model may differ here", ""
        case "stop", rule if rule == UNFINISHED:
            return "No answer", event.text.strip().rpartition("\n")[2]
        case "stop", "step_limit":
            return "The run reaches its limit", event.text
    return caption(event, moment.trace.events[0].actor)


def _request(moment: Moment, event: Event) -> str:
    asks = f"the {event.actor} writes, {quotation(event.text)}"
    if moment.role(event.peer) == "code":
        return f"{asks} The program gets it first, and its code says what happens next."
    return f"{asks} That goes straight to {who(event.peer)}. {moment.offered(event.peer)}"


def _answer(moment: Moment, answer: Event) -> str:
    reply = next(event for event in moment.events(moment.span) if event.kind == "respond")
    author = who(reply.actor)
    if answer.rule == "program":
        source = "The program's code puts the answer together."
    elif reply.rule == "fault":
        source = f"A fault replaces the reply of {author}."
    elif moment.role(reply.actor) == "code":
        source = "The program passes that reply on."
    elif reply is answer:
        source = f"{author} asks for no tool this time, which ends the loop."
    else:
        source = f"{author} replies, and the program passes that on."
    # A decision that a model came to has been told already.
    decision = None if reply.beliefs or not reply.rule else stated(answer).get(DECISION)
    states = f"The reply states the decision {clipped(decision)}." if decision else ""
    told = f"the {answer.peer} is told, {quotation(answer.text)}"
    # If there was a deed, or the agent was told the decision, an earlier step gave the reason.
    is_news = reply.beliefs and DECISION not in reply.beliefs.seen
    why = moment.why(reply.actor) if is_news and not moment.trace.totals.effects else ""
    return sentences(why, moment.slips(reply.actor), source, told, states)


def _handoff(moment: Moment, event: Event) -> str:
    taken = moment.next_model_call(event.peer, moment.span.stop)
    size = f", so its first prompt holds {counted(taken.prompt.tokens, 'token')}" if taken else ""
    takes_over = f"{who(event.peer)} takes over with the transcript so far{size}."
    return sentences(moment.why(event.actor), moment.slips(event.actor), takes_over)


def _asides(moment: Moment, group: Group) -> Iterator[str]:
    events = moment.events(group.span)
    told = [wait for call in moment.calls_in(group.subjects) for wait in moment.waits_within(call)]
    waits = [event for event in events if event.rule == "sleep" and event not in told]
    if waits and group.subjects:
        yield f"On the way, {waited(waits)}"
    ended = [
        shortened(each.name) if each.opening.tool else who(each.name)
        for each in group.meanwhile
        if (moment.results(each) if each.opening.tool else moment.reply(each))
    ]
    if ended:
        yield f"Meanwhile {listed(ended)}, asked earlier, {'answer' if ended[1:] else 'answers'}."
    deeds = (call for call in moment.trace.tool_calls if call.acted and call.event in group.span)
    if late := [shortened(c.tool) for c in deeds if moment.trace.events[c.event].tool != c.tool]:
        yield f"Work that the program left running goes on, and calls {listed(late)} afterwards."
    yield from (event.text for event in events if event.rule in ("ignored", REAL_REPLY))
