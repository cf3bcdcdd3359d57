"""OpenAI's Chat Completions API, or its Responses API for a call that needs it."""

from simulator.metering.chat import Message
from simulator.providers import responses
from simulator.providers.exchange import Exchange, Usage
from simulator.providers.ordering import NO_MESSAGE, ordered
from simulator.providers.payload import Json, declaration, shown


def render(exchange: Exchange) -> tuple[str, str]:
    if responses.is_needed(exchange):
        return responses.render(exchange)
    exchange = ordered(exchange)
    return shown(_request(exchange)), shown(_reply(exchange))


def _request(exchange: Exchange) -> Json:
    messages = [{"role": "system", "content": exchange.system}] if exchange.system else []
    messages += map(chat_message, exchange.messages)
    off = exchange.reasoning_off_at("openai")
    if exchange.provider != "openai" and exchange.tools:
        off = "none"  # a current model, put in for the placeholder, takes tools only so
    request: Json = {
        "model": exchange.model_at("openai"),
        **({"reasoning_effort": off} if off else {}),
        **responses.cache_options(exchange),
        "messages": messages or [{"role": "user", "content": NO_MESSAGE}],
    }
    if exchange.tools:
        request["tools"] = [
            {"type": "function", "function": declaration(tool, "parameters")}
            for tool in exchange.tools
        ]
    return request


def _reply(exchange: Exchange) -> Json:
    return {
        "id": "chatcmpl-simulated",
        "object": "chat.completion",
        "created": 0,
        "model": exchange.model_at("openai"),
        "choices": [
            {
                "index": 0,
                "message": chat_message(exchange.reply),
                "finish_reason": "tool_calls" if exchange.reply.calls else "stop",
            }
        ],
        "usage": usage(exchange),
    }


def usage(spent: Usage) -> Json:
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
