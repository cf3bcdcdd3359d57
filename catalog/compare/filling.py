"""Fills a comparison's records. Each request plays some more, so work stops when nobody asks."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from asgiref.sync import async_to_sync, sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from catalog.core.errors import Refusal, refused
from catalog.player.views import is_static
from catalog.trials.records import TrackRecord, fill
from catalog.trials.runner import trial_runner

PART_SECONDS = 1
"""How long trials are played for each `part=on` that the comparison's script asks for."""
PAGE_SECONDS = 4
"""The same for the whole page, which a browser without JavaScript loads again and again."""


@dataclass(frozen=True)
class Filling:
    """How far a page's records had been played when it began to be drawn."""

    records: list[TrackRecord]
    url: str
    """Asking for it plays some more."""
    page_url: str
    done: int
    total: int
    is_busy: bool = False

    @classmethod
    def of(cls, records: list[TrackRecord], url: str, page_url: str) -> "Filling":
        cells = [cell for record in records for cell in record.cells]
        done = sum(cell.count for cell in cells if not cell.is_due)
        return cls(records, url, page_url, done, sum(cell.count for cell in cells))

    @property
    def is_due(self) -> bool:
        return self.done < self.total

    @property
    def part_url(self) -> str:
        return f"{self.url}{'&' if '?' in self.url else '?'}part=on"


Context = Callable[[], dict[str, Any]]
"""Gives what a template needs of the records as they then stand, with their `filling`."""


def as_they_stand(request: HttpRequest, context: Context) -> dict[str, Any]:
    """A page never waits for trials, except in a static copy, which cannot ask for them later."""
    found = context()
    if not (is_static(request) and found["filling"].is_due):
        return found
    async_to_sync(fill)(found["filling"].records, trial_runner(), math.inf)
    return context()


async def play_more(request: HttpRequest, context: Context, part: str) -> HttpResponse:
    """`part` is the template that shows the records."""
    filling = (await sync_to_async(context)())["filling"]
    seconds, busy = PART_SECONDS if "part" in request.GET else PAGE_SECONDS, None
    try:
        await fill(filling.records, trial_runner(), seconds)
    except Refusal as refusal:
        busy = refusal
    return await sync_to_async(_respond)(request, context, part, busy)


def _respond(
    request: HttpRequest, context: Context, part: str, busy: Refusal | None
) -> HttpResponse:
    found: dict[str, Any] = context() | {"part": part, "is_part": True}
    filling = found["filling"] = replace(found["filling"], is_busy=bool(busy))
    if "part" in request.GET:
        response = render(request, part, found)
    elif filling.is_due:
        response = render(request, "compare/record-page.html", found)
        response["Refresh"] = busy.retry_after if busy else 1
    else:
        response = redirect(filling.page_url)
    response["Cache-Control"] = "private, no-store"
    return refused(response, busy) if busy else response
