"""Caches finished pages, compressed and with their headers, until a content file changes.

Django's cache middleware has no way to draw a page once for a class that asks for it together, and
it expires a page by the clock, where ours must follow a saved file or a room's step at once.
"""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.decorators import async_only_middleware

from catalog.core.pools import Pool
from catalog.core.routes import Handler, match_of

MOST_PAGES = 400
LARGEST_PAGE = 200_000
INSTRUCTOR_COOKIE = "loopwalk_answers"
"""A request that has it goes round the cache, since its page may hold what students' must not."""
_VARIES_BY = ("HTTP_HOST", "HTTP_ACCEPT_ENCODING", "HTTP_HX_REQUEST", "HTTP_LOOPWALK_PLAYER")
_CACHEABLE = "same_for_everyone"

_pages = LocMemCache("pages", {"OPTIONS": {"MAX_ENTRIES": MOST_PAGES}})
R = TypeVar("R", bound=HttpResponseBase)


@dataclass(frozen=True)
class PageVersion:
    """Lets a page that rests on the database be cached. A hall cannot wait for one each."""

    value: Hashable
    """While this stays the same, so does the page."""
    personalise: Callable[[HttpResponse], None] | None = None
    """Adds to a cached page what belongs to this visitor alone."""


VERSIONS: dict[str, Callable[..., Awaitable[PageVersion | None]]] = {}
"""By a route's name. Each takes what the view does. An app adds its own when it starts."""
version_pool = Pool(1, "page-versions")


def mark_cacheable(response: R) -> R:
    """Mark a response as the same for everyone who asks in the same way."""
    setattr(response, _CACHEABLE, True)
    response.headers["Cache-Control"] = "no-cache"  # a browser may cache it too, but must ask
    return response


def mark_private(response: R) -> R:
    """Mark a response as one person's, even if what drew it took it to be everyone's."""
    vars(response).pop(_CACHEABLE, None)
    response.headers["Cache-Control"] = "private, no-store"
    return response


def clear_pages() -> None:
    """For a rare change that no file or `PageVersion` shows."""
    _pages.clear()


def cacheable(view: Callable[..., R]) -> Callable[..., R]:
    @wraps(view)
    def marked(request: HttpRequest, **arguments: Any) -> R:
        return mark_cacheable(view(request, **arguments))

    return marked


@async_only_middleware
def page_cache(get_response: Handler) -> Handler:
    """It goes before admission, so that a cached page waits for nothing."""
    drawing: dict[str, asyncio.Event] = {}

    async def draw(request: HttpRequest, key: str, version: PageVersion | None) -> HttpResponseBase:
        response = await get_response(request)
        if (
            isinstance(response, HttpResponse)
            and response.status_code == 200
            and (version or hasattr(response, _CACHEABLE))
            and len(response.content) <= LARGEST_PAGE
        ):
            # Cookies are not among the headers, so none is cached.
            _pages.set(key, (response.content, dict(response.headers)), timeout=None)
        return response

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "GET" or INSTRUCTOR_COOKIE in request.COOKIES or settings.DEBUG:
            return await get_response(request)
        if settings.REAL_MODEL and settings.LOCAL:  # its user is offered what a proxy's are not
            return await get_response(request)
        version = await _version_of(request)
        key = _key(request, version)
        if under_way := drawing.get(key):
            await under_way.wait()
            return _cached(request, key, version) or await draw(request, key, version)
        drawing[key] = asyncio.Event()
        try:
            return _cached(request, key, version) or await draw(request, key, version)
        finally:
            drawing.pop(key).set()

    return middleware


async def _version_of(request: HttpRequest) -> PageVersion | None:
    match = match_of(request)
    if match is None or match.url_name not in VERSIONS:
        return None
    try:
        return await VERSIONS[match.url_name](request, **match.kwargs)
    except (DatabaseError, InterfaceError):  # the view meets it too, and says so
        return None


def _key(request: HttpRequest, version: PageVersion | None) -> str:
    varied = [request.META.get(name) for name in _VARIES_BY]
    versions = (getattr(request, "content_version", None), version and version.value)
    parts = (request.scheme, request.get_full_path(), varied, versions)
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _cached(request: HttpRequest, key: str, version: PageVersion | None) -> HttpResponse | None:
    if not (page := _pages.get(key)):
        return None
    response = HttpResponse(page[0], headers=page[1])
    if version and version.personalise:
        version.personalise(response)
    return get_conditional_response(request, response.get("ETag"), None, response) or response
