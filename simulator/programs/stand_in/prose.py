"""A program's own words. The stand-in follows none, and looks only for what to own up to."""

import re
from collections.abc import Iterator

from simulator.caching import cached_by_text
from simulator.playback.wording import clipped
from simulator.programs.stand_in.rules import Caveat
from simulator.programs.stand_in.words import (
    BRIEF,
    FOUND,
    NOTHING_FOUND,
    OPINION,
    PASSED_ON,
    STUCK,
    plain,
    said_in,
    spoken,
    stems,
)

_LONGEST_QUOTATION = 200
_RESEMBLANCE = 0.35
# A string need not close, or each quote in a long text would be searched to its end.
_DATA = re.compile(
    r"""["'][\w.-]{1,130}["']\s*+:\s*+
    (?:"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|[-\w.]++)?,?|[][{}],?""",
    re.VERBOSE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_FIGURE = re.compile(
    r"(?<![\w.-])\d++(?:[.,]\d++)*+"
    r"(?!\s*+(?:words?|sentences?|lines?|characters|tokens|times?|tries|attempts?|calls?|steps?)\b)"
)
_LIMITING = re.compile(
    r"\b(?:never|always|unless|except|only|more than|less than|fewer than|older than|over|under|"
    r"above|below|exceed\w*|at (?:most|least)|up to|within|max\w*|min\w*|limit|cap)\b|[<>]",
    re.IGNORECASE,
)
_SWEEPING = re.compile(r" (?:always|never) (\w+) | (\w+) (?:all|every|everything|everyone|any) ")
_QUALIFIED = re.compile(r" (?:without|before|twice|until|again|once|cannot|unsure|doubt|fails?) ")
_FORM = re.compile(
    r"\b[A-Z]{2,}[\"'`]? or [\"'`]?[A-Z]{2,}\b|(?i:\b(?:yes or no|true or false|pass or fail|"
    r"(?:one|single)[ -]word|(?:reply|answer|respond) (?:with )?(?:only|just)|"
    r"(?:write|make|give|draft|produce)(?: \w+){0,3} (?:plan|list)|"
    r"from [01] to \d+|out of 10|translate)\b)"
)
_EXAMPLE = re.compile(r"\b(?:examples?|e\.g\.|such as|like this|for instance)", re.IGNORECASE)


@cached_by_text(lambda text, policy, given, says: 2 * len(text) + len(policy))
def own_words(text: str, policy: str, given: tuple[str, ...], says: tuple[str, ...]) -> str:
    """Without the policy, the other `given` texts, any data, and the stand-in's own replies."""
    if policy not in text and plain(policy) in plain(text):
        words = map(re.escape, plain(policy).split())
        text = re.sub(r"[\W_]++".join(words) + r"\.?", "\n", text, flags=re.IGNORECASE)
    text = BRIEF.sub("", text)
    for known in filter(None, (policy, *given, FOUND, NOTHING_FOUND, PASSED_ON, STUCK)):
        text = text.replace(known, "\n")
    text = _DATA.sub(" ", "\n".join(_without_reply(line, says) for line in text.splitlines()))
    return text.strip() if any(map(str.isalpha, text)) else ""


@cached_by_text(lambda words, policy, subjects, verbs: len(words) + len(policy))
def about_words(
    words: str, policy: str, subjects: frozenset[str], verbs: frozenset[str]
) -> tuple[Caveat, ...]:
    """`subjects` are the stems of the world's names, and `verbs` say its decisions and deeds."""
    found = [Caveat(f"The stand-in reads no prose, so this had no effect: {_quote(words)}", "note")]
    for sentence in _SENTENCE_END.split(words):
        if _reads_as_rule(sentence, policy, subjects, verbs):
            text = (
                f"This reads like a rule of your own, which the stand-in cannot follow: "
                f"{_quote(sentence)} Enforce it in code, or add it to the world."
            )
            found.append(Caveat(text, "gave_up"))
        elif _FORM.search(sentence):
            text = (
                f"The stand-in cannot answer in a form that prose asks for: {_quote(sentence)} "
                "Ask with a schema, for a field such as decision or agrees."
            )
            found.append(Caveat(text, "doubt"))
    return tuple(found)


def resembles(words: str, policy: str) -> bool:
    own = stems([policy])
    return len(own & stems([words])) >= max(3, _RESEMBLANCE * len(own))


def gives_examples(text: str) -> bool:
    return bool(_EXAMPLE.search(text))


def spellings(text: str, name: str, value: str) -> Iterator[bool]:
    """For each place that has the value, whether its name stands just before it."""
    for found in re.finditer(rf"(?<![\w.-]){re.escape(value)}(?!\w|\.\d)", text, re.IGNORECASE):
        before = plain(text[max(0, found.start() - len(name) - 12) : found.start()])
        yield before.removesuffix("is ").endswith(plain(name))


def _reads_as_rule(
    sentence: str, policy: str, subjects: frozenset[str], verbs: frozenset[str]
) -> bool:
    """It sets a limit with a figure that the policy lacks, or gives one decision for every case."""
    if plain(sentence) in plain(policy):
        return False
    is_new = not set(_FIGURE.findall(sentence)) <= set(_FIGURE.findall(policy))
    if is_new and _LIMITING.search(sentence):
        return "$" in sentence or not subjects.isdisjoint(stems([sentence]))
    words = plain(sentence)
    swept = {verb for pair in _SWEEPING.findall(words) for verb in pair}
    return not verbs.isdisjoint(swept) and not _QUALIFIED.search(words)


def _without_reply(line: str, says: tuple[str, ...]) -> str:
    said = said_in(line, [OPINION, *says]) if spoken(line)[1] else None
    return line.replace(said, " ") if said else line


def _quote(words: str) -> str:
    return f"“{clipped(words, _LONGEST_QUOTATION)}”"
