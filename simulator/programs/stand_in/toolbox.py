"""The tools on offer: what each stands for in the world, and the next call to make to it."""

import json
from collections.abc import Collection, Iterator
from typing import NamedTuple

from simulator.engine.calls import canonical, may_pass, timed_out
from simulator.metering.chat import Message, Schema
from simulator.programs.stand_in.reading import failed
from simulator.programs.stand_in.rules import TRIES
from simulator.programs.stand_in.words import brief, name_in_words, plain, stems
from simulator.providers.incoming import ModelRequest
from simulator.scenario.world.facts import Facts, as_object
from simulator.scenario.world.outline import ESCALATE, LookUp, Outline

WrittenCall = tuple[str, str]
"""A tool's name, and its arguments as JSON."""

_HANDOFFS = ("transfer_to_", "handoff_to_", "hand_off_to_")
_ACTS = plain(
    "add approve archive ban block book cancel change charge close create delete email erase "
    "freeze issue log mail message notify pay place post print publish record refund remove reset "
    "save schedule send set store submit text transfer update write"
).split()
_COLLEAGUES = plain(
    "a agent an analyst ask assistant call colleague consult delegate expert helper investigate "
    "investigator research researcher specialist the to worker"
).split()
_QUESTIONS = plain("brief input instructions message prompt q query question request task").split()


class Offer(NamedTuple):
    """A tool, as the stand-in understands it."""

    name: str
    fields: tuple[str, ...]
    required: tuple[str, ...]
    names: frozenset[str]
    """The world's tools, facts and kinds that it is, or that it mentions."""
    text: str | None = None
    """The parameter that takes a brief."""
    asks: bool = True
    """Whether it may be called to find something out."""
    related: bool = False
    """Whether it has to do with this world, even if it names nothing that is wanted."""
    odd: tuple[str, ...] = ()
    """The parameters that make it unusable."""


class Toolbox:
    def __init__(self, outline: Outline, request: ModelRequest) -> None:
        self._outline = outline
        self.offers = [_understood(outline, tool) for tool in request.tools]
        self._usable = [offer for offer in self.offers if not offer.odd]
        self._results = [message for message in request.messages if message.answers]

    def for_deed(self, deed: str) -> Offer | None:
        able = [offer for offer in self._usable if deed in offer.names]
        return min(able, key=lambda offer: offer.name != deed, default=None)

    def for_source(self, source: LookUp, lacking: Collection[str]) -> list[Offer]:
        """Those that fit best: the source itself, or else by its name, or else by its facts."""

        def fit(offer: Offer) -> tuple[bool, bool, int]:
            given = offer.names.intersection(lacking)
            return offer.name == source.name, source.name in offer.names, len(given)

        able = [offer for offer in self._usable if offer.asks and any(fit(offer))]
        best = max(map(fit, able), default=None)
        return [offer for offer in able if fit(offer) == best]

    def colleagues(self, kind: str | None) -> list[Offer]:
        """Whom to ask when no tool names what is wanted, starting with the request's own kind."""
        kinds = self._outline.kinds.keys()
        able = [
            offer
            for offer in self._usable
            if offer.related and (kind in offer.names or kinds.isdisjoint(offer.names))
        ]
        return sorted(able, key=lambda offer: (kind not in offer.names, bool(offer.names)))

    def strangers(self) -> list[Offer]:
        """Those that it could not place in the world."""
        return [offer for offer in self.offers if offer.odd or not self._is_placed(offer)]

    def results(self, offer: Offer) -> list[Message]:
        return [m for m in self._results if m.answers and m.answers.name == offer.name]

    def look_up(self, offer: Offer, known: Facts) -> WrittenCall | None:
        outline = self._outline
        served = [source for source in outline.sources if source.name in offer.names]
        keys = [fact for source in served or outline.sources for fact in source.takes]
        wanted = [f for source in served for f in source.gives if f in outline.facts]
        wanted = wanted or [fact for fact in outline.facts if fact in offer.names]
        text = brief(wanted, as_object(known, [*outline.given, *keys]))
        return self._next_call(offer, known, text, is_effect=False)

    def deed(self, offer: Offer, known: Facts, args: Facts) -> WrittenCall | None:
        values = {**known, **args}
        text = as_object(values, ["decision", "reason", *args, *self._outline.facts])
        if ESCALATE in offer.names and offer.text not in _QUESTIONS:
            text = values.get("reason", text)
        return self._next_call(offer, values, text, is_effect=True)

    def _is_placed(self, offer: Offer) -> bool:
        acts = not offer.names.isdisjoint(self._outline.receipts)
        findings = offer.names.difference(self._outline.kinds)
        return acts or offer.related or (offer.asks and bool(findings))

    def _next_call(
        self, offer: Offer, known: Facts, text: str, is_effect: bool
    ) -> WrittenCall | None:
        """None if an argument is not known, or if another try is no use."""
        values = {**known, offer.text: text} if offer.text else known
        if any(field not in values for field in offer.required):
            return None
        args = as_object(values, offer.fields) or "{}"
        tried = self.results(offer)
        if not is_effect:
            same = canonical(args)
            tried = [m for m in tried if m.answers and canonical(m.answers.arguments) == same]
        if tried:
            last = tried[-1]
            if len(tried) >= TRIES or not (failed(last) and may_pass(last.text)):
                return None
            if is_effect and timed_out(last.text):
                return None
        return offer.name, args


