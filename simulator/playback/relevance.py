"""Which settings can act on a run, and which of a world's facts bear on its verdict."""

from collections.abc import Iterable
from dataclasses import replace
from weakref import WeakKeyDictionary

from simulator.engine import simulate
from simulator.engine.trace import Trace
from simulator.scenario.harness import Harness
from simulator.scenario.program import Program
from simulator.scenario.scenario import Setup
from simulator.scenario.world.facts import Facts, same
from simulator.scenario.world.reasoner import Reasoner
from simulator.scenario.world.rows import JudgeRow
from simulator.scenario.world.world import World

NOT_GUARDS = (
    "case", "seed", "slip_rate", "model", "context_window", "prompt_cache", "system_padding",
    "reasoning_tokens", "drop_thoughts", "input_price", "cached_price", "output_price",
)  # fmt: skip
"""The settings that apply when a program is the loop. Every other is the program's to write."""
_good_days: WeakKeyDictionary[Program, list[Trace]] = WeakKeyDictionary()


def acts_on(setting: str, setup: Setup) -> bool:
    """A program has no guards but those in its code, and the stand-in writes it no thoughts."""
    return not setup.program or (setting in NOT_GUARDS and setting != "drop_thoughts")


def agents_of(setup: Setup) -> list[str]:
    """Those that a fault can strike. A program's are whoever it names in any of the cases."""
    if not setup.program:
        return list(setup.agents)
    casts = (trace.actors[1:] for trace in good_days(setup))
    names = (a.name for cast in casts for a in cast if a.role in ("agent", "person"))
    written = (fault.agent for fault in setup.faults[setup.added_faults :] if fault.agent)
    return list(dict.fromkeys([*names, *written]))


def good_days(setup: Setup) -> list[Trace]:
    """A program's run in each case, with no fault. Only playing it shows what it can reach."""
    assert setup.program
    if setup.program not in _good_days:
        good_day = replace(setup, faults=(), added_faults=0, edits={})
        days = (Harness(case=case) for case in setup.world.cases or [None])
        _good_days[setup.program] = [simulate(replace(good_day, harness=day)) for day in days]
    return _good_days[setup.program]


def judged_conclusions(world: World) -> list[str]:
    """The names that the rules give and the judge tests, such as `decision`."""
    given = {name for rule in world.rules for name in rule.so if name not in world.facts}
    tested = (test.name for row in world.judge for test in row.when)
    return [name for name in dict.fromkeys(tested) if name in given]


def agree(one: str | None, other: str | None) -> bool:
    return one == other if one is None or other is None else same(one, other)


class Relevance:
    """Its methods raise LimitReached once they have done as much work as a run may."""

    def __init__(self, world: World, facts: Facts, row: int | None) -> None:
        self._world, self._facts, self._reasoner = world, facts, Reasoner()
        self.truth = world.conclude(facts, self._reasoner)
        self.conclusions = judged_conclusions(world)
        rows = [] if row is None else [world.judge[row]]
        named = (name for each in rows for name in each.names_used())
        self.turns_on_truth = any(name.removeprefix("now.") in self.truth for name in named)
        """False if the row that applied looks only at what was said or done."""
        if not rows or rows[0].outcome != "correct":
            rows += [each for each in world.judge if self._is_goal(each)][:1]
        tested = (each.model_copy(update={"why": ""}).names_used() for each in rows)
        self.tested = list(dict.fromkeys(name for names in tested for name in names))
        """All that the judge tested in the row that applied, and would have in a right one."""

    def that_matter(self) -> list[str]:
        """The facts that the true conclusions rest on, and then those that the judge tested."""
        names = [*self._grounds(self.conclusions), *self.tested]
        return [name for name in dict.fromkeys(names) if name in self._facts]

    def sways(self, name: str, held: Facts) -> bool:
        """Whether holding this one fact wrongly, or not at all, can account for a wrong result."""
        if name in self.tested:
            return True
        if all(agree(held.get(each), self.truth.get(each)) for each in self.conclusions):
            return False
        given = {each: held[each] for each in self._facts if each in held}
        spoilt = {each: value for each, value in self._facts.items() if each != name}
        spoilt |= {name: held[name]} if name in held else {}
        mended = given | {name: self._facts[name]}
        return self._differ(spoilt, self._facts) or self._differ(mended, given)

    def _differ(self, one: Facts, other: Facts) -> bool:
        first, second = (self._world.conclude(each, self._reasoner) for each in (one, other))
        return not all(agree(first.get(name), second.get(name)) for name in self.conclusions)

    def _is_goal(self, row: JudgeRow) -> bool:
        of_truth = tuple(test for test in row.when if test.name in self.truth)
        return row.outcome == "correct" and self._reasoner.holds(of_truth, self.truth)

    def _grounds(self, conclusions: Iterable[str]) -> list[str]:
        known, rests_on = dict(self._facts), dict[str, list[str]]()
        for rule in self._world.rules:
            after = self._reasoner.conclude((rule,), known)
            if new := after.keys() - known.keys():
                tested = list(rule.model_copy(update={"so": {}}).names_used())
                rests_on |= dict.fromkeys(new, tested)
            known = after
        names = list(conclusions)
        for name in names:
            names += [each for each in dict.fromkeys(rests_on.get(name, ())) if each not in names]
        return names
