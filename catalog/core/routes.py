"""Reads an address that arrives as text, such as a pasted link, with the site's own routes."""

from contextlib import suppress
from urllib.parse import unquote

from django.urls import Resolver404, resolve


def route_of(path: str) -> tuple[str, dict[str, str]]:
    """The name of the route that serves a path, or "" if none does, and the route's arguments.

    The last slash may be left out, as it may in a browser.
    """
    for spelling in (path, f"{path}/"):
        with suppress(Resolver404):
            match = resolve(unquote(spelling))
            return match.url_name or "", match.kwargs
    return "", {}
