"""What, as it is written, would keep a program from running rightly in a world."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from simulator.scenario.files import WorldFile
from simulator.scenario.problems import Mistake, Path, quoted, unknown
from simulator.scenario.world.decisions import DECISION, ESCALATE, REASON, named, subject, tested
from simulator.scenario.world.outline import Outline
from simulator.scenario.world.rows import Rule, written_out
from simulator.scenario.world.templates import names_in, payload_template

MAX_TOOLS, MAX_SOURCES, MAX_RULES, MAX_TESTS = 30, 15, 100, 1000
MAX_TEXT = 10_000
"""Characters in the task, the policy or a `say`."""
_RESERVED = (DECISION, REASON, "agrees", "approved", "message", "error")
_TOOL_NAME = re.compile(r"[A-Za-z0-9_-]{1,40}")
_NEEDED = {
    "task": "write what the user asks",
    "policy": "write the rules in words, for the model to read",
    "rules": "write a 'when' and a 'so' for each way that a case can go",
    "decisions": "write a 'say' for each decision that the rules give",
}


def check_size(world: WorldFile) -> Iterator[Mistake]:
    """That the parts are there, and within the limits. The other checks rest on this."""
    for key, advice in _NEEDED.items():
        if not getattr(world, key):
            yield (key,), f"a world for general patterns needs '{key}'; {advice}"
    if len(world.decisions) == 1:
        yield ("decisions",), "with one decision there is nothing to decide; add another"
    tests = sum(len(t.values) * (len(rule.each) or 1) for rule in world.rules for t in rule.when)
    sizes: list[tuple[Path, int, int, str]] = [
        (("tools",), len(world.tools), MAX_TOOLS, "tools"),
        (("rules",), sum(len(rule.each) or 1 for rule in world.rules), MAX_RULES, "rules"),
        (("rules",), tests, MAX_TESTS, "tests, counting each value in a list"),
        (("task",), len(world.task or ""), MAX_TEXT, "characters"),
        (("policy",), len(world.policy), MAX_TEXT, "characters"),
    ]
    for name, decision in world.decisions.items():
        sizes.append((("decisions", name, "say"), len(decision.say), MAX_TEXT, "characters"))
    for path, size, most, noun in sizes:
        if size > most:
            yield path, f"this has {size:,} {noun}; the limit is {most:,}"


def check_names(outline: Outline) -> Iterator[Mistake]:
    """That every name names something, which an agent can come to know."""
    for check in (_facts, _prompts, _tools, _sources, _rules, _decisions):
        yield from check(outline)


def _facts(outline: Outline) -> Iterator[Mistake]:
    world = outline.world
    for name in world.facts:
        if name in _RESERVED or name.startswith("_"):
            yield ("facts", name), f"agents use '{name}' in their own messages; rename this fact"
    stated = {*outline.given, *named(world.policy)}
    for case, written in world.cases.items():
        for name, value in written.facts.items():
            path = ("cases", case, "facts", name)
            if name not in world.facts:
                yield path, unknown("fact", name, world.facts)
            elif value is None and name in stated:
                yield path, f"the task or the policy states '{name}', so it needs a value"


def _prompts(outline: Outline) -> Iterator[Mistake]:
    world = outline.world
    for key, text in (("task", world.task), ("policy", world.policy)):
        for name in named(text):
            if name not in world.facts:
                yield (key,), unknown("fact", name, world.facts)
    if world.route_by and world.route_by not in world.facts:
        yield ("route_by",), unknown("fact", world.route_by, world.facts)
    elif world.route_by and world.route_by not in outline.given:
        yield ("route_by",), f"a router sees only the task, so that must name ${world.route_by}"


def _tools(outline: Outline) -> Iterator[Mistake]:
    world = outline.world
    for name, tool in world.tools.items():
        path = ("tools", name)
        if name == ESCALATE:
            yield path, f"every world has '{ESCALATE}' already; take this out, or rename it"
        elif not _TOOL_NAME.fullmatch(name):
            yield path, "a model's tool is named with up to 40 of A to Z, 0 to 9, '_' and '-'"
        for key in ("reads", "writes", "loads"):
            if getattr(tool, key):
                yield (*path, key), f"'{key}' is for scripted agents, and not for general patterns"
        for index, row in enumerate(tool.answers):
            if row.sets and not tool.effect:
                yield (*path, "answers", index, "sets"), "only an effect can change a fact"
        known = {*world.facts, *outline.derived, *(f"args.{arg}" for arg in outline.takes(name))}
        used = {"returns": names_in(payload_template(tool.returns or ""))}
        used["answers"] = [fact for row in written_out(tool.answers) for fact in row.names_used()]
        for key, facts in used.items():
            yield from (((*path, key), unknown("fact", f, known)) for f in facts if f not in known)
        for key in outline.keys(name):
            if key in (DECISION, REASON, "agrees", "approved", "error"):
                yield (*path, "returns", key), f"agents would take '{key}' for their own; rename it"


def _sources(outline: Outline) -> Iterator[Mistake]:
    if (count := len(outline.sources) + len(outline.stuck)) > MAX_SOURCES:
        yield ("tools",), f"{count} of these tools return facts; the limit is {MAX_SOURCES}"
    facts = outline.world.facts
    waiting = {fact: source.name for source in outline.stuck for fact in source.gives}
    roots = [(s, fact) for s in outline.stuck for fact in s.takes if fact not in outline.found]
    for source, fact in [root for root in roots if root[1] not in waiting] or roots:
        path = ("tools", source.name, "parameters", fact)
        if fact not in facts:
            yield path, unknown("fact", fact, facts).with_advice("a look-up's parameters are facts")
        elif fact in waiting:
            cause = f"{source.name} waits for '{fact}' from {waiting[fact]}, which is waiting too"
            yield path, f"{cause}; name one of those facts in the task, with a $"
        else:
            yield path, _unlearnable(outline, fact)


def _rules(outline: Outline) -> Iterator[Mistake]:
    known = _learnable(outline) | set(named(outline.world.policy))
    closed: set[str] = set()
    for index, row in enumerate(outline.world.rules):
        path = ("rules", index)
        for rule in written_out([row]):
            if subject(rule) in closed:
                cause = "a rule above this one has no 'when', so this is never reached"
                yield path, f"{cause}; move that rule to the end"
            yield from _tests(outline, rule, (*path, "when"), known)
            yield from _conclusions(outline, rule, (*path, "so"), known)
            known.update(rule.so)
            if not rule.when:
                closed.add(subject(rule))
    for index, slip in enumerate(outline.world.slips):
        if (name := slip.so.get(DECISION)) not in outline.decisions:
            cause = (
                unknown(DECISION, name, outline.decisions) if name else "a slip needs a decision"
            )
            yield ("slips", index, "so", DECISION), cause
        for fact in slip.names_used():
            if fact not in known:
                yield ("slips", index), _unlearnable(outline, fact)


def _tests(outline: Outline, rule: Rule, path: Path, known: Collection[str]) -> Iterator[Mistake]:
    for test in rule.when:
        if not test.values:
            cause = f"'{test.kind}' cannot tell a fact that is absent from one not yet looked up"
            yield (*path, test.name), f"{cause}; test for a value, such as none"
        for fact in tested(test):
            if fact not in known:
                yield (*path, test.name), _unlearnable(outline, fact)


def _conclusions(
    outline: Outline, rule: Rule, path: Path, known: Collection[str]
) -> Iterator[Mistake]:
    decision = rule.so.get(DECISION)
    if decision is not None and decision not in outline.decisions:
        yield (*path, DECISION), unknown(DECISION, decision, outline.decisions)
    if not rule.so or (decision is None) != (REASON not in rule.so):
        lacks = REASON if decision is not None else DECISION
        typos = get_close_matches(lacks, rule.so)
        cause = f"this needs a '{lacks}'; a decision and its reason go together"
        yield (*path, *typos[:1]), unknown("key", typos[0], [lacks]) if typos else cause
    for name, text in rule.so.items():
        if name in outline.world.facts and name not in _RESERVED:
            yield (*path, name), f"'{name}' is a fact, which no rule can change; use another name"
        for fact in named(text):
            if fact not in known:
                yield (*path, name), _unlearnable(outline, fact)


def _decisions(outline: Outline) -> Iterator[Mistake]:
    effects = outline.receipts
    for name, decision in outline.decisions.items():
        path, deed = ("decisions", name), decision.do
        if deed and deed not in outline.tools:
            yield (*path, "do"), unknown("tool", deed, outline.tools)
        elif deed and deed not in effects:
            yield (*path, "do"), f"{deed} has no effect; give that tool 'effect: true'"
        elif not deed and (decision.args or name == ESCALATE):
            yield path, "this decision calls no tool; name one with 'do'"
        else:
            known = _learnable(outline) | {DECISION, REASON}
            yield from _arguments(outline, name, known)
            known.update(effects.get(deed or "", ()))
            for fact in named(decision.say):
                if fact not in known:
                    yield (*path, "say"), _unusable(outline, fact, known)


def _arguments(outline: Outline, name: str, known: Collection[str]) -> Iterator[Mistake]:
    decision, path = outline.decisions[name], ("decisions", name)
    takes = outline.takes(decision.do) if decision.do else []
    if typos := [argument for argument in decision.args if argument not in takes]:
        yield from (((*path, "args", typo), unknown("parameter", typo, takes)) for typo in typos)
        return
    for argument, text in outline.args(name).items():
        for fact in (fact for fact in named(text) if fact not in known):
            if argument in decision.args or fact in (*outline.world.facts, *outline.derived):
                yield (*path, "args", argument), _unusable(outline, fact, known)
            else:
                cause = f"{decision.do} takes '{argument}', which is no fact"
                yield (*path, "do"), f"{cause}; give its value with args: {{{argument}: ...}}"


def _learnable(outline: Outline) -> set[str]:
    """A source that cannot be asked is one mistake, and not one for each use of its facts."""
    return outline.found.union(*(source.gives for source in outline.stuck))


def _unusable(outline: Outline, name: str, known: Collection[str]) -> str:
    """The agent that carries a decision out may have seen neither the policy nor the rules."""
    if name in outline.derived or name in named(outline.world.policy):
        giver = "a rule" if name in outline.derived else "the policy"
        return (
            f"only {giver} gives '{name}', so it does not reach whoever carries the decision out; "
            "put it in the rule's reason, or write the value itself here, in a decision of its own"
        )
    if name in outline.world.facts:
        return _unlearnable(outline, name)
    return unknown("fact", name, sorted(known))


def _unlearnable(outline: Outline, name: str) -> str:
    world = outline.world
    if name in outline.derived:
        return f"no rule above this one gives '{name}'; move the rules that give it up"
    if name not in world.facts:
        return unknown("fact", name, [*world.facts, *sorted(outline.derived)])
    advice = f"have a tool return it, or write ${name} in the task or, for a limit, in the policy"
    for tool, written in world.tools.items():
        is_returned = name in names_in(payload_template(written.returns or ""))
        if is_returned and not written.effect and name not in outline.takes(tool):
            advice = f"{tool} must return it under its own name, as {{{name}: ${name}}}"
    return f"no agent can learn {quoted(name)}; {advice}"
