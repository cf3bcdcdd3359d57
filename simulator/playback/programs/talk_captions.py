"""Captions for the steps in which a program's run asks agents, or a person."""

from collections import Counter
from collections.abc import Iterator, Sequence

from simulator.engine.trace import Event
from simulator.metering.figures import duration
from simulator.playback.captions import shortened
from simulator.playback.programs.grouping import Activity
from simulator.playback.programs.moment import Moment, exact, stated
from simulator.playback.programs.tool_captions import findings, named
from simulator.playback.programs.words import (
    Caption,
    number,
    quotation,
    sentences,
    some,
    team,
    who,
)
from simulator.playback.wording import clipped, listed
from simulator.scenario.world.decisions import DECISION, REASON

_APPROVALS: dict[str | None, str] = {"true": "A person approves.", "false": "A person says no."}


def of_talks(moment: Moment, talks: Sequence[Activity]) -> Caption:
    first, *others = talks
    if others:
        return _at_once(moment, talks)
    if moment.role(first.name) == "person":
        return _with_a_person(moment, first)
    if moment.span.stop == first.start + 1:
        asker = first.opening.actor
        text = sentences(
            moment.why(asker), moment.slips(asker), _sent(moment, first), moment.offered(first.name)
        )
        return f"{who(asker)} briefs {who(first.name)}", text
    return _alone(moment, first)


def _alone(moment: Moment, talk: Activity) -> Caption:
    reply, is_new = moment.reply(talk), talk.start in moment.span
    agent, asker = who(reply.actor if reply else talk.name), talk.opening.actor
    parts = [moment.why(asker), moment.slips(asker), _sent(moment, talk)] if is_new else []
    if calls := [] if talk.is_told_in_parts else moment.calls_in([talk]):
        parts += [f"{'It' if is_new else agent} calls {named(calls)}.", *findings(moment, calls)]
    if reply is None:
        title = f"{who(asker)} asks {agent}" if is_new else f"{agent} is still at work"
        return title, sentences(*parts, *_lateness(moment, [talk]))
    if not reply.ok:
        does = "cannot answer" if reply.rule == "unsupported" else "fails"
        return f"{agent} {does}", sentences(*parts, _failure(reply))
    does, says = _gist(moment, talk, reply, has_looked=bool(talk.children))
    says = sentences(_replacement(moment, reply) or says, _additions(moment, [reply]))
    return f"{agent} {does}", sentences(*parts, says, moment.slips(reply.actor))


def _gist(moment: Moment, talk: Activity, reply: Event, has_looked: bool) -> Caption:
    """What the reply does, for a title, and a sentence on it."""
    said = stated(reply)
    because = f" Its reason is {quotation(reason)}" if (reason := said.get(REASON)) else ""
    if said.get("agrees") == "true":
        return "agrees", "It lets the draft pass."
    if said.get("agrees") == "false":
        return "disagrees", f"It rejects the draft.{because}"
    if (decision := said.get(DECISION)) and not because:
        why = moment.why(reply.actor)
        return "writes the reply", why or f"The reply states the decision {clipped(decision)}."
    if decision:
        return f"says {clipped(decision)}", f"It states the decision {clipped(decision)}.{because}"
    if DECISION in said:
        return "reaches no decision", moment.why(reply.actor) or "Its reply states none."
    if has_looked:
        return "reports", f"It reports to {who(reply.peer)}."
    if (facts := moment.facts([reply])) or moment.untruth(reply):
        untruth = f"It gives {untruth}." if (untruth := moment.untruth(reply)) else ""
        return "lists the facts", sentences(untruth, f"It writes that {facts}." if facts else "")
    if len(said) == 1:
        ((name, value),) = said.items()
        label = clipped(value) if value else "none"
        return f"says {label}", f"It answers that the {clipped(name)} is {label}."
    return "replies", f"It says, {quotation(reply.text)}"


def _failure(reply: Event) -> str:
    if reply.rule == "unsupported":
        return reply.text
    return f"The model call of {who(reply.actor)} fails: {quotation(reply.text)}"


def _replacement(moment: Moment, reply: Event) -> str:
    """What a fault put in the reply's place, if one did."""
    if reply.rule != "fault":
        return ""
    agent, said = who(reply.actor), stated(reply)
    if untruth := moment.untruth(reply):
        return f"A fault makes {agent} give {untruth}."
    if said.get("agrees") == "false":
        because = f": {quotation(reason)}" if (reason := said.get(REASON)) else "."
        return f"A fault makes {agent} reject the draft{because}"
    label = said.get(DECISION) or (next(iter(said.values())) if len(said) == 1 else None)
    if label and "agrees" not in said:
        return f"A fault makes {agent} say {clipped(label)}."
    return f"A fault replaces the reply of {agent} with {quotation(reply.text, 120)}"


def _additions(moment: Moment, replies: Sequence[Event]) -> str:
    """Code stands between a worker and the agent that asked, and may add to what that is told."""
    if not replies or not (call := moment.next_model_call(replies[0].peer, moment.span.stop)):
        return ""
    told = [block.message.text for block in call.prompt.blocks if block.kind == "observation"]
    changed = (text for text in map(exact, replies) if text not in told)
    if any(text in each for text in changed for each in told):
        return f"The program adds to what goes back to {who(call.agent)}."
    return ""


