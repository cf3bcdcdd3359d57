"""Brings a class's members into line with a roster. It deletes nobody, and no work."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from catalog.classes import codes, rules
from catalog.classes.listings import (
    IDS,
    Listing,
    clashes,
    ids_of,
    name_of,
    name_words,
    written_name,
)
from catalog.classes.rosters import Roster
from catalog.core.errors import Refusal
from catalog.homework.models import Class, Member, Student
from catalog.homework.names import sort_key
from catalog.homework.rules import NAME_LENGTH
from simulator.scenario.problems import quoted


@dataclass(frozen=True)
class RosterChanges:
    added: int
    left: int
    returned: int


def members_of(klass: Class, **filters: object) -> list[Member]:
    """By name."""
    return sorted(klass.members.filter(**filters), key=lambda each: (sort_key(each.name), each.pk))


@transaction.atomic
def enrol(klass: Class, key: str, roster: Roster, *, only_add: bool = False) -> RosterChanges:
    """`key` is the instructor's, from which new members get their codes."""
    klass = Class.objects.select_for_update().get(pk=klass.pk)  # two uploads take turns
    members = list(klass.members.all())
    known = _recognised(roster.listings, members)
    found = set(known.values())
    leavers = [] if only_add else [each for each in members if not (each.left or each in found)]
    if len(leavers) > 1 and not known:
        raise Refusal(
            "Nobody in this roster is in the class, so it may be another class's. Nothing was "
            "changed. If it is right, upload it with “Only add” first, and then again."
        )
    new = [each for place, each in enumerate(roster.listings) if place not in known]
    if len(members) + len(new) > rules.MEMBERS:
        raise Refusal(f"A class can have {rules.MEMBERS:,} students, with those who have left.")

    # A pasted list must not undo what the marks need to be imported.
    leads = roster.system != Class.System.LIST or klass.system == Class.System.LIST
    if leads:
        klass.system, klass.headings = roster.system, roster.headings
        klass.save(update_fields=["system", "headings"])
    returned = sum(bool(each.left) for each in found)
    for place, member in known.items():
        listing = roster.listings[place]
        listing = _updated(member.listing, listing) if leads else _updated(listing, member.listing)
        if (listing, None) != (member.listing, member.left):
            member.listing, member.name, member.left = listing, _name(listing), None
            member.save(update_fields=["listing", "name", "left"])
    added = [Member(klass=klass, name=_name(listing), listing=listing) for listing in new]
    for member in added:
        codes.renew(member, key)
    Member.objects.bulk_create(added)
    klass.members.filter(pk__in=[each.pk for each in leavers]).update(left=timezone.now())
    names = Member.objects.filter(pk=OuterRef("member")).values("name")
    Student.objects.filter(member__klass=klass, receipt_digest=None).update(name=Subquery(names))
    return RosterChanges(len(added), len(leavers), returned)


def _name(listing: Listing) -> str:
    return name_of(listing)[:NAME_LENGTH]


def _updated(old: Listing, new: Listing) -> Listing:
    """An id keeps the zeros that a spreadsheet has since dropped."""
    if written_name(new):
        old = {part: cell for part, cell in old.items() if part not in ("name", "first", "last")}
    whole = {part: old[part] for part in IDS if old.get(part, "").lstrip("0") == new.get(part)}
    return old | new | whole


def _recognised(listings: list[Listing], members: list[Member]) -> dict[int, Member]:
    """By each listing's place: its member, known by an id or else by a name that is only theirs."""
    known: dict[int, Member] = {}

    def candidates(key: Callable[[Listing], Hashable]) -> list[tuple[int, list[Member]]]:
        taken, holders = set(known.values()), defaultdict(list)
        for member in members:
            if member not in taken and (value := key(member.listing)):
                holders[value].append(member)
        waiting = (place for place in range(len(listings)) if place not in known)
        return [(place, holders[key(listings[place])]) for place in waiting]

    for part in IDS:
        for place, holders in candidates(partial(_id, part)):
            for member in holders:
                if place not in known and _is_theirs(listings[place], member, part):
                    known[place] = member
    claimed: set[Member] = set()
    for place, holders in candidates(lambda each: name_words(name_of(each))):
        possible = [each for each in holders if not clashes(each.listing, listings[place])]
        if possible[1:] or claimed.intersection(possible):
            raise Refusal(
                f"More than one student is called {quoted(name_of(listings[place]))}, and nothing "
                "says which is which. Upload a list with the same ids as before, or delete the "
                "one who is in the class if they have done no work. Nothing was changed."
            )
        if possible:
            known[place] = possible[0]
            claimed.add(possible[0])
    return known


def _id(part: str, listing: Listing) -> str | None:
    return ids_of(listing).get(part)


def _is_theirs(listing: Listing, member: Member, shared: str) -> bool:
    """Given that they share that id. A wrong guess would give one student another's marks."""
    names = [written_name(listing), written_name(member.listing)]
    ours, theirs = map(name_words, names)
    different = clashes(listing, member.listing)
    if any(IDS.index(part) < IDS.index(shared) for part in different):
        return ours == theirs  # an id was corrected, or else an address has a new owner
    agreeing = ids_of(listing).items() & ids_of(member.listing).items()
    if all(names) and not set(ours) & set(theirs) and len(agreeing) == 1 and shared == "number":
        raise Refusal(
            f"The id {quoted(listing[shared])} was {quoted(member.name)}, and in this roster it is "
            f"{quoted(names[0])}. Nothing was changed. Give each student the id that they had. If "
            "this is a change of name, first upload a line that has both names."
        )
    return True
