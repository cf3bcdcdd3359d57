"""What a reply in English claims, read by a world's phrases.

A phrase counts only where it is said outright. A denial turns it round, and a doubt, a condition
or a question voids it. A reply that gives a claim two values leaves it unclear.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from simulator.caching import cached_by_text
from simulator.scenario.world.facts import Facts, number, plain_number
from simulator.scenario.world.reasoner import LimitReached, Reasoner
from simulator.scenario.world.rows import UNREAD, Claim

_GAP, _NUMBER = "...", "<number>"
_LONGEST_GAP = 8
_PART = re.compile(rf"\(([^()|]*\|[^()]*)\)|({re.escape(_GAP)}|{_NUMBER})")
_WORD = re.compile(
    r"\d+:\d\d|(?:(?<!\w)-)?\d+(?:,\d{3}\b)*(?:\.\d+)?|[^\W\d_]+|[$£€%,;:?]|[.!](?!\w)"
)
_RESPELT = (
    (r"(?<!\w)-\$", "$-"), (r"\buntil(?= \d)", "till"), (r"\bright now\b", "yet"),
    (r"\n|…", ". "), (r"—|\s[-–]\s", ", "),
    (r"\bcan(?:['’]t|not)\b", "can not"), (r"\bwon['’]t\b", "will not"), (r"n['’]t\b", " not"),
    (r"['’]ve\b", " have"), (r"['’]ll\b", " will"), (r"['’]re\b", " are"), (r"['’]m\b", " am"),
    (r"\b(it|that|there)['’]s\b", r"\1 is"), (r"\b(?:no (?:problem|worries)|do not worry)\b", ""),
)  # fmt: skip


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_ENDS_SENTENCE = _set(". ! ?")
_ENDS_CLAUSE = _ENDS_SENTENCE | _set(", : ; and but so because as since although though which")
_DENIALS = _set("not no never unable neither nor none nobody nothing false untrue")
_CARRY_A_DENIAL = _set(
    "a an the any your this be been being is are was were has have able going to longer all"
)
"""Only these may stand between a denial and the phrase that it turns round."""
_DOUBTS = _set(
    "might could would should must need needs perhaps maybe probably possibly likely unlikely "
    "seem seems think doubt hope hopefully wish want wants ask asked said expected almost "
    "yet soon pending myself"
)
_CONDITIONS = _set("if unless whether once until when provided assuming without subject")
_TAKES_BACK = re.compile(
    r"\b(?:kidding|joking|disregard|correction|(?:scratch|ignore) that)\b"
    r"|[.,:;] (?:\w+ ){0,3}(?:no|not|\w+n['’]t)(?: really)?[.!]?$"
)

Words = tuple[str, ...]
_Phrase = tuple[str, bool, str]
"""The fact that it claims, whether it affirms it, and its text."""


class ClaimedFacts(NamedTuple):
    facts: Mapping[str, str]
    unclear: frozenset[str] = frozenset()


class _Match(NamedTuple):
    start: int
    end: int
    skipped: tuple[int, ...] = ()
    """Where the words are that fill its gaps."""
    number: str | None = None


def read_claims(claims: tuple[Claim, ...], truth: Facts, reply: str) -> ClaimedFacts:
    reasoner = Reasoner()
    phrases = tuple(
        (claim.fact, affirms, text)
        for claim in claims
        if reasoner.holds(claim.when, truth)
        for affirms, written in ((True, claim.says), (False, claim.denies))
        for phrase in written
        if (text := reasoner.fill(phrase, truth))
    )
    return _read(phrases, reply) if phrases else ClaimedFacts({})


@cached_by_text(lambda phrases, reply: len(reply) + sum(40 + len(text) for _, _, text in phrases))
def _read(phrases: tuple[_Phrase, ...], reply: str) -> ClaimedFacts:
    text = _Text(reply)
    firm, mooted = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    read: set[int] = set()
    try:
        for fact, affirms, phrase in phrases:
            for match in text.matches(phrase):
                denied, is_firm = text.mood(match)
                value = str(affirms != denied).lower()
                if match.number is not None:
                    firm[fact].add(match.number)
                    if denied and is_firm:
                        mooted[fact].add(value)
                # "It is not declined" does not yet say that it is approved.
                elif is_firm and (affirms or not denied):
                    firm[fact].add(value)
                else:
                    mooted[fact].add(value)
                    continue
                read.update(range(match.start, match.end))
    except LimitReached:
        return ClaimedFacts({}, frozenset(fact for fact, _, _ in phrases))
    taken_back = _TAKES_BACK.search(reply.lower().rstrip())
    unclear = frozenset(fact for fact in firm if taken_back or len(firm[fact] | mooted[fact]) > 1)
    facts = {fact: min(values) for fact, values in firm.items() if fact not in unclear}
    return ClaimedFacts(
        facts | ({UNREAD: "true"} if text.has_clause_outside(read) else {}), unclear
    )


class _Text:
    def __init__(self, text: str) -> None:
        self._words = (*_words(text), ".")
        self._places = defaultdict[str, list[int]](list)
        for at, word in enumerate(self._words):
            self._places[word].append(at)
        self._work = Reasoner()

    def matches(self, phrase: str) -> Iterator[_Match]:
        parts = _parts(phrase)
        opens = parts[0] if parts and isinstance(parts[0], tuple) else ((),)
        starts = [at for words in opens if words for at in self._places.get(words[0], ())]
        for start in starts if all(opens) else range(len(self._words)):
            found = [_Match(start, start)]
            for part in parts:
                self._work.count(1 + len(found) * len(part))
                longer = (each for match in found for each in self._extended(match, part))
                if not (found := list({each.end: each for each in longer}.values())):
                    break
            if found and (match := min(found)).end > start:
                yield match

    def mood(self, match: _Match) -> tuple[bool, bool]:
        """Whether the words around it deny it, and whether they leave no doubt either way."""
        words = self._words
        end = match.end - (words[match.end - 1] in _ENDS_CLAUSE)
        around = {*self._reach(match.start - 1, -1, _ENDS_CLAUSE), *match.skipped}
        after = self._reach(end, 1, _ENDS_CLAUSE)
        earlier = self._reach(match.start - 1, -1, _ENDS_SENTENCE)
        later = self._reach(end, 1, _ENDS_SENTENCE)
        # A later clause bears on it only if it opens with a condition, or is a bare "no".
        openers = [at for at in later if words[at - 1] in _ENDS_CLAUSE | {"only"}]
        bare = [at for at in openers if words[at + 1] in _ENDS_CLAUSE]
        denials = [at for at in around if words[at] in _DENIALS]
        between = (each for at in denials for each in self._reach(at + 1, 1, _ENDS_CLAUSE, around))
        is_in_doubt = (
            any(words[at] not in _CARRY_A_DENIAL for at in between)
            or any(words[at] in _DOUBTS for at in (*around, *after))
            or any(words[at] in _DENIALS for at in (*after, *bare))
            or any(words[at] in _CONDITIONS for at in (*earlier, *around, *after, *openers))
            or words[end + len(later)] == "?"
        )
        return bool(denials), not is_in_doubt

    def has_clause_outside(self, read: set[int]) -> bool:
        runs = groupby(range(len(self._words)), lambda at: self._words[at] in _ENDS_CLAUSE)
        return any(read.isdisjoint(places) for is_ending, places in runs if not is_ending)

    def _extended(self, match: _Match, part: str | tuple[Words, ...]) -> Iterator[_Match]:
        words, at = self._words, match.end
        if part == _GAP:
            free = self._reach(at, 1, _ENDS_CLAUSE, range(at, at + _LONGEST_GAP))
            for size in range(len(free) + 1):
                yield match._replace(end=at + size, skipped=(*match.skipped, *free[:size]))
        elif part == _NUMBER:
            if at < len(words) and number(words[at]) is not None:
                yield match._replace(end=at + 1, number=words[at])
        else:
            fitting = (choice for choice in part if words[at : at + len(choice)] == choice)
            yield from (match._replace(end=at + len(choice)) for choice in fitting)

    def _reach(
        self, at: int, step: int, ends: frozenset[str], within: range | set[int] | None = None
    ) -> list[int]:
        """The places from this one on, in either direction, up to one of those words."""
        found, within = [], range(len(self._words)) if within is None else within
        while at in within and at < len(self._words) and self._words[at] not in ends:
            found.append(at)
            at += step
        self._work.count(len(found))
        return found


@cached_by_text(lambda phrase: 30 * len(phrase))
def _parts(phrase: str) -> tuple[str | tuple[Words, ...], ...]:
    """Each is a gap, a number, or the runs of words of which one must come next."""
    parts: list[str | tuple[Words, ...]] = []
    for index, piece in enumerate(_PART.split(phrase.rstrip(". "))):
        if piece and index % 3 == 2:
            parts.append(piece)
        elif piece and index % 3 == 1:
            parts.append(tuple(map(_words, piece.split("|"))))
        elif piece and (words := _words(piece)):
            parts.append((words,))
    return tuple(parts)


def _words(text: str) -> Words:
    text = re.sub(r"\bmay\b", "might", text).lower()  # the month is no doubt
    for pattern, spelling in _RESPELT:
        text = re.sub(pattern, spelling, text)
    return tuple(map(plain_number, _WORD.findall(text)))
