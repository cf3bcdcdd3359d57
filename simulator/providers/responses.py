"""OpenAI's Responses API."""

from simulator.metering.chat import Message
from simulator.providers.exchange import Exchange, Usage
from simulator.providers.ordering import NO_MESSAGE, ordered
from simulator.providers.payload import SEALED, Json, declaration, shown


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


def usage(spent: Usage) -> Json:
    cache = {"cached_tokens": spent.cached_tokens, "cache_write_tokens": spent.written_tokens}
    return {
        "input_tokens": spent.input_tokens,
        "input_tokens_details": cache,
        "output_tokens": spent.output_tokens,
        "output_tokens_details": {"reasoning_tokens": spent.reasoning_tokens},
        "total_tokens": spent.input_tokens + spent.output_tokens,
    }


def output_items(reply: Message, number: str) -> list[Json]:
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
        "output": opening + output_items(exchange.reply, "simulated"),
        "usage": usage(exchange),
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
