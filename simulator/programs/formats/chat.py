"""OpenAI's Chat Completions API."""

from collections.abc import Iterator
from dataclasses import replace

from simulator.programs.conversation import ModelRequest, RequestRefused
from simulator.programs.formats.common import Earlier, objects, pieces, read_conversation
from simulator.programs.transport import Json, Response, event_stream, invalid, json_response
from simulator.providers.openai import chat_message, usage
from simulator.trace import ModelCall

ID_PREFIX = "chatcmpl-"
_CODES = ("context_length_exceeded", "previous_response_not_found", "unknown_url", "empty_array")


def continues(data: Json) -> object:
    """This API keeps nothing between requests."""
    return None


def is_stored(data: Json) -> bool:
    return False


def joined(earlier: Earlier | None, data: Json) -> Json:
    return data


def read(data: Json) -> ModelRequest:
    for index, tool in enumerate(objects(data.get("tools"), "tools")):
        if "type" not in tool or (tool["type"] == "function" and "function" not in tool):
            raise invalid(f'Write tools[{index}] as {{"type": "function", "function": {{...}}}}.')
    for index, message in enumerate(objects(data.get("messages"), "messages")):
        if message.get("content") is None and not message.get("tool_calls"):
            raise invalid(f"messages[{index}].content must be text, not null.")
        for call in objects(message.get("tool_calls"), f"messages[{index}].tool_calls"):
            function = call.get("function")
            if not (isinstance(function, dict) and isinstance(function.get("arguments"), str)):
                raise invalid(f"messages[{index}]: a call's function.arguments must be JSON text.")
    request = read_conversation(data | {"system": None})
    reasons = str(data["model"]).startswith("gpt-6") and data.get("reasoning_effort") != "none"
    return replace(request, needs_reasoning_off=reasons and bool(data.get("tools")))


def check_empty_lists(data: Json) -> None:
    messages = enumerate(objects(data.get("messages"), "messages"))
    lists = {f"messages[{index}].tool_calls": each.get("tool_calls") for index, each in messages}
    for where, value in ({"tools": data.get("tools")} | lists).items():
        if value == []:
            raise RequestRefused(400, "empty_array", f"{where} is an empty list. Leave it out.")


def respond(data: Json, call: ModelCall, reply_id: str) -> Response:
    head = {"id": reply_id, "created": 0, "model": call.model}
    message = chat_message(call.reply.message)
    finish = "tool_calls" if call.reply.message.calls else "stop"
    if not data.get("stream"):
        choice = {"index": 0, "message": message, "finish_reason": finish, "logprobs": None}
        return json_response(
            head | {"object": "chat.completion", "choices": [choice], "usage": usage(call.charge)}
        )
    head["object"] = "chat.completion.chunk"
    ends = [*((delta, None) for delta in _deltas(message)), ({}, finish)]
    chunks = [head | {"choices": [{"index": 0, "delta": d, "finish_reason": f}]} for d, f in ends]
    options = data.get("stream_options")
    if isinstance(options, dict) and options.get("include_usage"):
        chunks.append(head | {"choices": [], "usage": usage(call.charge)})
    return event_stream([*chunks, "[DONE]"], named=False)


def error(refusal: RequestRefused) -> Json:
    kind, code = "invalid_request_error", refusal.code if refusal.code in _CODES else None
    if refusal.status == 429:
        kind, code = "requests", "rate_limit_exceeded"
    elif refusal.status >= 500:
        kind = "server_error"
    return {"error": {"message": str(refusal), "type": kind, "param": None, "code": code}}


def _deltas(message: Json) -> Iterator[Json]:
    yield {"role": "assistant", "content": None if message["content"] is None else ""}
    for piece in pieces(message["content"] or ""):
        yield {"content": piece}
    for index, call in enumerate(message.get("tool_calls", ())):
        opening = call | {"index": index, "function": call["function"] | {"arguments": ""}}
        yield {"tool_calls": [opening]}
        for piece in pieces(call["function"]["arguments"]):
            yield {"tool_calls": [{"index": index, "function": {"arguments": piece}}]}
