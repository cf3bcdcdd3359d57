"""Google's generateContent API. The model is named in the URL, so the request has no such key."""

from simulator.metering.chat import Message
from simulator.metering.json_text import object_in
from simulator.providers.exchange import Exchange
from simulator.providers.ordering import ordered, turns
from simulator.providers.payload import SEALED, Json, arguments, declaration, shown

UNSIGNED = "skip_thought_signature_validator"
"""What Google asks for in place of a signature, on a call that Gemini did not write."""


def render(exchange: Exchange) -> tuple[str, str]:
    exchange = ordered(exchange)
    return shown(_request(exchange)), shown(_reply(exchange))


def _request(exchange: Exchange) -> Json:
    request: Json = {}
    if exchange.system.strip():
        request["systemInstruction"] = {"parts": [{"text": exchange.system}]}
    request["contents"] = [
        {
            "role": "model" if own else "user",
            "parts": [part for message in run for part in _parts(message, exchange)],
        }
        for own, run in turns(exchange.messages)
    ]
    if exchange.tools:
        declarations = [declaration(tool, "parametersJsonSchema") for tool in exchange.tools]
        request["tools"] = [{"functionDeclarations": declarations}]
    return request


def _reply(exchange: Exchange) -> Json:
    content = {"role": "model", "parts": _parts(exchange.reply, exchange) or [{"text": ""}]}
    hidden = exchange.reasoning_tokens
    return {
        "candidates": [{"content": content, "finishReason": "STOP"}],
        "usageMetadata": {
            "promptTokenCount": exchange.input_tokens,
            "cachedContentTokenCount": exchange.cached_tokens,
            # Unlike the other providers, Google leaves reasoning out of this figure.
            "candidatesTokenCount": exchange.output_tokens - hidden,
            **({"thoughtsTokenCount": hidden} if hidden else {}),
            "totalTokenCount": exchange.input_tokens + exchange.output_tokens,
        },
        "modelVersion": exchange.model_at("google"),
    }


def _parts(message: Message, exchange: Exchange) -> list[Json]:
    if call := message.answers:
        value = object_in(message.text) or message.text
        response = {"error" if message.error else "output": value}
        return [{"functionResponse": {"id": call.id, "name": call.name, "response": response}}]
    parts: list[Json] = [{"text": message.text}] if message.text.strip() else []
    calls: list[Json] = [
        {"functionCall": {"id": call.id, "name": call.name, "args": arguments(call)}}
        for call in message.calls
    ]
    if calls:  # Gemini 3 and later refuse a turn whose first call has no signature
        is_foreign = message.calls[0].id in exchange.foreign_calls
        calls[0]["thoughtSignature"] = UNSIGNED if is_foreign else SEALED
    return parts + calls
