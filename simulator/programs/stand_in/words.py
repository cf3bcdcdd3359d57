"""The texts that the stand-in knows by heart, and how it compares words."""

import re
from collections.abc import Iterable, Sequence

from simulator.caching import cached_by_text
from simulator.metering.json_text import object_in
from simulator.playback.wording import listed
from simulator.scenario.world.facts import Facts, as_object, stated_in
from simulator.scenario.world.outline import Outline
from simulator.scenario.world.templates import Template, text_template

UNDECIDED = '{"decision": null}'
FOUND = "Here is what I found."
NOTHING_FOUND = "I found nothing."
OPINION = "My decision is $decision, because $reason."
PASSED_ON = "I could not settle this, so I have passed it to a colleague."
STUCK = "I am sorry, but I could not settle this."
BRIEF = re.compile(r"Please (?:look into this|find [\w, ]{1,500})\.(?= \{|$)")
"""Finds what `brief` writes."""
_WORD = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_STEM = 5
_COMMON = (
    " about also been check could does each fetch find from give have into just last look must only"
    " read should that their them then there they this were what when whether which will with"
    " would your "
)


def ending(outline: Outline) -> str:
    """Asks a model to state its decision where the judge can read it."""
    decisions = outline.decisions.items()
    options = (f"{name} (call {each.do} first)" if each.do else name for name, each in decisions)
    return f'End your answer with {{"decision": ...}}, which is one of: {", ".join(options)}.'


def values_of(facts: Sequence[str]) -> str:
    """A fact's name is seldom a noun, so a sentence cannot say "it lacks verified"."""
    return f"the {'values' if facts[1:] else 'value'} of {listed(facts, most=len(facts))}"


def brief(wanted: Sequence[str], keys: str) -> str:
    """What it asks of a colleague. `keys` say whom or what the request is about."""
    opening = f"Please find {values_of(wanted)}." if wanted else "Please look into this."
    return f"{opening} {keys}".strip()


def undecided(facts: Facts, names: Iterable[str]) -> str:
    """The JSON that says there is no decision, with those of the names that are known."""
    known = as_object(facts, names)
    return f"{UNDECIDED[:-1]}, {known[1:]}" if known else UNDECIDED


def spoken(text: str) -> tuple[str, str | None]:
    """A reply's words for a person, and the decision in the JSON that ends it for the judge."""
    start = text.rfind('{"decision"')
    if start < 0 or object_in(text[start:]) is None:
        return text, None
    return text[:start].rstrip(), stated_in(text[start:]).get("decision")


def said_in(line: str, says: Iterable[str]) -> str | None:
    """The reply that ends a line, if it has the words of a `say`, whatever fills their gaps."""
    words = spoken(line)[0].rpartition('"}')[2]  # code may have joined several replies
    return next(filter(None, (_from_template(words, text_template(say)) for say in says)), None)


def _from_template(words: str, parts: Template) -> str | None:
    fixed = [part.strip() for part in parts if isinstance(part, str)]
    if not fixed or (isinstance(parts[-1], str) and not words.endswith(fixed[-1])):
        return None
    end = 0
    for part in fixed:
        if (end := words.find(part, end)) < 0:
            return None
    return words[words.find(fixed[0]) :] if isinstance(parts[0], str) else words


@cached_by_text(lambda text: 2 * len(text))
def plain(text: str) -> str:
    """In small letters with a space around each word, so that `in` finds whole words."""
    return f" {' '.join(_WORD.findall(text.casefold()))} "


def name_in_words(name: str) -> str:
    """The same for `getOrder` as for `get_order`."""
    return plain(_HUMP.sub(" ", name))


def stems(texts: Iterable[str]) -> frozenset[str]:
    """The beginnings of the words that say what a text is about."""
    words = plain(" ".join(texts)).split()
    telling = (word for word in words if len(word) > 3 and f" {word} " not in _COMMON)
    return frozenset(word.removesuffix("s")[:_STEM] for word in telling)
