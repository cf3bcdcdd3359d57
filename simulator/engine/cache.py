"""A provider's prompt cache: which starts of prompts each model has read, and when."""

from dataclasses import dataclass, field

from simulator.engine.trace import Prompt
from simulator.metering.chat import Message
from simulator.scenario.actors import Model


@dataclass
class _Prefix:
    readable_ms: int = 0
    expires_ms: int = -1
    longer: dict[tuple[str, Message, int], "_Prefix"] = field(default_factory=dict)


class PromptCache:
    def __init__(self) -> None:
        self._models: dict[str, _Prefix] = {}

    def use(self, name: str, model: Model, prompt: Prompt, now: int) -> int | None:
        """Store the prompt and say how many of its tokens were there; None if it is not cached."""
        if model.cached_price is None or prompt.tokens < model.cache_minimum:
            return None
        prefix, found, unbroken = self._models.setdefault(name, _Prefix()), 0, True
        for block in prompt.blocks[:-1]:  # the last block opens the reply
            key = (block.kind, block.message, block.padding)
            prefix = prefix.longer.get(key) or prefix.longer.setdefault(key, _Prefix())
            if now > prefix.expires_ms:
                # Not readable until the reply starts, so calls sent together all pay in full.
                prefix.readable_ms, unbroken = now + model.first_token, False
            unbroken = unbroken and now >= prefix.readable_ms
            found += block.tokens if unbroken else 0
            prefix.expires_ms = now + model.cache_ttl
        return found - found % model.cache_step if found >= model.cache_minimum else 0
