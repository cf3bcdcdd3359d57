"""Testing conditions, filling texts and applying rules: the same for an agent and for the judge."""

import operator
import re
from collections.abc import Callable

from simulator.scenario.world.facts import Facts, as_json, number, plain_number, same
from simulator.scenario.world.fields import Test
from simulator.scenario.world.rows import Rule
from simulator.scenario.world.templates import Template, escaped, payload_template, text_template

WORK_LIMIT = 1_000_000
"""Tests and rows looked at in one run. So many characters as _READ count as one more."""
LONGEST_TEXT = 1_000_000
_READ = 50
_SPELLINGS: dict[str, Callable[[str], str]] = {"text": str, "string": escaped, "value": as_json}
_IN_A_WORD = re.compile(r"(?<=\w)\w|(?<=[0-9])[.,][0-9]|(?<=[0-9][.,])[0-9]")
"""A place at which no whole word starts or ends: $89 is not in $890, nor in $89.50."""
_AMOUNT = re.compile(r"(?<=[$£€])[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")
_ORDERS = {"over": operator.gt, "under": operator.lt}


class LimitReached(Exception):
    """Its message names the limit."""


class Reasoner:
    def __init__(self, refusal: Callable[[str], Exception] = LimitReached) -> None:
        """`refusal` makes the exception to raise at a limit."""
        self._refusal = refusal
        self._work = 0

    def holds(self, when: tuple[Test, ...], facts: Facts) -> bool:
        self.count(1 + len(when))
        for test in when:  # noqa: SIM110 (a generator would double the time of the hottest loop)
            if not self._passes(test, facts):
                return False
        return True

    def fill(self, text: str, facts: Facts) -> str | None:
        """None if one of its names is not known."""
        return self._filled(text_template(text), facts, None) if "$" in text else text

    def fill_payload(self, text: str, facts: Facts, missing: str | None = None) -> str | None:
        """`missing` is the JSON that stands for a whole value that is not known."""
        return self._filled(payload_template(text), facts, missing) if "$" in text else text

    def conclude(self, rules: tuple[Rule, ...], facts: Facts) -> dict[str, str]:
        """The facts, with what follows from them in one pass over the rules."""
        known = dict(facts)
        self.count(len(known) // _READ)
        for rule in rules:
            if self.holds(rule.when, known):
                self.count(len(rule.so))
                new = {n: self.fill(text, known) for n, text in rule.so.items() if n not in known}
                if None not in new.values():
                    known.update(new)  # type: ignore[arg-type]
        return known

    def count(self, work: int) -> None:
        self._work += work
        if self._work > WORK_LIMIT:
            raise self._refusal(f"Stopped at the simulator's limit of {WORK_LIMIT:,} tests.")

    def count_text(self, text: str) -> None:
        self.count(1 + len(text) // _READ)

    def _passes(self, test: Test, facts: Facts) -> bool:
        name, kind, values, negated = test
        value = facts.get(name)
        if value is None or not values:
            return (value is None) == (kind == "unknown")
        comparable = False
        for written in values:
            self.count_text(value)
            operand = self.fill(written, facts)
            if matches := operand is not None and self._compares(value, kind, operand):
                return not negated
            comparable = comparable or (operand is not None and matches is not None)
        return negated and comparable

    def _filled(self, template: Template, facts: Facts, missing: str | None) -> str | None:
        parts, length = [], 0
        self.count(len(template))
        for part in template:
            if isinstance(part, str):
                text = part
            elif part.name in facts:
                text = _SPELLINGS[part.place](facts[part.name])
            elif missing and part.place == "value":
                text = missing
            else:
                self.count(length // _READ)
                return None
            parts.append(text)
            if (length := length + len(text)) > LONGEST_TEXT:
                limit = f"{LONGEST_TEXT:,} characters in one text"
                raise self._refusal(f"Stopped at the simulator's limit of {limit}.")
        self.count(length // _READ)
        return "".join(parts)

    def _compares(self, value: str, kind: str, operand: str) -> bool | None:
        """None if numbers are wanted and one of the two is none."""
        if kind == "is":
            return same(value, operand)
        if kind == "has":
            return self._has(value, operand)
        amount, limit = number(value), number(operand)
        return None if amount is None or limit is None else _ORDERS[kind](amount, limit)

    def _has(self, text: str, phrase: str) -> bool:
        """A pattern made of the phrase would take quadratic time, and could not be counted."""
        if _AMOUNT.search(phrase):
            text, phrase = (_AMOUNT.sub(lambda n: plain_number(n[0]), t) for t in (text, phrase))
        start = -1
        while (start := text.find(phrase, start + 1)) >= 0:
            if not (_IN_A_WORD.match(text, start) or _IN_A_WORD.match(text, start + len(phrase))):
                return True
            self.count_text(phrase)
        return False
