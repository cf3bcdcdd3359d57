"""Puts a context into the order that providers insist on."""

import re
from dataclasses import replace
from itertools import groupby

from simulator.metering.chat import Call, Message
from simulator.providers.exchange import Exchange

NO_RESULT = "(no result)"
NO_MESSAGE = "(no message)"


def ordered(exchange: Exchange) -> Exchange:
    """The exchange with legal, unique ids, and each call answered straight after its message.

    A call with no result gets an error result; a result with no call becomes a user message.
    """
    used: set[str] = set()
    messages: list[Message] = []
    waiting: dict[str, list[tuple[int, Call]]] = {}
    for message in exchange.messages:
        if message.role != "tool":
            calls = tuple(_legal(call, used) for call in message.calls)
            messages.append(replace(message, calls=calls))
            waiting |= {call.id: [] for call in message.calls}
            for original, call in zip(message.calls, calls, strict=True):
                waiting[original.id].append((len(messages), call))
                messages.append(Message("tool", NO_RESULT, answers=call, error=True))
        elif message.answers and waiting.get(message.answers.id):
            place, call = waiting[message.answers.id].pop(0)
            messages[place] = replace(message, answers=call)
        else:
            messages.append(Message("user", message.text))
    return replace(
        exchange,
        tools=tuple(replace(tool, name=_name(tool.name)) for tool in exchange.tools),
        messages=tuple(messages),
        reply=replace(exchange.reply, calls=tuple(_legal(c, used) for c in exchange.reply.calls)),
    )


def turns(messages: tuple[Message, ...]) -> list[tuple[bool, list[Message]]]:
    """Ordered messages as alternating turns, each marked True if it is the model's.

    The first and last are the user's: a last turn by the model would be read as the start of its
    reply. Blank messages are left out, since blank text is refused.
    """
    kept = [m for m in messages if m.text.strip() or m.calls or m.answers]
    if not kept or kept[0].role == "assistant":
        kept.insert(0, Message("user", NO_MESSAGE))
    if kept[-1].role == "assistant":
        kept.append(Message("user", NO_MESSAGE))
    return [(own, list(run)) for own, run in groupby(kept, lambda m: m.role == "assistant")]


def _legal(call: Call, used: set[str]) -> Call:
    stem = candidate = _plain(call.id)[:32] or "call"
    suffix = 1
    while candidate in used:
        suffix += 1
        candidate = f"{stem}_{suffix}"
    used.add(candidate)
    return Call(candidate, _name(call.name), call.arguments)


def _name(name: str) -> str:
    plain = _plain(name)
    return (plain if re.match(r"[A-Za-z_]", plain) else f"_{plain}")[:64]


def _plain(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", text)
