"""What must happen before a request reaches the application, and that Daphne has no setting for.

Daphne takes in a whole body before Django sees any of it, and `serve --lan` has no proxy in front
to refuse a huge one. It also accepts more sockets than Windows can watch. Both are mended by
subclasses of its public classes. It takes no factory as an argument, so `install` puts ours in.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import IO, Any
from urllib.parse import unquote

from daphne import http_protocol, server
from django.conf import settings
from twisted.internet.defer import Deferred

from catalog.core.body_limits import body_limit

SCARCE = 2000
"""With fewer sockets than this, none is kept open between requests: a browser would hold six."""
FOR_PAGES = 112
"""Sockets that students in rooms must leave free, for pages and hosts."""
_OWN = 12
"""Sockets that the server keeps for itself."""
_POLL_SECONDS = 0.02
_CHUNK_BYTES = 262_144
"""A body is handed on in one go on the event loop. Daphne's 8 KB make 6,000 pieces of a log."""


def room_sockets() -> int:
    """How many students this process can hold, in all its rooms."""
    return max(int(settings.MAX_SOCKETS) - FOR_PAGES, 1)


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    content: IO[bytes]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse a form on the event loop, for a result that Daphne never reads.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)
        self._received, self._is_dropped = 0, False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._drop_past_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        """The rest is still read, since a browser shows no answer until it has sent it all."""
        self._received += len(data)
        self._drop_past_limit(self._received)
        if not self._is_dropped:
            super().handleContentChunk(data)

    def _drop_past_limit(self, length: int, path: str | None = None) -> None:
        limit = body_limit(self.getHeader("Content-Type") or "", path)
        if length > limit and not self._is_dropped:
            self.content.close()
            self.content, self._is_dropped = BytesIO(), True

    def process(self) -> Any:
        self._drop_past_limit(self._received, unquote(self.path))  # only now is the path known
        if self._is_dropped:  # a body sent in chunks has stated no length
            self.requestHeaders.removeHeader(b"Transfer-Encoding")
            self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % self._received])
        if settings.MAX_SOCKETS < SCARCE:
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        return super().process()


class Factory(http_protocol.HTTPFactory):  # type: ignore[misc]
    """Watching one socket too many would end the process on Windows, so a new one may wait."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.server.request_buffer_size = _CHUNK_BYTES
        self._waiting: deque[Any] = deque()

    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = BoundedRequest
        if self._waiting or not _has_room():
            protocol.makeConnection = partial(self._hold, protocol.makeConnection)
        return protocol

    def _hold(self, connect: Callable[[Any], None], transport: Any) -> None:
        connect(transport)
        transport.pauseProducing()
        if not self._waiting:
            server.twisted_loop.call_later(_POLL_SECONDS, self._let_in)
        self._waiting.append(transport)

    def _let_in(self) -> None:
        while self._waiting and _has_room():
            self._waiting.popleft().resumeProducing()
        if self._waiting:
            server.twisted_loop.call_later(_POLL_SECONDS, self._let_in)


def install() -> None:
    if server.HTTPFactory is not Factory:
        server.HTTPFactory = Factory
        server.reactor.addSystemEventTrigger("before", "shutdown", _finish_tasks)


def _has_room() -> bool:
    watched = len(server.reactor.getReaders()) + len(server.reactor.getWriters())
    return watched < int(settings.MAX_SOCKETS) - _OWN


def _finish_tasks() -> Deferred[Any] | None:
    """Daphne leaves open sockets' tasks half cancelled, and Python 3.11 then crashes at exit."""
    if not (tasks := asyncio.all_tasks(server.twisted_loop)):
        return None
    for task in tasks:
        task.cancel()
    return Deferred.fromFuture(server.twisted_loop.create_task(asyncio.wait(tasks, timeout=2)))
