"""A challenge's decisions: facts that the student sets from a menu."""

import pytest

from catalog.content.library import library
from simulator.lessons.course import course

SCENARIO = """\
title: Door
task: Open the door.
facts: {key: brass, lock: steel}
tools:
  unlock:
    answers:
      - {when: {key: $lock}, returns: open}
      - error: 403 Forbidden
agents:
  porter:
    playbook: [{call: unlock}, {say: $unlock}, {say: stuck}]
judge:
  - {when: {reply: open}, outcome: correct, why: It is open.}
  - {outcome: no_answer, why: It is shut.}
"""
LESSON = """\
title: T
sections:
  - challenge:
      id: door
      title: The door
      text: Open it.
      run: door
      goals: {outcome: correct}
      days:
        usual: {title: Any day}
      decisions:
        key:
          title: Which key
          options: {brass: The brass key, steel: The steel key}
      solution: {fact.key: steel}
"""
URL = "/lessons/mine/challenges/door/"


@pytest.fixture
def write(folder):
    """Saves the lesson with one change, and gives the cause of each problem."""
    (folder / "lessons").mkdir()
    (folder / "door.yaml").write_text(SCENARIO, "utf-8")

    def save(old="", new=""):
        assert old in LESSON
        (folder / "lessons" / "mine.yaml").write_text(LESSON.replace(old, new), "utf-8")
        return [problem.cause for problem in course(library()).broken.get("mine", ())]

    return save


def test_a_decision_is_a_menu_that_can_solve_the_challenge(write, get):
    assert write() == []
    start, end = get(URL), get(f"{URL}?fact.key=steel")
    options = start.select('select[name="fact.key"] option')
    assert [option.text for option in options] == ["The brass key", "The steel key"]
    assert not start.select("[data-solved]") and end.select("[data-solved]")
    assert end.select_one('select[name="fact.key"] [selected]')["value"] == "steel"


@pytest.mark.parametrize(
    ("query", "cause"),
    [("fact.key=skeleton", "option 'skeleton'"), ("fact.lock=brass", "cannot be changed")],
)
def test_nothing_but_its_options_can_be_chosen(write, get, query, cause):
    write()
    page = get(f"{URL}?{query}", 400)
    assert cause in page.select_one(".lab").text and not page.select("[data-solved]")


@pytest.mark.django_db
def test_the_handout_lists_the_options_and_gives_the_answer_in_words(write, get):
    write()
    page = get("/lessons/handout/?lesson=mine&answers=on")
    assert "The brass key / The steel key" in page.text
    assert "Which key: The steel key" in page.select_one(".answer").text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("        key:", "        kee:", "'key'"),
        ("brass: The", "iron: The", "the run has 'brass' for 'key'"),
        ("fact.key: steel", "fact.key: gold", "the solution has 'gold' for 'key'"),
        ("fact.key: steel", "fact.lock: brass", "'fact.lock', which students may not change"),
        ("Any day", "Any day, facts: {key: steel}", "day 'usual' sets 'key'"),
    ],
)
def test_an_authors_mistake_is_named(write, old, new, cause):
    assert any(cause in said for said in write(old, new)), write(old, new)
