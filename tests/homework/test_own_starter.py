"""Partial credit for an instructor's own exercise, whose starter their browser plays."""

import json

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.classroom.people import until
from tests.exercises.support import LADDER
from tests.homework.class_people import Lecturer
from tests.homework.people import words

OWN = """\
title: Two troubles
follows: loop
brief: Pass errors on.
solution: "def agent(client, task): ..."
checks: {outcome: [correct, escalated]}
conditions:
  down:
    title: A tool is down
    scenario: damage-claim
    faults: {tool: get_policy, error: 403 Forbidden}
  calm: {title: Nothing fails, scenario: damage-claim}
  brief:
    title: There is time for one call
    scenario: damage-claim
    checks: {most_model_calls: 1}
"""
STARTER = LADDER.find("loop").file.solution
CAUGHT = f"""{STARTER}
loop = agent
def agent(client, task):
    try: return loop(client, task)
    except Exception: return "Sorry."
"""


@pytest.fixture
def exercise(content):
    (content / "exercises").mkdir(exist_ok=True)
    (path := content / "exercises" / "troubles.yaml").write_text(OWN)
    yield path
    path.unlink()


def with_partial_credit(lecturer):
    homework = lecturer.set(challenges=[], exercises="troubles")
    points = f"{lecturer.path}marks/{homework.split('/')[2]}/"
    lecturer.post(points, points_1="10", partial_credit="on")
    return homework, points


def hand_in(member, homework, code):
    given = member.get(f"{homework}tasks/1/").select_one("#handing-in").text
    return member.play_and_mark(member.call(json.loads(given)["address"], {"code": code}))


def test_a_crash_hides_no_goal_after_it(site, exercise):
    lecturer = Lecturer(site.url)
    homework, _ = with_partial_credit(lecturer)
    crashed, caught = (
        BeautifulSoup(hand_in(lecturer.member(place), homework, code)["html"], "html.parser")
        for place, code in enumerate((STARTER, CAUGHT))
    )
    assert "The program failed" in words(crashed) and "The program failed" not in words(caught)
    assert words(crashed.summary) == words(caught.summary)


def test_what_is_typed_while_the_starter_plays_stays(site, exercise, visit):
    lecturer = Lecturer(site.url)
    _, points = with_partial_credit(lecturer)
    page = visit("/teach/")
    page.context.add_cookies(
        [{"name": c.name, "value": c.value, "url": site.url} for c in lecturer.http.cookies.jar]
    )
    page.goto(points)
    page.get_by_label("Add a written question").fill("Why?")
    expect(page.locator("#playing")).to_have_text("Finished.", timeout=90_000)
    expect(page.get_by_label("Add a written question")).to_have_value("Why?")
    assert not lecturer.get(points).select("#playing")


def test_credit_waits_for_the_starter_and_then_pays_only_for_what_is_added(site, exercise):
    lecturer = Lecturer(site.url)
    homework, points = with_partial_credit(lecturer)
    for place, code in enumerate((CAUGHT, LADDER.find("errors-are-observations").file.solution)):
        hand_in(member := lecturer.member(place), homework, code)
    member.call(f"{homework}desk/starters/1/runs/", {}, 403)
    lecturer.call(f"{homework}desk/starters/1/marks/", {"runs": [1]}, 400)

    def marks():
        return [words(each) for each in lecturer.get(f"{lecturer.path}marks/").select("td a")][:2]

    assert marks() == ["to mark", "to mark"]
    link = lecturer.get(f"{lecturer.path}marks/").find("a", string="Play it in this browser")
    (starter,) = json.loads(lecturer.get(link["href"]).select_one("#to-play").text)["handIns"]
    lecturer.play_and_mark(starter)
    assert not lecturer.get(points).select("#playing")
    assert marks() == ["0", "5"]

    exercise.write_text(OWN.replace("follows: loop", "follows: answer-every-call"))
    until(lambda: lecturer.get(points).select("#playing"))
    assert marks() == ["0", "5"]
