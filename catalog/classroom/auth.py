"""Who is let in. A host and a student are each known by a cookie that belongs to one room."""

import hmac
import secrets
from collections.abc import Mapping

from catalog.classroom import rooms, rules
from catalog.classroom.models import Room
from catalog.classroom.rules import RoomError
from catalog.core.fair_shares import network_of
from catalog.core.rate_limits import Limit, client_key
from simulator.metering.figures import counted

HOST_COOKIE = "loopwalk_host"
STUDENT_COOKIE = "loopwalk_seat"

Cookies = Mapping[str, str]

guesses = Limit(*rules.GUESS_RATE)
openings = Limit(*rules.OPENING_RATE)


class TooMany(RoomError):
    def __init__(self, what: str, seconds: int) -> None:
        self.seconds = seconds
        wait = counted(self.seconds, "second")
        super().__init__("limit", f"Too many {what} from your network. Try again in {wait}.")


def admit(room: Room | None, cookies: Cookies, client: str | None) -> Room:
    """Past the limit a right code is refused too, or guessing would go on as before.

    Whoever has been in the room, or shares its host's address, is exempt, so a guesser cannot
    lock out the rest of the hall.
    """
    if room and (voter(room, cookies) or is_host(room, cookies)):
        return room
    if room and room.network == network_of(client):
        return room
    if seconds := guesses.wait(client_key(client)):
        raise TooMany("wrong codes have been tried", seconds)
    if room is None:
        guesses.take(client_key(client))
        raise rooms.gone()
    return room


def count_opening(client: str | None) -> None:
    if seconds := openings.charge(client_key(client)):
        raise TooMany("rooms have been opened", seconds)


def opens(room: Room, key: str) -> bool:
    return hmac.compare_digest(rooms.digest(key), room.key_digest)


def is_host(room: Room, cookies: Cookies) -> bool:
    return opens(room, cookies.get(HOST_COOKIE, ""))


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
