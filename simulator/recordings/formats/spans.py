"""An OpenTelemetry span, and what its attributes say."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from simulator.metering.chat import Schema
from simulator.recordings import fields as f
from simulator.recordings.fields import Json
from simulator.recordings.formats import langchain
from simulator.recordings.record import Usage
from simulator.recordings.usage import reconciled
from simulator.recordings.usage import usage as read_usage
from simulator.recordings.wrappers import is_item

_DEEPEST = 200
_INPUT = (
    "gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens", "llm.token_count.prompt",
    "ai.usage.promptTokens", "ai.usage.inputTokens",
)  # fmt: skip
_OUTPUT = (
    "gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens", "llm.token_count.completion",
    "ai.usage.completionTokens", "ai.usage.outputTokens",
)  # fmt: skip
_CACHED = (
    "gen_ai.usage.cache_read.input_tokens", "gen_ai.usage.cache_read_input_tokens",
    "gen_ai.usage.input_tokens.cached", "gen_ai.usage.details.cache_read_tokens",
    "gen_ai.usage.cached_tokens", "llm.token_count.prompt_details.cache_read",
    "ai.usage.cachedInputTokens",
)  # fmt: skip
_WRITTEN = (
    "gen_ai.usage.cache_creation.input_tokens", "gen_ai.usage.cache_creation_input_tokens",
    "gen_ai.usage.cache_write.input_tokens", "gen_ai.usage.cache_write_input_tokens",
    "gen_ai.usage.details.cache_write_tokens", "llm.token_count.prompt_details.cache_write",
)  # fmt: skip
_TOTAL = ("gen_ai.usage.total_tokens", "llm.usage.total_tokens", "llm.token_count.total")
_REASONING = (
    "gen_ai.usage.reasoning.output_tokens", "gen_ai.usage.reasoning_tokens",
    "llm.token_count.completion_details.reasoning",
)  # fmt: skip
_KINDS = {
    "chat": "model", "text_completion": "model", "generate_content": "model", "llm": "model",
    "llm_request": "model", "execute_tool": "tool", "tool": "tool", "ai.toolcall": "tool",
    "invoke_agent": "agent", "agent": "agent",
    "embeddings": "embedding", "embedding": "embedding", "reranker": "embedding",
    "rerank": "embedding", "ai.embed.doembed": "embedding", "ai.embedmany.doembed": "embedding",
}  # fmt: skip
_OWN_KIND_KEYS = ("llm.request.type", "ai.operationId", "span.type")
"""OpenLLMetry's, the AI SDK's and Claude Code's."""


