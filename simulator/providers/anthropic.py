"""Anthropic's Messages API."""

import json
from collections.abc import Iterator
from dataclasses import replace

from simulator.engine.trace import ModelCall
from simulator.metering.chat import Message
from simulator.providers.exchange import Exchange, ReportedUsage
from simulator.providers.incoming import (
    Earlier,
    ModelRequest,
    RequestRefused,
    invalid,
    objects,
    pieces,
    read_conversation,
    unsupported,
)
from simulator.providers.ordering import ordered, turns
from simulator.providers.payload import SEALED, Json, arguments, declaration, shown
from simulator.scenario.problems import quoted

# The API requires a cap on the reply. The simulator has none.
_MAX_TOKENS = 4096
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


def render(exchange: Exchange) -> tuple[str, str]:
    exchange = ordered(exchange)
    return shown(_request(exchange)), shown(_reply(exchange))


def _request(exchange: Exchange) -> Json:
    request: Json = {
        "model": exchange.model_at("anthropic"),
        "max_tokens": max(_MAX_TOKENS, exchange.output_tokens),
    }
    if exchange.caching or exchange.cached_tokens or exchange.written_tokens:
        request["cache_control"] = {"type": "ephemeral"}  # nothing is cached without it
    if exchange.reasons:
        request["thinking"] = {"type": "adaptive"}
    elif off := exchange.reasoning_off_at("anthropic"):
        request["thinking"] = {"type": off}
    if exchange.system.strip():
        request["system"] = exchange.system
    request["messages"] = [
        {
            "role": "assistant" if own else "user",
            "content": [b for m in run for b in _content_blocks(m)],
        }
        for own, run in turns(exchange.messages)
    ]
    if exchange.tools:
        request["tools"] = [declaration(tool, "input_schema") for tool in exchange.tools]
    return request


def _reply(exchange: Exchange) -> Json:
    thinking = {"type": "thinking", "thinking": "", "signature": SEALED}
    reply = _message("msg_simulated", exchange.model_at("anthropic"), exchange.reply, exchange)
    return (
        reply | {"content": [thinking, *reply["content"]]} if exchange.reasoning_tokens else reply
    )


def _message(reply_id: str, model: str, reply: Message, spent: ReportedUsage) -> Json:
    return {
        "id": reply_id,
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": _content_blocks(reply),
        "stop_reason": "tool_use" if reply.calls else "end_turn",
        "stop_sequence": None,
        "usage": _usage(spent),
    }


def _usage(spent: ReportedUsage) -> Json:
    written, cached = spent.written_tokens, spent.cached_tokens
    thinking = {"thinking_tokens": spent.reasoning_tokens}
    return {
        # Unlike the other providers, Anthropic leaves the cache's tokens out of this figure.
        "input_tokens": spent.input_tokens - cached - written,
        "cache_creation_input_tokens": written,
        "cache_read_input_tokens": cached,
        "output_tokens": spent.output_tokens,
        **({"output_tokens_details": thinking} if spent.reasoning_tokens else {}),
    }


def _content_blocks(message: Message) -> list[Json]:
    if message.answers:
        result: Json = {"type": "tool_result", "tool_use_id": message.answers.id}
        if message.text.strip() or message.error:
            # An error result may not be empty.
            result["content"] = message.text if message.text.strip() else "(error)"
        if message.error:
            result["is_error"] = True
        return [result]
    blocks: list[Json] = [{"type": "text", "text": message.text}] if message.text.strip() else []
    return blocks + [
        {"type": "tool_use", "id": call.id, "name": call.name, "input": arguments(call)}
        for call in message.calls
    ]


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
    reply = {"role": "assistant", "content": _content_blocks(earlier.reply)}
    before = earlier.request
    messages = [*before["messages"], reply, *objects(data.get("messages"), "messages")]
    carried = {key: before.get(key) for key in ("system", "tools")}
    return carried | data | {"messages": messages}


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


def respond(data: Json, call: ModelCall, reply_id: str) -> Json:
    response = _message(reply_id, call.model, call.reply.message, call.charge)
    return response | {"stop_reason": "max_tokens"} if call.out_of_room else response


def stream(data: Json, response: Json) -> Iterator[Json]:
    spent = response["usage"]
    begun = {"content": [], "stop_reason": None, "usage": spent | {"output_tokens": 0}}
    yield {"type": "message_start", "message": response | begun}
    for index, block in enumerate(response["content"]):
        empty: Json = {"text": ""} if block["type"] == "text" else {"input": {}}
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        for delta in _deltas(block):
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": response["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": ending, "usage": spent}
    yield {"type": "message_stop"}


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


def _deltas(block: Json) -> list[Json]:
    if block["type"] == "text":
        return [{"type": "text_delta", "text": piece} for piece in pieces(block["text"])]
    written = pieces(json.dumps(block["input"], ensure_ascii=False))
    return [{"type": "input_json_delta", "partial_json": piece} for piece in written]
