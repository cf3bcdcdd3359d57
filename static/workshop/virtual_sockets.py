"""Puts any SDK's requests on a program's virtual clock, on your own machine.

The SDK is given an address at which nothing listens. A connection to it, from `socket` or from the
event loop, is an object that passes the request to the run as `workshop` would. So no SDK is
patched, and a program repeats exactly.
"""

import asyncio
import http.client
import io
import json
import os
import socket
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Any
from unittest.mock import patch
from urllib.parse import quote

import frameworks
import workshop
from virtual import Clock, Loop, running

_HOST = "127.0.0.1"
_LONGEST_NAME = 40


class SocketClock(Clock):
    def __init__(self, connection: workshop.Connection, files: Mapping[str, str]) -> None:
        super().__init__(files)
        self.connection = connection

    def stamp(self) -> str:
        name = frameworks.running_agent()[:_LONGEST_NAME]
        return super().stamp() + (f"&agent={quote(name, safe='')}" if name else "")

    def new_loop(self) -> Loop:
        return _SocketLoop(self)  # type: ignore[abstract]  # it has no servers or processes


@contextmanager
def installed(clock: SocketClock) -> Iterator[None]:
    real_connection, address = socket.create_connection, f"http://{_HOST}:{_port()}/run"

    def create_connection(to: tuple[str, int], *args: Any, **options: Any) -> object:
        return (
            _Socket(clock.connection)
            if to == (_HOST, _port())
            else real_connection(to, *args, **options)
        )

    loop = clock.new_loop()  # for the likes of `Runner.run_sync`, which do not call `asyncio.run`
    direct = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    variables = {
        "LOOPWALK_RUN": address,
        "OPENAI_BASE_URL": f"{address}/v1",
        "OPENAI_API_BASE": f"{address}/v1",  # LangChain prefers it
        "ANTHROPIC_BASE_URL": address,
        "ANTHROPIC_API_KEY": "not-needed",
        "no_proxy": f"{direct},{_HOST}" if direct else _HOST,
    }
    with (
        patch.object(socket, "create_connection", create_connection),
        patch.object(asyncio, "get_event_loop", partial(_running_or, loop)),
        patch.object(asyncio, "new_event_loop", clock.new_loop),
        patch.dict(os.environ, variables),
    ):
        yield


def _running_or(loop: Loop) -> asyncio.AbstractEventLoop:
    with suppress(RuntimeError):
        return asyncio.get_running_loop()
    return loop


@cache
def _reserved() -> socket.socket:
    """Bound, so that a client which opens a real connection cannot reach a stranger."""
    reserved = socket.socket()
    reserved.bind((_HOST, 0))
    return reserved


def _port() -> int:
    return int(_reserved().getsockname()[1])


def _exchange(run: workshop.Connection, sent: bytes) -> Callable[[], bytes] | None:
    """What gives the response, once the whole of a request has been sent."""
    head, ended, body = sent.partition(b"\r\n\r\n")
    line, _, fields = head.partition(b"\r\n")
    if not ended:
        return None
    if len(body) < int(http.client.parse_headers(io.BytesIO(fields)).get("Content-Length", 0)):
        return None
    method, target, _ = line.decode().split()
    route = target.partition("?")[0].removeprefix("/run/")
    return partial(_response, run, route, None if method == "GET" else json.loads(body or b"{}"))


def _response(run: workshop.Connection, route: str, data: object) -> bytes:
    status, text, retry_after = run.send_counted(route, data)
    if text.startswith(("event: ", "data: ")):
        kind = "text/event-stream"
    else:
        kind = "application/json" if route.startswith(("v1/", "mcp", "task")) else "text/plain"
    body = text.encode()
    head = [
        f"HTTP/1.1 {status} {http.client.responses.get(status, '')}",
        f"Content-Type: {kind}; charset=utf-8",
        f"Content-Length: {len(body)}",
        "Connection: close",  # a client may outlive its run, and a connection must not
        *([f"Retry-After: {retry_after}"] if retry_after else []),
    ]
    return "\r\n".join(head).encode() + b"\r\n\r\n" + body


class _Socket:
    """As much of one as httpx and urllib use."""

    def __init__(self, run: workshop.Connection) -> None:
        self._run, self._sent, self._response = run, b"", io.BytesIO()

    def send(self, data: bytes) -> int:
        self._sent += data
        if respond := _exchange(self._run, self._sent):
            self._response = io.BytesIO(respond())
        return len(data)

    def recv(self, most: int) -> bytes:
        return self._response.read(most)

    def makefile(self, mode: str) -> io.BytesIO:
        return self._response

    def close(self, *args: object) -> None:
        """There is nothing to close or to set."""

    sendall = send
    setsockopt = settimeout = close


class _Transport(asyncio.Transport):
    """The response is held back until the clock gets to its end."""

    def __init__(self, clock: SocketClock, protocol: asyncio.Protocol) -> None:
        super().__init__({"socket": _reserved()})
        self._clock, self._protocol, self._sent, self._is_closing = clock, protocol, b"", False
        self._delivery: asyncio.TimerHandle | None = None
        protocol.connection_made(self)

    def write(self, data: Any) -> None:
        self._sent += data
        if respond := _exchange(self._clock.connection, self._sent):
            response: Future[bytes] = Future()
            end = self._clock.branch(self._clock.now, respond, response)
            deliver = partial(self._protocol.data_received, response.result())
            self._delivery = asyncio.get_running_loop().call_at(end / 1000, deliver)

    def is_closing(self) -> bool:
        return self._is_closing

    def close(self) -> None:
        if self._delivery:
            self._delivery.cancel()
        if not self._is_closing:
            self._is_closing = True
            self._protocol.connection_lost(None)

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        """There is no buffer to limit, and no reading to pause."""

    abort = close
    pause_reading = resume_reading = set_write_buffer_limits


class _SocketLoop(Loop):
    _clock: SocketClock

    def run_until_complete(self, future: Any) -> Any:
        with running(self):
            return super().run_until_complete(future)

    async def create_connection(  # type: ignore[override]
        self, factory: Callable[[], asyncio.Protocol], host: str, port: int, **options: object
    ) -> tuple[asyncio.Transport, asyncio.Protocol]:
        if (host, port) != (_HOST, _port()):
            raise _only_the_run(host)
        protocol = factory()
        return _Transport(self._clock, protocol), protocol

    async def getaddrinfo(self, host: Any, port: Any, **options: object) -> Any:
        raise _only_the_run(host.decode() if isinstance(host, bytes) else host)

    def get_task_factory(self) -> None:
        return None

    async def shutdown_asyncgens(self) -> None:
        """It keeps no list of them."""

    def close(self) -> None:
        """It holds nothing open."""


def _only_the_run(host: str) -> BaseException:
    """An SDK would retry an OSError, and then hide its words."""
    return workshop.Stopped(
        f"async code here can connect only to its run, and not to {host}. Leave out base_url, "
        "or start the program as a script of its own, with run_agent."
    )
