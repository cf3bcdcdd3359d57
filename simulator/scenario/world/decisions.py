"""What a world may decide, and its rules applied so that half of the facts never mislead them."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from simulator.scenario import values as v
from simulator.scenario.record import Record
from simulator.scenario.world.facts import Facts
from simulator.scenario.world.fields import Test, Values
from simulator.scenario.world.reasoner import Reasoner
from simulator.scenario.world.rows import Rule
from simulator.scenario.world.templates import names_in, text_template

DECISION, REASON, ESCALATE = "decision", "reason", "escalate"
MAX_DECISIONS = 20


class Decision(Record):
    say: v.Filled
    """What the user is told. It may name facts, $reason, and keys of its tool's result."""
    do: v.Name | None = None
    """The tool with an effect that carries it out, or escalate."""
    args: Values = {}
    """That tool's arguments. Default: each is the fact of the same name."""


class Finding(NamedTuple):
    known: Facts
    """The facts, with all that certainly follows from them."""
    open: tuple[Rule, ...]
    """The rules that could yet be the first to match."""


def named(text: str | None) -> list[str]:
    """The facts that a text names with `$`."""
    return names_in(text_template(text or ""))


def reads(rule: Rule) -> list[str]:
    """The facts that a rule tests, or puts into words."""
    return list(dict.fromkeys(rule.names_used()))


def subject(rule: Rule) -> str:
    """What a rule is there to settle."""
    return DECISION if DECISION in rule.so else next(iter(rule.so), "")


def deduce(
    rules: Sequence[Rule], facts: Facts, derived: Collection[str], reasoner: Reasoner | None = None
) -> Finding:
    """The first matching rule wins, but only once every earlier rival is known to fail.

    `derived` holds the names that only rules give.
    """
    reasoner, known = reasoner or Reasoner(), dict(facts)
    undecided: list[Rule] = []
    in_reach: list[Rule] = []
    matched: set[str] = set()

    def is_open(name: str) -> bool:
        """What only rules give is absent for good once each of those rules has failed."""
        if name in known:
            return False
        return name not in derived or any(name in rule.so for rule in undecided)

    for rule in rules:
        if subject(rule) in known:
            continue
        settled = tuple(test for test in rule.when if not any(map(is_open, tested(test))))
        if not reasoner.holds(settled, known):
            continue
        matches = len(settled) == len(rule.when)
        if matches and not any(_must_wait(rule, earlier) for earlier in undecided):
            filled = {name: reasoner.fill(text, known) for name, text in rule.so.items()}
            new = {name: value for name, value in filled.items() if value is not None}
            if len(new) == len(filled):
                known = new | known
                continue
        undecided.append(rule)
        if subject(rule) not in matched:
            in_reach.append(rule)
        if matches:
            matched.add(subject(rule))
    return Finding(known, tuple(rule for rule in in_reach if subject(rule) not in known))


def lacking(names: Iterable[str], finding: Finding) -> list[str]:
    """Those of the names that are unknown, with every unknown fact that could settle one."""
    lacks = dict.fromkeys(name for name in names if name not in finding.known)
    for rule in reversed(finding.open):  # a rule reads only what earlier rules give
        if not lacks.keys().isdisjoint(rule.so):
            lacks |= dict.fromkeys(name for name in reads(rule) if name not in finding.known)
    return list(lacks)


def tested(test: Test) -> list[str]:
    """Its own fact, and those that it compares that with."""
    return [test.name, *(name for value in test.values if "$" in value for name in named(value))]


def _must_wait(rule: Rule, earlier: Rule) -> bool:
    """Two reasons for one conclusion are no disagreement, unless the earlier rule is an exception.

    "All is well" is true only once the rule for "the VPN is down" has failed.
    """
    is_exception = set(rule.when) <= set(earlier.when)
    names = (rule.so.keys() | earlier.so.keys()) - (set() if is_exception else {REASON})
    overlap = any(name in rule.so and name in earlier.so for name in names)
    return overlap and any(rule.so.get(name) != earlier.so.get(name) for name in names)
