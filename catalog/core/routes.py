"""Finds the route of a request that has not reached its view, or of a URL that came as text."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import Resolver404, ResolverMatch, resolve

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]
"""What an async middleware is given, and what it gives."""


def match_of(request: HttpRequest) -> ResolverMatch | None:
    with suppress(Resolver404):
        request.resolver_match = request.resolver_match or resolve(request.path_info)
    return request.resolver_match


def view_of(request: HttpRequest) -> Callable[..., Any] | None:
    return match.func if (match := match_of(request)) else None


def route_of(path: str) -> tuple[str, dict[str, str]]:
    """The name of the route that serves a path, or "" if none does, and the route's arguments.

    The last slash may be left out, as it may in a browser.
    """
    for spelling in (path, f"{path}/"):
        with suppress(Resolver404):
            match = resolve(unquote(spelling))
            return match.url_name or "", match.kwargs
    return "", {}
