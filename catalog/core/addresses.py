"""`url` and `static` for templates. Django's own work out each of a page's forty addresses anew."""

from collections.abc import Sequence
from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static as static_address
from django.urls import reverse

from simulator.caching import cached_by_text

register = template.Library()


def url(route: str, args: Sequence[object] = ()) -> str:
    return _reversed(route, *map(str, args))


@register.simple_tag(name="url")
def url_tag(route: str, *args: object) -> str:
    return url(route, args)


@register.simple_tag
def static(name: str) -> str:
    return _static(name, settings.DEBUG)


@cached_by_text(lambda *parts: 4 * sum(map(len, parts)))
def _reversed(route: str, *args: str) -> str:
    """The site is served at the root only, so an address does not depend on the request."""
    return reverse(route, args=args)


@cache
def _static(name: str, is_debugging: bool) -> str:
    return static_address(name)
