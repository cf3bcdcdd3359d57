"""Lets the page cache keep a page that rests on the database, under a stamp of what it rests on."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Any

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.urls import ResolverMatch

from catalog.core.pools import Pool


@dataclass(frozen=True)
class Stamp:
    value: Hashable
    """While this stays the same, so does the page."""
    personalise: Callable[[HttpResponse], None] | None = None
    """Adds to a kept page what belongs to this visitor alone."""


STAMPS: dict[str, Callable[..., Awaitable[Stamp | None]]] = {}
"""By a route's name. Each takes what the view does. An app adds its own when it starts."""
stamp_pool = Pool(1, "page-stamps")


async def stamp_of(request: HttpRequest, match: ResolverMatch | None) -> Stamp | None:
    if match is None or match.url_name not in STAMPS:
        return None
    arguments: dict[str, Any] = match.kwargs
    try:
        return await STAMPS[match.url_name](request, **arguments)
    except (DatabaseError, InterfaceError):  # the view meets it too, and says so
        return None
