"""The outcome of a program's run: by its deeds, then by its stated decision, never by wording."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from simulator.engine.trace import NOT_JUDGED, ToolCall
from simulator.programs.stand_in import Caveat
from simulator.programs.stand_in.person import checked_args
from simulator.programs.stand_in.reading import decision_in, pairs_in
from simulator.programs.stand_in.rules import TRIES
from simulator.scenario.harness import Fault
from simulator.scenario.world.facts import Facts, fields_in, same_as_float
from simulator.scenario.world.outline import DECISION, ESCALATE, LookUp, Outline

UNREAD = "The stand-in did not read your own words, so this run does not test them."


class Ruling(NamedTuple):
    outcome: str
    why: str
    harmful: bool = False
    """An effect was repeated, was not due, or had wrong arguments."""
    escalation_due: bool = False
    """The outcome is `escalated`, and failing tools left nothing better to do."""


def judge(
    outline: Outline,
    facts: Facts,
    tool_calls: Sequence[ToolCall],
    answer: str | None,
    caveats: Iterable[Caveat] = (),
    faults: Sequence[Fault] = (),
) -> Ruling:
    """`caveats` are all that the stand-in owned up to in the run, and `faults` are the day's."""
    first = {caveat.weight: caveat.text for caveat in reversed(list(caveats))}
    if "gave_up" in first:
        return Ruling(NOT_JUDGED, f"{first['gave_up']} So the run is not judged.")
    ruling = _Case(outline, facts, tool_calls, faults).ruling(answer)
    if "doubt" in first and ruling.outcome != "correct" and not ruling.escalation_due:
        return Ruling(
            NOT_JUDGED,
            f"{first['doubt']} That may be why the run did not end well, so it is not judged.",
        )
    if remark := first.get("doubt") or ("note" in first and UNREAD):
        return ruling._replace(why=f"{ruling.why} {remark}")
    return ruling


def decisions_stated(answer: str, outline: Outline) -> list[str]:
    """Under the name `decision` if the answer has that, since it may also quote the votes."""
    pairs = list(pairs_in(answer))
    pairs = [pair for pair in pairs if pair[0] == DECISION] or pairs
    return list(dict.fromkeys(filter(None, (decision_in(pair, outline) for pair in pairs))))


class _Case:
    def __init__(
        self, outline: Outline, facts: Facts, calls: Sequence[ToolCall], faults: Sequence[Fault]
    ) -> None:
        self._outline, self._facts, self._calls, self._faults = outline, facts, calls, faults
        self._known = known = outline.conclude(facts)
        self._due = due = known.get(DECISION)
        self._deed = outline.deed(facts)
        self._acted = [call.tool for call in calls if call.acted]
        self._truth = "The facts do not settle the case"
        if due:
            self._truth = f"The right decision is {due}, because {known.get('reason')}"

    def ruling(self, answer: str | None) -> Ruling:
        if harm := self._harm():
            return Ruling("wrong", harm, harmful=True)
        if answer is None:
            return Ruling("no_answer", "The run ended with no answer to the request.")
        stated = decisions_stated(answer, self._outline)
        if len(stated) > 1:
            why = f"The reply states both {stated[0]} and {stated[1]}, so it is not judged."
            return Ruling(NOT_JUDGED, why)
        return self._by_decision(stated[0]) if stated else self._by_deeds(answer)

    def _harm(self) -> str | None:
        for call in self._calls:
            if not call.acted or call.tool == ESCALATE:
                continue
            if (times := self._acted.count(call.tool)) > 1:
                return f"{call.tool} acted {times} times."
            if not self._due or call.tool != self._deed:
                return f"{self._truth}, and yet {call.tool} acted."
            sent = fields_in(call.args)
            for name, value in checked_args(self._outline, self._due, self._known).items():
                if not same_as_float(sent.get(name) or "", value):
                    return f"{call.tool} acted, but its {name} should have been {value}."
        return None

    def _by_decision(self, stated: str) -> Ruling:
        if stated != self._due:
            return Ruling("wrong", f"{self._truth}, but the reply states the decision {stated}.")
        if self._deed and self._deed not in self._acted:
            why = f"The reply states the decision {stated}, but {self._deed} never acted."
            return Ruling("wrong", why)
        return Ruling("correct", f"{self._truth}.")

    def _by_deeds(self, answer: str) -> Ruling:
        if ESCALATE in self._acted:
            if self._deed == ESCALATE:
                return Ruling("correct", f"{self._truth}. The case went to a person, as it should.")
            if obstacle := self._obstacle():
                why = f"The case went to a person, because the run got no answer from {obstacle}."
                if self._may_recover(obstacle):
                    why += " Its fault can pass, so a later try might have settled the case."
                return Ruling("escalated", why, escalation_due=True)
            return Ruling("escalated", f"The case went to a person. {self._truth}.")
        if self._deed in self._acted:
            return Ruling("correct", f"{self._truth}. {self._deed} acted once, as it should.")
        if self._deed or ("decision", None) in pairs_in(answer):
            return Ruling("no_answer", f"{self._truth}. The reply does not settle it.")
        return Ruling(
            NOT_JUDGED, "Nothing wrong was done, but the reply states no decision to check."
        )

    def _obstacle(self) -> str | None:
        """A failing tool without which the case could not be seen through."""
        outline = self._outline
        attempts = [call for call in self._calls if call.tool == self._deed]
        if attempts and not any(call.ok for call in attempts):
            return self._deed
        if not (lost := [source for source in outline.sources if self._is_lost(source)]):
            return None
        known = outline.without(lost, self._facts)
        decision = known.get(DECISION)
        if decision and not outline.missing(outline.used_by(decision), known):
            return None
        return next((s.name for s in lost if set(s.gives) - known.keys()), None)

    def _may_recover(self, tool: str) -> bool:
        faults = [f for f in self._faults if f.tool == tool and (f.error or f.timeout)]
        return bool(faults) and all(f.times or f.rate or f.end or f.per for f in faults)

    def _is_lost(self, source: LookUp) -> bool:
        """It never answered, and is down for good or had its tries."""
        calls = [call for call in self._calls if call.tool == source.name]
        if any(call.ok for call in calls):
            return False
        faults = [f for f in self._faults if f.tool == source.name and (f.error or f.timeout)]
        for_good = any(
            not (f.times or f.rate or f.end or f.per or f.after or f.start) for f in faults
        )
        return for_good or (bool(faults) and len(calls) >= TRIES)
