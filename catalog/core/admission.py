"""Bounds how many requests are worked on at once, and answers 503 when too many wait.

Python runs one thread at a time. Drawing pages side by side would finish none of them sooner, and
each thread at work slows the event loop, which carries every room's steps and votes.
"""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from functools import cache
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from asgiref.sync import iscoroutinefunction, sync_to_async
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.utils.decorators import async_only_middleware

from catalog.core.routes import Handler, view_of

AT_ONCE = {"pages": 2, "files": 8, "forms": 8, "waits": 32}
MOST_WAITING = 1000
MOST_SIMILAR_PAGES = 200
_READS = ("GET", "HEAD")
View = TypeVar("View", bound=Callable[..., Any])


def light(view: View) -> View:
    """Mark a view that does next to no work, and so need not wait behind pages."""
    vars(view)["is_light"] = True
    return view


def never_busy(view: View) -> View:
    """Mark a view whose requests wait for their turn, however many there are."""
    vars(view)["never_busy"] = True
    return view


class Queue:
    """Requests of one group go one at a time, so groups take turns however large one is."""

    def __init__(self, at_once: int) -> None:
        self._places = asyncio.Semaphore(at_once)
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._requests: Counter[Hashable] = Counter()

    def is_full(self, group: Hashable) -> bool:
        return self._requests.total() >= MOST_WAITING or self._requests[group] >= MOST_SIMILAR_PAGES

    @asynccontextmanager
    async def turn(self, group: Hashable) -> AsyncIterator[None]:
        self._requests[group] += 1
        try:
            async with self._locks.setdefault(group, asyncio.Lock()), self._places:
                yield
        finally:
            self._requests[group] -= 1
            if not self._requests[group]:
                del self._requests[group]


@async_only_middleware
def admission(get_response: Handler) -> Handler:
    """It goes before any middleware that uses a thread, so that a waiting request has none."""
    queues: dict[tuple[str, str], Queue] = {}

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        view = view_of(request)
        kind, app = _queue_for(request, view)
        if (kind, app) not in queues:
            queues[kind, app] = Queue(AT_ONCE[kind])
        # Nobody knows how long a run is until it has been played. But the same settings of the
        # same run cost about the same, so a crowd at a huge one holds up little besides itself.
        group = (request.path, frozenset(request.GET)) if kind == "pages" else request
        if queues[kind, app].is_full(group) and not hasattr(view, "never_busy"):
            return _busy(request)
        async with queues[kind, app].turn(group):
            try:
                return await get_response(request)
            except asyncio.CancelledError:
                # The visitor has left, but a thread cannot be stopped. This runs once it is free.
                await sync_to_async(close_old_connections)()
                raise

    return middleware


def _queue_for(request: HttpRequest, view: Callable[..., Any] | None) -> tuple[str, str]:
    if view is None or hasattr(view, "is_light"):
        return "files", ""
    app = view.__module__.rpartition(".")[0]  # so that the studio never delays a hand-in
    if request.method not in _READS:
        return "forms", app
    # An async view hands its work to a pool, and mostly waits.
    return ("waits", app) if iscoroutinefunction(view) else ("pages", "")


def _busy(request: HttpRequest) -> HttpResponse:
    """`Loopwalk-Busy` tells a script that nothing was done, so that it is safe to ask again."""
    seconds = random.randint(2, 6)  # so that a crowd does not come back all at once
    headers = {"Retry-After": seconds, "Loopwalk-Busy": "1", "Cache-Control": "no-store"}
    if request.method in _READS:
        headers["Refresh"] = seconds
    return HttpResponse(_busy_page(request.method in _READS), status=503, headers=headers)


@cache
def _busy_page(retries: bool) -> str:
    return render_to_string("site/busy.html", {"retries": retries})
