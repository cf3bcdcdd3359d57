"""Anthropic's Messages API."""

from simulator.metering.chat import Message
from simulator.providers.exchange import Exchange, Usage
from simulator.providers.ordering import ordered, turns
from simulator.providers.payload import SEALED, Json, arguments, declaration, shown

# The API requires a cap on the reply. The simulator has none.
_MAX_TOKENS = 4096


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
            "content": [b for m in run for b in content_blocks(m)],
        }
        for own, run in turns(exchange.messages)
    ]
    if exchange.tools:
        request["tools"] = [declaration(tool, "input_schema") for tool in exchange.tools]
    return request


def _reply(exchange: Exchange) -> Json:
    thinking = {"type": "thinking", "thinking": "", "signature": SEALED}
    opening: list[Json] = [thinking] if exchange.reasoning_tokens else []
    return {
        "id": "msg_simulated",
        "type": "message",
        "role": "assistant",
        "model": exchange.model_at("anthropic"),
        "content": opening + content_blocks(exchange.reply),
        "stop_reason": "tool_use" if exchange.reply.calls else "end_turn",
        "stop_sequence": None,
        "usage": usage(exchange),
    }


def usage(spent: Usage) -> Json:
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


def content_blocks(message: Message) -> list[Json]:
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
