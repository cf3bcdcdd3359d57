"""The operator's command that shows what is stored, and frees it."""

import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from catalog.homework.models import HandIn, Homework, Student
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


def test_it_frees_idle_runs():
    idle, fresh = Store().open([RunSpec(scenario="react")] * 2)
    Run.objects.filter(token=idle.token).update(used=timezone.now() - timedelta(hours=1))
    assert "1 idle run" in storage("--free")
    assert Run.objects.get().token == fresh.token


@pytest.mark.parametrize("option", ["--delete-homework", "--delete-network"])
def test_an_empty_name_deletes_nothing(option):
    save_share("#", "From before tags")
    with pytest.raises(CommandError):
        storage(option, "")
    assert Share.objects.count() == 1