def _understood(outline: Outline, tool: Schema) -> Offer:
    """The world's own tool is itself. Another is whatever its name and its description mention."""
    world, schema = outline.world, json.loads(tool.parameters)
    properties, required = schema.get("properties"), schema.get("required")
    properties = properties if isinstance(properties, dict) else {}
    fields = tuple(properties)
    required = tuple(f for f in fields if f in required) if isinstance(required, list) else ()
    is_worlds = tool.name in outline.tools
    names = frozenset([tool.name] if is_worlds else _mentioned(outline, tool))
    deeds = [name for name, decision in world.decisions.items() if decision.do in names]
    fillable = {*world.facts, *(arg for name in deeds for arg in outline.args(name))}
    if ESCALATE in names:
        fillable.update(outline.takes(ESCALATE))
    others = tuple(f for f in fields if f not in fillable and f in (required or fields))
    takes_text = len(others) == 1 and _is_text(properties[others[0]])
    if takes_text and (not is_worlds or tool.name == ESCALATE):
        text, odd = others[0], ()
    else:
        text, odd = None, tuple(field for field in others if field in required)
    offer = Offer(tool.name, fields, required, names, text, odd=odd)
    if is_worlds:
        return offer
    names_a_source = any(source.name in names for source in outline.sources)
    if tool.name.startswith(_HANDOFFS):
        return offer._replace(names=names.difference(outline.receipts), related=not names_a_source)
    if names_a_source:
        return offer
    if not names.isdisjoint(outline.receipts) or _seems_to_act(outline, tool):
        return offer._replace(asks=False)
    return offer._replace(related=_is_related(outline, tool, offer))


def _mentioned(outline: Outline, tool: Schema) -> Iterator[str]:
    """The longest names go first, so that `get_order_history` does not also say `get_order`."""
    if (decision := outline.decisions.get(tool.name)) and decision.do:
        yield decision.do
    text = name_in_words(tool.name) + plain(tool.description)
    findings = [fact for fact in outline.facts if fact not in outline.given]
    known = (*outline.tools, *findings, *outline.kinds)
    for name in sorted(known, key=len, reverse=True):
        if (words := name_in_words(name)) in text or (words := plain(name)) in text:
            text = text.replace(words, " - ")
            yield name


def _is_text(spec: object) -> bool:
    return isinstance(spec, dict) and "enum" not in spec and '"string"' in json.dumps(spec)


def _seems_to_act(outline: Outline, tool: Schema) -> bool:
    """By the verb that its name or its description starts with, unless that is a kind."""
    verbs = [*name_in_words(tool.name).split()[:1], *plain(tool.description).split()[:1]]
    return any(verb.removesuffix("s") in _ACTS for verb in verbs if verb not in outline.kinds)


def _is_related(outline: Outline, tool: Schema, offer: Offer) -> bool:
    """docs/stand-in.md lists these signs."""
    if offer.text is not None and offer.text not in _QUESTIONS:
        return False
    if not offer.names.isdisjoint(outline.kinds):
        return True
    if offer.fields and any(set(s.takes) == set(offer.fields) for s in outline.sources):
        return True
    words = [word for word in name_in_words(tool.name).split() if not word.isdigit()]
    if offer.text and all(word in _COLLEAGUES for word in words):
        return True
    world = outline.world
    described = (f"{s.name} {world.tools[s.name].description}" for s in outline.sources)
    subjects = stems([world.task or "", world.policy, *outline.facts, *described])
    own = stems([*words, tool.description])
    return any(word.startswith(subject) for word in own for subject in subjects)
