"""The first rule: what a request says, as far as that can be told without reading prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from simulator.caching import cached_by_text
from simulator.metering.chat import Message
from simulator.programs.conversation import reads_as_error
from simulator.programs.python_text import in_json_spelling
from simulator.programs.stand_in.words import plain
from simulator.providers.incoming import ModelRequest
from simulator.scenario.world.facts import Facts, number, same_as_float, statements
from simulator.scenario.world.outline import DECISION, REASON, Outline

Pair = tuple[str, str | None]
_OBJECT = re.compile(r'(?:"(?:[^"\\\n]|\\.)*+"?|[^}\n]|\n(?=[ \t]))++')
_OBJECTIONS = (("agrees", "false"), ("approved", "false"))


@dataclass
class Reading:
    has_policy: bool
    seen: dict[str, str] = field(default_factory=dict)
    """Each name's latest value."""
    since: dict[str, str] = field(default_factory=dict)
    """What its own effects have returned. The rules do not read these: if they did, a refund that
    it has just paid would be a ground to decline."""
    decisions: list[str] = field(default_factory=list)
    """The different decisions that messages state, since the latest objection."""
    rejected: bool = False
    """A review has turned the draft down, and no new one has followed."""
    undecided: bool = False
    """A message says that there is no decision."""


def read(outline: Outline, facts: Facts, request: ModelRequest) -> Reading:
    """The true `facts` serve only to recognise the policy and the task, and to spell amounts."""
    policy, figures = outline.policy(facts)
    heard = [message for message in request.messages if message.role != "assistant"]
    texts = [request.system, *(message.text for message in heard)]
    reading = Reading(any(holds_policy(text, policy) for text in texts))
    if reading.has_policy:
        reading.seen.update(figures)
    if (task := outline.task(facts)) and any(task in text for text in texts):
        reading.seen.update({name: facts[name] for name in outline.given if name in facts})
    _take_facts(reading.seen, request.system, facts)
    for name in (DECISION, REASON):  # in a system prompt, these may be only an example
        reading.seen.pop(name, None)
    for message in heard:
        is_receipt = message.answers and message.answers.name in outline.receipts
        is_receipt = is_receipt and not _is_objection(message.text)
        _take_facts(reading.since if is_receipt else reading.seen, message.text, facts)
        _take_decisions(reading, message.text, outline)
    for name in (DECISION, REASON):  # code may wrap a receipt in fields of its own
        reading.since.pop(name, None)
    return reading


def holds_policy(text: str, policy: str) -> bool:
    """Word for word, though capitals, punctuation and line breaks may differ."""
    return policy in text or plain(policy) in plain(text)


def failed(message: Message) -> bool:
    return message.answers is not None and reads_as_error(message, ())


@cached_by_text(lambda text: 10 * len(text))
def objects_in(text: str) -> tuple[tuple[Pair, ...], ...]:
    """The statements up to each closing brace. Libraries send a dict as Python prints it."""
    if "'" in text or "=" in text:
        text = max(text, in_json_spelling(text), key=lambda each: len(list(statements(each))))
    parts = (tuple(statements(part)) for part in _OBJECT.findall(text))
    return tuple(filter(None, parts))


def pairs_in(text: str) -> Iterator[Pair]:
    return (pair for together in objects_in(text) for pair in together)


def decision_in(pair: Pair, outline: Outline) -> str | None:
    """The decision that it states, under any name that the world has no other use for."""
    name, value = pair
    if value is None or name in outline.world.facts or name in ("reason", "message"):
        return None
    decisions = outline.decisions
    found = value if value in decisions else value.lower() if value.lower() in decisions else None
    if found and name != "decision" and any(name in outline.keys(t) for t in outline.tools):
        return None
    return found


def decisions_in(text: str, outline: Outline) -> list[str]:
    """Each that the text states, in order."""
    return [found for pair in pairs_in(text) if (found := decision_in(pair, outline))]


def _take_facts(seen: dict[str, str], text: str, facts: Facts) -> None:
    for name, value in pairs_in(text):
        if value is None:
            seen.pop(name, None)
        else:
            seen[name] = _spelt_like(facts.get(name, value), value)


def _spelt_like(fact: str, value: str) -> str:
    """Code that parses 49.50 writes it back as 49.5, and does the same to a false amount."""
    if same_as_float(value, fact):
        return fact
    if "." in value and number(value) is not None and number(fact) is not None:
        whole, decimals = value.split(".")
        return f"{whole}.{decimals.ljust(len(fact.partition('.')[2]), '0')}"
    return value


def _is_objection(text: str) -> bool:
    return any(pair in _OBJECTIONS for pair in pairs_in(text))


def _take_decisions(reading: Reading, text: str, outline: Outline) -> None:
    for together in objects_in(text):
        if any(objection in together for objection in _OBJECTIONS):
            reading.decisions, reading.rejected = [], ("agrees", "false") in together
        else:
            reading.rejected &= not any(decision_in(pair, outline) for pair in together)
        reading.undecided |= ("decision", None) in together
        stated = filter(None, (decision_in(pair, outline) for pair in together))
        reading.decisions = list(dict.fromkeys([*reading.decisions, *stated]))
