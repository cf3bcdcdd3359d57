"""Which file of a static copy stands for an address of the site."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from django.conf import settings
from django.urls import reverse

from catalog.core.routes import route_of
from catalog.player.url import PAGE_KEYS

NEEDS_SERVER = "needs-the-server/index.html"
_COPIED = ("compare", "lessons", "manual", "patterns", "your-work")
"""The routes under which pages are copied as they are."""


@dataclass(frozen=True)
class StaticFile:
    file: str
    source: str | None
    """The address to fetch the file's content from."""
    query: str = ""
    fragment: str = ""

    def seen_from(self, file: str) -> str:
        """A relative link to it, which works under any folder and from file://."""
        link = "../" * file.count("/") + quote(self.file)
        return (
            link + f"?{self.query}" * bool(self.query) + f"#{self.fragment}" * bool(self.fragment)
        )


@lru_cache(maxsize=4096)
def static_file(address: str) -> StaticFile:
    """For an address that starts with a slash."""
    url = urlsplit(address)
    parts = [unquote(part) for part in url.path.strip("/").split("/")]
    query = sorted(parse_qsl(url.query), key=lambda pair: pair[0])
    if any(part in (".", "..") or "/" in part or "\\" in part for part in parts):
        return StaticFile(NEEDS_SERVER, None)
    route, arguments = route_of(url.path)
    if route == "asset":
        return StaticFile(f"static/{arguments['name']}", None)
    if url.path.startswith(settings.STATIC_URL):
        return StaticFile("/".join(parts), None)
    if route in ("download", "event-text"):
        return StaticFile(_file(parts[:-1], query, parts[-1]), address)
    if route == "play":
        # One page holds every step of a run, and its script reads the rest of the address.
        step = arguments.get("step")
        shown = [(k, v) for k, v in query if k in PAGE_KEYS and k != "lab"]
        shown += [("step", step)] if step and step != "0" else []
        changes = [(k, v) for k, v in query if k not in PAGE_KEYS]
        run = parts[:-1] if step else parts
        return StaticFile(
            _file(run, changes), _source(run, changes), urlencode(shown), url.fragment
        )
    copied = f"{url.path}/".startswith(tuple(reverse(name) for name in _COPIED))
    if route == "home" or (copied and route != "challenge"):
        return StaticFile(_file(parts, query), _source(parts, query), "", url.fragment)
    return StaticFile(NEEDS_SERVER, None)


def _file(parts: list[str], query: list[tuple[str, str]], name: str = "index.html") -> str:
    if query:
        name = f"{hashlib.sha256(urlencode(query).encode()).hexdigest()[:10]}-{name}"
    return "/".join(filter(None, (*parts, name)))


def _source(parts: list[str], query: list[tuple[str, str]]) -> str:
    path = "".join(f"/{quote(part)}" for part in parts if part)
    return f"{path}/?{urlencode(query)}"
