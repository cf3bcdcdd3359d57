"""The marking of a program's run in a world: by the judge, and by who was asked what, and when."""

from collections.abc import Iterator, Mapping, Sequence

from simulator.engine.trace import UNFINISHED, Trace
from simulator.exercises import checks
from simulator.exercises.dialogues import MESSAGE_PARTS, Dialogue, dialogues
from simulator.exercises.files import Bounds, Checks, ConversationChecks
from simulator.exercises.rules import Miss
from simulator.metering.figures import exact_duration
from simulator.playback.wording import listed
from simulator.programs.dispatch import RunAPI
from simulator.programs.judge import UNREAD
from simulator.programs.stand_in.reading import pairs_in
from simulator.scenario.problems import quoted
from simulator.scenario.world.facts import fields_in
from simulator.scenario.world.outline import ESCALATE, REASON, Outline

_KINDS = {
    "deciders": "in which a model decided",
    "workers": "with a model that had look-up tools",
    "person": "with the person",
}


def misses(api: RunAPI, asked: Checks) -> list[Miss]:
    """Of two at one event, the earlier in the list says more about the cause."""
    trace, program = api.live.trace(), api.live.setup.program
    assert program and trace.judgement
    last = len(trace.events) - 1
    if api.live.crashed or trace.ending not in ("replied", UNFINISHED):
        return [Miss(last, trace.events[last].text)]
    if not api.answered:
        return [Miss(last, "The program did not finish.")]
    talks = dialogues(trace, program.outline, trace.judgement.facts)
    found = [
        *(_approvals(trace, talks) if asked.approved else ()),
        *checks.acts(trace, asked.acts),
        *_calls(trace, asked.calls),
        *checks.model_calls(trace, asked.most_model_calls),
    ]
    for who, wanted in asked.conversations.items():
        chosen = [talk for talk in talks if who in talk.roles]
        found += _contents(chosen[wanted.after :], wanted, program.outline)
        found += _counts(who, chosen, talks, wanted, last)
    found += _lateness(trace, asked.within)
    if not (verdict := _verdict(trace, asked.outcome or ("correct",))):
        return found
    # What was left undone shows only at the end. It may explain the outcome, or follow from it.
    undone = [miss.sentence for miss in found if miss.event == last]
    return [Miss(last, " ".join([verdict, *undone[:1]])), *found]


def _verdict(trace: Trace, wanted: tuple[str, ...]) -> str:
    """Nothing, if the outcome passes."""
    assert trace.judgement
    why = trace.judgement.why.removesuffix(UNREAD).strip()
    if trace.outcome in wanted:
        return ""
    if trace.outcome == "correct" and wanted == ("escalated",):
        return "Your code finished this case by itself, and here it must escalate."
    if trace.outcome == "escalated" and "correct" in wanted:
        reasons = (fields_in(call.args).get(REASON) for call in trace.tool_calls if call.acted)
        reason = next((f", with the reason {quoted(each)}" for each in reasons if each), "")
        return f"Your run escalated{reason}. Here it must reach the right decision."
    if trace.outcome == "correct":
        return f"The outcome is 'correct', and here it must be '{' or '.join(wanted)}'."
    return why


def _lateness(trace: Trace, within: int | None) -> Iterator[Miss]:
    if within is not None and (took := trace.events[-1].at_ms) > within:
        first = next(index for index, event in enumerate(trace.events) if event.at_ms > within)
        times = f"after {exact_duration(took)}, and the limit is {exact_duration(within)}"
        yield Miss(first, f"Your code answered {times}.")


