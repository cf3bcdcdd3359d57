"""The operator's command that shows what is stored, and frees it."""

import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from catalog.classes.store import make_class
from catalog.homework.models import Class, HandIn, Homework, Student
from catalog.studio.models import Share
from catalog.studio.store import save_share
from catalog.workshop.models import Run
from catalog.workshop.store import Store
from simulator.programs.spec import RunSpec
from tests.homework.test_room import hand_in, set_homework, start

pytestmark = pytest.mark.django_db(transaction=True)


def storage(*options):
    call_command("storage", *options, stdout=(said := StringIO()))
    return said.getvalue()


def test_it_names_who_holds_the_most_and_deletes_only_theirs():
    real, greedy = set_homework(), set_homework()
    hand_in(start(real))
    start(real)
    for _ in range(4):
        hand_in(start(greedy), 48_000)
    save_share("#" * 195_000, "Large", "abc")
    save_share("#", "Small", "def")
    said = storage()
    assert re.search(rf"each:\n{greedy.code} +0.2 MB  4 students", said)
    assert re.search("most:\nabc +0.2 MB  0 rooms, 1 student with no hand-in", said)
    storage("--delete-homework", greedy.code, "--delete-network", "abc", "--compact")
    assert (Homework.objects.get(), Share.objects.get().title) == (real, "Small")
    assert Student.objects.get() == HandIn.objects.get().student


def test_a_class_goes_when_it_ends_or_is_named_and_its_homework_no_sooner():
    now, (current, ended) = timezone.now(), (make_class(title, "abc")[0] for title in "AB")
    Class.objects.filter(pk=ended.pk).update(expires=now)
    homework = [set_homework() for _ in range(4)]
    changes = {"klass": current}, {"kept_until": now + timedelta(1)}, {"klass": ended}, {}
    for each, change in zip(homework, changes, strict=True):
        hand_in(start(each))
        Homework.objects.filter(pk=each.pk).update(deadline=now - timedelta(200), **change)
    assert re.search(f"classes:\n{current.code} +0 students", storage("--free"))
    assert list(Homework.objects.order_by("pk")) == homework[:2]
    storage("--delete-class", current.code)
    assert HandIn.objects.get().student.homework == homework[1]


def test_it_frees_idle_runs():
    idle, fresh = Store().open([RunSpec(scenario="react")] * 2)
    Run.objects.filter(token=idle.token).update(used=timezone.now() - timedelta(hours=1))
    assert "1 idle run" in storage("--free")
    assert Run.objects.get().token == fresh.token


@pytest.mark.parametrize("option", ["--delete-homework", "--delete-class", "--delete-network"])
def test_an_empty_name_deletes_nothing(option):
    save_share("#", "From before tags")
    with pytest.raises(CommandError):
        storage(option, "")
    assert Share.objects.count() == 1
