"""Making a class, afresh or as a copy of last term's."""

from copy import copy
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from catalog.classes import rules
from catalog.core.errors import Refusal
from catalog.core.keys import digest, new_code, new_key
from catalog.homework import allowances, tasks
from catalog.homework import rules as homework_rules
from catalog.homework import store as homework_store
from catalog.homework.models import Class, Homework


def make_class(title: str, network: str) -> tuple[Class, str]:
    """The class, with nobody in it, and the instructor's key to it."""
    rules.MAKINGS.charge(network)
    if Class.objects.filter(network=network).count() >= rules.NETWORK_CLASSES:
        raise _full(f"{rules.NETWORK_CLASSES:,} classes made from your network")
    if Class.objects.count() >= rules.CLASSES:
        raise _full(f"{rules.CLASSES:,} classes")
    key = new_key()
    klass = Class.objects.create(
        code=new_code(homework_rules.CODE_LENGTH),
        key_digest=digest(key),
        title=title,
        expires=timezone.now() + timedelta(days=rules.DAYS_KEPT),
        network=network,
    )
    return klass, key


def homework_of(klass: Class) -> list[Homework]:
    """In the order that it is due."""
    return list(klass.homework.order_by("deadline", "pk"))


@transaction.atomic
def copy_class(old: Class, title: str, first_due: date, network: str) -> tuple[Class, str]:
    """Every deadline moves by the same number of days, and keeps its time on the local clock."""
    if not (homework := homework_of(old)):
        raise Refusal("This class has no homework to copy.", 409)
    shift = first_due - homework[0].deadline.astimezone(homework[0].zone).date()
    deadlines = [_moved(each, shift) for each in homework]
    klass, key = make_class(title, network)
    for each, deadline in zip(map(copy, homework), deadlines, strict=True):
        allowances.require_room_for_homework(network)
        each.task_list = [
            stored | {"fingerprint": tasks.fingerprint(content)} if content else stored
            for stored, content in zip(
                each.task_list, map(tasks.content_of, each.tasks), strict=True
            )
        ]
        each.pk, each.klass, each.deadline, each.kept_until = None, klass, deadline, None
        each.code, each.key_digest = new_code(homework_rules.CODE_LENGTH), digest(new_key())
        each.network = network
        each.save(force_insert=True)
        homework_store.keep_its_class(each)
    return klass, key


def _moved(homework: Homework, shift: timedelta) -> datetime:
    ahead = homework.deadline - timezone.now() + shift
    if ahead <= timedelta():
        raise Refusal(f"“{homework.title}” would be due in the past. Choose a later day.")
    if ahead > timedelta(days=homework_rules.DAYS_AHEAD):
        limit = f"over {homework_rules.DAYS_AHEAD} days from now, which is the limit"
        raise Refusal(f"“{homework.title}” would be due {limit}. Choose an earlier day.")
    return homework.deadline.astimezone(homework.zone) + shift


def _full(limit: str) -> Refusal:
    return Refusal(f"This server holds its limit of {limit}. Delete some old ones.", 507)
