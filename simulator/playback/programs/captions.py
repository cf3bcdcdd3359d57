"""A title and a few sentences for each group of a program's events, computed from those events."""

from collections import Counter
from collections.abc import Iterator, Sequence

from simulator.metering.figures import duration
from simulator.playback.captions import FactNames, caption, shortened
from simulator.playback.programs.grouping import Activity, Group
from simulator.playback.programs.words import (
    number,
    opening,
    quotation,
    sentences,
    some,
    team,
    times,
    who,
)
from simulator.playback.wording import clipped, listed
from simulator.scenario.world.decisions import DECISION, ESCALATE, REASON, reads
from simulator.scenario.world.facts import same, stated_in
from simulator.scenario.world.outline import Outline
from simulator.trace import UNFINISHED, Event, ModelCall, Trace

Caption = tuple[str, str]
_ASSUMED = "as the slip rate assumes that a model sometimes does"


class Captioner:
    def __init__(self, trace: Trace, outline: Outline) -> None:
        self._trace, self._events, self._outline = trace, trace.events, outline
        self._user = trace.events[0].actor
        self._roles = {actor.name: actor.role for actor in trace.actors}
        tested = frozenset(fact for rule in outline.rules for fact in reads(rule))
        self._facts = frozenset(outline.facts)
        self._names = FactNames(self._facts, tested & self._facts, None)
        self._span = range(0)

    def caption(self, group: Group) -> Caption:
        self._span = group.span
        title, text = self._of_subjects(group) if group.subjects else self._of_event(group.lead)
        return opening(title), sentences(text, *self._meanwhile(group), *self._caveats(group))

    def _of_subjects(self, group: Group) -> Caption:
        first, *others = group.subjects
        if first.opening.tool:
            return self._tools_at_once(group.subjects) if others else self._tool(first)
        if others:
            return self._agents_at_once(group.subjects)
        if self._roles[first.name] == "person":
            return self._person(first)
        if first.is_told_in_parts and first.start in self._span:
            return self._brief(first)
        return self._conversation(first)

    # Steps of one event

    def _of_event(self, index: int) -> Caption:
        event = self._events[index]
        actor = who(event.actor)
        match event.kind, event.rule:
            case "request", _:
                return "The request", self._request(event)
            case "respond", _:
                return self._answer(event)
            case "handoff", _:
                taker = who(event.peer)
                text = f"{taker} takes over, with the transcript so far. {opening(actor)} is done."
                return f"{actor} hands off to {taker}", text
            case "guard", "sleep":
                return "The program waits", f"{event.text} That takes time, but no tokens."
            case "guard", "refused":
                return "A request is refused", event.text
            case "guard", "ignored":
                return "A real model may differ here", ""
            case "stop", rule if rule == UNFINISHED:
                return "No answer", event.text.strip().rpartition("\n")[2]
            case "stop", "step_limit":
                return "The run reaches its limit", event.text
        return caption(event, self._user)

    def _request(self, event: Event) -> str:
        asks = f"the {self._user} writes, {quotation(event.text)}"
        if self._roles[event.peer] == "code":
            return f"{asks} The program gets it first, and its code says what happens next."
        return f"{asks} It goes straight to {who(event.peer)}. {self._offered(event.peer, 0)}"

    def _answer(self, event: Event) -> Caption:
        told = f"the {self._user} is told, {quotation(event.text)}"
        decision = _stated(event).get(DECISION)
        if event.rule == "program":
            source = "These are the program's own words, and no model's."
        elif event.rule == "fault":
            source = f"A fault put this in the place of the reply that {who(event.actor)} wrote."
        elif self._roles[event.actor] == "code":
            source = ""
        else:
            source = f"{who(event.actor)} asks for no more tools, which ends its loop."
        stated = f"The reply states the decision {clipped(decision)}." if decision else ""
        return "The answer", sentences(source, self._slip(event.actor), told, stated)

    # Tools

    def _tool(self, call: Activity) -> Caption:
        tool, actor, results = shortened(call.name), who(call.opening.actor), self._results(call)
        why = sentences(self._why(call.opening.actor), self._slip(call.opening.actor))
        if call.start not in self._span:
            title = f"{tool} answers" if results and results[-1].ok else f"No result from {tool}"
            return title, self._outcome(call)
        if call.name == ESCALATE:
            title = f"{actor} passes the case to a person"
        else:
            title = f"{actor} calls {tool}"
        if not why and self._roles[call.opening.actor] == "code":
            why = "Code makes this call, so no model is asked and no token is spent."
        if call.is_told_in_parts:
            return title, sentences(why, "The model can only ask, so the program makes the call.")
        return title, sentences(why, self._outcome(call))

    def _tools_at_once(self, calls: Sequence[Activity]) -> Caption:
        actor, names = calls[0].opening.actor, Counter(shortened(call.name) for call in calls)
        tools = [name if n == 1 else f"{name} {times(n)}" for name, n in names.items()]
        is_looking = not any(call.name in self._outline.receipts for call in calls)
        title = (
            f"{who(actor)} makes {some(len(calls), 'look-up' if is_looking else 'call')} at once"
        )
        asks = "with no model" if self._roles[actor] == "code" else "in one turn"
        opens = f"It calls {listed(tools, most=5)}, {asks}."
        return title, sentences(opens, self._slip(actor), *self._findings(calls))

    def _findings(self, calls: Sequence[Activity]) -> Iterator[str]:
        """What went wrong, call by call, and then all that the others gave."""
        plain = [call for call in calls if self._is_plain(call)]
        troubles = Counter(self._outcome(call, briefly=True) for call in calls if call not in plain)
        told = list(troubles)
        yield from told[:3]
        if told[3:]:
            yield f"{some(len(told) - 3, 'more call')} had trouble."
        found = [result.text for call in calls for result in self._results(call) if result.ok]
        subject = "The result" if len(found) == 1 else "The results"
        if statement := self._names.statement(subject, "\n".join(found)):
            yield statement if len(found) == 1 else statement.replace(" gives ", " give ", 1)

    def _is_plain(self, call: Activity) -> bool:
        results = self._results(call)
        is_sound = len(results) == 1 and results[0].ok and not self._doubt(call, results[0])
        return is_sound and call.name not in self._outline.receipts

    def _outcome(self, call: Activity, briefly: bool = False) -> str:
        """Briefly, it leaves out the facts that the tool gave."""
        tool, results = shortened(call.name), self._results(call)
        if not results:
            return f"{tool} has not answered yet."
        errors, last = [result for result in results if not result.ok], results[-1]
        failed = ""
        if errors:
            error = clipped(errors[-1].text.removeprefix("Error: "), 90)
            often = "" if len(results) == 1 else f" {times(len(errors))}"
            then = ", and then answers" if last.ok else ""
            failed = f"{tool} fails{often} (“{error}”){then}."
        if call.name in self._outline.receipts:
            return sentences(failed, self._effect(call, last))
        if not last.ok:
            return failed
        gives = "" if briefly else self._names.statement("The result", last.text)
        return sentences(failed, gives, self._doubt(call, last))

    def _effect(self, call: Activity, last: Event) -> str:
        attempts = [each for each in self._trace.tool_calls if each.event in call.own]
        acted = sum(each.acted for each in attempts if each.event < self._span.stop)
        if not acted:
            return "Nothing in the world has changed."
        if not last.ok or acted > 1:
            often = f" {times(acted)}" if acted > 1 else ""
            return f"Yet it has acted{often}: an answer was lost, and not the deed."
        receipt = [f"{name} {clipped(str(value))}" for name, value in _stated(last).items()]
        shows = f", and its receipt gives {listed(receipt[:3])}" if receipt else ""
        if call.name == ESCALATE:
            return f"The case is handed over{shows}."
        return f"{shortened(call.name)} acts on the world{shows}."

    def _doubt(self, call: Activity, result: Event) -> str:
        """What is wrong with a source's result, which whoever gets it cannot tell."""
        gives = next((s.gives for s in self._outline.sources if s.name == call.name), ())
        if gives and not any(fact in _stated(result) for fact in gives):
            return (
                f"{shortened(call.name)} answers, but with none of the facts that it should give."
            )
        return self._untruth(shortened(call.name), result)

    def _untruth(self, source: str, event: Event) -> str:
        assert self._trace.judgement
        first, final = self._trace.judgement.facts, self._trace.judgement.final_facts
        for name, value in _stated(event).items():
            if value is None or name not in self._facts or name not in first:
                continue
            if not same(value, first[name]) and not same(value, final.get(name, "")):
                return f"{source} is wrong about {name}, which is really {clipped(first[name])}."
        return ""

    # Conversations

    def _brief(self, talk: Activity) -> Caption:
        agent = talk.name
        title = f"{who(talk.opening.actor)} briefs {who(agent)}"
        return title, sentences(self._sent(talk), self._offered(agent, talk.start))

    def _conversation(self, talk: Activity) -> Caption:
        reply = self._reply(talk)
        agent = who(reply.actor if reply else talk.name)
        sent = self._sent(talk) if talk.start in self._span else ""
        work = ""
        if not talk.is_told_in_parts and (calls := self._calls_in([talk])):
            tools = listed(list(dict.fromkeys(shortened(call.name) for call in calls)))
            work = sentences(f"{'It' if sent else agent} calls {tools}.", *self._findings(calls))
        if reply is None:
            title = (
                f"{who(talk.opening.actor)} asks {agent}" if sent else f"{agent} is still at work"
            )
            return title, sentences(sent, work, "No reply has come yet.")
        does, says = self._gist(talk, reply, bool(work))
        text = sentences(sent, work, says, self._slip(reply.actor))
        return f"{agent} {does}", text

    def _gist(self, talk: Activity, reply: Event, has_looked: bool = False) -> Caption:
        """What the reply does, for a title, and a sentence on it."""
        if not reply.ok:
            if reply.rule == "unsupported":
                return "cannot answer", reply.text
            return "fails", f"The model call fails: {quotation(reply.text)}"
        does, says = self._content(talk, reply, has_looked)
        if reply.rule != "fault":
            return does, says
        untruth = self._untruth("It", reply)
        says = says if _stated(reply) else f"It says, {quotation(reply.text)}"
        return does, sentences("A fault replaces its reply.", says, untruth)

    def _content(self, talk: Activity, reply: Event, has_looked: bool) -> Caption:
        stated, asker = _stated(reply), who(reply.peer)
        decision, reason = stated.get(DECISION), stated.get(REASON)
        because = f" Its reason is {quotation(reason)}" if reason else ""
        if stated.get("agrees") in ("true", "false"):
            if stated["agrees"] == "true":
                return "agrees", "It works the case out for itself, and passes what it was sent."
            return "disagrees", f"It rejects what it was sent.{because}"
        if decision and talk.is_told_in_parts:
            return "writes the reply", f"It goes to {asker}, and states {clipped(decision)}."
        if decision:
            if _stated(talk.opening).get(DECISION) == decision and not reason:
                return "writes the reply", f"It keeps to {clipped(decision)}, with no tool call."
            return f"decides: {clipped(decision)}", f"It says {clipped(decision)}.{because}"
        if DECISION in stated:
            if any(child.name == ESCALATE for child in talk.children):
                return "writes the reply", f"It goes to {asker}, and states no decision."
            return "cannot decide", self._why(reply.actor) or "Its reply states no decision."
        if has_looked and reply.rule != "fault":
            return "reports", f"Only its report goes back to {asker}."
        if facts := self._names.statement("Its reply", _exact(reply)):
            return "reports", facts
        if len(stated) == 1:
            ((name, value),) = stated.items()
            label = clipped(value) if value else "none"
            return f"says: {label}", f"It gives {clipped(name)} as {label}."
        return "replies", f"It says, {quotation(reply.text)}"

    def _agents_at_once(self, talks: Sequence[Activity]) -> Caption:
        replies = {talk: reply for talk in talks if (reply := self._reply(talk))}
        votes = [_stated(r)[DECISION] for r in replies.values() if DECISION in _stated(r)]
        asker, calls = who(talks[0].opening.actor), self._calls_in(talks)
        is_alike = len({talk.opening.text for talk in talks}) == 1
        sent = self._contents(talks[0]) if is_alike else "a brief of its own"
        parts = [f"{asker} sends each {sent}, and none sees another's work."]
        if calls:
            tools = list(dict.fromkeys(shortened(call.name) for call in calls))
            parts += [f"They call {listed(tools, most=5)}.", *self._findings(calls)]
        if votes:
            parts.append(_tally(votes, len(talks)))
        for reply in replies.values():
            if not reply.ok:
                parts.append(f"{who(reply.actor)} fails: {quotation(reply.text)}")
            elif reply.rule == "fault":
                parts.append(f"A fault replaces the reply of {who(reply.actor)}.")
                parts.append(self._untruth("That reply", reply))
        parts.append(self._slip(*(talk.name for talk in talks)))
        if late := [who(talk.name) for talk in talks if talk not in replies]:
            parts.append(f"{listed(late)} {'have' if late[1:] else 'has'} not replied yet.")
        elif slowest := _straggler(list(replies.values()), talks[0].opening.at_ms):
            took = duration(slowest.at_ms - talks[0].opening.at_ms)
            parts.append(f"All wait for {who(slowest.actor)}, which takes {took}.")
        doing = "decide" if votes else "work"
        return f"{team([talk.name for talk in talks])} {doing} at the same time", sentences(*parts)

    def _person(self, talk: Activity) -> Caption:
        asker, reply = talk.opening.actor, self._reply(talk)
        earlier = (c for c in reversed(self._trace.model_calls) if c.event <= talk.start)
        latest = next((call for call in earlier if call.agent == asker), None)
        if talk.start not in self._span:
            asks = ""
        elif latest and latest.reply.message.calls:
            wanted = listed([shortened(call.name) for call in latest.reply.message.calls])
            held = f"{who(asker)} asks for {wanted}, and the program holds that call for a person."
            asks = sentences(held, self._slip(asker))
        else:
            asks = "The program asks a person, who sees only its message."
        if reply is None:
            return "A person is asked", sentences(asks, "No answer has come yet.")
        wait = duration(reply.at_ms - talk.opening.at_ms)
        approved = _stated(reply).get("approved")
        if approved == "true":
            return "A person approves", sentences(asks, f"After {wait}, the answer is yes.")
        if approved == "false":
            reason = _stated(reply).get(REASON)
            why = f"The reason is {quotation(reason)}" if reason else ""
            return "A person says no", sentences(asks, f"After {wait}, the answer is no.", why)
        return "A person is asked", sentences(asks, f"After {wait}: {quotation(reply.text)}")

    def _sent(self, talk: Activity) -> str:
        return f"{who(talk.name)} gets {self._contents(talk)}."

    def _contents(self, talk: Activity) -> str:
        """What a brief is made of."""
        text, stated = _exact(talk.opening), _stated(talk.opening)
        heard = [e for e in self._events[: talk.start] if e.kind == "observe" and e.ok and e.text]
        passed = {_exact(event): event for event in heard if _exact(event) in text}.values()
        records, replies = [e for e in passed if e.tool], [e for e in passed if not e.tool]
        parts = ["the request"] if self._events[0].text in text else []
        parts += [f"the {_results_of(records)}"] if records else []
        decision = stated.get(DECISION)
        reports = list(dict.fromkeys(e.peer for e in replies if DECISION not in _stated(e)))
        if "agrees" in stated:
            return listed([*parts, "the last draft with its review"])
        if reports:
            many = f"the reports of {team(reports)}"
            parts.append(many if reports[1:] else f"what {who(reports[0])} wrote")
        if not parts and (count := sum(stated.get(name) is not None for name in self._facts)):
            parts.append(some(count, "fact"))
        if decision:
            parts.append(f"the decision {clipped(decision)}")
        elif DECISION in stated:
            return f"{listed(parts)}, but no decision" if parts else "no decision"
        return listed(parts) or f"the words “{clipped(text)}”"

    def _offered(self, agent: str, since: int) -> str:
        calls = (c for c in self._trace.model_calls if c.agent == agent and c.event >= since)
        tools = [shortened(each.name) for call in calls for each in call.prompt.schemas]
        if not (tools := list(dict.fromkeys(tools))):
            return ""
        return f"It may call {listed(tools) if len(tools) <= 3 else some(len(tools), 'tool')}."

    # What any step may add

    def _meanwhile(self, group: Group) -> Iterator[str]:
        ended = [
            shortened(each.name) if each.opening.tool else who(each.name)
            for each in group.meanwhile
            if (self._results(each) if each.opening.tool else self._reply(each))
        ]
        if ended:
            yield f"Meanwhile, {listed(ended)}, asked earlier, {'end' if ended[1:] else 'ends'}."
        waits = [self._events[at] for at in group.span if self._events[at].rule == "sleep"]
        if waits and self._events[group.lead].rule != "sleep":
            yield (waits[0].text if len(waits) == 1 else f"The program waits {times(len(waits))}.")

    def _caveats(self, group: Group) -> Iterator[str]:
        return (self._events[at].text for at in group.span if self._events[at].rule == "ignored")

    def _model_calls(self, agent: str) -> list[ModelCall]:
        return [c for c in self._trace.model_calls if c.agent == agent and c.event in self._span]

    def _why(self, agent: str) -> str:
        calls = self._model_calls(agent)
        return calls[0].grounds.why if calls and calls[0].grounds else ""

    def _slip(self, *agents: str) -> str:
        slipped = [self._events[at].actor for at in self._trace.slips if at in self._span]
        if not (names := [who(name) for name in slipped if name in agents]):
            return ""
        return f"{listed(names)} {'slip' if names[1:] else 'slips'} here, {_ASSUMED}."

    def _results(self, call: Activity) -> list[Event]:
        events = (self._events[at] for at in call.own if at in self._span)
        return [event for event in events if event.kind == "observe"]

    def _reply(self, talk: Activity) -> Event | None:
        events = (self._events[at] for at in talk.own if at in self._span)
        return next((event for event in events if event.kind == "respond"), None)

    def _calls_in(self, talks: Sequence[Activity]) -> list[Activity]:
        family = (each for talk in talks for each in talk.family() if each.opening.tool)
        return [each for each in family if any(at in self._span for at in each.own)]


def _exact(event: Event) -> str:
    return event.detail or event.text


def _stated(event: Event) -> dict[str, str | None]:
    return dict(stated_in(_exact(event)))


def _results_of(records: Sequence[Event]) -> str:
    if records[1:]:
        return f"results of {some(len(records), 'look-up')}"
    return f"result of {shortened(records[0].tool)}"


def _tally(votes: Sequence[str | None], asked: int) -> str:
    counts = Counter(votes).most_common()
    parts = []
    for decision, count in counts:
        says = f"{'says' if count == 1 else 'say'} {clipped(decision or '')}"
        whom = f"all {number(count)}" if count == asked > 2 else number(count)
        parts.append(
            f"{'both' if count == asked == 2 else whom} {says if decision else 'cannot decide'}"
        )
    return f"{', and '.join(parts) if len(parts) == 2 else listed(parts)}."


def _straggler(replies: Sequence[Event], start_ms: int) -> Event | None:
    """The last to reply, if it takes over twice as long as any other."""
    *_, second, last = sorted(replies, key=lambda reply: reply.at_ms)
    return last if last.at_ms - start_ms > 2 * (second.at_ms - start_ms) else None
