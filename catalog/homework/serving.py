"""What every homework view shares: its thread, its homework, its refusals and its privacy."""

import logging
from collections.abc import Callable, Coroutine
from functools import partial, wraps
from typing import Any

from cachetools.func import ttl_cache
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods

from catalog.content.library import library
from catalog.core.errors import Refusal, refusal_page, storage_trouble
from catalog.core.keys import see_other, tidy
from catalog.core.page_cache import mark_private
from catalog.core.pools import Pool
from catalog.homework import store
from catalog.homework.models import Homework, Task

View = Callable[..., HttpResponse]
AsyncView = Callable[..., Coroutine[Any, Any, HttpResponse]]
Runner = Callable[[Callable[[], HttpResponse]], Coroutine[Any, Any, HttpResponse]]

_REFUSED = "homework/refused.html"

shows_or_takes = require_http_methods(["GET", "HEAD", "POST"])

logger = logging.getLogger(__name__)
_page_pool = Pool(2, "homework-pages")
hand_in_pool = Pool(1, "homework-hand-ins")
"""It only stores, so that no hand-in waits behind a page or a marking."""

_sweep_hourly = ttl_cache(maxsize=1, ttl=3600)(store.sweep)


async def _as_page(job: Callable[[], HttpResponse]) -> HttpResponse:
    def draw() -> HttpResponse:
        _sweep_hourly()
        with library().pinned():
            return job()

    return await _page_pool.run(draw)


def served(view: View, run: Runner = _as_page) -> AsyncView:
    """A `code` in the address reaches the view as its `homework`."""

    def respond(request: HttpRequest, arguments: dict[str, Any]) -> HttpResponse:
        if "code" not in arguments:
            return view(request, **arguments)
        rest = dict(arguments)
        code = rest.pop("code")
        if (homework := store.find(tidy(code))) is None:
            raise Refusal(
                "There is no homework at this address. It may be mistyped, or it has been deleted.",
                404,
            )
        if code != homework.code:  # cookies belong to one spelling of the path
            return see_other("homework-student", homework.code)
        with timezone.override(homework.zone):
            return view(request, homework, **rest)

    @wraps(view)
    async def handle(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            response = await run(partial(respond, request, arguments))
        except Refusal as refusal:
            response = refusal_page(request, refusal, _REFUSED)
        except (DatabaseError, InterfaceError) as error:
            logger.warning("Homework cannot use the database: %s", error)
            trouble = storage_trouble(error) or "The server cannot use its database."
            outage = Refusal(f"{trouble} Try again in a moment.", 503)
            response = refusal_page(request, outage, _REFUSED)
        response["X-Robots-Tag"] = "noindex"
        return mark_private(response)

    return handle


def as_download(text: str, title: str, ending: str, kind: str = "text/csv") -> HttpResponse:
    name = f"{slugify(title) or 'homework'}-{ending}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, f"{kind}; charset=utf-8", headers=headers)


def require_consent(request: HttpRequest) -> None:
    if not request.POST.get("sure"):
        raise Refusal("Nothing was deleted. Tick the box to say that you are sure.")


def task_of(homework: Homework, number: int) -> Task:
    if not 1 <= number <= len(homework.tasks):
        raise Refusal(f"This homework has no task {number}.", 404)
    return homework.tasks[number - 1]
