"""Each case of a world, gone through as an agent would: can it decide, and carry that out?"""

import json
import re
from collections.abc import Callable, Iterator

from simulator.scenario.problems import Mistake, Path, quoted
from simulator.scenario.world.decisions import DECISION, named
from simulator.scenario.world.facts import Facts, number, same, stated_in
from simulator.scenario.world.outline import Outline
from simulator.scenario.world.reasoner import Reasoner
from simulator.scenario.world.rows import AnswerRow, written_out

_FITS: dict[str, Callable[[str], object]] = {
    "integer": re.compile(r"-?[0-9]+(\.0+)?").fullmatch,
    "number": lambda value: number(value) is not None,
    "boolean": lambda value: value in ("true", "false"),
}


class _Stuck(Exception):
    """Its arguments are a Mistake."""


def check_cases(outline: Outline) -> Iterator[Mistake]:
    """Each place is blamed once, for the first case that goes wrong there."""
    found = dict(_comparisons(outline))
    cases: list[tuple[str | None, Facts]] = [*outline.cases.items(), (None, outline.world.facts)]
    for case, truth in () if found else cases:
        try:
            _rehearse(outline, truth)
        except _Stuck as stuck:
            path, cause = stuck.args
            found.setdefault(path, f"in case '{case}', {cause}" if case else cause)
    return iter(found.items())


def _comparisons(outline: Outline) -> Iterator[Mistake]:
    """A word such as `never` may stand in for a number, but `1,200` or `30%` is meant as one."""
    ordered = (
        test for rule in outline.rules for test in rule.when if test.kind in ("over", "under")
    )
    compared = {name for test in ordered for name in (test.name, *named(test.values[0]))}
    world = outline.world
    tables: dict[Path, Facts] = {("cases", name, "facts"): t for name, t in outline.cases.items()}
    for name in compared & world.facts.keys():
        values = {(*path, name): facts[name] for path, facts in tables.items() if name in facts}
        values = {path: value for path, value in values.items() if value != world.facts[name]}
        values["facts", name] = world.facts[name]
        has_numbers = any(number(value) is not None for value in values.values())
        for path, value in values.items():
            if number(value) is None and (re.search("[0-9]", value) or not has_numbers):
                cause = f"a rule compares '{name}' as a number, and {quoted(value)} is none"
                yield path, f"{cause}; write digits alone, such as 1200.50"


def _rehearse(outline: Outline, truth: Facts) -> None:
    due = outline.conclude(truth)
    if DECISION not in due:
        if truth.keys() == outline.world.facts.keys():  # a case may take a fact away on purpose
            raise _Stuck(("rules",), "no rule gives a decision; end with a rule that has no 'when'")
        return
    known = {name: truth[name] for name in outline.given} | outline.policy(truth)[1]
    silent = []
    for source in outline.sources:
        if all(fact in known for fact in source.takes):
            stated = _result(outline, source.name, {f: known[f] for f in source.takes}, truth)
            known |= {fact: truth[fact] for fact in source.gives if stated.get(fact) is not None}
            silent += [(source.name, fact) for fact in source.gives if fact not in known]
    decision, lacks = due[DECISION], outline.lacks(known)
    if lacks or DECISION not in outline.conclude(known):
        waited_for = [fact for source in outline.missing(lacks, known) for fact in source.gives]
        tool, fact = next((each for each in silent if each[1] in waited_for), ("", ""))
        cause = f"{tool} does not give '{fact}'" if tool else "the tools do not give enough"
        raise _Stuck(("tools", tool), f"{cause}, and the decision '{decision}' depends on that")
    if deed := outline.decisions[decision].do:
        args = {k: Reasoner().fill(text, due) or "" for k, text in outline.args(decision).items()}
        receipt = _result(outline, deed, args, truth)
        if lost := [key for key in outline.receipts[deed] if receipt.get(key) is None]:
            cause = f"the decision is '{decision}', but {deed} does not answer with '{lost[0]}'"
            raise _Stuck(("tools", deed), cause)


def _result(outline: Outline, name: str, args: Facts, truth: Facts) -> dict[str, str | None]:
    """What a tool states to a right call, which must be true. An error states nothing."""
    tool, reasoner = outline.tools[name], Reasoner()
    for parameter, spec in json.loads(tool.parameters).items():
        kind, value = str(spec.get("type")), args[parameter]
        if kind in _FITS and not _FITS[kind](value):
            cause = f"'{parameter}' is {quoted(value)}, which is no {kind}; change the type"
            raise _Stuck(("tools", name, "parameters", parameter), cause)
    facts = {**outline.conclude(truth), **{f"args.{key}": value for key, value in args.items()}}
    rows = (*written_out(tool.answers), *([AnswerRow()] if tool.returns is not None else []))
    row = next((row for row in rows if reasoner.holds(row.when, facts)), None)
    if row is None:
        raise _Stuck(("tools", name), f"none of {name}'s answers applies; give it a 'returns'")
    written = "" if row.error else row.returns or tool.returns or ""
    stated = dict(stated_in(reasoner.fill_payload(written, facts, missing="null") or ""))
    for fact, told in stated.items():
        is_read = fact in outline.used or fact in outline.derived
        if is_read and told is not None and not same(told, facts.get(fact, "")):
            right = quoted(facts[fact]) if fact in facts else "unknown"
            advice = "rename that key" if tool.effect else f"write {fact}: ${fact}"
            cause = f"{name} says that '{fact}' is {quoted(told)}, but it is {right}; {advice}"
            raise _Stuck(("tools", name, "returns", fact), cause)
    return stated
