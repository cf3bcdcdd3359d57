"""Langfuse's observations, as the spans that they stand for."""

from collections.abc import Iterator
from typing import Any

from simulator.recordings import fields as f
from simulator.recordings.fields import Json
from simulator.recordings.formats import otlp
from simulator.recordings.formats.spans import TelemetrySpan
from simulator.recordings.messages import role
from simulator.recordings.record import Log
from simulator.recordings.wrappers import LoggedChat, is_item, message_list

_OPERATIONS = {
    "GENERATION": "chat", "TOOL": "execute_tool", "AGENT": "invoke_agent",
    "EMBEDDING": "embeddings", "SPAN": "work", "EVENT": "work", "CHAIN": "work",
    "RETRIEVER": "work", "EVALUATOR": "work", "GUARDRAIL": "work",
}  # fmt: skip
_DEEPEST = 4


def matches(lines: list[Json]) -> bool:
    return any(each["type"] in _OPERATIONS for each in _observations(lines))


def read(lines: list[Json]) -> Log:
    found = list(_observations(lines))
    spans = [_span(each) for each in found if each["type"] in _OPERATIONS]
    recording = otlp.read(spans, "langfuse")
    for each in found:
        if each["type"] not in _OPERATIONS:
            recording.skip(each)
    return recording


def _observations(value: Any, depth: int = 0) -> Iterator[Json]:
    """In a trace's download, an answer of the API, or the export of a table."""
    for each in f.objects(value) if depth < _DEEPEST else ():
        timed = f.get(each, "start_time") and f.get(each, "trace_id", "parent_observation_id")
        if timed and "id" in each and isinstance(each.get("type"), str):
            yield each
        else:
            # A download lists them in the trace too, with no text. The later copy counts.
            for key in ("trace", "traces", "data", "observations"):
                yield from _observations(each.get(key), depth + 1)


def _span(data: Json) -> TelemetrySpan:
    given, made = _opened(data.get("input")), _opened(data.get("output"))
    attributes = {
        "gen_ai.operation.name": _OPERATIONS[data["type"]],
        "gen_ai.request.model": f.get(data, "model", "provided_model_name"),
        "gen_ai.usage.cost": f.get(f.parsed(f.get(data, "cost_details")), "total")
        or f.get(data, "calculated_total_cost", "total_cost"),
        "input.value": given,
        "output.value": made,
        **_usage(data),
    }
    if data["type"] == "GENERATION":
        attributes |= _texts(given, made)
    elif data["type"] == "TOOL":  # one that came as a span keeps that span's attributes
        kept = f.parsed(f.get(f.parsed(data.get("metadata")), "attributes"))
        attributes |= {key: f.get(kept, key) for key in ("gen_ai.tool.name", "gen_ai.tool.call.id")}
    trace, failed = f.word(data, "trace_id"), data.get("level") == "ERROR"
    return TelemetrySpan(
        f"{trace}/{f.word(data, 'id')}",
        f"{trace}/{f.word(data, 'parent_observation_id')}",
        f.word(data, "name"),
        f.instant(f.get(data, "start_time")),
        f.instant(f.get(data, "end_time", "start_time")),
        {key: value for key, value in attributes.items() if value is not None},
        [],
        (f.string(f.get(data, "status_message")) or "Error") if failed else "",
    )


def _opened(value: Any) -> Any:
    """A download from the browser keeps these as JSON text, even when they are a string."""
    quoted = isinstance(value, str) and value.startswith('"')
    inner = f.parsed(f"[{value}]") if quoted else None
    return f.parsed(inner[0] if isinstance(inner, list) else value)


def _texts(given: Any, made: Any) -> Json:
    sent = message_list(f.get(given, "messages", "contents", "input") or given)
    # The LangChain integration lists the tools among the messages.
    tools = [m["content"] for m in sent if f.get(m.get("content"), "function", "input_schema")]
    response = made if isinstance(made, dict) else {"output": made}
    answer = LoggedChat([], [], response).answer
    return {
        "gen_ai.input.messages": [m for m in sent if m.get("content") not in tools],
        "gen_ai.output.messages": [each for each in answer if role(each) or is_item(each)],
        "gen_ai.tool.definitions": f.get(given, "tools") or tools,
    }


def _usage(data: Json) -> Json:
    """Each token is in one bucket, such as `input` or `input_cached_tokens`."""
    details = f.parsed(f.get(data, "usage_details")) or data.get("usage")
    if not isinstance(details, dict) or not details:
        details = {
            "input": f.get(data, "prompt_tokens"),
            "output": f.get(data, "completion_tokens"),
        }
    counts = {key: n for key, value in details.items() if (n := f.count(value)) is not None}
    counts = {key: n for key, n in counts.items() if "cost" not in key.lower()}

    def bucket(*words: str) -> int | None:
        found = [n for key, n in counts.items() if any(word in key for word in words)]
        return sum(found) if found else None

    sent, written = (
        bucket("input", "prompt", "cache"),
        bucket("output", "completion", "reason", "thought"),
    )
    plain = counts.get("input"), counts.get("output")
    if None not in plain and sum(filter(None, plain)) == counts.get("total"):
        sent, written = plain  # older integrations count the details within these two
    return {
        "gen_ai.usage.input_tokens": sent,
        "gen_ai.usage.output_tokens": written,
        "gen_ai.usage.cache_read.input_tokens": bucket("cached", "cache_read"),
        "gen_ai.usage.cache_creation.input_tokens": bucket("cache_creation", "cache_write"),
    }
