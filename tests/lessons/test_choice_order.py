"""A choice's position tells nothing, and is the same wherever the question is asked."""

from collections import Counter

import pytest

from catalog.classroom import outlines
from simulator.scenario.teaching import Question


def question(ask, *texts, right=0, **more):
    choices = [{"text": t, "why": "So.", "correct": n == right} for n, t in enumerate(texts)]
    return Question.model_validate({"ask": ask, "choices": choices, **more})


def order(asked):
    return [choice.text for choice in asked.offered]


def test_the_right_choice_lands_anywhere_though_it_is_always_written_first():
    asked = (question(f"Question {n}?", "Yes", "No", "Maybe") for n in range(300))
    places = Counter(order(each).index("Yes") for each in asked)
    assert all(80 <= places[place] <= 120 for place in range(3))


def test_the_order_rests_on_neither_the_right_choice_nor_the_written_order():
    assert order(question("Q", *"uvwxyz")) == order(question("Q", *"zyxwvu", right=3))


@pytest.mark.parametrize(
    ("last", "more"), [("None of the above", {}), ("Both A and C", {}), ("z", {"shuffle": False})]
)
def test_an_order_that_matters_is_kept(last, more):
    assert order(question("Q", *"uvwxy", last, **more)) == [*"uvwxy", last]


@pytest.mark.django_db
def test_the_lesson_the_handout_its_key_and_a_poll_agree(write, get):
    wrong = ", ".join(f"{{text: {text}, why: No}}" for text in "vwxyz")
    right = "{text: 'u {react.cost}', why: So, correct: true}"
    asked = f"{{ask: Q, choices: [{right}, {wrong}]}}"
    write(f"question: {asked}", f"find_fault: {{run: react/retry-storm, question: {asked}}}")
    page, key = get("/lessons/mine/"), get("/lessons/handout/?answers=on")
    shown = [each.text[0] for each in page.select(".choice summary")]
    assert sorted(shown) == [*"uvwxyz"] != shown
    names = page.select("label:has([name=name])")
    assert [each.text[0] for each in names] == shown
    assert [each.input["value"] for each in names] == [str("uvwxyz".index(t) + 1) for t in shown]
    for paper in (get("/lessons/handout/"), key):
        assert [each.text[0] for each in paper.select(".lettered > li")] == shown * 2
    assert [each.parent.text[0] for each in key.select(".lettered .answer")] == ["u", "u"]
    assert [choice.text[0] for choice in outlines.question("mine", 1)[1]] == shown
