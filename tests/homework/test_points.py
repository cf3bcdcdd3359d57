import random
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from catalog.homework.names import sort_key
from catalog.homework.points import Attempt, Override, Policy, mark

CLOSES = datetime(2027, 3, 1, tzinfo=UTC)
TEN = Decimal(10)
HALF_OFF = Policy(late_penalty=50)


def marked(*work, policy=HALF_OFF, now=100, override=None, written=False):
    """Each hand-in is (hours after the close, share). Its id is its place, from 1."""
    attempts = [
        Attempt(n, CLOSES + timedelta(hours=hours), share and Decimal(share), written)
        for n, (hours, share) in enumerate(work, 1)
    ]
    return mark(attempts, TEN, policy, CLOSES, CLOSES + timedelta(hours=now), override)


@pytest.mark.parametrize(
    ("passed", "gained", "partial_credit", "points"),
    [
        (True, None, False, 10),
        (True, 0, True, 10),
        (False, 2, False, 0),
        (False, None, False, 0),
        (False, 2, True, Decimal("6.67")),
        (False, 0, True, 0),
        (False, None, True, None),
    ],
)
def test_partial_credit_is_the_share_of_goals_gained(passed, gained, partial_credit, points):
    assert marked((-1, Policy(partial_credit).share(passed, gained, 3))).points == points


@pytest.mark.parametrize(
    ("hours", "days", "points"),
    [(-0.0001, 0, 10), (0, 1, 7), (23.99, 1, 7), (24, 2, 5), (96, 5, 0), (1000, 42, 0)],
)
def test_each_day_that_has_begun_costs_its_penalty(hours, days, points):
    found = marked((hours, "1"), policy=Policy(False, 10, 20))
    assert (found.days_late, found.points) == (days, points)


def test_the_hand_in_worth_most_after_the_penalty_counts():
    assert marked((-1, "0.8"), (1, "1"))[:5] == ("marked", 8, 8, 1, 0)
    assert marked((-1, "0.4"), (1, "1"))[:5] == ("marked", 5, 5, 2, 1)
    assert marked((-1, "1"), (1, "1"), policy=Policy()).days_late == 0


def test_no_hand_in_is_0_only_once_the_deadline_has_passed():
    assert marked(now=-0.001)[:2] == ("open", None)
    assert marked(now=0)[:2] == ("missing", 0)


def test_unmarked_work_waits_only_if_it_could_raise_the_mark():
    assert marked((-2, "0.6"), (-1, None))[:2] == ("marked", 6)
    assert marked((-2, "0.6"), (-1, None)).waiting == (2,)
    assert marked((-2, "0.6"), (1, None)).waiting == ()


def test_a_written_answer_replaces_an_unmarked_one_unless_it_is_worth_less():
    assert marked((-3, None), (-2, None), (1, None), (2, None), written=True).waiting == (2, 4)
    assert marked((-3, None), (-2, "0.3"), written=True).waiting == ()
    assert marked((-3, None), (-2, None)).waiting == (1, 2)


def test_an_override_keeps_the_automatic_mark_and_has_no_penalty():
    assert marked((1, "1"), override=Override(Decimal(9)))[:3] == ("overridden", 9, 5)
    assert marked((1, "1"), override=Override(Decimal(0)))[:3] == ("overridden", 0, 5)
    assert marked(override=Override(None))[:3] == ("excused", None, 0)


def test_unmarked_work_is_never_0_and_handing_in_again_never_lowers_a_mark():
    luck = random.Random(1)
    for _ in range(500):
        policy = Policy(True, luck.choice([0, 30, 100]), luck.choice([0, 25]))
        hours = sorted(luck.uniform(-50, 120) for _ in range(luck.randint(2, 5)))
        work = [(each, luck.choice([None, "0", "0.0001", "0.5", "1"])) for each in hours]
        found, earlier = marked(*work, policy=policy), marked(*work[:-1], policy=policy)
        if any(share is None for _, share in work):
            assert found.points != 0
        assert (earlier.points or 0) <= (found.points or 0) <= TEN


def test_names_sort_as_people_expect():
    names = [
        "007", "9", "10", "Ada", "Ærø", "Åsa", "Axel", "de Vries", "Dean", "Émile", "Eva",
        "Li, Wei", "Li Xiu", "Liam", "Łukasz", "Oakes", "O'Brien", "Øyvind", "s9", "S10",
        "Zoë", "Анна", "李",
    ]  # fmt: skip
    assert sorted(random.Random(1).sample(names, len(names)), key=sort_key) == names
