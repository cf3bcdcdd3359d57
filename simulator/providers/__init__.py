"""A module for each provider's API: `render` shows a call, and the rest answers a program's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from simulator.providers import anthropic, gemini, openai_chat, openai_responses, text
from simulator.providers.exchange import Exchange

__all__ = ["FORMATS", "Exchange", "Format", "title"]


@dataclass(frozen=True, slots=True)
class Format:
    title: str
    language: Literal["json", "text"]
    render: Callable[[Exchange], tuple[str, str]]
    """Gives the request and the reply, as text to display."""


FORMATS: dict[str, Format] = {
    "text": Format("ReAct text", "text", text.render),
    "openai": Format("OpenAI tool_calls", "json", openai_chat.render),
    "anthropic": Format("Anthropic tool_use", "json", anthropic.render),
    "gemini": Format("Gemini functionCall", "json", gemini.render),
}


def title(name: str, exchange: Exchange) -> str:
    """What that format's rendering of the exchange is called."""
    if name == "openai" and openai_responses.is_needed(exchange):
        return "OpenAI's Responses API, which a reasoning model needs in order to use tools"
    return FORMATS[name].title
