"""Brings homework that was set by itself into a class, by matching the names that were typed."""

import re
from collections import defaultdict
from collections.abc import Callable

from django.db import transaction
from django.db.models import Count, QuerySet

from catalog.classes.listings import ids_of, name_of, name_words
from catalog.classes.models import MarkChange
from catalog.core.errors import Refusal
from catalog.homework import store
from catalog.homework.models import Class, Homework, Member, Student


@transaction.atomic
def attach(homework: Homework, klass: Class) -> None:
    """Its entries, receipts and links stay as they are."""
    homework.klass = klass
    homework.save(update_fields=["klass"])
    store.keep_its_class(homework)
    match = matcher(list(klass.members.all()))
    entries = list(homework.students.all())
    for entry in entries:
        entry.member = match(entry.name)
    Student.objects.bulk_update(entries, ["member"], batch_size=200)


@transaction.atomic
def detach(homework: Homework) -> None:
    """Undoes `attach`. It is kept for as long as it would have been in the class."""
    made_for_members = homework.students.filter(receipt_digest=None)
    if made_for_members.exclude(hand_ins=None).exists():
        raise Refusal(
            "Students have handed this in with their personal codes, and have no receipts to "
            "come back with. So it stays in the class.",
            409,
        )
    if homework.extensions.exists() or MarkChange.objects.filter(homework=homework).exists():
        raise Refusal(
            "This has an extension or a marker's mark, which only a class can hold. "
            "So it stays in the class.",
            409,
        )
    made_for_members.delete()
    homework.kept_until, homework.klass = homework.expires, None
    homework.save(update_fields=["klass", "kept_until"])
    homework.students.update(member=None)


def unmatched(klass: Class) -> QuerySet[Homework]:
    """Homework with work that is in nobody's marks. Each says in how many `entries`."""
    loose = klass.homework.filter(students__member=None, students__hand_ins__isnull=False)
    return loose.annotate(entries=Count("students", distinct=True)).order_by("deadline")


def matcher(members: list[Member]) -> Callable[[str], Member | None]:
    """Gives the member that a typed name or id can only be. It never guesses at a misspelling."""
    by_id: defaultdict[str, set[Member]] = defaultdict(set)
    by_name: defaultdict[tuple[str, ...], set[Member]] = defaultdict(set)
    for member in members:
        by_name[name_words(name_of(member.listing))].add(member)
        for part, value in ids_of(member.listing).items():
            if part != "canvas_id":  # no student knows theirs
                by_id[value.lstrip("0")].add(member)

    def match(typed: str) -> Member | None:
        words = re.findall(r"[^\s,;()<>]+", typed.casefold())
        # Beside a name, a word is an id only if it looks like one: a login may be a first name.
        ids = [word for word in words if not words[1:] or re.search(r"\d|@", word)]
        known = [by_id[key] for word in ids if (key := word.lstrip("#0")) in by_id]
        name = " ".join(word for word in words if word not in ids)
        if named := by_name.get(name_words(typed)) or by_name.get(name_words(name)):
            if name and not known and name_words(typed) not in by_name:
                return None  # their name, but an id that is not theirs
            known.append(named)
        found = set.intersection(*known) if known else set()
        return found.pop() if len(found) == 1 else None

    return match
