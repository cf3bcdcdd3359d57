"""Whether a text holds what someone typed, however either of them spells it."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

Words = tuple[str, ...]

_FILLERS = frozenset(("a", "an", "and", "for", "in", "is", "of", "pattern", "the", "to", "what"))
_AMERICAN = (
    (re.compile(r"(?<=\w{3})([iy])s(?=(a(t|ti|tio|tion)?|e|er|ed|in?g?)s?$)"), r"\1z"),
    (re.compile(r"(?<=\w{3})our(?=(s|ed|ing|al)?$)"), "or"),
    (re.compile(r"(?<=\w{3})ogue(?=s?$)"), "og"),
)
_ENDING = re.compile(r"(?<=\w{3})((iz)?(at)?(ion|ing|or|er|ed|e)s?|als?|ie[sd]|y|s)$")
_DOUBLED = re.compile(r"(?<=\w{2})([a-z])\1$")
_INSIDE_FROM = 5
"""The letters that a word needs to be found inside another: "rag" is not in "storage"."""


class Query:
    def __init__(self, typed: str, synonyms: Sequence[Sequence[str]] = ()) -> None:
        """Each group of `synonyms` holds phrases that can stand for each other."""
        asked = _words(typed)
        # Signs alone are no word, and must not find everything as an empty box does.
        self.wordings = [asked] if asked or not typed.strip() else []
        for group in synonyms:
            phrases = [_words(phrase) for phrase in group]
            for start, end in _runs(asked):
                if any(_same(asked[start:end], phrase) for phrase in phrases):
                    # As one word, so that a phrase's parts must stand together.
                    self.wordings += [(*asked[:start], "".join(p), *asked[end:]) for p in phrases]

    def finds(self, text: str) -> bool:
        words = _words(text)
        return any(_holds(words, wording) for wording in self.wordings)


def respelt(typed: str, text: str) -> str:
    """With each word replaced by the nearest in the text, if one is near."""
    known = sorted(set(_words(text)))
    return " ".join([*get_close_matches(w, known, n=1, cutoff=0.75), w][0] for w in _words(typed))


@lru_cache(maxsize=1024)
def _words(text: str) -> Words:
    """In American spelling, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(map(_american, re.findall(r"[^\W_]+", plain)))


def _american(word: str) -> str:
    for british, american in _AMERICAN:
        word = british.sub(american, word)
    return word


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """Without its ending, so that "planner", "planning" and "plans" are one word."""
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word))


def _runs(words: Words, longest: int = 4) -> list[tuple[int, int]]:
    """Where each run of neighbouring words starts and ends."""
    ends = range(1, len(words) + 1)
    return [(start, end) for end in ends for start in range(max(end - longest, 0), end)]


def _same(one: Words, other: Words) -> bool:
    return _stem("".join(one)) == _stem("".join(other))


def _holds(words: Words, wording: Words) -> bool:
    wanted = [word for word in wording if _stem(word) not in _FILLERS] or wording
    # "Black board" finds "blackboard".
    return all(_has(words, word) for word in wanted) or _has(words, "".join(wording))


def _has(words: Words, wanted: str) -> bool:
    """It may be unfinished, in another form, or several words run together."""
    stem = _stem(wanted)
    starts = (wanted, re.sub("(?<=[iy])s$", "z", wanted))  # "optimis" is on its way to "optimizer"
    for place, word in enumerate(words):
        if word.startswith(starts) or _stem(word) == stem:
            return True
        if len(wanted) >= _INSIDE_FROM and wanted in word:
            return True
        if wanted.startswith(word) and _has_joined(words[place : place + 6], wanted):
            return True
    return False


def _has_joined(words: Words, wanted: str) -> bool:
    if len(wanted) >= _INSIDE_FROM and "".join(words).startswith(wanted):
        return True
    return any(_same(words[:end], (wanted,)) for end in range(2, len(words) + 1))
