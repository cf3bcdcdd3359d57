"""Who is let in. A host and a student are each known by a cookie that belongs to one room."""

import hmac
import secrets

from django.urls import reverse

from catalog.classroom import rooms, rules
from catalog.classroom.models import Room
from catalog.core.fair_shares import network_of
from catalog.core.keys import (
    Cookies,
    SignIn,
)
from catalog.core.rate_limits import client_key

HOST = SignIn(
    cookie="loopwalk_host",
    cookie_path=lambda code: reverse("room-host", args=[code]),
    desk="room-host",
    template="classroom/unlock.html",
    noun="room",
    wrong_key="That is not this room's host link.",
)
STUDENT_COOKIE = "loopwalk_seat"


def admit(room: Room | None, cookies: Cookies, client: str | None) -> Room:
    """Past the limit a right code is refused too, or guessing would go on as before.

    Whoever has been in the room, or shares its host's address, is exempt, so a guesser cannot
    lock out the rest of the hall.
    """
    if room and (voter(room, cookies) or HOST.holds(room, cookies)):
        return room
    if room and room.network == network_of(client):
        return room
    rules.GUESSES.check(client_key(client))
    if room is None:
        rules.GUESSES.charge(client_key(client))
        raise rooms.gone()
    return room


def new_student_token(room: Room) -> str:
    name = secrets.token_hex(16)
    return f"{name}.{_stamp(room, name)}"


def voter(room: Room, cookies: Cookies) -> str:
    """The student's name among the votes: empty without a token that this room gave out."""
    name, _, stamp = cookies.get(STUDENT_COOKIE, "").partition(".")
    genuine = (name + stamp).isascii() and hmac.compare_digest(stamp, _stamp(room, name))
    return name if genuine else ""


def _stamp(room: Room, name: str) -> str:
    # Keyed by the room, so that processes need share nothing but the database.
    return hmac.new(room.key_digest.encode(), name.encode(), "sha256").hexdigest()[:24]
