"""Gives each request its turn, so that no crowd and no huge run stalls the rooms or other pages.

Python runs one thread at a time. Drawing pages side by side would finish none of them sooner, and
each thread at work slows the event loop, which carries every room's steps and votes.
"""

import random
from collections import defaultdict
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import cache, lru_cache, wraps
from typing import Any, TypeVar

from asgiref.sync import iscoroutinefunction, sync_to_async
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import Resolver404, ResolverMatch, resolve

from catalog.content.library import library
from catalog.core.inline import HooksOnTheLoop
from catalog.core.lanes import Busy, Lane
from catalog.core.spare_threads import SpareThreads
from simulator.engine.allowance import LongRun, allowing

SHORT_RUN = 150
"""A page whose run has more events than this waits among the long ones."""
PAGES_WAITING, LONG_RUNS_WAITING, OTHERS_WAITING = 200, 32, 1000
BUSY_HEADER = "Loopwalk-Busy"
"""Tells a script that nothing was done, so that it is safe to ask again."""
VERSION = "loopwalk.version"
"""In a request's scope: the library's version when it arrived, if that was read."""

_TURN = "loopwalk.turn"
_LIGHT = "is_light"
View = TypeVar("View", bound=Callable[..., Any])


def light(view: View) -> View:
    """Mark a view that does next to no work, and so need not wait behind pages."""
    setattr(view, _LIGHT, True)
    return view


@lru_cache(maxsize=64)
def match_of(path: str) -> ResolverMatch | None:
    with suppress(Resolver404):
        return resolve(path)
    return None


class InLanes(HooksOnTheLoop):
    def __init__(self) -> None:
        super().__init__()
        self._pages = Lane(1, PAGES_WAITING, patience=0.25, most=4)
        self._long_runs = Lane(1, LONG_RUNS_WAITING)
        # One of each for every app, so that a queue in the studio never delays a hand-in.
        self._forms: defaultdict[str, Lane] = defaultdict(lambda: Lane(8, OTHERS_WAITING))
        self._waits: defaultdict[str, Lane] = defaultdict(lambda: Lane(32, OTHERS_WAITING))
        self._files = Lane(8, OTHERS_WAITING)
        self._threads = SpareThreads(2)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with AsyncExitStack() as turn:
            try:
                await turn.enter_async_context(self._lane(scope).turn())
            except Busy:
                return await self.send_response(busy(scope["method"]), send)
            with self._threads.lent():
                return await super().__call__(scope | {_TURN: turn}, receive, send)

    def _lane(self, scope: Any) -> Lane:
        match = match_of(scope["path"])
        if match is None or hasattr(match.func, _LIGHT):
            return self._files
        app = match.func.__module__.rpartition(".")[0]
        if not _is_read(scope["method"]):
            return self._forms[app]
        # An async view hands its work to a pool, and mostly waits.
        return self._waits[app] if iscoroutinefunction(match.func) else self._pages

    def make_view_atomic(self, view: Any) -> Any:
        """Django's one hook around a view."""
        view = super().make_view_atomic(view)
        if iscoroutinefunction(view) or hasattr(view, _LIGHT):
            return view

        @wraps(view)
        async def short_runs_first(request: Any, **arguments: Any) -> Any:
            if not _is_read(request.method):
                return await sync_to_async(view)(request, **arguments)
            with suppress(LongRun), allowing(SHORT_RUN):
                version = request.scope.get(VERSION, 0)
                return await sync_to_async(_draw)(view, request, arguments, version)
            turn: AsyncExitStack = request.scope[_TURN]
            await turn.aclose()
            try:
                await turn.enter_async_context(self._long_runs.turn())
            except Busy:
                return busy(request.method)
            return await sync_to_async(_draw)(view, request, arguments)

        return short_runs_first


def busy(method: str) -> HttpResponse:
    seconds = random.randint(2, 6)  # so that a crowd does not come back all at once
    headers = {"Retry-After": seconds, BUSY_HEADER: "1", "Cache-Control": "no-store"}
    if _is_read(method):
        headers["Refresh"] = seconds
    return HttpResponse(_busy_page(_is_read(method)), status=503, headers=headers)


@cache
def _busy_page(retries: bool) -> str:
    return render_to_string("site/busy.html", {"retries": retries})


def _is_read(method: str) -> bool:
    return method in ("GET", "HEAD")


def _draw(
    view: Callable[..., Any], request: HttpRequest, arguments: dict[str, Any], version: int = 0
) -> Any:
    try:
        with library().pinned(version):
            return view(request, **arguments)
    except LongRun:
        connection.close()  # it may now wait for seconds, and PostgreSQL has few to give
        raise
