"""Partial credit pays for what a hand-in adds to its task's starting point."""

import json
import pickle

import pytest

from catalog.homework import starters, tasks
from catalog.homework.challenge_goals import mark_challenge
from catalog.homework.models import HandIn, Homework
from catalog.homework.points import gain
from simulator.exercises.marker import mark
from tests.classes.term import CHALLENGE, Term
from tests.classroom.people import until
from tests.exercises.support import LADDER, play
from tests.homework.people import EXERCISE, words

RESULTS = {"+": "passed", "-": "missed", ".": "not_run"}


def goals(results, titles="ABCD"):
    return [{"goal": t, "result": RESULTS[r]} for t, r in zip(titles, results, strict=True)]


@pytest.mark.parametrize(
    ("results", "gained"),
    [("---+", 0), ("+--+", 1), ("++-+", 2), ("+---", 0), ("+++-", 2), ("----", 0), ("+-..", 0)],
)
def test_a_goal_that_the_start_misses_earns_a_share_and_a_broken_one_loses_it(results, gained):
    assert gain(goals(results), ["D"]) == {"goals_gained": gained, "goals_to_gain": 3}


def test_two_goals_can_have_one_title():
    assert gain(goals("++-", "AAA"), ["A"]) == {"goals_gained": 1, "goals_to_gain": 2}


def marked(name, settings=None):
    content = tasks.challenges()[name]
    days, solution = (f(content.challenge) for f in (content.lesson.days, content.lesson.solution))
    return mark_challenge(
        pickle.dumps((days, solution)), 2, solution if settings is None else settings
    )


def test_no_shipped_challenge_pays_for_doing_nothing_or_giving_up():
    assert len(tasks.challenges()) > 20
    for name in tasks.challenges():
        for settings in ((), (("max_turns", 1),)):
            assert marked(name, settings)["goals_gained"] == 0, (name, settings)
        solved = marked(name)
        assert solved["passed"] and solved["goals_gained"] == solved["goals_to_gain"] > 0, name


def test_a_challenge_pays_for_each_day_that_is_put_right():
    found = marked("evaluation/test-the-test", (("fact.money_check", "payments"),))
    assert (found["passed"], found["goals_gained"], found["goals_to_gain"]) == (False, 2, 3)


def test_the_file_has_what_each_shipped_starter_meets():
    found = {}
    for exercise in LADDER.exercises.values():
        played = [(spec, LADDER.start(spec)) for spec in exercise.specs((11, 12))]
        for _, run in played:  # one by one, so that a crash drops none
            play(exercise.starter, [run])
        found[starters.key(exercise)] = starters.goals_met(mark(exercise, played).marks)
    stored = json.loads(starters.SHIPPED.read_text("utf-8"))
    assert stored == found, f"Put this in {starters.SHIPPED}:\n{json.dumps(found, indent=2)}"


@pytest.mark.django_db(transaction=True)
def test_work_that_was_marked_without_its_credit_gets_it_and_keeps_its_mark():
    term = Term()
    untouched = marked(CHALLENGE, ())["goals"]
    term.hand_in(term.ada, 1, answer="", goals=untouched)
    titles = [each.title for each in EXERCISE.all_conditions]
    term.hand_in(term.ada, 2, goals=goals("+--", titles))
    assert term.row(term.ada)[1:3] == ["0", "0"]

    Homework.objects.update(partial_credit=True)
    until(lambda: "to mark" not in term.row(term.ada))
    assert term.row(term.ada)[1:3] == ["0", "3.33"]
    assert list(HandIn.objects.filter(task_number=1).values_list("goals", "marked")) == [
        (untouched, term.due)
    ]
    page = term.student(term.ada).open(f"/homework/{term.homework.code}/")
    assert "earns 3.33 of 10, for 1 of 3 shares." in words(page)
    assert "breaking any other goal" in words(page)
