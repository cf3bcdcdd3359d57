"""A request to a run and its response, apart from any server."""

import json
import math
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote

from simulator.engine.calls import retry_after
from simulator.engine.trace import Lines
from simulator.providers.incoming import RequestRefused, invalid
from simulator.providers.payload import Json

Headers = tuple[tuple[str, str], ...]

MAX_BODY_BYTES = 500_000
_ASK_TO_WAIT = ("tool_error", "model_error")
_STAMP = re.compile(r"[?&](at|line|agent)=([^&]*)")
_TIME = re.compile(r"[0-9]{1,12}")
_FRAME = re.compile(r"([\w.-]+):([0-9]{1,6})")
_JSON = (("Content-Type", "application/json"),)
_TEXT = (("Content-Type", "text/plain; charset=utf-8"),)


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    """What follows the run's address and its slash, with any query: `tools/get_order`."""
    body: bytes = b""

    @property
    def route(self) -> str:
        return self.path.partition("?")[0].rstrip("/")

    @cached_property
    def packed_body(self) -> bytes:
        return packed(self.body)


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    headers: Headers
    body: bytes


def read_stamp(path: str) -> tuple[int | None, Lines, str]:
    """Whatever a request says of when it starts, where its program stands, and who sends it."""
    query = dict(_STAMP.findall(path))
    if (at := query.get("at")) is not None and not _TIME.fullmatch(at):
        raise invalid("Send the request's start as whole milliseconds: ?at=1500.")
    frames = _FRAME.findall(unquote(query["line"])) if "line" in query else ()
    lines = tuple((name, int(line)) for name, line in frames)
    return None if at is None else int(at), lines, unquote(query.get("agent", ""))


def packed(body: bytes) -> bytes:
    """A loop sends all of its history every time, so what is kept of it is compressed."""
    return zlib.compress(body, 1)


def unpacked(data: bytes) -> bytes:
    return zlib.decompress(data)


def json_response(data: object, status: int = 200, headers: Headers = ()) -> Response:
    return Response(status, _JSON + headers, json.dumps(data).encode())


def text_response(text: str, status: int = 200, headers: Headers = ()) -> Response:
    return Response(status, _TEXT + headers, text.encode(errors="replace"))


def event_stream(events: Iterable[Json | str]) -> Response:
    """Server-sent events. Time is virtual, so they all go at once."""
    lines = []
    for event in events:
        name = f"event: {event['type']}\n" if isinstance(event, dict) and "type" in event else ""
        lines.append(f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n")
    return Response(200, (("Content-Type", "text/event-stream"),), "".join(lines).encode())


def retry_headers(refusal: RequestRefused) -> Headers:
    """Other refusals may quote what the program sent, so they are not read for a wait."""
    wait_ms = retry_after(str(refusal)) if refusal.code in _ASK_TO_WAIT else 0
    return (("Retry-After", str(math.ceil(wait_ms / 1000))),) if wait_ms else ()


def too_large() -> RequestRefused:
    text = f"A request to a run may hold at most {MAX_BODY_BYTES:,} bytes."
    return RequestRefused(413, "request_too_large", text)


def json_object(body: bytes) -> Json:
    try:
        data = json.loads(body)
        # JSON can spell half a character, or a number too large to hold, and no page can show them.
        json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError) as error:
        raise invalid(f"The body is not valid JSON ({error}).") from None
    if not isinstance(data, dict):
        raise invalid("The body must be one JSON object.")
    return data
