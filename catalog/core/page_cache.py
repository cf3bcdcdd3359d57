"""Keeps finished pages, compressed and with their headers, until a content file changes."""

import asyncio
import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from io import BytesIO
from typing import Any, TypeVar

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.decorators import async_only_middleware

from catalog.content.library import library
from catalog.core.admission import VERSION, InLanes, match_of
from catalog.core.compression import Handler
from catalog.core.rate_limits import Bucket
from catalog.core.stamps import Stamp, stamp_of
from catalog.course import answers

MOST_PAGES = 400
LARGEST_PAGE = 200_000
_VARIES_BY = ("HTTP_HOST", "HTTP_ACCEPT_ENCODING", "HTTP_HX_REQUEST", "HTTP_LOOPWALK_PLAYER")
_KEEP = "same_for_everyone"
_PLACE = "loopwalk.place"
_SCANS_A_SECOND = 20
"""Looking for a changed file costs more than a kept page does, so a crowd shares the answer."""

_pages = LocMemCache("pages", {"OPTIONS": {"MAX_ENTRIES": MOST_PAGES}})
R = TypeVar("R", bound=HttpResponseBase)


@dataclass(frozen=True)
class _Place:
    """Where a request's page is kept."""

    key: str
    stamp: Stamp | None = None


def mark_cacheable(response: R) -> R:
    """Mark a response as the same for everyone who asks in the same way."""
    setattr(response, _KEEP, True)
    response.headers["Cache-Control"] = "no-cache"  # a browser may keep it too, but must ask
    return response


def mark_private(response: R) -> R:
    """Mark a response as one person's, even if what drew it took it to be everyone's."""
    vars(response).pop(_KEEP, None)
    response.headers["Cache-Control"] = "private, no-store"
    return response


def cacheable(view: Callable[..., R]) -> Callable[..., R]:
    @wraps(view)
    def marked(request: HttpRequest, **arguments: Any) -> R:
        return mark_cacheable(view(request, **arguments))

    return marked


@async_only_middleware
def page_cache(get_response: Handler) -> Handler:
    """It goes first, so that a kept page skips all other middleware."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if not _may_be_kept(request):
            return await get_response(request)
        place = getattr(request, "scope", {}).get(_PLACE)
        place = place or _Place(_key(request, library().version()))
        return _answer(request, place) or _stored(place, await get_response(request))

    return middleware


class CachedPagesFirst(InLanes):
    """Answers with a kept page at once, with no turn in a lane and no thread."""

    def __init__(self) -> None:
        super().__init__()
        self._drawing: dict[str, asyncio.Event] = {}
        self._scans, self._version = Bucket(_SCANS_A_SECOND, 1), 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Daphne takes a root path from a request's header, and `reverse` would put it in every
        # link of a page that is then cached for everyone. The site is served at the root only.
        scope = scope | {"root_path": ""}
        request, _ = self.create_request(scope, BytesIO())
        if not request or not _may_be_kept(request):
            return await super().__call__(scope, receive, send)
        # No content file bears on a static one.
        is_static = request.path.startswith(settings.STATIC_URL)
        if not is_static and self._scans.take():
            self._version = scope[VERSION] = library().version()
        place = _Place(_key(request, 0)) if is_static else await self._place(request)
        scope[_PLACE] = place
        # When a whole class asks for one new page at once, it is drawn once.
        if under_way := self._drawing.get(place.key):
            await under_way.wait()
        if response := _answer(request, place):
            return await self.send_response(response, send)
        if under_way:
            return await super().__call__(scope, receive, send)
        self._drawing[place.key] = asyncio.Event()
        try:
            return await super().__call__(scope, receive, send)
        finally:
            self._drawing.pop(place.key).set()

    async def _place(self, request: HttpRequest) -> _Place:
        key = _key(request, self._version)
        if key not in _pages and (stamp := await stamp_of(request, match_of(request.path_info))):
            return _Place(_key(request, (self._version, stamp.value)), stamp)
        return _Place(key)


def _may_be_kept(request: HttpRequest) -> bool:
    if answers.COOKIE in request.COOKIES:  # the instructor's pages hold what students' must not
        return False
    return request.method == "GET" and not settings.DEBUG


def _answer(request: HttpRequest, place: _Place) -> HttpResponse | None:
    if not (page := _pages.get(place.key)):
        return None
    response = HttpResponse(page[0], headers=page[1])
    if place.stamp and place.stamp.personalise:
        place.stamp.personalise(response)
    return get_conditional_response(request, response.get("ETag"), None, response) or response


def _key(request: HttpRequest, version: Hashable) -> str:
    varied = [request.META.get(name) for name in _VARIES_BY]
    parts = (request.scheme, request.get_full_path(), varied, version)
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _stored(place: _Place, response: HttpResponseBase) -> HttpResponseBase:
    """Cookies are not among the headers, so none is kept."""
    if (
        isinstance(response, HttpResponse)
        and response.status_code == 200
        and (place.stamp or hasattr(response, _KEEP))
        and len(response.content) <= LARGEST_PAGE
    ):
        _pages.set(place.key, (response.content, dict(response.headers)), timeout=None)
    return response
