"""When two calls are the same call, and which errors are worth another try."""

import json
import re

from simulator.caching import cached_by_text
from simulator.engine.context import agent_call_name
from simulator.scenario.script import Action

_TIMEOUT = re.compile(r"timed? ?out", re.IGNORECASE)
_STATUS = re.compile(r"\b[45][0-9]{2}\b")
_RETRY_AFTER = re.compile(r"Retry-After: ([0-9]{1,7}(?:\.[0-9]{1,3})?)\b", re.IGNORECASE)


def signature(action: Action) -> tuple[str, str]:
    """The name and the arguments with which a model asks for this action."""
    if action.call:
        return action.call, action.args
    args = {} if action.message is None else {"message": action.message}
    name = agent_call_name(action.move, getattr(action, action.move))
    return name, json.dumps(args, ensure_ascii=False)


@cached_by_text(len)
def canonical(args: str) -> str:
    """Arguments that differ only in their order, or as 89 and 89.00 do, are the same arguments."""
    try:
        return json.dumps(json.loads(args, parse_float=_number), sort_keys=True)
    except (ValueError, RecursionError):  # a student's loop sends back calls that were cut off
        return args


def timed_out(error: str) -> bool:
    """The answer was lost, so the deed may have been done."""
    return bool(_TIMEOUT.search(error)) or status_of(error) in (408, 504)


def may_pass(error: str) -> bool:
    """Read from its text, as a model would: a timeout, 408, 429, any 5xx, or a Retry-After."""
    return (
        timed_out(error)
        or retry_after(error) > 0
        or status_of(error) == 429
        or status_of(error) >= 500
    )


def retry_after(error: str) -> int:
    """How many milliseconds the error asks its caller to wait."""
    return round(float(found[1]) * 1000) if (found := _RETRY_AFTER.search(error)) else 0


def status_of(error: str) -> int:
    """The HTTP status that the error names, or 0."""
    return int(found[0]) if (found := _STATUS.search(_RETRY_AFTER.sub("", error))) else 0


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number
