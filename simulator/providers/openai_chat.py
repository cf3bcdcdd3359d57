"""OpenAI's Chat Completions API, or its Responses API for a call that needs it."""

from collections.abc import Iterator
from dataclasses import replace

from simulator.engine.trace import ModelCall
from simulator.metering.chat import Message
from simulator.providers import openai_responses
from simulator.providers.exchange import Exchange, ReportedUsage
from simulator.providers.incoming import (
    Earlier,
    ModelRequest,
    RequestRefused,
    invalid,
    objects,
    pieces,
    read_conversation,
)
from simulator.providers.ordering import NO_MESSAGE, ordered
from simulator.providers.payload import Json, declaration, shown

ID_PREFIX = "chatcmpl-"
error = openai_responses.error


def render(exchange: Exchange) -> tuple[str, str]:
    if openai_responses.is_needed(exchange):
        return openai_responses.render(exchange)
    exchange = ordered(exchange)
    reply = _completion("chatcmpl-simulated", exchange.model_at("openai"), exchange.reply, exchange)
    return shown(_request(exchange)), shown(reply)


def _request(exchange: Exchange) -> Json:
    messages = [{"role": "system", "content": exchange.system}] if exchange.system else []
    messages += map(chat_message, exchange.messages)
    off = exchange.reasoning_off_at("openai")
    if exchange.provider != "openai" and exchange.tools:
        off = "none"  # a current model, put in for the placeholder, takes tools only so
    request: Json = {
        "model": exchange.model_at("openai"),
        **({"reasoning_effort": off} if off else {}),
        **openai_responses.cache_options(exchange),
        "messages": messages or [{"role": "user", "content": NO_MESSAGE}],
    }
    if exchange.tools:
        request["tools"] = [
            {"type": "function", "function": declaration(tool, "parameters")}
            for tool in exchange.tools
        ]
    return request


def _completion(reply_id: str, model: str, reply: Message, spent: ReportedUsage) -> Json:
    finish = "tool_calls" if reply.calls else "stop"
    return {
        "id": reply_id,
        "object": "chat.completion",
        "created": 0,
        "model": model,
        "choices": [{"index": 0, "message": chat_message(reply), "finish_reason": finish}],
        "usage": _usage(spent),
    }


def _usage(spent: ReportedUsage) -> Json:
    written = {"cache_write_tokens": spent.written_tokens} if spent.written_tokens else {}
    reasoning = {"reasoning_tokens": spent.reasoning_tokens}
    return {
        "prompt_tokens": spent.input_tokens,
        "completion_tokens": spent.output_tokens,
        "total_tokens": spent.input_tokens + spent.output_tokens,
        "prompt_tokens_details": {"cached_tokens": spent.cached_tokens, **written},
        **({"completion_tokens_details": reasoning} if spent.reasoning_tokens else {}),
    }


def chat_message(message: Message) -> Json:
    if message.answers:
        return {"role": "tool", "tool_call_id": message.answers.id, "content": message.text}
    if not message.calls:
        return {"role": message.role, "content": message.text}
    calls = [
        {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
        for c in message.calls
    ]
    return {"role": "assistant", "content": message.text or None, "tool_calls": calls}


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


def respond(data: Json, call: ModelCall, reply_id: str) -> Json:
    response = _completion(reply_id, call.model, call.reply.message, call.charge)
    response["choices"][0]["logprobs"] = None
    if call.out_of_room:
        response["choices"][0]["finish_reason"] = "length"
    return response


def stream(data: Json, response: Json) -> Iterator[Json | str]:
    head = {key: response[key] for key in ("id", "created", "model")}
    head["object"] = "chat.completion.chunk"
    [choice] = response["choices"]
    deltas = ((delta, None) for delta in _deltas(choice["message"]))
    for delta, finish in (*deltas, ({}, choice["finish_reason"])):
        yield head | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}
    options = data.get("stream_options")
    if isinstance(options, dict) and options.get("include_usage"):
        yield head | {"choices": [], "usage": response["usage"]}
    yield "[DONE]"


def _deltas(message: Json) -> Iterator[Json]:
    yield {"role": "assistant", "content": None if message["content"] is None else ""}
    for piece in pieces(message["content"] or ""):
        yield {"content": piece}
    for index, call in enumerate(message.get("tool_calls", ())):
        opening = call | {"index": index, "function": call["function"] | {"arguments": ""}}
        yield {"tool_calls": [opening]}
        for piece in pieces(call["function"]["arguments"]):
            yield {"tool_calls": [{"index": index, "function": {"arguments": piece}}]}
