"""The messages that a student's loop sends: checked as by a provider, and read as by a model."""

import re
from collections.abc import Iterable, Iterator

from simulator.metering.chat import Call, Message
from simulator.providers.incoming import RequestRefused

# How SDKs and people mark a failure. "Error rate is low" is not one.
_FAILURE = re.compile(
    r"""\W*(?:[\w.]*(?:Error|Exception)["']?\s*[:(]|(?:error|ERROR)["']?\s*:(?!\s*(?:null|None|false))"""
    r"|An error occurred)"
)


def check_pairs(messages: Iterable[Message]) -> None:
    """Every call needs its result straight after it, and every result its call."""
    waiting: dict[str, Call] = {}
    for message in messages:
        if message.role == "tool":
            call_id = message.answers.id if message.answers else ""
            if waiting.pop(call_id, None) is None:
                text = f"The tool result for '{call_id}' does not follow a message with that call."
                raise RequestRefused(400, "result_without_call", text, call_id)
            continue
        _none_waiting(waiting)
        waiting = {call.id: call for call in message.calls}
    _none_waiting(waiting)


def with_their_calls(messages: Iterable[Message]) -> Iterator[Message]:
    """A result names its call by id alone, so this gives it the call itself."""
    calls: dict[str, Call] = {}
    for message in messages:
        calls |= {call.id: call for call in message.calls}
        if message.answers and (call := calls.get(message.answers.id)):
            yield Message("tool", message.text, (), call, message.error)
        else:
            yield message


def reads_as_error(message: Message, errors_given: Iterable[str]) -> bool:
    """Only Anthropic's format has a flag for this. Otherwise a model goes by the words."""
    text = message.text
    return message.error or bool(_FAILURE.match(text)) or any(e in text for e in errors_given)


def _none_waiting(waiting: dict[str, Call]) -> None:
    if waiting:
        ids = ", ".join(waiting)
        text = f"Each tool call needs a result straight after it, and these have none: {ids}."
        raise RequestRefused(400, "call_without_result", text, ids)
