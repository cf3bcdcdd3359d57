"""Finding OpenTelemetry spans in OTLP, Jaeger's download, or any other JSON around them."""

from collections.abc import Iterator
from typing import Any

from simulator.recordings import fields as f
from simulator.recordings.fields import Json
from simulator.recordings.formats.spans import TelemetrySpan

_DEEPEST = 40


def find(value: Any, depth: int = 0) -> Iterator[TelemetrySpan]:
    if isinstance(value, list):
        for each in value:
            yield from find(each, depth + 1)
    elif isinstance(value, dict) and depth < _DEEPEST:
        key = f.word(value, "span_id", "spanID") or f.word(value.get("context"), "span_id")
        if key and "operationName" in value:
            yield _span(_from_jaeger(value), key)
        elif key and f.get(value, "time_unix_nano", "observed_time_unix_nano", "event_name"):
            yield _from_log(value, key)
        elif key and ("attributes" in value or "name" in value):
            yield _span(value, key)
            yield from find(f.get(value, "children", "child_spans"), depth + 1)
        else:
            yield from find([v for v in value.values() if isinstance(v, dict | list)], depth)


def _from_log(data: Json, key: str) -> TelemetrySpan:
    """A log record has its span's id, but is only an event in that span."""
    attributes, body = _attributes(data.get("attributes")), _value(data.get("body"))
    name = f.word(data, "event_name") or f.word(attributes, "event.name")
    event = (name, attributes | (body if isinstance(body, dict) else {}))
    return TelemetrySpan(
        f"{f.word(data, 'trace_id')}/{key}", "", "", None, None, {}, [event], "", is_log=True
    )


def _from_jaeger(data: Json) -> Json:
    """Its times are microseconds, and its status is among the tags."""
    tags, start = _attributes(data.get("tags")), f.instant(data.get("startTime"))
    began = round((start or 0) * 1000) * 1000
    failed = tags.get("error") in (True, "true") or tags.get("otel.status_code") == "ERROR"
    logs = [_attributes(log.get("fields")) for log in f.objects(data.get("logs"))]
    return {
        "trace_id": data.get("traceID"),
        "parent_id": f.get(next(iter(f.objects(data.get("references"))), None), "spanID"),
        "name": data["operationName"],
        "start_time_unix_nano": began or None,
        "end_time_unix_nano": began + 1000 * (f.count(data.get("duration")) or 0)
        if began
        else None,
        "attributes": tags,
        "events": [{"name": log.get("event"), "attributes": log} for log in logs],
        "status": {
            "code": "ERROR" if failed else "",
            "message": tags.get("otel.status_description"),
        },
    }


def _span(data: Json, key: str) -> TelemetrySpan:
    trace = f.word(data, "trace_id") or f.word(data.get("context"), "trace_id")
    parent = f.word(data, "parent_span_id", "parent_id") or f.word(data.get("parent"), "span_id")
    attributes, status = _attributes(data.get("attributes")), data.get("status")
    code = (f.word(status, "code", "status_code") or f.word(data, "status_code")).upper()
    failed = code == "2" or code.endswith("ERROR") or "error.type" in attributes
    cause = f.get(status, "message", "description") or attributes.get("error.type") or "Error"
    return TelemetrySpan(
        f"{trace}/{key}",
        f"{trace}/{parent}",
        f.word(data, "name"),
        _time(data, "start_time"),
        _time(data, "end_time"),
        attributes,
        [
            (f.word(event, "name"), _attributes(event.get("attributes")))
            for event in f.objects(data.get("events"))
        ],
        f.string(cause) if failed else "",
    )


def _time(data: Json, name: str) -> float | None:
    nanoseconds = f.word(data, f"{name}_unix_nano")
    if nanoseconds.isdecimal() and len(nanoseconds) < 21:
        return int(nanoseconds) / 1_000_000
    return f.instant(f.get(data, f"{name}_unix_nano", name))


def _attributes(value: Any) -> Json:
    if isinstance(value, dict):
        return dict(_flat(value, ""))
    return {f.word(pair, "key"): _value(pair.get("value")) for pair in f.objects(value)}


def _flat(value: Json, prefix: str) -> Iterator[tuple[str, Any]]:
    for key, each in value.items():
        yield prefix + key, each
        if isinstance(each, dict):
            yield from _flat(each, f"{prefix}{key}.")


def _value(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if (array := f.get(value, "array_value")) is not None:
        return [_value(each) for each in f.objects(f.get(array, "values"))]
    if (pairs := f.get(value, "kvlist_value")) is not None:
        return _attributes(f.get(pairs, "values"))
    return f.get(value, "string_value", "int_value", "double_value", "bool_value")