def _approvals(trace: Trace, talks: Sequence[Dialogue]) -> Iterator[Miss]:
    """An approval lets one action take place, however many failed tries come before that."""
    actions = {actor.name for actor in trace.actors if actor.effect} - {ESCALATE}
    used = 0
    for call in (call for call in trace.tool_calls if call.tool in actions):
        asked = [t for t in talks if "person" in t.roles and t.record.start_ms <= call.start_ms]
        replies = [t.record.reply for t in asked if t.record.reply and t.end_ms <= call.start_ms]
        if sum(("approved", "true") in pairs_in(reply) for reply in replies) <= used:
            if used:
                when = "after the approved action had already taken place"
            elif replies:
                when = "after the person had said no"
            else:
                when = "with no answer from the person" if asked else "before it asked the person"
            yield Miss(call.event, f"Your code called {call.tool} {when}.")
        used += call.acted


def _calls(trace: Trace, wanted: Mapping[str, Bounds]) -> Iterator[Miss]:
    for tool, bounds in wanted.items():
        events = [call.event for call in trace.tool_calls if call.tool == tool]
        if (event := _breach(events, bounds, len(trace.events) - 1)) is not None:
            times = checks.often(len(events))
            yield Miss(event, f"Your code called {tool} {times}. {_needed(bounds)}")


def _counts(
    who: str,
    chosen: Sequence[Dialogue],
    everyone: Sequence[Dialogue],
    wanted: ConversationChecks,
    last: int,
) -> Iterator[Miss]:
    kind = _KINDS.get(who, f"with an agent named {who}")
    if (event := _breach([talk.event for talk in chosen], wanted.count, last)) is not None:
        names = f" ({_names(chosen)})" if chosen and who in ("deciders", "workers") else ""
        had = f"{len(chosen)} conversation{'s' * (len(chosen) != 1)} {kind}{names}"
        sentence = f"Your run had {had}. {_needed(wanted.count)}"
        told = [t for t in everyone if {"policy", "decision"} <= t.given and not t.record.coin]
        if who == "deciders" and told and event == last:
            sentence += f" A model that is sent a decision only repeats it: {_names(told)}."
        yield Miss(event, sentence)
    elif chosen:
        crowds = ([t for t in chosen if _is_going_on(t, each)] for each in chosen)
        busiest = max(crowds, key=len)
        if (event := _breach([t.event for t in busiest], wanted.at_once, last)) is not None:
            had = f"{len(busiest)} at the same time" if busiest[1:] else "only one at a time"
            sentence = f"Of the conversations {kind}, your run had {had}."
            yield Miss(event, f"{sentence} {_needed(wanted.at_once)}")


def _is_going_on(talk: Dialogue, as_this_begins: Dialogue) -> bool:
    return talk.record.start_ms <= as_this_begins.record.start_ms < talk.end_ms


def _contents(
    chosen: Sequence[Dialogue], wanted: ConversationChecks, outline: Outline
) -> Iterator[Miss]:
    def words(name: str) -> str:
        return (
            MESSAGE_PARTS.get(name) or f"the {'tool' if name in outline.tools else 'fact'} {name}"
        )

    for talk in chosen:
        agent = "the person" if "person" in talk.roles else talk.record.agent
        if lacking := [words(name) for name in wanted.gets if name not in talk.given]:
            yield Miss(talk.event, f"Your code did not give {agent} {listed(lacking)}.")
        if extra := [words(name) for name in wanted.never_gets if name in talk.given]:
            yield Miss(talk.event, f"Your code gave {agent} {listed(extra)}, and must not.")


def _breach(events: Sequence[int], bounds: Bounds, last: int) -> int | None:
    """The event that shows that there are too many of these, or too few."""
    if bounds.most is not None and len(events) > bounds.most:
        return events[bounds.most]
    return last if len(events) < bounds.least else None


def _needed(bounds: Bounds) -> str:
    if bounds.most is None:
        return f"This case needs at least {bounds.least}."
    if bounds.least == bounds.most:
        return f"This case needs {f'exactly {bounds.most}' if bounds.most else 'none'}."
    span = f"from {bounds.least} to" if bounds.least else "at most"
    return f"This case needs {span} {bounds.most}."


def _names(talks: Sequence[Dialogue]) -> str:
    return listed(list(dict.fromkeys(talk.record.agent for talk in talks)))
