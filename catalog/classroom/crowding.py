"""Which socket makes way when a room or the server is full."""

from collections import Counter
from collections.abc import Callable, Iterable
from operator import attrgetter

from catalog.classroom.connection import Connection

_OWNERS: tuple[Callable[[Connection], object], ...] = (
    attrgetter("client"),
    attrgetter("room"),
    lambda each: each.voter or each,
)


def making_way(present: Iterable[Connection], newcomer: Connection) -> Connection | None:
    """The newest of an address, a room or a student that holds more than the newcomer's would."""
    among = [each for each in present if each.role != "host"][::-1]
    is_unfair = False
    for owner in _OWNERS:
        if not among:
            return None
        counts = Counter(map(owner, among))
        ((heaviest, most),) = counts.most_common(1)
        is_unfair = is_unfair or most > counts[owner(newcomer)] + 1
        chosen = heaviest if is_unfair else owner(newcomer)
        among = [each for each in among if owner(each) == chosen]
    return among[0] if is_unfair else None
