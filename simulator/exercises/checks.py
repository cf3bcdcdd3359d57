"""The checks that an exercise's file can ask for."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from simulator.engine.calls import retry_after
from simulator.engine.trace import Trace
from simulator.exercises.files import ANY_TOOL, Checks
from simulator.exercises.program_run import ProgramRun, ProgramTurn, ToolAttempt, holds
from simulator.exercises.rules import Miss
from simulator.metering.figures import exact_duration
from simulator.scenario.problems import quoted

_CONTENT_FIELD = re.compile(r"""\bcontent(?:=|\\?["']:)""")


def asked_for(program: ProgramRun, checks: Checks) -> Iterator[Miss]:
    if checks.system_first:
        yield from _system_first(program)
    if checks.only_answer:
        yield from _only_answer(program)
    if checks.parallel_calls:
        yield from _parallel_calls(program)
    yield from _tools_offered(program, checks)
    if checks.whole_history:
        yield from _whole_history(program, checks.drops_from)
    yield from model_calls(program.trace, checks.most_model_calls)
    for turn, attempts in _series(program):
        yield from _pauses(attempts, checks.pauses)
        if checks.tries:
            yield from _tries(program, turn, attempts, checks.tries)
    yield from acts(program.trace, checks.acts)


def outcome(program: ProgramRun, wanted: tuple[str, ...]) -> Iterator[Miss]:
    trace = program.trace
    if wanted and trace.outcome not in wanted:
        why = trace.judgement.why if trace.judgement else ""
        got, needed = (name.replace("_", " ") for name in (trace.outcome, " or ".join(wanted)))
        yield Miss(program.last_event, f"The outcome is '{got}', not '{needed}'. {why}".strip())


def model_calls(trace: Trace, most: int | None) -> Iterator[Miss]:
    if most is not None and len(trace.model_calls) > most:
        sentence = f"Your code made model call {most + 1}, and the limit here is {most}."
        yield Miss(trace.model_calls[most].event, sentence)


def _system_first(program: ProgramRun) -> Iterator[Miss]:
    for turn, request in program.requests():
        roles = [message.get("role") for message in request.get("messages") or ()]
        if {"system", "developer"} & set(roles) and roles[0] not in ("system", "developer"):
            yield Miss(turn.event, f"Request {turn.number} did not start with the system message.")


def _only_answer(program: ProgramRun) -> Iterator[Miss]:
    """The program may put a few words of its own round the answer."""
    if not (program.turns and program.returned):
        return
    *earlier, last = program.turns
    returned, answer = program.returned, last.reply.text
    thoughts = [turn.reply.text for turn in earlier if not holds(answer, turn.reply.text)]
    if _CONTENT_FIELD.search(returned) and not _CONTENT_FIELD.search(answer):
        sentence = (
            f"Your code returned {quoted(returned)}, which is a whole object written out. "
            "The answer is only the text in message.content."
        )
        yield Miss(program.last_event, sentence)
    elif thought := next((text for text in thoughts if holds(returned, text)), None):
        sentence = f"Your code returned {quoted(thought)}, which was the model thinking aloud."
        yield Miss(program.last_event, sentence)


def _parallel_calls(program: ProgramRun) -> Iterator[Miss]:
    for turn, request in program.requests():
        if request.get("parallel_tool_calls") is False:
            sentence = (
                f"Request {turn.number} had parallel_tool_calls=False, so the model could ask for "
                "only one call at a time. Leave that out, and answer every call."
            )
            yield Miss(turn.event, sentence)


def _tools_offered(program: ProgramRun, checks: Checks) -> Iterator[Miss]:
    closed: set[str] = set()
    for turn in program.turns:
        if still := sorted(closed & turn.offered):
            sentence = (
                f"Request {turn.number} still offered {still[0]}, after its tries had all failed."
            )
            yield Miss(turn.event, sentence)
        missing = [name for name in program.tools if name not in turn.offered | closed]
        if missing and checks.offers_tools:
            why = (
                "Only a call whose tries all fail with errors that may pass closes its tool."
                if checks.closes and turn.number > 1
                else "The model can call only what it is offered."
            )
            names = ", ".join(missing)
            yield Miss(turn.event, f"Request {turn.number} did not offer {names}. {why}")
        closed |= {name for name in turn.gave_up_on() if checks.closes in (name, ANY_TOOL)}


def _whole_history(program: ProgramRun, drops_from: int | None) -> Iterator[Miss]:
    size = len(program.system) + len(program.task)
    for index, (latest, turn) in enumerate(pairwise(program.turns)):
        size += latest.characters
        may_drop = drops_from is not None and size >= drops_from
        for past in program.turns[index if may_drop else 0 : index + 1]:
            if loss := _loss(past, turn):
                why = (
                    f"The conversation's text was still under {drops_from:,} characters."
                    if drops_from and past is not latest
                    else "The model remembers nothing that it is not sent."
                )
                yield Miss(turn.event, f"Request {turn.number} {loss}. {why}")


def _loss(past: ProgramTurn, turn: ProgramTurn) -> str | None:
    """How a request fails to hold an earlier turn as it was."""
    for call in past.reply.calls:
        if (result := turn.result_sent_for(call)) is None:
            return f"left out the call to {call.name} and its result"
        attempts = past.attempts_at(call)
        if attempts and not any(attempt.is_told_in(result) for attempt in attempts):
            return f"did not hold what {call.name} had given"
    ids = {call.id for call in past.reply.calls}
    copies = [message for message in turn.sent if ids & {call.id for call in message.calls}]
    if len(copies) > 1:
        return f"held the model's reply {past.number} as {len(copies)} messages, and not as one"
    if not any(holds(message.text, past.reply.text) for message in turn.sent):
        return f"left out the text of the model's reply {past.number}"
    return None


def _series(program: ProgramRun) -> Iterator[tuple[ProgramTurn, list[ToolAttempt]]]:
    """The attempts at each call. Those at two equal calls in one reply cannot be told apart."""
    for turn in program.turns:
        for call in turn.reply.calls:
            if turn.twins_of(call) == 1 and (attempts := turn.attempts_at(call)):
                yield turn, attempts


def _tries(
    program: ProgramRun, turn: ProgramTurn, attempts: list[ToolAttempt], most: int
) -> Iterator[Miss]:
    tool, last = attempts[0].call.tool, attempts[-1]
    for failed, again in pairwise(attempts):
        if not (failed.call.ok or failed.may_pass):
            cause = f"{quoted(failed.result)}, an error that trying again cannot cure"
            yield Miss(again.call.event, f"Your code ran {tool} again after {cause}.")
    if len(attempts) > most:
        sentence = (
            f"Your code tried {tool} {len(attempts)} times for one call; the limit is {most}."
        )
        yield Miss(attempts[most].call.event, sentence)
    elif last.may_pass and len(attempts) < most and turn.number < len(program.turns):
        sentence = (
            f"Your code gave up on {tool} after try {len(attempts)} of {most}, though "
            f"{quoted(last.result)} is an error that may pass."
        )
        yield Miss(last.call.event + 1, sentence)


def _pauses(attempts: list[ToolAttempt], pauses: tuple[int, ...]) -> Iterator[Miss]:
    for least, (failed, again) in zip(pauses, pairwise(attempts), strict=False):
        waited, asked = again.call.start_ms - failed.call.end_ms, retry_after(failed.result)
        if failed.may_pass and waited < max(least, asked):
            need = "the tool had asked for" if asked > least else "the pause must be at least"
            pause = f"after {exact_duration(waited)}" if waited else "with no pause"
            sentence = (
                f"Your code tried {again.call.tool} again {pause}, "
                f"and {need} {exact_duration(max(least, asked))}."
            )
            yield Miss(again.call.event, sentence)


def acts(trace: Trace, wanted: Mapping[str, int]) -> Iterator[Miss]:
    for tool, times in wanted.items():
        calls = [call for call in trace.tool_calls if call.tool == tool]
        acted = [call for call in calls if call.acted]
        counts = f"{tool} acted {often(len(acted))}, and should have acted {often(times)}"
        if len(acted) > times:
            why = ": it took a repeated request for a new one" if times else ""
            yield Miss(acted[times].event, f"{counts}{why}.")
        elif len(acted) < times and (repeats := [c for c in calls if c.ok and not c.acted]):
            yield Miss(repeats[0].event, f"{counts}: it took a new request for a repeated one.")
        elif len(acted) < times:
            yield Miss(len(trace.events) - 1, f"{counts}.")


def often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")
