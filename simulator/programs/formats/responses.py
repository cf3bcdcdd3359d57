"""OpenAI's Responses API."""

from collections.abc import Iterator

from simulator.programs.conversation import ModelRequest, RequestRefused, unsupported
from simulator.programs.formats import chat
from simulator.programs.formats.common import (
    Earlier,
    allows_parallel,
    objects,
    pieces,
    read_conversation,
)
from simulator.programs.transport import Json, Response, event_stream, invalid, json_response
from simulator.providers.responses import output_items, usage
from simulator.scenario.problems import quoted
from simulator.trace import ModelCall

ID_PREFIX = "resp_"
error = chat.error


def continues(data: Json) -> object:
    return data.get("previous_response_id")


def is_stored(data: Json) -> bool:
    return data.get("store") is not False


def joined(earlier: Earlier | None, data: Json) -> Json:
    """Only the items carry over. The instructions and the tools have to be sent again."""
    if earlier is None:
        text = f"No stored response of this run has the id {quoted(str(continues(data)))}."
        raise RequestRefused(400, "previous_response_not_found", text)
    return data | {
        "input": [*_items(earlier.request), *output_items(earlier.reply, ""), *_items(data)]
    }


def read(data: Json) -> ModelRequest:
    for key in ("conversation", "prompt", "background"):
        if data.get(key):
            raise unsupported(f"use {key}: send the input, or a previous_response_id")
    if any(
        "name" not in t and t.get("type") == "function" for t in objects(data.get("tools"), "tools")
    ):
        raise invalid('Write a tool as {"type": "function", "name": ..., "parameters": ...}.')
    if not (messages := _as_messages(_items(data))):
        raise invalid("The request needs an input.")
    text = data.get("text")
    form = text.get("format") if isinstance(text, dict) else None
    as_chat = {"messages": messages, "system": data.get("instructions"), "response_format": form}
    return read_conversation(data | as_chat)


def respond(data: Json, call: ModelCall, reply_id: str) -> Response:
    response = {
        "id": reply_id,
        "object": "response",
        "created_at": 0,
        "status": "completed",
        "model": call.model,
        "output": output_items(call.reply.message, reply_id.removeprefix(ID_PREFIX)),
        "instructions": data.get("instructions"),
        "previous_response_id": continues(data),
        "parallel_tool_calls": allows_parallel(data),
        "tool_choice": data.get("tool_choice") or "auto",
        "tools": data.get("tools") or [],
        "error": None,
        "incomplete_details": None,
        "usage": usage(call.charge),
    }
    if not data.get("stream"):
        return json_response(response)
    events = enumerate(_events(response))
    return event_stream((event | {"sequence_number": n} for n, event in events), named=True)


def _items(data: Json) -> list[Json]:
    given = data.get("input")
    return (
        [{"role": "user", "content": given}] if isinstance(given, str) else objects(given, "input")
    )


def _as_messages(items: list[Json]) -> list[Json]:
    """Here each call is an item of its own. In a chat, it belongs to the message before it."""
    messages: list[Json] = []
    for item in items:
        match item.get("type") or "message":
            case "message" if item.get("role") != "tool":
                message = {"role": item.get("role"), "content": item.get("content")}
                messages.append(message | {"tool_calls": []})
            case "message":
                raise invalid("Send a tool's result as an item of the type function_call_output.")
            case "function_call":
                if not messages or messages[-1]["role"] != "assistant":
                    messages.append({"role": "assistant", "tool_calls": []})
                messages[-1]["tool_calls"].append(item | {"id": item.get("call_id")})
            case "function_call_output":
                result = {"tool_call_id": item.get("call_id"), "content": item.get("output")}
                messages.append({"role": "tool", **result})
            case "reasoning":
                pass  # sealed, so only its own model could read it
            case other:
                raise unsupported(f"read an input item of the type {quoted(str(other))}")
    return messages


def _events(response: Json) -> Iterator[Json]:
    begun: Json = response | {"status": "in_progress", "output": [], "usage": None}
    yield {"type": "response.created", "response": begun}
    yield {"type": "response.in_progress", "response": begun}
    for index, item in enumerate(response["output"]):
        is_text = item["type"] == "message"
        empty: Json = {"content": []} if is_text else {"arguments": ""}
        added = item | empty | {"status": "in_progress"}
        yield {"type": "response.output_item.added", "output_index": index, "item": added}
        for event in _text_events(item["content"][0]) if is_text else _call_events(item):
            yield event | {"item_id": item["id"], "output_index": index}
        yield {"type": "response.output_item.done", "output_index": index, "item": item}
    yield {"type": "response.completed", "response": response}


def _text_events(part: Json) -> Iterator[Json]:
    place = {"content_index": 0}
    yield {"type": "response.content_part.added", "part": part | {"text": ""}, **place}
    for piece in pieces(part["text"]):
        yield {"type": "response.output_text.delta", "delta": piece, "logprobs": [], **place}
    yield {"type": "response.output_text.done", "text": part["text"], "logprobs": [], **place}
    yield {"type": "response.content_part.done", "part": part, **place}


def _call_events(item: Json) -> Iterator[Json]:
    for piece in pieces(item["arguments"]):
        yield {"type": "response.function_call_arguments.delta", "delta": piece}
    whole = {"name": item["name"], "arguments": item["arguments"]}
    yield {"type": "response.function_call_arguments.done", **whole}
