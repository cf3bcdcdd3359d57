"""Anthropic's Messages API."""

import json
from collections.abc import Iterator
from dataclasses import replace

from simulator.metering.chat import Message
from simulator.programs.conversation import ModelRequest, RequestRefused, unsupported
from simulator.programs.formats.common import Earlier, objects, pieces, read_conversation
from simulator.programs.transport import Json, Response, event_stream, invalid, json_response
from simulator.providers import anthropic
from simulator.providers.payload import arguments
from simulator.scenario.problems import quoted
from simulator.trace import ModelCall

ID_PREFIX = "msg_"
_ERRORS = {
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    408: "timeout_error",
    413: "request_too_large",
    429: "rate_limit_error",
    504: "timeout_error",
    529: "overloaded_error",
}


def continues(data: Json) -> object:
    thread = data.get("thread")
    return thread.get("previous_message_id") if isinstance(thread, dict) else None


def is_stored(data: Json) -> bool:
    return bool(data.get("thread"))


def joined(earlier: Earlier | None, data: Json) -> Json:
    """A thread keeps its system prompt and its tools, unless they are sent again."""
    if earlier is None:
        text = f"No thread of this run has a message with the id {quoted(str(continues(data)))}."
        raise RequestRefused(404, "thread_not_found", text)
    reply = {"role": "assistant", "content": anthropic.content_blocks(earlier.reply)}
    before = earlier.request
    messages = [*before["messages"], reply, *objects(data.get("messages"), "messages")]
    kept = {key: before.get(key) for key in ("system", "tools")}
    return kept | data | {"messages": messages}


def read(data: Json) -> ModelRequest:
    if not isinstance(data.get("max_tokens"), int):
        raise invalid("max_tokens is required, as a whole number.")
    for index, message in enumerate(messages := objects(data.get("messages"), "messages")):
        _check_message(message, f"messages[{index}]")
    for index, tool in enumerate(objects(data.get("tools"), "tools")):
        if "input_schema" not in tool and tool.get("type") in (None, "custom", "function"):
            raise invalid(f"tools[{index}] needs a name and an input_schema.")
    match data.get("thinking"):
        case None | {"type": "disabled" | "between_tools" | "adaptive"}:
            pass  # each lets a model answer without thinking
        case _:
            raise unsupported("think to a budget: leave out thinking, or make its type adaptive")
    if messages and messages[-1]["role"] == "assistant":
        raise unsupported("finish a reply that is begun for it: end with a user message")
    request = read_conversation(data)
    return replace(request, messages=tuple(map(_as_written, request.messages)))


def respond(data: Json, call: ModelCall, reply_id: str) -> Response:
    message = {
        "id": reply_id,
        "type": "message",
        "role": "assistant",
        "model": call.model,
        "content": anthropic.content_blocks(call.reply.message),
        "stop_reason": "tool_use" if call.reply.message.calls else "end_turn",
        "stop_sequence": None,
        "usage": anthropic.usage(call.charge),
    }
    return (
        event_stream(_events(message), named=True) if data.get("stream") else json_response(message)
    )


def error(refusal: RequestRefused) -> Json:
    other = "api_error" if refusal.status >= 500 else "invalid_request_error"
    detail: Json = {"type": _ERRORS.get(refusal.status, other), "message": str(refusal)}
    if refusal.code == "context_length_exceeded":  # there is no code, so clients go by these words
        detail["message"] = f"prompt is too long: {refusal}"
    if refusal.code == "thread_not_found":
        detail["details"] = {"error_code": refusal.code}
    return {"type": "error", "error": detail}


def _as_written(message: Message) -> Message:
    """Arguments travel as objects here. Spelt as the model wrote them, they hit its cache."""
    calls = (
        replace(c, arguments=json.dumps(arguments(c), ensure_ascii=False)) for c in message.calls
    )
    return replace(message, calls=tuple(calls))


def _check_message(message: Json, where: str) -> None:
    if message.get("role") not in ("user", "assistant", "system"):
        raise invalid(
            f"{where}.role must be user, assistant or system. A tool's result is a tool_result "
            "block in a user message."
        )
    if not (content := message.get("content")):
        raise invalid(f"{where}.content must not be empty.")
    blocks = [] if isinstance(content, str) else objects(content, f"{where}.content")
    is_result = [block.get("type") == "tool_result" for block in blocks]
    if any(is_result) and (
        message["role"] != "user" or is_result != sorted(is_result, reverse=True)
    ):
        raise invalid(f"{where}: tool_result blocks must come first, in a user message.")


def _events(message: Json) -> Iterator[Json]:
    usage = message["usage"]
    begun = {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 0}}
    yield {"type": "message_start", "message": message | begun}
    for index, block in enumerate(message["content"]):
        empty: Json = {"text": ""} if block["type"] == "text" else {"input": {}}
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        for delta in _deltas(block):
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": ending, "usage": usage}
    yield {"type": "message_stop"}


def _deltas(block: Json) -> list[Json]:
    if block["type"] == "text":
        return [{"type": "text_delta", "text": piece} for piece in pieces(block["text"])]
    written = pieces(json.dumps(block["input"], ensure_ascii=False))
    return [{"type": "input_json_delta", "partial_json": piece} for piece in written]
