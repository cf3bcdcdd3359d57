"""Each conversation of a program in a world, with what it was given, as the run recorded it."""

from collections.abc import Iterator
from dataclasses import dataclass

from simulator.engine.trace import Conversation, Trace
from simulator.programs.roster import PERSON
from simulator.programs.stand_in.reading import decisions_in, holds_policy, pairs_in
from simulator.scenario.world.facts import Facts
from simulator.scenario.world.outline import Outline

MESSAGE_PARTS = {
    "policy": "the policy",
    "task": "the task",
    "decision": "a decision",
    "objection": 'a review that says "agrees": false',
}
"""What a check can look for besides tools and facts, and what a student is told that it is."""


@dataclass(frozen=True)
class Dialogue:
    record: Conversation
    event: int
    """The index of the event that began it."""
    end_ms: int
    """The run's own end, if the conversation was left open."""
    given: frozenset[str]
    """Keys of MESSAGE_PARTS, the tools that it was offered, and the facts that it was sent."""
    roles: frozenset[str]
    """The names by which a check can choose it."""


def dialogues(trace: Trace, outline: Outline, facts: Facts) -> list[Dialogue]:
    """In the order in which they began."""
    found, sources = [], {source.name for source in outline.sources}
    for record in trace.conversations:
        end = trace.events[-1].at_ms if record.end_ms is None else record.end_ms
        given = frozenset(_given(trace, record, end, outline, facts))
        # Conversations that overlap under one name are seated as voter, voter_2 and so on.
        name, _, seat = record.agent.rpartition("_")
        roles = {
            record.agent: True,
            name: seat.isdecimal(),
            "deciders": record.coin is not None,
            "workers": not sources.isdisjoint(given),
            "person": record.agent == PERSON,
        }
        begun = (
            index
            for index, event in enumerate(trace.events)
            if (event.kind, event.peer, event.at_ms) == ("act", record.agent, record.start_ms)
        )
        held = frozenset(role for role, is_held in roles.items() if is_held)
        found.append(Dialogue(record, next(begun, 0), end, given, held))
    return found


def _given(
    trace: Trace, record: Conversation, end_ms: int, outline: Outline, facts: Facts
) -> Iterator[str]:
    prompts = [
        call.prompt
        for call in trace.model_calls
        if call.agent == record.agent and record.start_ms <= call.start_ms < end_ms
    ]
    yield from (schema.name for prompt in prompts for schema in prompt.schemas)
    blocks = [block for prompt in prompts for block in prompt.blocks]
    systems = {block.message.text for block in blocks if block.kind == "system"}
    heard = {block.message.text for block in blocks if block.kind in ("request", "observation")}
    heard.add(record.sent)
    policy, task = outline.policy(facts)[0], outline.task(facts)
    for text in systems | heard:
        if holds_policy(text, policy):
            yield "policy"
        if task in text:
            yield "task"
            yield from outline.given
        yield from (name for name, value in pairs_in(text) if name in facts and value is not None)
    # In a system prompt, a decision may be only an example.
    for text in heard:
        if decisions_in(text, outline):
            yield "decision"
        if ("agrees", "false") in pairs_in(text):
            yield "objection"
