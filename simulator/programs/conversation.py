"""The messages that a student's loop sends: checked as by a provider, and read as by a model."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from simulator.metering.chat import Call, Message, Schema

CANNOT_ANSWER = "The stand-in cannot answer, and will not invent a reply."
# How SDKs and people mark a failure. "Error rate is low" is not one.
_FAILURE = re.compile(
    r"""\W*(?:[\w.]*(?:Error|Exception)["']?\s*[:(]|(?:error|ERROR)["']?\s*:(?!\s*(?:null|None|false))"""
    r"|An error occurred)"
)


@dataclass(frozen=True)
class ModelRequest:
    """One request to the model, in no provider's spelling."""

    messages: tuple[Message, ...]
    system: str = ""
    tools: tuple[Schema, ...] = ()
    parallel: bool = True
    """Whether the reply may call several tools."""
    needs_reasoning_off: bool = False
    """The model that it names would refuse its tools, as it leaves reasoning on."""


class RequestRefused(Exception):
    """The run answers with an error. `code` lets each provider's format word it in its own way."""

    def __init__(self, status: int, code: str, message: str, subject: str = "") -> None:
        super().__init__(message)
        self.status, self.code = status, code
        self.subject = subject
        """The id of the call at fault, if one is."""


def unsupported(what: str) -> RequestRefused:
    return RequestRefused(400, "unsupported", f"{CANNOT_ANSWER} It cannot {what}.")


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
