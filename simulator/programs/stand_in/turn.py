"""One turn of the stand-in: it decides, and then looks up, acts, gives up or answers."""

from collections.abc import Callable
from types import MappingProxyType
from typing import NamedTuple

from simulator.caching import cached_by_text
from simulator.playback.wording import listed
from simulator.programs.stand_in import output
from simulator.programs.stand_in.caveats import CaveatFinder
from simulator.programs.stand_in.reading import failed, pairs_in, read
from simulator.programs.stand_in.rules import Caveat
from simulator.programs.stand_in.toolbox import Offer, Toolbox, WrittenCall
from simulator.programs.stand_in.words import (
    FOUND,
    NOTHING_FOUND,
    OPINION,
    PASSED_ON,
    STUCK,
    said_in,
    spoken,
    undecided,
    values_of,
)
from simulator.providers.incoming import ModelRequest, unsupported
from simulator.scenario.world.facts import Facts, as_object, overlaid
from simulator.scenario.world.outline import DECISION, ESCALATE, REASON, LookUp, Outline
from simulator.scenario.world.reasoner import Reasoner
from simulator.scenario.world.templates import fill_prompt

_NO_FACTS: Facts = MappingProxyType({})
_NO_REASON = "that is what was decided"
_UNSETTLED = "the records do not settle the case"


class StandInReply(NamedTuple):
    rule: str
    """The key in RULES of the rule that it followed."""
    why: str
    """How that rule applied. This is for the student, and the program never gets it."""
    text: str = ""
    calls: tuple[WrittenCall, ...] = ()
    decision: str | None = None
    slipped: bool = False
    seen: Facts = _NO_FACTS
    concluded: Facts = _NO_FACTS
    caveats: tuple[Caveat, ...] = ()


def reply(
    outline: Outline, facts: Facts, request: ModelRequest, slips: Callable[[], bool]
) -> StandInReply:
    """`slips` is asked only if it decides. Raises RequestRefused for what it cannot do at all."""
    asked = outline, tuple(facts.items()), request
    right, decides = _cached_reply(*asked, False)
    return _cached_reply(*asked, True)[0] if decides and slips() else right


@cached_by_text(lambda outline, facts, request, slipped: 1000 + 2 * request.size)
def _cached_reply(
    outline: Outline, facts: tuple[tuple[str, str], ...], request: ModelRequest, slipped: bool
) -> tuple[StandInReply, bool]:
    """The reply, and whether it took a decision. Trials send the same few requests many times."""
    turn = _Turn(outline, dict(facts), request)
    if slipped:
        turn.slip()
    return turn.reply(), turn.decides


