"""Homework, students and hand-ins in the database. Only digests of their secrets are stored."""

import secrets
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime, timedelta

from django.db import IntegrityError, OperationalError
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from catalog.core.errors import Refusal
from catalog.core.keys import (
    ALPHABET,
    digest,
    new_code,
    new_key,
    tidy,
)
from catalog.homework import allowances, rules
from catalog.homework.models import Class, HandIn, Homework, Member, Student, Task

_ROW_BYTES = 2000
"""Allowed for a hand-in's row and its mark."""


def set_homework(
    tasks: Sequence[Task], network: str = "", **fields: object
) -> tuple[Homework, str]:
    """The homework, and the instructor's key to it."""
    allowances.require_room_for_homework(network)
    key = new_key()
    homework = Homework.objects.create(
        code=new_code(rules.CODE_LENGTH),
        key_digest=digest(key),
        task_list=[asdict(task) for task in tasks],
        network=network,
        **fields,
    )
    keep_its_class(homework)
    return homework, key


def keep_its_class(homework: Homework) -> None:
    """A class lasts at least as long as each of its homeworks would have alone."""
    if homework.klass:
        own = homework.deadline + timedelta(days=rules.DAYS_KEPT)
        homework.klass.keep_until(max(own, homework.kept_until or own))


def find(code: str) -> Homework | None:
    if not set(code) <= set(ALPHABET):
        return None
    found = Homework.objects.select_related("klass").filter(code=code).first()
    return found if found and found.expires > timezone.now() else None


def find_class(code: str) -> Class | None:
    if not set(code) <= set(ALPHABET):
        return None
    return Class.objects.filter(code=code, expires__gt=timezone.now()).first()


def find_member(code: str) -> Member | None:
    """Whoever has that personal code."""
    if not code:
        return None
    members = Member.objects.select_related("klass").filter(klass__expires__gt=timezone.now())
    return members.filter(code_digest=digest(tidy(code))).first()


def sweep() -> None:
    now = timezone.now()
    Class.objects.filter(expires__lte=now).delete()
    old = Homework.objects.filter(klass=None, deadline__lte=now - timedelta(days=rules.DAYS_KEPT))
    old.filter(Q(kept_until=None) | Q(kept_until__lte=now)).delete()


def start(homework: Homework, name: str, network: str = "") -> tuple[Student, str]:
    """A new student, whoever else has that name, and their receipt."""
    allowances.trim_empty_entries(homework)
    student = Student(homework=homework, name=name, network=network, seed=secrets.randbits(62))
    student.started = timezone.now()
    return student, new_receipt(student)


def entry_of(member: Member, homework: Homework) -> Student:
    """It is made when they first come. Of several, it is the first that has any work."""
    has_work = Exists(HandIn.objects.filter(student=OuterRef("pk")))
    if found := homework.students.filter(member=member).order_by(has_work.desc(), "pk").first():
        return found
    details = {"name": member.name, "seed": secrets.randbits(62), "started": timezone.now()}
    return homework.students.get_or_create(defaults=details, member=member, receipt_digest=None)[0]


def note_opening(student: Student) -> None:
    """Of a task. The page opens even if the disk is too full for this."""
    if not student.has_opened_a_task:
        with suppress(OperationalError):
            Student.objects.filter(pk=student.pk).update(has_opened_a_task=True)


def note_sign_in(member: Member) -> None:
    """They get in even if the disk is too full for this."""
    if not member.has_signed_in:
        with suppress(OperationalError):
            Member.objects.filter(pk=member.pk).update(has_signed_in=True)


def new_receipt(student: Student) -> str:
    """Any earlier one stops working."""
    receipt = new_code(rules.RECEIPT_LENGTH)
    student.receipt_digest = digest(receipt)
    student.save()
    return receipt


def holder(homework: Homework, receipt: str) -> Student | None:
    return homework.students.filter(receipt_digest=digest(tidy(receipt))).first()


def name_key(name: str) -> str:
    """Names with the same key are probably one person's."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_taken(homework: Homework, name: str) -> bool:
    return name_key(name) in map(name_key, homework.students.values_list("name", flat=True))


def hand_in(student: Student, task: Task, answer: str, received: datetime) -> HandIn:
    """Once this returns, the hand-in is committed. It reads no content, and marks nothing."""
    if len(answer) > rules.ANSWER_LENGTH:
        limit = f"{rules.ANSWER_LENGTH:,} characters, and this has {len(answer):,}"
        raise Refusal(f"A hand-in may have {limit}.", 413)
    if storable(answer) != answer:
        raise Refusal("This has a NUL or half of a surrogate pair in it, which is not text.")
    earlier = student.hand_ins.filter(task_number=task.number)
    # A double click, or a second try after a lost reply, keeps the first one's time.
    # But of written answers the newest is read, so going back to an older one is a new hand-in.
    repeatable = earlier.order_by("-pk").values("pk")[:1] if task.kind == "question" else earlier
    if waiting := earlier.filter(marked=None, answer=answer, pk__in=repeatable).first():
        return waiting
    if earlier.count() >= rules.HAND_INS:
        limit = f"{rules.HAND_INS} times, which is the limit"
        raise Refusal(f"You have handed this in {limit}. The best of them counts.", 409)
    size = len(answer.encode()) + _ROW_BYTES
    allowances.require_room_for_hand_in(student, size)
    try:
        return student.hand_ins.create(
            task_number=task.number,
            is_code=task.kind == "exercise",
            is_written=task.kind == "question",
            answer=answer,
            received=received,
            size=size,
        )
    except IntegrityError:
        raise Refusal("Your instructor has just deleted your entry.", 404) from None


def storable(text: str) -> str:
    """PostgreSQL takes no NUL, and no database takes a lone surrogate."""
    return text.encode(errors="replace").decode().replace("\0", "?")
