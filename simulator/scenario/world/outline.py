"""All that follows from a world with `decisions`: for programs, the stand-in and the judge."""

import json
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from simulator.scenario.actors import Tool
from simulator.scenario.files import WorldFile
from simulator.scenario.world.decisions import (
    DECISION,
    ESCALATE,
    REASON,
    Finding,
    deduce,
    lacking,
    named,
    reads,
)
from simulator.scenario.world.facts import Facts, as_object, overlaid, statements
from simulator.scenario.world.fields import Test
from simulator.scenario.world.rows import Rule, written_out
from simulator.scenario.world.templates import fill_prompt, payload_template

__all__ = ["DECISION", "ESCALATE", "REASON", "LookUp", "Outline", "named"]

_DONE = '{"done": true}'
_SLIPPED = "that is how the records read to me"
_CACHED_FINDINGS = 512


class LookUp(NamedTuple):
    """A source: a tool with no effect, whose result holds facts."""

    name: str
    takes: list[str]
    gives: list[str]
    wave: int = 0
    """How many look-ups must finish, one after another, before it can start."""


class Outline:
    def __init__(self, world: WorldFile) -> None:
        self.world = world
        """The file as it was written."""
        self.decisions = world.decisions
        self.route_by = world.route_by
        self.rules = tuple(written_out(world.rules))
        self.derived = {name for rule in self.rules for name in rule.so} - world.facts.keys()
        """The names that only rules give."""
        tools = {**world.tools, ESCALATE: _escalation(world.facts)}
        self.tools = {name: _with_a_receipt(tool) for name, tool in tools.items()}
        """The world's, and `escalate`."""
        self.receipts = {name: self.keys(name) for name, tool in self.tools.items() if tool.effect}
        """For each effect, the keys of the result which shows that it acted."""
        self.given = [name for name in dict.fromkeys(named(world.task)) if name in world.facts]
        """The facts that the task states."""
        self.sources, self.stuck = self._in_waves()
        """The sources in the order that they can be asked, and those that never can."""
        self.found = {*self.given, *(fact for source in self.sources for fact in source.gives)}
        """The facts that can be learnt without the policy."""
        self.cases = {name: overlaid(world.facts, c.facts) for name, c in world.cases.items()}
        """What is true in each case."""
        self._finding = lru_cache(_CACHED_FINDINGS)(self._deduce)

    def __reduce__(self) -> tuple[type["Outline"], tuple[WorldFile]]:
        """It goes to the workers that play trials, which know a setup by its pickle."""
        return Outline, (self.world,)

    @cached_property
    def keys_taken(self) -> list[str]:
        """The facts that say whom or what a request is about."""
        taken = (fact for source in self.sources for fact in source.takes)
        return list(dict.fromkeys([*self.given, *taken]))

    @cached_property
    def used(self) -> set[str]:
        """The facts that some rule, decision or source uses."""
        names = {*self.keys_taken, *(fact for rule in self.rules for fact in reads(rule))}
        names.update(fact for name in self.decisions for fact in self.used_by(name))
        return names & self.world.facts.keys()

    @cached_property
    def facts(self) -> list[str]:
        """Those that are used, and can be learnt without the policy."""
        return [fact for fact in self.world.facts if fact in self.found and fact in self.used]

    @cached_property
    def kinds(self) -> dict[str, list[str]]:
        """Each value that `route_by` has, with the sources that such a request may need."""
        if not self.route_by:
            return {}
        values = (facts.get(self.route_by) for facts in (self.world.facts, *self.cases.values()))
        return {kind: self._sources_for({self.route_by: kind}) for kind in values if kind}

    @cached_property
    def slips(self) -> tuple[Rule, ...]:
        """The world's own. By default the first decision slips to the second, and others to it."""
        return tuple(written_out(self.world.slips) if self.world.slips else self._usual_slips())

    @property
    def truths(self) -> dict[str | None, Facts]:
        """What is true in each case. A world with no cases has one, with no name."""
        return dict(self.cases.items() or [(None, self.world.facts)])

    def task(self, truth: Facts) -> str:
        """The user's words."""
        return fill_prompt(self.world.task or "", truth)[0]

    def brief(self, truth: Facts) -> str:
        """The task as a program gets it: the user's words, then the facts in them as JSON."""
        return f"{self.task(truth)}\n{as_object(truth, self.given)}".strip()

    def policy(self, truth: Facts) -> tuple[str, dict[str, str]]:
        """Its text, and the facts that the text states."""
        return fill_prompt(self.world.policy, truth)

    def conclude(self, facts: Facts) -> Facts:
        """The facts with what certainly follows from them, however few they are."""
        return self._finding(frozenset(facts.items())).known

    def deed(self, truth: Facts) -> str | None:
        """The tool that the facts call for, if any. A case that no rule fits goes to a person."""
        decision = self.conclude(truth).get(DECISION)
        return self.decisions[decision].do if decision else ESCALATE

    def needed(self, truth: Facts) -> list[LookUp]:
        """The sources without any one of which a case that has a decision cannot be decided."""
        if DECISION not in self.conclude(truth):
            return []
        return [each for each in self.sources if DECISION not in self.without([each], truth)]

    def without(self, lost: Collection[LookUp], truth: Facts) -> Facts:
        """What can be concluded when those sources give nothing."""
        known = {name: truth[name] for name in self.given if name in truth} | self.policy(truth)[1]
        for source in self.sources:
            if source not in lost and all(fact in known for fact in source.takes):
                known |= {fact: truth[fact] for fact in source.gives if fact in truth}
        return self.conclude(known)

    def lacks(self, facts: Facts) -> list[str]:
        """The unknown facts that could settle the decision, or that carrying it out needs."""
        finding = self._finding(frozenset(facts.items()))
        decision = finding.known.get(DECISION, "")
        needed = self.used_by(decision) if decision in self.decisions else [DECISION]
        return [fact for fact in lacking(needed, finding) if fact in self.world.facts]

    def wanted(self, facts: Facts) -> list[LookUp]:
        """The sources that are still worth asking, for someone who knows the policy."""
        return self.missing(self.lacks(facts), facts)

    def missing(self, names: Iterable[str], known: Facts) -> list[LookUp]:
        """The sources of those facts that are not known, and of their unknown arguments."""
        unknown = set(names) - known.keys()
        chosen = []
        for source in reversed(self.sources):
            if unknown.intersection(source.gives):
                chosen.append(source)
                unknown |= set(source.takes) - known.keys()
        return chosen[::-1]

    def takes(self, tool: str) -> list[str]:
        return list(json.loads(self.tools[tool].parameters))

    def keys(self, tool: str) -> list[str]:
        """Those of any result that a tool can give."""
        return _keys(self.tools[tool])

    def args(self, decision: str) -> dict[str, str]:
        """The arguments of a decision's deed, with `$names` still in them."""
        written = self.decisions[decision]
        if written.do not in self.tools:
            return {}
        return {**{name: f"${name}" for name in self.takes(written.do)}, **written.args}

    def used_by(self, decision: str) -> list[str]:
        """The names in a decision's words and arguments."""
        texts = (self.decisions[decision].say, *self.args(decision).values())
        return list(dict.fromkeys(name for text in texts for name in named(text)))

    def _deduce(self, facts: frozenset[tuple[str, str]]) -> Finding:
        return deduce(self.rules, dict(sorted(facts)), self.derived)

    def _in_waves(self) -> tuple[list[LookUp], list[LookUp]]:
        waiting = []
        for name in (name for name, tool in self.tools.items() if not tool.effect):
            takes = self.takes(name)  # an argument that is echoed is no finding
            if gives := [k for k in self.keys(name) if k in self.world.facts and k not in takes]:
                waiting.append(LookUp(name, takes, gives))
        ordered: list[LookUp] = []
        found, wave = set(self.given), 0
        while ready := [source for source in waiting if found.issuperset(source.takes)]:
            waiting = [source for source in waiting if source not in ready]
            ordered += [source._replace(wave=wave) for source in ready]
            found.update(fact for source in ready for fact in source.gives)
            wave += 1
        return ordered, waiting

    def _sources_for(self, facts: Facts) -> list[str]:
        finding = self._finding(frozenset(facts.items()))
        ends = (so.get(DECISION, "") for so in (finding.known, *(rule.so for rule in finding.open)))
        used = [name for end in ends if end in self.decisions for name in self.used_by(end)]
        stated = dict.fromkeys(self.given, "")
        return [each.name for each in self.missing(lacking([DECISION, *used], finding), stated)]

    def _usual_slips(self) -> Iterator[Rule]:
        first, *others = self.decisions
        for right, wrong in (*((first, o) for o in others[:1]), *((o, first) for o in others)):
            so = {DECISION: wrong, REASON: _SLIPPED}
            yield Rule.model_construct(when=(Test(DECISION, "is", (right,)),), so=so)


def _escalation(facts: Facts) -> Tool:
    """Its result must not pass for one of the world's facts."""
    receipt = "escalation" if "ticket" in facts else "ticket"
    written = {"parameters": {REASON: "string"}, "effect": True, "returns": {receipt: "T-208"}}
    return Tool.model_validate({"description": "Pass the case to a person.", **written})


def _keys(tool: Tool) -> list[str]:
    results = (tool.returns, *(row.returns for row in written_out(tool.answers)))
    parts = (part for result in results for part in (*payload_template(result or ""), "\n"))
    filled = "".join(part if isinstance(part, str) else "0" for part in parts)
    return list(dict.fromkeys(name for name, _ in statements(filled)))


def _with_a_receipt(tool: Tool) -> Tool:
    """An effect whose result has no keys could not show that it acted."""
    if tool.effect and not _keys(tool):
        return tool.model_copy(update={"returns": _DONE})
    return tool
