"""What a roster says of one student, and how to tell whether two listings are one person's.

A listing maps these parts to their cells, exactly as they came, and leaves out the empty ones:
name, first, last, section, the IDS, and Canvas's integration and root.
"""

from catalog.homework.names import plain

Listing = dict[str, str]

IDS = ("canvas_id", "number", "login", "email")
"""The most lasting first."""


def ids_of(listing: Listing) -> dict[str, str]:
    """To be compared. Brightspace puts a # before each, which is no part of it."""
    return {part: listing[part].removeprefix("#").casefold() for part in IDS if part in listing}


def name_of(listing: Listing) -> str:
    """Or an id, where the roster has no names."""
    ids = (listing.get(part, "").removeprefix("#") for part in ("login", "number", "email"))
    return written_name(listing) or next(filter(None, ids), listing.get("canvas_id", ""))


def written_name(listing: Listing) -> str:
    parts = " ".join(listing[part] for part in ("first", "last") if part in listing)
    return listing.get("name", parts)


def name_words(name: str) -> tuple[str, ...]:
    """The same for "Öberg, Åsa" and "asa oberg"."""
    return tuple(sorted(plain(name).split() or [name]))


def clashes(one: Listing, other: Listing) -> list[str]:
    """The ids that both have, and that differ by more than the zeros which Excel drops."""
    ours, theirs = ids_of(one), ids_of(other)
    shared = (part for part in ours if part in theirs)
    return [part for part in shared if ours[part].lstrip("0") != theirs[part].lstrip("0")]
