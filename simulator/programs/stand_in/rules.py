"""The stand-in's rules, and the ways in which it owns up to being no real model."""

from typing import Literal, NamedTuple

TRIES = 3


class StandInRule(NamedTuple):
    title: str
    text: str


RULES = {
    "read": StandInRule(
        "Read",
        'It learns a fact from each `"name": value` that it is sent. If a name has several '
        "values, it uses the latest. It knows the policy and the task only if they are in the "
        "prompt word for word, and it follows no other instruction. It learns no facts from its "
        "own earlier replies.",
    ),
    "decide": StandInRule(
        "Decide",
        "If a message states a decision, it accepts that decision, but it refuses two that "
        "conflict. It decides for itself if no decision is stated, if the schema has the field "
        '`agrees`, or if a review says `"agrees": false`. To decide, it needs the policy and '
        "enough facts, and it may slip.",
    ),
    "look_up": StandInRule(
        "Look up",
        "It calls the tools that give the facts that it lacks, several at once if that is "
        "allowed. Without the policy it cannot tell which facts matter, so it fetches all that "
        "its tools can give. If an error may go away, it tries the tool up to three times.",
    ),
    "act": StandInRule(
        "Act",
        "It calls the tool that carries out its decision. It says that the action is done only "
        "when a result confirms that. If the action times out, it does not try again.",
    ),
    "give_up": StandInRule(
        "Give up",
        "When it can get no further, it calls `escalate` if it has that tool. Otherwise it "
        "reports the facts that it has found.",
    ),
    "answer": StandInRule(
        "Answer",
        'It replies with the world\'s sentence for its decision, followed by `{"decision": ...}`. '
        "If you give it a schema, it can fill in `decision`, `reason`, `agrees`, `message`, a "
        "fact, or a choice among the decisions or the kinds of request.",
    ),
}


class Caveat(NamedTuple):
    """Where a real model might have done otherwise with the same request."""

    text: str
    weight: Literal["note", "doubt", "gave_up"]
    """A run is judged in spite of a note. With a doubt, it is judged only if it was right anyway.
    If the stand-in gave up because of how it was asked, the run is not judged."""
