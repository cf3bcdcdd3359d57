"""One socket, and whether anybody is still reading it.

Daphne buffers without limit for a socket that has stalled, and does not say so. So each is now
and then sent a random token; its return proves that everything before it has been read.
"""

import json
import secrets
import time
from collections.abc import Awaitable, Callable
from typing import Any, Literal

from catalog.classroom import rules

Role = Literal["student", "screen", "host"]
Send = Callable[[dict[str, Any]], Awaitable[None]]

FINISHED, STALLED, ABUSED = 4000, 4001, 4002
"""Close codes. Daphne lets an application send none of the standard ones but 1000."""
_PING_BYTES = rules.UNREAD_BYTES // 16


def encode(message: dict[str, Any]) -> str:
    return json.dumps(message, separators=(",", ":"), ensure_ascii=False)


def size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode())


class Connection:
    __slots__ = (
        "_pinged",
        "_send",
        "_token",
        "_unread",
        "_vouched",
        "client",
        "closed",
        "role",
        "room",
        "voter",
    )

    def __init__(self, send: Send, role: Role, room: str = "", client: str = "") -> None:
        self.room, self.client = room, client
        self.role, self.voter, self.closed = role, "", False
        self._send = send
        self._unread = self._vouched = 0
        self._token: int | None = None
        self._pinged = time.monotonic()

    async def tell(self, message: dict[str, Any]) -> None:
        await self.write(encode(message))

    async def write(self, text: str) -> None:
        if self.closed:
            return
        self._unread += size(text)
        if self._unread > rules.UNREAD_BYTES:
            await self.close(STALLED)
            return
        await self._emit({"type": "websocket.send", "text": text})
        if self._unread > _PING_BYTES and self._token is None:
            await self._ping(time.monotonic())

    async def check(self, now: float) -> None:
        if self._token is None and now - self._pinged > rules.PING_SECONDS:
            await self._ping(now)
        elif self._token is not None and now - self._pinged > rules.PATIENCE_SECONDS:
            await self.close(STALLED)

    def answered(self, token: int) -> bool:
        if token != self._token:
            return False
        self._unread -= self._vouched
        self._token = None
        return True

    async def close(self, code: int) -> None:
        if not self.closed:
            self.closed = True
            await self._emit({"type": "websocket.close", "code": code})

    async def _ping(self, now: float) -> None:
        self._token, self._vouched, self._pinged = secrets.randbits(48), self._unread, now
        await self.tell({"type": "ping", "token": self._token})

    async def _emit(self, event: dict[str, Any]) -> None:
        try:
            await self._send(event)
        except Exception:  # servers differ in what they raise for a socket that is closing
            self.closed = True
