"""The rooms that a browser hosts, so that the site can lead it back to them.

The host's key goes only to its own room's desk. This cookie goes to every page, and controls
nothing. Its codes are stamped, so that it is no way round the limit on guessing them.
"""

import hmac

from django.utils import timezone

from catalog.classroom import rooms, rules
from catalog.classroom.models import Room
from catalog.core.keys import (
    Cookies,
)

COOKIE = "loopwalk_rooms"


def includes(room: Room, cookies: Cookies) -> bool:
    return any(hmac.compare_digest(mark, _mark(room)) for mark in _marks(cookies))


def rooms_of(cookies: Cookies) -> list[Room]:
    """Those that have not expired, the newest first."""
    codes = [mark[: rooms.CODE_LENGTH] for mark in _marks(cookies)]
    found = Room.objects.filter(code__in=codes, expires__gt=timezone.now()).order_by("-expires")
    return [room for room in found if includes(room, cookies)]


def adding(room: Room, cookies: Cookies) -> str:
    """The cookie's value, with this room in it."""
    marks = dict.fromkeys([_mark(room), *_marks(cookies)])
    return ".".join(list(marks)[: rules.HOSTED])


def _mark(room: Room) -> str:
    return (
        room.code + hmac.new(room.key_digest.encode(), COOKIE.encode(), "sha256").hexdigest()[:16]
    )


def _marks(cookies: Cookies) -> list[str]:
    marks = cookies.get(COOKIE, "").split(".")[: rules.HOSTED]
    return [mark for mark in marks if mark.isascii() and mark.isalnum()]
