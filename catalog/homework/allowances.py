"""Each homework's own room in the database. No hand-in or mark is ever deleted to make more."""

from django.db import transaction

from catalog.core.errors import Refusal
from catalog.core.fair_shares import AFTER_TRIMMING, delete_in_turns, giving_way, size_of
from catalog.homework import rules
from catalog.homework.models import HandIn, Homework, KeptRun, Student


def require_room_for_homework(network: str) -> None:
    if Homework.objects.filter(network=network).count() >= rules.NETWORK_HOMEWORKS:
        limit = f"{rules.NETWORK_HOMEWORKS:,} homeworks set from your network"
    elif Homework.objects.count() >= rules.HOMEWORKS:
        limit = f"{rules.HOMEWORKS:,} homeworks"
    else:
        return
    raise Refusal(f"This server holds its limit of {limit}. Delete some old ones.", 507)


def require_room_for_hand_in(student: Student, size: int) -> None:
    hand_ins = HandIn.objects.filter(student__homework=student.homework)
    if size_of(hand_ins) + size <= rules.HOMEWORK_BYTES:
        return
    earlier = hand_ins.filter(student__network=student.network, student__lt=student.pk)
    if (
        size_of(student.hand_ins.all()) + size > rules.PLACE_BYTES
        or earlier.values("student").distinct().count() >= rules.PLACES
        or size_of(HandIn.objects.all()) > rules.STORED_BYTES
    ):
        raise Refusal(
            "This homework's room for hand-ins is full. Keep your work, and tell your instructor, "
            "who can delete entries that do not belong there.",
            409,
        )


def trim_empty_entries(homework: Homework) -> None:
    """Nobody is refused a start, since a script may share the class's address.

    Its entries go first: they came after a class's worth of others, and opened no task.
    """
    empty = homework.students.filter(hand_ins=None)
    if empty.count() < rules.EMPTY_ENTRIES:
        return
    with transaction.atomic():  # so that no hand-in arrives between the look and the deletion
        locked = empty.select_for_update(of=["self"]).order_by("pk")
        rows = list(locked.values_list("has_opened_a_task", "pk", "network"))
        idlest_first = sorted(rows[rules.PLACES :]) + sorted(rows[: rules.PLACES])
        held = [(pk, network, 1) for _, pk, network in idlest_first]
        delete_in_turns(empty, giving_way(held, rules.EMPTY_ENTRIES * AFTER_TRIMMING))


def trim_kept_runs() -> None:
    """A hand-in that loses its runs keeps its code and its mark, and can be played again."""
    keeping = HandIn.objects.filter(kept_size__gt=0)
    if size_of(keeping, "kept_size") <= rules.ALL_KEPT_RUNS_BYTES:
        return
    rows = keeping.order_by("pk").values_list("pk", "student__homework", "student", "kept_size")
    held = [(pk, f"{homework}/{student}", size) for pk, homework, student, size in rows]
    for pk in giving_way(held, rules.ALL_KEPT_RUNS_BYTES * AFTER_TRIMMING):
        with transaction.atomic():
            KeptRun.objects.filter(hand_in=pk).delete()
            keeping.filter(pk=pk).update(kept_size=0)
