"""A person who is asked for approval: one who knows the policy, and sees only the message."""

import re

from simulator.programs.stand_in.reading import decisions_in, pairs_in
from simulator.programs.stand_in.words import name_in_words, plain
from simulator.scenario.world.facts import Facts, as_object, overlaid, same_as_float
from simulator.scenario.world.outline import Outline
from simulator.scenario.world.reasoner import Reasoner

_REFUSED = '{"approved": false}'
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')


def approval(outline: Outline, facts: Facts, text: str) -> str:
    world, pairs = outline.world, list(pairs_in(text))
    latest = {name: value for name, value in pairs if value is not None}
    arguments = {name for decision in world.decisions for name in outline.args(decision)}
    # The evidence comes before the request, whose arguments may be wrong and have the same names.
    earliest = {name: value for name, value in reversed(pairs) if name in arguments}
    stated = overlaid(outline.policy(facts)[1], latest, earliest)
    known = outline.conclude({name: stated[name] for name in stated if name in world.facts})
    if not (decision := known.get("decision")):
        return f"I cannot tell from this message. Please send me the records. {_REFUSED}"
    proposed = decisions_in(text, outline)
    # An argument, such as a reason, may mention another deed than the one that is asked for.
    deed = _last_deed(outline, _QUOTED.sub("", text)) or _last_deed(outline, text)
    if not (proposed or deed):
        return f"What do you want to do? Please name the tool or the decision. {_REFUSED}"
    if not (proposed[-1] == decision if proposed else deed == world.decisions[decision].do):
        ruling = as_object({**known, "approved": "false"}, ["approved", "decision", "reason"])
        return f"No. The decision should be {decision}, because {known.get('reason')}. {ruling}"
    for name, value in checked_args(outline, decision, known).items():
        if name in latest and not same_as_float(latest[name], value):
            return f"No. The {name} should be {value}. {_REFUSED}"
    return 'Yes, go ahead. {"approved": true}'


def checked_args(outline: Outline, decision: str, known: Facts) -> dict[str, str]:
    """The deed's arguments that have one right value, which a reason or a sentence has not."""
    written = outline.args(decision).items()
    exact = {name: text for name, text in written if " " not in text and text != "$reason"}
    return overlaid({}, {name: Reasoner().fill(text, known) for name, text in exact.items()})


def _last_deed(outline: Outline, text: str) -> str | None:
    words = plain(text)
    places = {
        deed: max(words.rfind(name_in_words(deed)), words.rfind(plain(deed)))
        for deed in outline.receipts
    }
    return max((deed for deed in places if places[deed] >= 0), key=places.__getitem__, default=None)
