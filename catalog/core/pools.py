"""A few threads that keep their database connections.

Django would give each request a thread and a connection, and a hall that arrives at once would
ask PostgreSQL for a thousand.
"""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

from django.db import connection

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Pool:
    def __init__(self, count: int, name: str) -> None:
        self._pool = ThreadPoolExecutor(count, name)
        self._unstarted: dict[Hashable, asyncio.Future[Any]] = {}

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        def connected() -> T:
            if connection.connection and not connection.is_usable():  # the database has restarted
                connection.close()
            return job(*arguments)

        return await asyncio.get_running_loop().run_in_executor(self._pool, connected)

    async def read(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Callers who ask for the same share one read, which begins after the last has asked."""
        key = (asyncio.get_running_loop(), job, arguments)

        def begin() -> T:
            self._unstarted.pop(key, None)
            return job(*arguments)

        if not (reading := self._unstarted.get(key)):
            reading = self._unstarted[key] = asyncio.ensure_future(self.run(begin))
        result: T = await asyncio.shield(reading)
        return result
