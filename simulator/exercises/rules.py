"""The rules that hold in every run of every exercise."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from simulator.exercises.program_run import (
    KEPT_CHARACTERS,
    ProgramRun,
    ProgramTurn,
    holds,
    same_call,
)
from simulator.metering.chat import Call
from simulator.scenario.problems import quoted

_REFUSALS = {
    "result_without_call": "A tool result was sent without the model's message that holds its "
    "call, or with another id, so the request was refused.",
    "call_without_result": "One of the model's tool calls had no result after it, so the request "
    "was refused.",
    "no_task": "No user message in the request held the task, so it was refused.",
}
_NOT_FROM_THE_MODEL = ("unknown_tool", "bad_arguments", "bad_sleep", "model_error")


class Miss(NamedTuple):
    event: int
    """The index of the first event that shows it."""
    sentence: str


def refusals(program: ProgramRun) -> Iterator[Miss]:
    for index, event in enumerate(program.trace.events):
        if event.rule == "refused" and event.detail not in _NOT_FROM_THE_MODEL:
            yield Miss(index, _REFUSALS.get(event.detail, f"A request was refused: {event.text}"))


def system_prompt(program: ProgramRun) -> Iterator[Miss]:
    for turn in program.turns:
        if not holds(turn.system, program.system):
            yield Miss(
                turn.event, f"Request {turn.number} had no system message with SYSTEM in it."
            )


def calls_asked_for(program: ProgramRun) -> Iterator[Miss]:
    stray = program.before_any_turn + [
        attempt
        for turn in program.turns
        for attempt in turn.attempts
        if not any(map(attempt.is_for, turn.reply.calls))
    ]
    for attempt in stray:
        call = f"{attempt.call.tool} with {attempt.call.args[:200]}"
        yield Miss(attempt.call.event, f"Your code ran {call}, which the model had not asked for.")


def calls_run_once(program: ProgramRun) -> Iterator[Miss]:
    for turn in program.turns:
        for call in turn.reply.calls:
            done = [attempt for attempt in turn.attempts_at(call) if attempt.call.ok]
            asked = sum(any(each.is_for(other) for each in done) for other in turn.reply.calls)
            if len(done) > asked:
                sentence = f"Your code ran {call.name} again after it had succeeded."
                yield Miss(done[asked].call.event, sentence)


def calls_answered(program: ProgramRun) -> Iterator[Miss]:
    for turn, following in pairwise(program.turns):
        for call in turn.reply.calls:
            if sentence := _unanswered(program, call, turn, following):
                yield Miss(following.event, sentence)


def _unanswered(
    program: ProgramRun, call: Call, turn: ProgramTurn, following: ProgramTurn
) -> str | None:
    sent, attempts = following.result_sent_for(call), turn.attempts_at(call)
    if sent is None:
        return (
            f"Request {following.number} left out the model's call to {call.name} and its result, "
            "so the model could not know what had happened."
        )
    if not attempts:
        earlier = (c for past in program.turns[: turn.number - 1] for c in past.reply.calls)
        if not program.can_run(call):
            return _untold_mistake(program, call, sent)
        if not any(same_call(call, other) for other in earlier):
            return f"Your code answered the call to {call.name} without running that tool."
        return None if sent.strip() else f"The repeated call to {call.name} got an empty result."
    final = attempts if turn.twins_of(call) > 1 else attempts[-1:]
    if any(attempt.is_told_in(sent) for attempt in final):
        others = (each for each in turn.attempts if each.call.ok and not each.is_for(call))
        if any(each.is_told_in(sent) and not each.is_told_in(final[-1].result) for each in others):
            return f"The result sent for {call.name} also held the result of another call."
        return None
    last = attempts[-1]
    if not last.call.ok:
        return f"{call.name} failed with {quoted(last.result)}, and the model was not told that."
    if holds(sent, last.result[:100]):
        return f"The model got less than the first {KEPT_CHARACTERS:,} characters from {call.name}."
    return f"The result sent for {call.name} was {quoted(sent)}, which is not what that call gave."


def _untold_mistake(program: ProgramRun, call: Call, sent: str) -> str | None:
    """Of a call that the model wrote badly, so that no tool could run."""
    try:
        json.loads(call.arguments)
    except json.JSONDecodeError as error:
        cause = error.msg
    else:
        # Code that looks the name up for itself meets no exception, and need only name the tool.
        refusals = (e.text for e in program.trace.events if e.detail == "unknown_tool")
        cause = next((text for text in refusals if quoted(call.name) in text), call.name)
    if holds(sent, cause):
        return None
    return (
        f"The call to {call.name} could not be run, and its result was {quoted(sent)}. "
        f"The model needs the error's own message, with {quoted(cause)} in it."
    )


def ending(program: ProgramRun, stops_with: str | None) -> Iterator[Miss]:
    """The program returns the model's answer or, where it is meant to stop, says that it has."""
    event, returned = program.last_event, program.returned
    last = program.turns[-1] if program.turns else None
    if program.crashed:
        yield Miss(event, program.ending.text)
    elif not program.finished:
        yield Miss(event, "The program did not finish.")
    elif last is None:
        yield Miss(event, "Your code returned without asking the model.")
    elif not last.reply.calls:
        answer = next(e.text for e in program.trace.events[last.event :] if e.kind == "respond")
        if returned is None or not holds(returned, answer):
            given = "None" if returned is None else quoted(returned)
            yield Miss(event, f"Your code returned {given}, and not the model's answer.")
    elif stops_with is None:
        sentence = (
            f"Your code returned after model call {last.number}, when the model had asked for "
            f"{last.reply.calls[0].name} and had not yet given its answer."
        )
        yield Miss(event, sentence)
    elif stops_with.casefold() not in (returned or "").casefold():
        yield Miss(event, f"Your code gave up, but did not return text with {quoted(stops_with)}.")
