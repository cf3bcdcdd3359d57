"""Opening, changing and reading a room. Everything here runs outside the event loop."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from cachetools.func import ttl_cache
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Count, Q
from django.utils import timezone

from catalog.classroom import rules
from catalog.classroom.location import Location, slug_of
from catalog.classroom.models import Poll, Room, Vote
from catalog.classroom.races_and_challenges import Detour
from catalog.core.errors import Refusal
from catalog.core.fair_shares import AFTER_TRIMMING, delete_in_turns, giving_way
from catalog.core.keys import ALPHABET, digest, new_code, new_key

CODE_LENGTH = 6

State = dict[str, Any]
Change = Callable[[Room], None]


def gone() -> Refusal:
    return Refusal(
        "No room has this code. It may be mistyped, or the room has expired.", 404, code="gone"
    )


def open_room(place: Location, then: Change | None = None, network: str = "") -> tuple[Room, str]:
    """The room, and the host's key to it. `then` may move it on before it is saved."""
    sweep()
    trim()
    key = new_key()
    while True:
        room = Room(
            code=new_code(CODE_LENGTH),
            key_digest=digest(key),
            network=network,
            expires=timezone.now() + timedelta(hours=settings.ROOM_HOURS),
        )
        show(room, place)
        if then:
            then(room)
        try:
            room.save()
        except IntegrityError:  # the code is taken
            continue
        return room, key


def sweep() -> None:
    Room.objects.filter(expires__lte=timezone.now()).delete()


@ttl_cache(maxsize=1, ttl=60)
def trim() -> None:
    """If the rooms do not fit, whoever holds the most loses some: unused ones, then the oldest."""
    space = rules.ROOMS * rules.ROOM_SIZE
    if _size(Room.objects.count(), Poll.objects.count(), Vote.objects.count()) <= space:
        return
    counted = Room.objects.annotate(
        asked=Count("polls", distinct=True), cast=Count("polls__votes"), is_used=Q(seq__gt=1)
    )
    rows = counted.order_by("is_used", "pk").values_list("pk", "network", "asked", "cast")
    held = [(pk, network, _size(1, polls, votes)) for pk, network, polls, votes in rows]
    delete_in_turns(Room.objects.all(), giving_way(held, space * AFTER_TRIMMING))


def _size(rooms: int, polls: int, votes: int) -> int:
    return rooms * rules.ROOM_SIZE + polls * rules.POLL_SIZE + votes


def find(code: str) -> Room | None:
    if len(code) != CODE_LENGTH or not set(code) <= set(ALPHABET):
        return None
    return Room.objects.filter(code=code, expires__gt=timezone.now()).first()


def locked(room_id: int) -> Room:
    """Every write takes this lock first, so a vote and the closing of its poll never cross."""
    live = Room.objects.select_for_update().filter(pk=room_id, expires__gt=timezone.now())
    room = live.first()
    if room is None:
        raise gone()
    if room.ended:
        raise Refusal("This class has ended.", code="ended")
    return room


def change(room_id: int, apply: Change) -> State:
    trim()
    with transaction.atomic():
        room = locked(room_id)
        apply(room)
        room.seq += 1
        room.save()
        return state(room)


def show(room: Room, place: Location) -> None:
    if slug_of(room.address) != place.address.slug:
        _change_subject(room)
    room.address, room.questions, room.detour = str(place.address), place.questions, None


def take_detour(room: Room, detour: Detour) -> None:
    _change_subject(room)
    before = room.detour or {}
    if detour.get("started"):
        # A second Start, from another tab or a resend, must not put the clock back.
        running = before.get("address") == detour["address"] and before.get("started_at")
        detour = detour | {"started_at": running or now_ms()}
    room.detour = detour


def now_ms() -> int:
    """The clock that a race is started by, and that every screen sets itself to."""
    return round(timezone.now().timestamp() * 1000)


def _change_subject(room: Room) -> None:
    """A poll that has been revealed is put away. Any other is still in progress."""
    poll = room.polls.filter(on_screen=True).last() if room.pk else None
    if poll and poll.status == Poll.Status.REVEALED:
        room.polls.update(on_screen=False)


def end(room: Room) -> None:
    room.polls.filter(status=Poll.Status.OPEN).update(status=Poll.Status.CLOSED)
    room.ended = True


def current_state(room_id: int) -> State | None:
    room = Room.objects.filter(pk=room_id, expires__gt=timezone.now()).first()
    if room is None:
        sweep()
        return None
    return state(room)


def state(room: Room) -> State:
    """All that a screen needs. It holds nothing that has yet to be revealed."""
    rounds = list(room.polls.filter(on_screen=True))
    return {
        "type": "state",
        "seq": room.seq,
        "address": room.address,
        "detour": room.detour,
        "ended": room.ended,
        "poll": _poll_state(rounds) if rounds else None,
        "questions": room.questions,
        "lesson": room.lesson,
    }


def _poll_state(rounds: list[Poll]) -> State:
    poll = rounds[-1]
    told = {
        "id": poll.pk,
        "rounds": [each.pk for each in rounds],
        "status": poll.status,
        "question": poll.question,
        "choices": poll.choices,
        "has_answer": poll.right is not None,
        "answered": poll.votes.count(),
    }
    if poll.shows_votes:
        told["tallies"] = [each.tally() for each in rounds]
    if poll.status == Poll.Status.REVEALED:
        told |= {"right": poll.right, "also_right": poll.also_right, "reasons": poll.reasons}
    return told
