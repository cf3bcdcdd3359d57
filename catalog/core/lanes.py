"""Queues that bound how many requests are worked on at once. Only those have a thread."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Busy(Exception):
    """The lane's queue is full."""


class Lane:
    """Lets `width` requests in at a time, in the order they came, while up to `queue` wait.

    With `patience`, one that has been in for that many seconds no longer keeps the next out,
    until `most` are in.
    """

    def __init__(self, width: int, queue: int, patience: float = 0, most: int = 0) -> None:
        self._fresh, self._all = asyncio.Semaphore(width), asyncio.Semaphore(most or width)
        self._queue, self._patience, self._waiting = queue, patience, 0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if self._waiting >= self._queue:
            raise Busy
        self._waiting += 1
        try:
            await self._all.acquire()
            try:
                await self._fresh.acquire()
            except asyncio.CancelledError:
                self._all.release()
                raise
        finally:
            self._waiting -= 1
        is_fresh = True

        def make_way() -> None:
            nonlocal is_fresh
            if is_fresh:
                is_fresh = False
                self._fresh.release()

        loop = asyncio.get_running_loop()
        timer = loop.call_later(self._patience, make_way) if self._patience else None
        try:
            yield
        finally:
            if timer:
                timer.cancel()
            make_way()
            self._all.release()