class _Turn:
    def __init__(self, outline: Outline, facts: Facts, request: ModelRequest) -> None:
        self._outline, self._request = outline, request
        if request.output_is_tool and request.output and request.output.name in outline.tools:
            raise unsupported(f"be made to call {request.output.name}: leave tool_choice as auto")
        self._fields = output.fields_of(outline, request.output) if request.output else []
        self._asked_for = {field.meaning for field in self._fields}
        self._reading = reading = read(outline, facts, request)
        self._tools = Toolbox(outline, request)
        self._caveats = CaveatFinder(outline, facts, request, reading, self._tools)
        if len(reading.decisions) > 1:
            raise unsupported(
                f"choose between the decisions {listed(reading.decisions)}, which it was sent "
                "together. Count them in code, and send it one"
            )
        self._draft = reading.decisions[0] if reading.decisions else None
        self._wants_decision = not self._fields or bool(self._asked_for & {*output.OWN_FIELDS})
        self._uses_policy = reading.has_policy and (self._wants_decision or bool(request.tools))
        reviews = "agrees" in self._asked_for or (reading.rejected and reading.has_policy)
        self._is_told = self._draft is not None and not reviews
        records = {k: v for k, v in reading.seen.items() if k not in outline.derived}
        self._known = outline.conclude(records) if self._uses_policy else records
        if self._draft and self._is_told:
            self._known = self._as_told(self._draft, records)
        self._known = {**self._known, **reading.since}
        self.decides = DECISION in self._known and not self._is_told
        self._slipped_from: str | None = None

    def slip(self) -> None:
        known, reasoner = self._known, Reasoner()
        for rule in self._outline.slips:
            if reasoner.holds(rule.when, known):
                so = {name: reasoner.fill(text, known) for name, text in rule.so.items()}
                self._known, self._slipped_from = overlaid(known, so), known[DECISION]
                return

    def reply(self) -> StandInReply:
        reply = self._move()
        if self.decides and DECISION in self._known:  # giving up withdraws a decision
            self._caveats.after_deciding(self._known[DECISION])
        self._caveats.about_fields(self._fields)
        return reply._replace(
            decision=self._known.get(DECISION),
            slipped=self._slipped_from is not None,
            seen=self._reading.seen,
            concluded=self._known,
            caveats=self._caveats.found(),
        )

    def _as_told(self, decision: str, records: Facts) -> Facts:
        own = self._known.get(DECISION)
        if own and own != decision:
            self._caveats.kept(decision, own)
        base = self._known if own == decision else records
        return {REASON: _NO_REASON, **base, **self._reading.seen, DECISION: decision}

    def _move(self) -> StandInReply:
        decision = self._known.get(DECISION)
        if decision and self._is_told and (words := self._already_said(decision)):
            why = f"The decision {decision} has been carried out and worded, so it passes that on."
            return self._answer(why, words)
        if calls := self._look_ups():
            return StandInReply("look_up", self._why_look_up(calls), calls=calls)
        return self._carry_out(decision) if decision else self._without_decision()

    def _wanted(self) -> list[LookUp]:
        """What its decision needs, or what could change the decision, or else everything."""
        outline, known = self._outline, self._known
        if decision := known.get(DECISION):
            return outline.missing(outline.used_by(decision), known)
        if self._uses_policy:
            return outline.wanted(known)
        return [source for source in outline.sources if self._lacks(source)]

    def _lacks(self, *sources: LookUp) -> list[str]:
        given = dict.fromkeys(fact for source in sources for fact in source.gives)
        return [f for f in given if f in self._outline.facts and f not in self._known]

    def _look_ups(self) -> tuple[WrittenCall, ...]:
        is_worker = not (self._uses_policy or DECISION in self._known)
        if not self._tools.offers or (is_worker and self._reading.undecided):
            return ()
        calls: list[WrittenCall | None] = []
        unnamed = is_worker
        for source in self._wanted():
            if all(fact in self._known for fact in source.takes):
                offers = self._tools.for_source(source, self._lacks(source))
                unnamed = unnamed or not offers
                calls.append(self._first_call(offers))
        if unnamed and not any(calls):
            kind = self._known.get(self._outline.route_by or "")
            calls.append(self._first_call(self._tools.colleagues(kind)))
        distinct = tuple(dict.fromkeys(filter(None, calls)))
        return distinct if self._request.parallel else distinct[:1]

    def _first_call(self, offers: list[Offer]) -> WrittenCall | None:
        return next(filter(None, (self._tools.look_up(each, self._known) for each in offers)), None)

    def _why_look_up(self, calls: tuple[WrittenCall, ...]) -> str:
        called = [offer for offer in self._tools.offers if offer.name in dict(calls)]
        names = {name for offer in called for name in offer.names}
        served = [s for s in self._wanted() if not names.isdisjoint([s.name, *self._lacks(s)])]
        if not served:
            return f"No tool names what it needs, so it tries {called[0].name}."
        again = ", so it tries again" if all(map(self._tools.results, called)) else ""
        return f"It still lacks {values_of(self._lacks(*served) or served[0].gives)}{again}."

    def _carry_out(self, decision: str) -> StandInReply:
        why, written = self._grounds(decision), self._outline.decisions[decision]
        if written.do is None or self._is_done(written.do):
            return self._answer(why, self._in_words(decision))
        offer = self._tools.for_deed(written.do)
        if offer is None:
            self._caveats.without_tool(written.do)
            lack = f" It was not offered {written.do}." if self._tools.offers else ""
            return self._answer(why + lack, self._as_opinion())
        args = {k: Reasoner().fill(v, self._known) for k, v in self._outline.args(decision).items()}
        unknown = [name for name, value in args.items() if value is None]
        if not unknown and (call := self._tools.deed(offer, self._known, overlaid({}, args))):
            return StandInReply("act", why, calls=(call,))
        if self._tools.results(offer):
            self._caveats.without_receipt(offer, written.do)
            return self._give_up(
                f"{offer.name} has given no receipt", f"{written.do} did not go through"
            )
        needed = [name for name in self._outline.used_by(decision) if name not in self._known]
        self._caveats.lacking(needed)
        return self._give_up(
            f"It lacks {values_of(unknown or offer.required)}, which {offer.name} takes"
        )

    def _grounds(self, decision: str) -> str:
        if self._slipped_from == decision:
            return f"It slips: it takes {decision}, as the policy does, but gets a detail wrong."
        if self._slipped_from:
            return f"It slips: it takes the decision {decision}, in place of {self._slipped_from}."
        if self._is_told:
            return f"It was told the decision {decision}."
        return f"The policy gives the decision {decision}, because {self._known.get(REASON)}."

    def _is_done(self, deed: str) -> bool:
        """It has the receipt, from its own call or from the code that made one."""
        outline, receipt = self._outline, set(self._outline.receipts[deed])
        offer = self._tools.for_deed(deed)
        for result in self._tools.results(offer) if offer else ():
            if not failed(result) and receipt.intersection(n for n, _ in pairs_in(result.text)):
                return True
        if not (shown := receipt.intersection(self._reading.seen) - outline.world.facts.keys()):
            return False
        return bool(shown.difference(*(outline.keys(t) for t in outline.tools if t != deed)))

    def _already_said(self, decision: str) -> str | None:
        say = self._outline.decisions[decision].say
        heard = (m.text for m in self._request.messages if m.role != "assistant")
        lines = (line for text in heard if '{"decision"' in text for line in text.splitlines())
        return next(filter(None, (said_in(line, [say]) for line in lines if spoken(line)[1])), None)

    def _in_words(self, decision: str) -> str:
        say = self._outline.decisions[decision].say
        return Reasoner().fill(say, self._known) or self._as_opinion()

    def _as_opinion(self) -> str:
        return fill_prompt(OPINION, {REASON: _NO_REASON, **self._known})[0]

    def _without_decision(self) -> StandInReply:
        wanted = self._wanted()
        self._caveats.lacking(self._lacks(*wanted))
        if self._uses_policy:
            self._caveats.without_sources(wanted)
            needed = self._outline.lacks(self._known)
            lacks = [fact for fact in self._outline.world.facts if fact in needed]
            return self._give_up(f"It cannot learn {values_of(lacks)}" if lacks else "No rule fits")
        if self._reading.undecided and self._wants_decision:
            return self._give_up("It was told that there is no decision")
        if self._tools.for_deed(ESCALATE) or self._asked_for & {DECISION, "agrees"}:
            self._caveats.without_policy()
            return self._give_up("It has neither the policy nor a decision")
        if self._request.output:
            return self._answer("It fills in the facts that it was sent.", self._report())
        self._caveats.without_sources(wanted)
        self._caveats.as_worker()
        why = "It does not have the policy, so it only reports the facts that it holds."
        return StandInReply("answer", why, self._report())

    def _report(self) -> str:
        held = as_object(self._known, self._outline.facts)
        return f"{FOUND} {held}" if held else NOTHING_FOUND

    def _give_up(self, cause: str, reason: str = _UNSETTLED) -> StandInReply:
        known = self._known = overlaid(self._known, {DECISION: None, REASON: reason})
        offer, is_passed_on = self._tools.for_deed(ESCALATE), self._is_done(ESCALATE)
        if offer and not is_passed_on:
            args = dict.fromkeys(set(self._outline.takes(ESCALATE)) - known.keys(), reason)
            if call := self._tools.deed(offer, known, args):
                return StandInReply("give_up", f"{cause}, so it escalates.", calls=(call,))
        words = PASSED_ON if is_passed_on else STUCK
        if self._request.output:
            text = self._structured(words)
        else:
            text = f"{words} {undecided(known, [] if is_passed_on else self._outline.facts)}"
        ending = "it has escalated" if is_passed_on else "it gives no decision"
        return StandInReply("give_up", f"{cause}, so {ending}.", text)

    def _answer(self, why: str, words: str) -> StandInReply:
        rule = "decide" if self.decides and not self._tools.offers else "answer"
        if self._request.output:
            return StandInReply(rule, why, self._structured(words))
        return StandInReply(rule, why, f"{words} {as_object(self._known, self._stated(words))}")

    def _stated(self, words: str) -> list[str]:
        """The keys of the JSON that ends its answer. If another must act, that needs the reason."""
        if (self._is_told or self._tools.offers) and words != self._as_opinion():
            return [DECISION]
        return [DECISION, REASON]

    def _structured(self, words: str) -> str:
        values = {**self._known, "message": words}
        values.pop("agrees", None)
        if (decision := values.get(DECISION)) and self._draft:
            values["agrees"] = "true" if decision == self._draft else "false"
        elif "agrees" in self._asked_for and not (self._draft or self._reading.undecided):
            self._caveats.without_draft()
        if self._fields:
            return output.filled(self._fields, values)
        if decision:
            return as_object(values, [DECISION, REASON, "message"])
        if REASON in values:
            return undecided(values, [REASON, "message"])
        return as_object(values, self._outline.facts) or "{}"