@dataclass(eq=False)
class TelemetrySpan:
    key: str
    parent_key: str
    name: str
    start: float | None
    end: float | None
    attributes: Json
    events: list[tuple[str, Json]]
    error: str
    parent: "TelemetrySpan | None" = None
    is_log: bool = False

    def ancestors(self) -> Iterator["TelemetrySpan"]:
        span = self
        for _ in range(_DEEPEST):
            if span.parent is None:
                return
            yield (span := span.parent)

    def get(self, *names: str) -> Any:
        return next((v for name in names if (v := self.attributes.get(name)) is not None), None)

    def word(self, *names: str) -> str:
        return f.string(self.get(*names))[:200]

    @property
    def kind(self) -> str:
        """model, tool, agent or embedding; empty for any other work."""
        keys = ("openinference.span.kind", "gen_ai.operation.name", "traceloop.span.kind")
        said = [self.word(key).lower() for key in (*keys, *_OWN_KIND_KEYS)]
        kind = next((_KINDS[each] for each in said if each in _KINDS), "")
        if kind in ("model", "") and "embed" in self.model:
            return "embedding"
        named = not any(said) and self.get("gen_ai.tool.name")
        return "tool" if named or self.name.startswith("execute_tool ") else kind

    @property
    def model(self) -> str:
        names = ("gen_ai.response.model", "llm.model_name", "model", "gen_ai.request.model")
        return self.word(*names, "ai.model.id")

    @property
    def provider(self) -> str:
        return self.word("gen_ai.provider.name", "llm.provider", "gen_ai.system", "llm.system")

    @property
    def has_usage(self) -> bool:
        return self._is_claude_codes or any(f.count(self.get(*n)) for n in (_INPUT, _OUTPUT))

    @property
    def _is_claude_codes(self) -> bool:
        return self.name == "claude_code.llm_request" and bool(f.count(self.get("output_tokens")))

    @property
    def usage(self) -> Usage:
        if not self.has_usage:
            return Usage()
        if self._is_claude_codes:  # its input leaves out the cache, as Anthropic's does
            names = ("input_tokens", "output_tokens", "cache_creation_tokens", "speed")
            beside = {"cache_read_input_tokens": self.get("cache_read_tokens")}
            return read_usage({name: self.get(name) for name in names} | beside)
        usage = Usage(
            f.count(self.get(*_INPUT)),
            f.count(self.get(*_OUTPUT)),
            f.count(self.get(*_CACHED)),
            f.count(self.get(*_WRITTEN)) or 0,
            cost=f.dollars(self.get("llm.cost.total", "gen_ai.usage.cost", "operation.cost")),
        )
        # The conventions count the cache within the input. Some instruments do not.
        cache = (usage.cached or 0) + usage.written
        if usage.input is not None and cache > usage.input:
            usage = replace(usage, input=usage.input + cache)
        return reconciled(usage, f.count(self.get(*_TOTAL)), f.count(self.get(*_REASONING)))

    def messages(self, side: str) -> list[Json]:
        """The "input" or "output" messages, in whichever generation of the conventions."""
        old = "gen_ai.prompt" if side == "input" else "gen_ai.completion"
        names = (f"gen_ai.{side}.messages", f"llm.{side}_messages", old)
        for holder in (self.attributes, *(attributes for _, attributes in self.events)):
            for name in names:
                if found := f.objects(f.parsed(holder.get(name))) or _listed(holder, name):
                    return [_message(each, side) for each in found]
        return [
            _message({"role": name.split(".")[1]} | _body(attributes), side)
            if side == "input"
            else _message(_choice(f.get(attributes, "message", "content")), side)
            for name, attributes in self.events
            if name.startswith("gen_ai.")
            and name.endswith(".message" if side == "input" else ".choice")
        ]

    @property
    def schemas(self) -> tuple[Schema, ...]:
        listed = _listed(self.attributes, "llm.tools")
        return f.schemas(
            self.get("gen_ai.tool.definitions")
            or _listed(self.attributes, "llm.request.functions")
            or [f.parsed(f.get(each.get("tool"), "json_schema")) for each in listed]
        )


def _listed(attributes: Json, prefix: str) -> list[Json]:
    """The list that attributes such as `prefix.0.role` spell out."""
    tree: Json = {}
    for key, value in attributes.items():
        if key.startswith(f"{prefix}."):
            *path, leaf = key[len(prefix) + 1 :].split(".")
            node = tree
            for part in path:
                if not isinstance(node.get(part), dict):
                    node[part] = {}
                node = node[part]
            node[leaf] = value
    return _numbered(tree)


def _numbered(tree: Any) -> list[Json]:
    if not isinstance(tree, dict):
        return f.objects(f.parsed(tree))
    numbers = sorted((key for key in tree if key.isdecimal()), key=lambda key: (len(key), key))
    return f.objects([tree[key] for key in numbers])


def _body(attributes: Json) -> Json:
    content = attributes.get("content")
    if isinstance(content, dict) and "parts" in content:  # as Google ADK logs it
        return content
    return {**attributes, "content": _content(content)}


def _choice(message: Any) -> Json:
    return message if isinstance(message, dict) else {"content": _content(message)}


def _content(value: Any) -> Any:
    """Text, or the parts that it spells."""
    parts = f.parsed(value)
    if not isinstance(parts, list) or not all(isinstance(part, dict) for part in parts):
        return value
    keys = {"type", "text", "toolUse", "toolResult"}
    return parts if parts and all(keys & part.keys() for part in parts) else value


def _message(data: Json, side: str) -> Json:
    if is_item(data):
        return _from_item(data)
    data = langchain.as_message(data) or data
    message = dict(inner if isinstance(inner := data.get("message"), dict) else data)
    message.setdefault("role", "user" if side == "input" else "assistant")
    parts = [each.get("message_content", each) for each in _numbered(message.get("contents"))]
    message["content"] = _content(message.get("content")) or parts or None
    message["tool_calls"] = [c.get("tool_call", c) for c in _numbered(message.get("tool_calls"))]
    return message


def _from_item(item: Json) -> Json:
    """An item of the Responses API as a message."""
    if item["type"] == "reasoning":
        return {"role": "assistant", "reasoning": f.words(item.get("summary") or "")}
    if item["type"].endswith("_call"):
        return {"role": "assistant", "tool_calls": [item]}
    return {**item, "role": "tool"}
