"""Where a real model might have done better with the same request, the stand-in says so.

It looks at the true facts here, but only to tell what it has failed to read.
"""

from collections.abc import Iterable, Iterator

from simulator.playback.wording import clipped, listed
from simulator.programs.stand_in import prose
from simulator.programs.stand_in.output import OWN_FIELDS, OutputField
from simulator.programs.stand_in.reading import Reading, decisions_in, failed, pairs_in
from simulator.programs.stand_in.rules import Caveat
from simulator.programs.stand_in.toolbox import Offer, Toolbox
from simulator.programs.stand_in.words import UNDECIDED, ending, plain, stems
from simulator.providers.incoming import ModelRequest, RequestRefused, unsupported
from simulator.scenario.problems import quoted
from simulator.scenario.world.facts import Facts, as_object, same_as_float
from simulator.scenario.world.outline import DECISION, ESCALATE, LookUp, Outline

_OWN_NAMES = (*OWN_FIELDS, "approved")
_AS_JSON = 'Send it in a user message, as {"decision": ...}.'


class CaveatFinder:
    """Each method is told what a turn has met. It adds a caveat, refuses, or lets that pass."""

    def __init__(
        self,
        outline: Outline,
        facts: Facts,
        request: ModelRequest,
        reading: Reading,
        tools: Toolbox,
    ) -> None:
        self._outline, self._facts, self._request = outline, facts, request
        self._reading, self._tools = reading, tools
        self._policy, self._task = outline.policy(facts)[0], outline.task(facts)
        self._given = (ending(outline), self._task, as_object(facts, outline.given))
        self._says = tuple(decision.say for decision in outline.decisions.values())
        self._prompts = [request.system, *(m.text for m in request.messages if m.role == "user")]
        self._found: list[Caveat] = []

    def found(self) -> tuple[Caveat, ...]:
        outline = self._outline
        effects = (plain(name).split() for name in outline.receipts if name != ESCALATE)
        verbs = frozenset([*outline.decisions, *(word for words in effects for word in words)])
        subjects = stems([*verbs, ESCALATE, *outline.world.facts])
        found = [*self._found, *self._about_examples()]
        for words in filter(None, map(self._unread, self._prompts)):
            found += prose.about_words(words, self._policy, subjects, verbs)
        return tuple(dict.fromkeys(found))

    def about_fields(self, fields: Iterable[OutputField]) -> None:
        if unknown := [quoted(field.name) for field in fields if field.meaning is None]:
            self._doubt(f"The stand-in does not know what to put in {listed(unknown)}.")

    def after_deciding(self, decision: str) -> None:
        stated = decisions_in(self._request.system, self._outline)
        if others := [each for each in stated if each != decision]:
            self._doubt(
                f"The stand-in takes no decision from a system prompt, so it passed over "
                f"{others[0]} and made its own. {_AS_JSON}"
            )

    def kept(self, told: str, own: str) -> None:
        """It kept a decision that it disagrees with. If it cannot act, a review was meant."""
        if not any(map(self._tools.for_deed, self._outline.receipts)):
            self._doubt(
                f"The stand-in kept the decision {told} that it was sent, though the policy gives "
                f"{own}. It reviews a decision only when a schema asks for agrees."
            )

    def lacking(self, names: Iterable[str]) -> None:
        """Giving up over facts that a real model would have read would blame the design."""
        heard = (m for m in self._request.messages if m.role != "assistant" and not failed(m))
        sent = "\n".join(self._unread(message.text) for message in heard).strip()
        system = self._unread(self._request.system)
        said = (m.text for m in self._request.messages if m.role == "assistant")
        own = {name for text in said for name, value in pairs_in(text) if value is not None}
        for name in (name for name in names if name in self._facts):
            if name in own:
                self._doubt(
                    f"The stand-in takes no fact from an assistant's message, so it lacks {name}. "
                    "Send the records in a user message, or as a tool's result."
                )
                return
            value = self._facts[name]
            places = list(prose.spellings(sent, name, value)) if sent else []
            if any(places) or any(prose.spellings(system, name, value)):
                raise unsupported(
                    f'read {name} in that spelling. Write it as JSON: "{name}": value'
                )
            if places and value not in ("true", "false"):
                self._doubt(
                    f"The stand-in lacks {name}, though it was sent {quoted(value)}. It reads a "
                    f'fact only under its own name, as "{name}": value.'
                )
                return

    def without_sources(self, wanted: list[LookUp]) -> None:
        withheld = [each for each in wanted if not self._tools.for_source(each, each.gives)]
        if not withheld:
            return
        if self._reading.has_policy and withheld[0].name in self._request.system:
            self._doubt(
                f"The prompt names {withheld[0].name}, but the stand-in calls only what the "
                "request offers as a tool."
            )
        for offer in self._tools.strangers():
            if offer.name in self._outline.tools:
                raise self._unusable(offer)
            if offer.asks:
                self._doubt(
                    f"The stand-in could not tell how {offer.name} might help, and did not call "
                    "it. A tool of your own may take facts and one text, and its description "
                    f"should name what it finds, such as {withheld[0].gives[0]}."
                )

    def without_tool(self, deed: str) -> None:
        strangers = self._tools.strangers()
        for offer in strangers:
            if deed in offer.names:
                raise self._unusable(offer)
        unplaced = [o for o in self._tools.offers if o in strangers or not o.names]
        if unused := [offer.name for offer in unplaced if not self._tools.results(offer)]:
            self._doubt(
                f"The stand-in wanted {deed}, and could not tell whether {listed(unused, 'or')} "
                f"does that. If so, its description must name {deed}, and it must take the same "
                "arguments."
            )

    def without_receipt(self, offer: Offer, deed: str) -> None:
        last = self._tools.results(offer)[-1]
        if not failed(last) and ("approved", "false") not in pairs_in(last.text):
            self._doubt(
                f"The stand-in cannot tell from {quoted(clipped(last.text))} whether {deed} acted. "
                'Send it the tool\'s own result, an error, or {"approved": false}.'
            )

    def without_draft(self) -> None:
        self._give_up(
            f"The stand-in was asked whether it agrees, and found no decision. {_AS_JSON}"
        )

    def without_policy(self) -> None:
        """It is expected to settle the case, and has neither the policy nor a decision."""
        own = " ".join(map(self._own_words, self._prompts))
        if prose.resembles(own, self._policy):
            self._give_up(
                "The stand-in knows the policy only word for word, and this prompt has it in "
                "other words. Put POLICY in the prompt."
            )
        elif self._reading.decisions:
            self._give_up(
                "The stand-in cannot review without the policy. Put POLICY in the prompt."
            )
        elif not self._missed_decision() and not self._is_told_to_escalate(own):
            self._give_up(
                "The stand-in was sent neither the policy nor a decision. Put POLICY in the "
                f"prompt, or send a decision, or {UNDECIDED} if there is none."
            )

    def as_worker(self) -> None:
        if prose.resembles(" ".join(map(self._own_words, self._prompts)), self._policy):
            self._doubt(
                "The stand-in knows the policy only word for word, so it did not decide. If it "
                "was meant to, put POLICY in the prompt."
            )
        elif not self._missed_decision() and not self._tools.offers:
            self._doubt(
                "The stand-in cannot write prose of its own, such as a plan, a summary or a label. "
                "With no policy, decision or tool, it repeats the facts that it was sent."
            )

    def _missed_decision(self) -> bool:
        """Gives up if there is a decision in a place or a spelling that it does not read."""
        system, messages = self._request.system, self._request.messages
        if decisions_in(system, self._outline) and not prose.gives_examples(system):
            place = "a system prompt, where it may be only an example"
        elif any(decisions_in(m.text, self._outline) for m in messages if m.role == "assistant"):
            place = "an assistant's message, which it takes for its own"
        else:
            sent = "\n".join(self._unread(m.text) for m in messages if m.role == "user")
            for decision in self._outline.decisions:
                if any(prose.spellings(sent, DECISION, decision)):
                    raise unsupported(f"read the decision in that spelling. {_AS_JSON[:-1]}")
            if (label := self._reading.seen.get(DECISION)) is None:
                return False
            known = listed(list(self._outline.decisions))
            raise unsupported(f"carry out the decision {quoted(label)}: it knows only {known}")
        self._give_up(f"The stand-in takes no decision from {place}. {_AS_JSON}")
        return True

    def _is_told_to_escalate(self, own: str) -> bool:
        """A writer whose prompt says to escalate if it gets no decision does as a model would."""
        can_look = any(self._tools.for_source(s, s.gives) for s in self._outline.sources)
        sent = plain(" ".join(map(self._own_words, self._prompts[1:])))
        is_named = any(plain(decision) in sent for decision in self._outline.decisions)
        return {"escal", "decis"} <= stems([own]) and not (
            can_look or is_named or self._request.output
        )

    def _about_examples(self) -> Iterator[Caveat]:
        """An example's values look just like the case's, and are taken for them."""
        seen, facts = self._reading.seen, self._facts
        false = {
            n
            for n in self._outline.facts
            if n in seen and not same_as_float(seen[n], facts.get(n, ""))
        }
        if not false:
            return
        at = next((i for i, text in enumerate(self._prompts) if self._task in text), 0)
        for index, text in enumerate(self._prompts):
            if 0 < index < at or prose.gives_examples(text):
                for name in (n for n, value in pairs_in(text) if n in false and value == seen[n]):
                    yield Caveat(
                        f"The stand-in took {name} from what seems to be an example, as it cannot "
                        "tell an example from the records. Leave the example's values out.",
                        "gave_up",
                    )
                    return

    def _unread(self, text: str) -> str:
        """Its own words, and the values that stand under names which the world does not have."""
        outline = self._outline
        names = {name for name, _ in pairs_in(text)} - {*outline.world.facts, *_OWN_NAMES}
        if names:
            names = names.difference(outline.derived, *map(outline.keys, outline.tools))
        strange = (
            f"{name}: {value}"
            for name, value in pairs_in(text)
            if name in names and value and '":' not in value and value not in outline.decisions
        )
        return "\n".join([self._own_words(text), *strange]).strip()

    def _own_words(self, text: str) -> str:
        return prose.own_words(text, self._policy, self._given, self._says)

    def _unusable(self, offer: Offer) -> RequestRefused:
        return unsupported(
            f"use {offer.name}, which takes {listed(offer.odd)}. A tool may take the world's "
            "facts, the arguments of the effect that it names, and one text"
        )

    def _doubt(self, text: str) -> None:
        self._found.append(Caveat(text, "doubt"))

    def _give_up(self, text: str) -> None:
        self._found.append(Caveat(text, "gave_up"))
