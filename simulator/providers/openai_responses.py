"""OpenAI's Responses API."""

from collections.abc import Iterator

from simulator.engine.trace import ModelCall
from simulator.metering.chat import Message
from simulator.providers.exchange import Exchange, ReportedUsage
from simulator.providers.incoming import (
    Earlier,
    ModelRequest,
    RequestRefused,
    allows_parallel,
    invalid,
    objects,
    pieces,
    read_conversation,
    unsupported,
)
from simulator.providers.ordering import NO_MESSAGE, ordered
from simulator.providers.payload import SEALED, Json, declaration, shown
from simulator.scenario.problems import quoted

ID_PREFIX = "resp_"
_CODES = ("context_length_exceeded", "previous_response_not_found", "unknown_url", "empty_array")


def is_needed(exchange: Exchange) -> bool:
    """In Chat Completions, a GPT-6 model takes tools only while its reasoning is off."""
    return exchange.reasons and bool(exchange.tools)


def render(exchange: Exchange) -> tuple[str, str]:
    exchange = ordered(exchange)
    request = _request(exchange)
    return shown(request), shown(_reply(exchange, request["tools"]))


def cache_options(exchange: Exchange) -> Json:
    """OpenAI caches unasked. To stop it, a request asks for explicit breakpoints, and sets none."""
    return {"prompt_cache_options": {"mode": "explicit"}} if exchange.caching is False else {}


def _usage(spent: ReportedUsage) -> Json:
    cache = {"cached_tokens": spent.cached_tokens, "cache_write_tokens": spent.written_tokens}
    return {
        "input_tokens": spent.input_tokens,
        "input_tokens_details": cache,
        "output_tokens": spent.output_tokens,
        "output_tokens_details": {"reasoning_tokens": spent.reasoning_tokens},
        "total_tokens": spent.input_tokens + spent.output_tokens,
    }


def _output_items(reply: Message, number: str) -> list[Json]:
    """`number` goes into the id of each item."""
    part = {"type": "output_text", "text": reply.text, "annotations": [], "logprobs": []}
    message = {"type": "message", "id": f"msg_{number}", "role": "assistant", "content": [part]}
    items: list[Json] = [message] if reply.text or not reply.calls else []
    items += [call | {"id": f"fc_{number}_{index}"} for index, call in enumerate(_calls(reply))]
    return [item | {"status": "completed"} for item in items]


def _request(exchange: Exchange) -> Json:
    items = [item for message in exchange.messages for item in _input_items(message)]
    return {
        "model": exchange.model_at("openai"),
        **cache_options(exchange),
        **({"instructions": exchange.system} if exchange.system else {}),
        "input": items or [{"role": "user", "content": NO_MESSAGE}],
        "tools": [
            {"type": "function", **declaration(tool, "parameters"), "strict": False}
            for tool in exchange.tools
        ],
    }


def _reply(exchange: Exchange, tools: list[Json]) -> Json:
    sealed = {"type": "reasoning", "id": "rs_simulated", "summary": [], "encrypted_content": SEALED}
    opening: list[Json] = [sealed] if exchange.reasoning_tokens else []
    return {
        "id": "resp_simulated",
        "object": "response",
        "created_at": 0,
        "status": "completed",
        "model": exchange.model_at("openai"),
        "output": opening + _output_items(exchange.reply, "simulated"),
        "usage": _usage(exchange),
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": tools,
    }


def _input_items(message: Message) -> list[Json]:
    if call := message.answers:
        return [{"type": "function_call_output", "call_id": call.id, "output": message.text}]
    said: Json = {"role": message.role, "content": message.text}
    return ([said] if message.text or not message.calls else []) + _calls(message)


def _calls(message: Message) -> list[Json]:
    return [
        {
            "type": "function_call",
            "call_id": call.id,
            "name": call.name,
            "arguments": call.arguments,
        }
        for call in message.calls
    ]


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
        "input": [*_items(earlier.request), *_output_items(earlier.reply, ""), *_items(data)]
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


def respond(data: Json, call: ModelCall, reply_id: str) -> Json:
    cut_off = {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    return {
        "id": reply_id,
        "object": "response",
        "created_at": 0,
        **(cut_off if call.out_of_room else {"status": "completed"}),
        "model": call.model,
        "output": _output_items(call.reply.message, reply_id.removeprefix(ID_PREFIX)),
        "instructions": data.get("instructions"),
        "previous_response_id": continues(data),
        "parallel_tool_calls": allows_parallel(data),
        "tool_choice": data.get("tool_choice") or "auto",
        "tools": data.get("tools") or [],
        "error": None,
        "incomplete_details": None,
        "usage": _usage(call.charge),
    }


def stream(data: Json, response: Json) -> Iterator[Json]:
    return (event | {"sequence_number": n} for n, event in enumerate(_events(response)))


def error(refusal: RequestRefused) -> Json:
    kind, code = "invalid_request_error", refusal.code if refusal.code in _CODES else None
    if refusal.status == 429:
        kind, code = "requests", "rate_limit_exceeded"
    elif refusal.status >= 500:
        kind = "server_error"
    return {"error": {"message": str(refusal), "type": kind, "param": None, "code": code}}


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
