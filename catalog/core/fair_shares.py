"""Who gives way when something that all visitors share is full: whoever holds the most."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet, Sum
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from catalog.core.rate_limits import client_key

Key = TypeVar("Key")
Held = tuple[Key, str, int]
"""A thing, its owner and its size. An owner may be a path: "homework/student"."""

NETWORK_LENGTH = 3
AFTER_TRIMMING = 0.95
"""The part of a limit that is left in use, so that a full store is not trimmed at every write."""
_DELETED_AT_ONCE = 200


def network_of(address: str | None) -> str:
    """Stored in place of an address. There are only 4,096, so none can be traced back to one."""
    tag = salted_hmac("loopwalk.network", client_key(address), algorithm="sha256")
    return tag.hexdigest()[:NETWORK_LENGTH]


def sender_network(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR"))


def size_of(rows: QuerySet[Any], column: str = "size") -> int:
    return rows.aggregate(total=Sum(column))["total"] or 0


def delete_in_turns(rows: QuerySet[Any], keys: Sequence[object]) -> None:
    """In small transactions, so that no hand-in waits long for the database."""
    for start in range(0, len(keys), _DELETED_AT_ONCE):
        rows.filter(pk__in=keys[start : start + _DELETED_AT_ONCE]).only("pk").delete()


def giving_way(held: Iterable[Held[Key]], room: float) -> list[Key]:
    """What must go for the rest to fit. `held` comes with the idlest first.

    Each owner gets an equal share of the room, and what one leaves unused goes to the others. So
    an owner within its share loses nothing, and any other loses its idlest things.
    """
    by_owner: defaultdict[str, list[Held[Key]]] = defaultdict(list)
    for key, owner, size in held:
        first, _, rest = owner.partition("/")
        by_owner[first].append((key, rest, size))
    gone: list[Key] = []
    lightest_first = sorted(by_owner.values(), key=_total)
    for served, things in enumerate(lightest_first):
        share = room // (len(lightest_first) - served)
        going = set(_over(things, share))
        room -= _total(thing for thing in things if thing[0] not in going)
        gone += going
    return gone


def _over(things: list[Held[Key]], share: float) -> list[Key]:
    excess = _total(things) - share
    if excess > 0 and any(owner for _, owner, _ in things):
        return giving_way(things, share)
    going = []
    for key, _, size in things:
        if excess <= 0:
            break
        going.append(key)
        excess -= size
    return going


def _total(things: Iterable[Held[Key]]) -> int:
    return sum(size for _, _, size in things)
