"""Compresses the players of a static copy, which are most of its size. `unpack.js` undoes it."""

import gzip
import re
from base64 import b64encode

from django.template.loader import render_to_string

_PLAYER = re.compile(r"<!--player-->(.*?)<!--/player-->", re.DOTALL)
"""`player.html` writes these. Users' text is escaped, so it cannot."""


def packed(text: str) -> str:
    return b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def with_unpacker(page: str) -> str:
    """Its scripts go ahead of all others, so that those find the players in place."""
    if not _PLAYER.search(page):
        return page
    return page.replace("</title>", "</title>" + render_to_string("publish/unpacker.html"), 1)


def with_players_packed(page: str) -> str:
    return _PLAYER.sub(
        lambda found: render_to_string("publish/packed.html", {"packed": packed(found[1])}), page
    )
