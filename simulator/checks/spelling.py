"""Misspelt names and values of facts.

A row with one never applies, and says nothing. A finding is an error only where no result, fault
or other scenario could supply the name.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from simulator.checks.mentions import ANY_ITEM, GIVING, Mention, mentions
from simulator.checks.vocabulary import Vocabulary
from simulator.scenario.problems import Problem, quoted, unknown
from simulator.scenario.scenario import Scenario
from simulator.scenario.script import links
from simulator.scenario.world.facts import number
from simulator.scenario.world.sources import Source

_MOST_FINDINGS = 50
_MOST_COMPARED = 200
_CERTAIN = ("judge", "answers", "after")
_WORDS = re.compile(r"[^\W\d_]{3,30}(?:[ _.-][^\W\d_]{2,30}){0,5}")
_FLAGS = {"true": "true", "yes": "true", "false": "false", "no": "false"}
_COMPARISON = re.compile(r"([<>]=?) *(-?[0-9]{1,30}(?:\.[0-9]{1,30})?|\$[\w.]{1,130})")
_TESTS = {
    "<": "{under: %s}",
    ">": "{over: %s}",
    "<=": "{not: {over: %s}}",
    ">=": "{not: {under: %s}}",
}


def check_spelling(sources: tuple[Source, ...], scenario: Scenario | None = None) -> list[Problem]:
    """In a scenario and its world, or in a world file alone."""
    if not any(s.file.facts or any(rows for _, rows in s.tables()) for s in sources):
        return []
    rows = list(scenario.playbook_rows()) if scenario else []
    with_playbooks = {str(at[-1]) for at, agent in sources[0].agents() if agent.playbook}
    found = {source: list(mentions(source, with_playbooks)) for source in sources}
    words = Vocabulary(sources, [m for each in found.values() for m in each], rows)
    problems: list[Problem] = []
    for source, written in found.items():
        # A world may speak of what only some of its scenarios have.
        whole = scenario is not None and source is sources[0]
        problems += islice(_misspelt(source, written, words, whole), _MOST_FINDINGS)
        problems += islice(_shared_links(source, sources, words, whole), _MOST_FINDINGS)
    return sorted(set(problems))


def _misspelt(
    source: Source, written: list[Mention], words: Vocabulary, whole: bool
) -> Iterator[Problem]:
    for mention in written:
        if _is_left_open(mention, words):
            continue
        given = mention.role in (*GIVING, "states")
        fact = mention.name if given else words.fact(mention)
        if cause := _unread(mention, words, whole) if mention.role in GIVING else "":
            yield source.document.problem(mention.path, cause, key=True, warning=True)
        elif fact is None and (cause := _unknown_name(mention, words, whole)):
            sure = whole and mention.role in _CERTAIN and "." not in mention.name
            yield source.document.problem(mention.path, cause, key=mention.is_key, warning=not sure)
        for index, value in enumerate(mention.values if fact else ()):
            if cause := _unknown_value(str(fact), value, words, given=given, whole=whole):
                yield source.document.problem((*mention.path, "not", index), cause, warning=True)


def _is_left_open(mention: Mention, words: Vocabulary) -> bool:
    """Whether the name cannot be told yet, or is none: with no facts, a `$` is plain text."""
    if mention.path[0] == "shared":
        return "$each" in mention.name or ANY_ITEM in mention.name
    plain_text = mention.role == "prompt" or mention.path[2:] == ("returns",)
    return plain_text and not words.at_start


def _unknown_name(mention: Mention, words: Vocabulary, whole: bool) -> str:
    name, role = mention.name, mention.role
    choices = words.choices(role, name)
    if not whole:
        choices = _typos_for(name, choices)
    elif role == "prompt" and name in words.given["so"]:
        return f"{quoted(name)} is concluded by a rule, and a prompt is filled only from 'facts'"
    what = "tool or agent" if role == "after" else "fact"
    return unknown(what, name, choices[: 10 * _MOST_COMPARED]) if whole or choices else ""


def _unread(mention: Mention, words: Vocabulary, whole: bool) -> str:
    """A name that is given a value, and that nothing reads."""
    name = mention.name
    if name in words.tested or (mention.role != "facts" and name in words.given["facts"]):
        return ""
    if whole and mention.role in ("change", "sets"):
        return unknown("fact", name, sorted(words.given["facts"])).with_advice("nothing reads it")
    meant = _typos_for(name, words.tested)
    return unknown("fact", name, meant).with_advice("nothing reads it") if meant else ""


def _unknown_value(fact: str, value: str, words: Vocabulary, *, given: bool, whole: bool) -> str:
    """A value that is given and never tested, or the reverse, beside one that is nearly it."""
    others = words.tested.get(fact, set()) if given else words.values.get(fact, set())
    if not given and (cause := _comparison_as_text(value, others)):
        return cause
    if value in others or "$" in value:
        return ""
    flag = _FLAGS.get(value.lower())
    if flag not in (None, value) and {"true", "false"} & (others | words.values.get(fact, set())):
        return f"unknown value of '{fact}': {quoted(value)}; did you mean '{flag}'?"
    if given:  # if nothing gives the tested value, the typo is more likely in the test
        others = others & words.values[fact]
    meant = _typos_for(value, others) or _typos_for(value, () if given else ("known", "unknown"))
    concluded = fact in words.given["so"] and fact not in words.at_start and not flag
    if not meant and concluded and whole and not given and all(map(_WORDS.fullmatch, others)):
        meant = sorted(others)
    return unknown(f"value of '{fact}':", value, meant) if meant else ""


def _comparison_as_text(value: str, held: set[str]) -> str:
    """A test such as "< 30", of a fact that is given numbers and never such a text."""
    found = _COMPARISON.fullmatch(value)
    if not found or all(number(each) is None for each in held):
        return ""
    if any(each.startswith(("<", ">")) for each in held):
        return ""
    test = _TESTS[found[1]] % found[2]
    return f"{quoted(value)} is compared as text; to compare numbers, write {test}"


def _shared_links(
    source: Source, sources: tuple[Source, ...], words: Vocabulary, whole: bool
) -> Iterator[Problem]:
    """Shared rows that no agent uses are checked nowhere else."""
    shared = {name for each in sources for name in each.file.shared}
    for name, rows in source.file.shared.items():
        named = [link[:3] for link in links(rows, ("shared", name))]
        named += [(("shared", name, i, "use"), "use", r.use) for i, r in enumerate(rows) if r.use]
        for path, move, target in named:
            kinds = {"use": ("shared rows", shared), "call": ("tool", words.tools)}
            what, known = kinds.get(move, ("agent", words.agents))
            if target not in known:
                choices = sorted(known) if whole else _typos_for(target, known)
                if whole or choices:
                    yield source.document.problem(
                        path, unknown(what, target, choices), warning=True
                    )


def _typos_for(typed: str, known: Iterable[str]) -> list[str]:
    """The words that differ from it only in case, or by one letter."""
    near = _shortened(typed)
    return sorted(
        word
        for word in islice(known, _MOST_COMPARED)
        if word != typed
        and abs(len(word) - len(typed)) <= 1
        and (word.lower() == typed.lower() or near & _shortened(word))
    )


def _shortened(word: str) -> set[str]:
    """A word, and each way to drop one letter. Codes and short words differ by one on purpose."""
    if len(word) < 4 or not _WORDS.fullmatch(word):
        return set()
    return {word[:index] + word[index + 1 :] for index in range(len(word) + 1)}