def _at_once(moment: Moment, talks: Sequence[Activity]) -> Caption:
    asker, agents = talks[0].opening.actor, team([talk.name for talk in talks])
    replies = [reply for talk in talks if (reply := moment.reply(talk))]
    people = [stated(reply) for reply in replies if moment.role(reply.actor) == "person"]
    models = [stated(reply) for reply in replies if moment.role(reply.actor) != "person"]
    votes = [said[DECISION] for said in models if DECISION in said]
    parts = []
    if is_new := talks[0].start in moment.span:
        contents = {_contents(moment, talk) for talk in talks}
        is_alike = len({talk.opening.text for talk in talks}) == 1
        sent = contents.pop() if is_alike else "a brief of its own"
        parts += [moment.why(asker), moment.slips(asker)]
        sender = "It" if parts[0].startswith(who(asker)) else who(asker)
        parts.append(f"{sender} sends each {sent}, and none sees another's work.")
        if moment.span.stop == talks[-1].start + 1:
            return f"{who(asker)} briefs {agents} at once", sentences(*parts)
    if calls := moment.calls_in(talks):
        parts += [f"They call {named(calls)}.", *findings(moment, calls)]
    parts += [_tally(votes, len(talks))] if votes else []
    parts += [_APPROVALS.get(said.get("approved"), "") for said in people]
    parts += [_replacement(moment, each) if each.ok else _failure(each) for each in replies]
    parts.append(_additions(moment, replies))
    parts += [moment.slips(*(talk.name for talk in talks)), *_lateness(moment, talks)]
    doing = "decide" if votes else "work" if is_new or calls else "reply"
    return f"{agents} {doing} at the same time", sentences(*parts) or "Their replies come in."


def _tally(votes: Sequence[str | None], asked: int) -> str:
    if len(votes) == asked and not any(votes):
        return "None can decide."
    parts = []
    for decision, count in Counter(votes).most_common():
        voters = "both" if count == asked == 2 else f"{'all ' * (count == asked)}{number(count)}"
        says = "says" if count == 1 else "say"
        parts.append(
            f"{voters} {says} {clipped(decision)}" if decision else f"{voters} cannot decide"
        )
    return f"{', and '.join(parts) if len(parts) == 2 else listed(parts)}."


def _lateness(moment: Moment, talks: Sequence[Activity]) -> Iterator[str]:
    start = talks[0].opening.at_ms
    if late := [who(talk.name) for talk in talks if not moment.reply(talk)]:
        rest = moment.trace.events[moment.span.stop :]
        after = f" after {duration(rest[0].at_ms - start)}" if rest else ""
        goes_on = f", and {who(talks[0].opening.actor)} goes on" if rest else ""
        yield f"{listed(late)} {'have' if late[1:] else 'has'} not replied{after}{goes_on}."
        return
    *_, second, last = sorted(filter(None, map(moment.reply, talks)), key=lambda e: e.at_ms)
    if last.at_ms - start > 2 * (second.at_ms - start):
        others = duration(second.at_ms - start)
        yield f"{who(last.actor)} takes {duration(last.at_ms - start)}, and no other over {others}."


def _with_a_person(moment: Moment, talk: Activity) -> Caption:
    asks = _holding(moment, talk) if talk.start in moment.span else ""
    if (reply := moment.reply(talk)) is None:
        return "A person is asked", sentences(asks, "No answer has come yet.")
    after = f"After {duration(reply.at_ms - talk.opening.at_ms)}"
    forced = "A fault put that in the place of their own answer." if reply.rule == "fault" else ""
    match stated(reply).get("approved"):
        case "true":
            return "A person approves", sentences(asks, f"{after}, the answer is yes.", forced)
        case "false":
            reason = stated(reply).get(REASON)
            why = f"The reason is {quotation(reason)}" if reason else ""
            return "A person says no", sentences(asks, f"{after}, the answer is no.", why, forced)
    what = "the answer is" if reply.ok else "there is no answer:"
    return "A person is asked", sentences(asks, f"{after}, {what} {quotation(reply.text)}", forced)


def _holding(moment: Moment, talk: Activity) -> str:
    asker = talk.opening.actor
    earlier = (call for call in reversed(moment.trace.model_calls) if call.event <= talk.start)
    if not (latest := next((call for call in earlier if call.agent == asker), None)):
        return "The program asks a person, who sees only its message."
    wanted = listed([shortened(call.name) for call in latest.reply.message.calls])
    held = f"{who(asker)} asks for {wanted}, but the program holds that call and asks a person."
    return sentences(moment.why(asker), moment.slips(asker), held)


def _sent(moment: Moment, talk: Activity) -> str:
    return f"{who(talk.name)} gets {_contents(moment, talk)}."


def _contents(moment: Moment, talk: Activity) -> str:
    """What a brief is made of."""
    events, text, said = moment.trace.events, exact(talk.opening), stated(talk.opening)
    own = (event for event in events[: talk.start] if event.actor == talk.opening.actor)
    heard = (event for event in own if event.kind == "observe" and event.ok and event.text)
    passed = {(e.tool, e.peer, exact(e)): e for e in heard if exact(e) in text}.values()
    parts = ["the request"] if events[0].text in text else []
    if tools := [event.tool for event in passed if event.tool]:
        many = f"the results of {some(len(tools), 'look-up')}"
        parts.append(many if tools[1:] else f"the result of {shortened(tools[0])}")
    if "agrees" in said:
        return listed([*parts, "the last draft with its review"])
    authors = (event.peer for event in passed if event.peer and DECISION not in stated(event))
    if reports := list(dict.fromkeys(authors)):
        many = f"the reports of {team(reports)}"
        parts.append(many if reports[1:] else f"what {who(reports[0])} wrote")
    facts = [name for name in moment.outline.facts if said.get(name) is not None]
    if facts and not parts:
        parts.append(some(len(facts), "fact") if facts[3:] else f"only {listed(facts)}")
    if decision := said.get(DECISION):
        parts.append(f"the decision {clipped(decision)}")
    elif DECISION in said:
        return f"{listed(parts)}, but no decision" if parts else "no decision"
    return listed(parts) or f"the words “{clipped(text).removesuffix('.')}”"
