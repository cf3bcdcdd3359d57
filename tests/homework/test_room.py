"""Whatever one visitor stores, the others can still start, hand in and be marked."""

from datetime import timedelta

import pytest
from django.utils import timezone

from catalog.core.errors import Refusal
from catalog.homework import allowances, challenge_marking, rules, store
from catalog.homework.models import HandIn, Student, Task

pytestmark = pytest.mark.django_db
TASK = Task(1, "exercise", "run-a-tool", "Run a tool", "")


def set_homework(network="abc"):
    deadline = timezone.now() + timedelta(days=1)
    return store.set_homework([TASK], network, title="T", deadline=deadline, time_zone="UTC")[0]


def start(homework, network="abc"):
    return store.start(homework, "Ada", network)[0]


def hand_in(student, length=100):
    code = f"{HandIn.objects.count():#>{length}}"
    return store.hand_in(student, TASK, code, timezone.now())


@pytest.fixture
def small(monkeypatch):
    for name, value in {
        "PLACES": 3,
        "EMPTY_ENTRIES": 20,
        "PLACE_BYTES": 10_000,
        "HOMEWORK_BYTES": 100_000,
        "NETWORK_HOMEWORKS": 2,
        "ALL_KEPT_RUNS_BYTES": 1000,
    }.items():
        monkeypatch.setattr(rules, name, value)


def fill(homework):
    with pytest.raises(Refusal, match="room for hand-ins is full"):
        for _ in range(60):
            hand_in(start(homework))


def test_a_full_server_still_takes_another_homeworks_hand_ins(small, monkeypatch):
    monkeypatch.setattr(rules, "STORED_BYTES", 50_000)
    real, greedy = set_homework(), set_homework()
    fill(greedy)
    assert hand_in(start(real), 50_000).pk


def test_a_filled_homework_keeps_room_for_those_who_came_first_or_from_elsewhere(small):
    homework = set_homework()
    early = start(homework)
    fill(homework)
    assert hand_in(early).pk and hand_in(start(homework, "def")).pk
    with pytest.raises(Refusal, match="full"):
        hand_in(early, rules.PLACE_BYTES)


def test_a_flood_of_starts_from_the_classs_own_address_locks_nobody_out(small):
    homework = set_homework()
    early = start(homework)
    for _ in range(30):
        start(homework)
    working, done, elsewhere = start(homework), start(homework), start(homework, "def")
    store.note_opening(working)
    hand_in(done)
    for _ in range(60):
        start(homework)
    assert {early, working, done, elsewhere} <= set(Student.objects.all())
    assert Student.objects.count() <= rules.EMPTY_ENTRIES + 1


def test_one_network_cannot_set_all_the_homework(small):
    set_homework(), set_homework()
    with pytest.raises(Refusal, match="2 homeworks set from your network"):
        set_homework()
    assert set_homework("def").pk


def test_the_largest_homework_gives_up_its_oldest_runs(small):
    real, greedy = start(set_homework()), start(set_homework())
    stored = [hand_in(student) for student in (real, greedy, greedy, greedy)]
    for each in stored:
        each.kept_runs.create(number=1)
    HandIn.objects.update(kept_size=400)
    allowances.trim_kept_runs()
    assert [each.kept_runs.count() for each in stored] == [1, 0, 0, 1]
    assert HandIn.objects.count() == 4


def test_a_pile_of_hand_ins_does_not_hold_up_the_marking_of_others():
    homework = set_homework()
    greedy = start(homework)
    pile = [hand_in(greedy).pk for _ in range(4)]
    turns = challenge_marking._in_turns(HandIn.objects.all())
    assert next(turns) == pile[0]
    classmate, stranger = hand_in(start(homework)), hand_in(start(set_homework()))
    assert list(turns) == [stranger.pk, classmate.pk, *pile[1:]]
