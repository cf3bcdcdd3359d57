"""The stand-in's rules, and the ways in which it owns up to being no real model."""

from typing import Literal, NamedTuple

TRIES = 3


class StandInRule(NamedTuple):
    title: str
    text: str


RULES = {
    "read": StandInRule(
        "Read",
        'It knows each `"name": value` that it was sent, and the latest wins. It knows the policy '
        "and the task only if they are there word for word. It follows no other instruction, and "
        "its own earlier words are no evidence.",
    ),
    "decide": StandInRule(
        "Decide",
        "A decision that a message states stands, and it refuses two that conflict. It decides "
        "afresh when none is stated, when the schema has `agrees`, or when a review says "
        '`"agrees": false`. That takes the policy and enough facts, and it may slip.',
    ),
    "look_up": StandInRule(
        "Look up",
        "It calls the tools that give what it lacks, together if that is allowed. Without the "
        "policy it lacks everything, which makes it a worker. An error that may pass gets three "
        "tries.",
    ),
    "act": StandInRule(
        "Act",
        "It calls its decision's tool, and claims the deed only with a receipt. It never retries "
        "an effect that timed out.",
    ),
    "give_up": StandInRule(
        "Give up",
        "When it can get no further, it escalates if it has the tool, and otherwise reports the "
        "facts that it holds.",
    ),
    "answer": StandInRule(
        "Answer",
        'It gives the world\'s words for its decision, and then `{"decision": ...}`. A schema may '
        "ask for `decision`, `reason`, `agrees`, `message`, a fact, or a choice among the "
        "decisions or the kinds of request.",
    ),
}


class Caveat(NamedTuple):
    """Where a real model might have done otherwise with the same request."""

    text: str
    weight: Literal["note", "doubt", "gave_up"]
    """A run is judged in spite of a note. With a doubt, it is judged only if it was right anyway.
    If the stand-in gave up because of how it was asked, the run is not judged."""
