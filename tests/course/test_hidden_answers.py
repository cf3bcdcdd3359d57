"""With `answers: hidden`, no route gives a student a key, a model solution or a plan."""

import json
import re
from contextlib import suppress
from io import StringIO
from unittest import mock

import pytest
import yaml
from django.core.management import call_command
from django.test import Client

from catalog.content.library import library
from catalog.core.paths import DOCS
from simulator.lessons.course import course
from tests.exercises.support import LADDER, runner, solution
from tests.exercises.test_site import transport
from tests.lessons.test_shipped_challenges import CHALLENGES, failed_days
from tests.support import SHIPPED

OWN = {"Origin": "http://testserver"}
PLANS = [each for each in course(SHIPPED).lessons.values() if each.file.for_instructors]
KEYS = [
    "/answers/",
    "/lessons/handout/?answers=on",
    "/lessons/handout/?lesson=when-to-stop&answers=on",
    *(f"/lessons/{plan.slug}/{part}" for plan in PLANS for part in ("", "plan/")),
]
LESSON = """
title: Mine
sections:
  - challenge:
      id: mine
      title: Mine
      text: Settle it.
      run: react/retry-storm
      goals: {outcome: escalated}
      solution: {tool_retries: sesame}
"""

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def hidden(folder):
    (folder / "course.yaml").write_text("answers: hidden")


@pytest.fixture
def instructor():
    printed, browser = StringIO(), Client()
    call_command("answers_link", "http://testserver/", stdout=printed)
    response = browser.get(printed.getvalue().strip())
    assert (response.url, response.cookies["loopwalk_answers"]["httponly"]) == ("/answers/", True)
    return browser


def test_the_instructor_reads_them_and_leaves_no_copy_for_students(client, instructor):
    for address in KEYS:
        assert instructor.get(address).status_code == 200
        assert client.get(address).status_code == 403
    for address in ("/lessons/", "/teach/"):
        assert PLANS[0].file.title in instructor.get(address).text
        assert PLANS[0].file.title not in client.get(address).text
    assert "answers=on" not in client.get("/lessons/").text
    assert 'name="answers"' not in client.get("/lessons/handout/").text


def test_a_room_of_ones_own_gives_no_plan(client, instructor):
    for browser, offered in ((client, False), (instructor, True)):
        opened = browser.post("/teach/", {"address": "/play/react/"}, headers=OWN)
        desk = browser.get(opened["Location"])
        assert desk.request["PATH_INFO"].endswith("/host/")
        assert (PLANS[0].file.title in desk.text) is offered


def test_a_pass_brings_the_model_solution_to_the_instructor_alone(client, instructor):
    def post(browser, action, data):
        address = f"/workshop/ask-the-model/{action}/"
        return browser.post(address, json.dumps(data), "application/json", headers=OWN).json()

    for browser, given in ((client, False), (instructor, True)):
        tokens = [run["token"] for run in post(browser, "runs", {"check": True})["runs"]]
        with mock.patch.dict("os.environ"):
            runner.play(solution("ask-the-model"), tokens, transport)
        marked = post(browser, "marks", {"runs": tokens})
        assert (marked["passed"], "model-solution" in marked["html"]) == (True, given)


@pytest.mark.parametrize("guess", ["0" * 32, "é", "x"])
def test_a_wrong_link_or_cookie_opens_nothing(client, guess):
    response = client.get(f"/answers/{guess}/")
    assert (response.status_code, response.cookies) == (403, {})
    client.cookies["loopwalk_answers"] = guess
    assert client.get("/answers/").status_code == 403


def test_the_instructor_can_lock_a_shared_browser(instructor):
    instructor.post("/answers/lock/", headers=OWN)
    assert instructor.get("/answers/").status_code == 403


def test_a_new_secret_key_withdraws_the_link(instructor, settings):
    settings.SECRET_KEY = "another"
    assert instructor.get("/answers/").status_code == 403


def test_a_mistake_in_the_file_does_not_publish_them(folder, client):
    (folder / "course.yaml").write_text("answers: hidden\nlesons: [the-loop]")
    assert library().course_file().lessons is None
    assert client.get("/answers/").status_code == 403


def test_without_the_key_they_are_shown(folder, client):
    (folder / "course.yaml").write_text("title: Open")
    assert {client.get(address).status_code for address in KEYS} == {200}


@pytest.mark.parametrize("is_local", [True, False])
@pytest.mark.parametrize(
    ("file", "typo", "pages"),
    [
        ("lessons/mine.yaml", LESSON, ["/lessons/mine/", "/lessons/", "/lessons/mine/plan/"]),
        ("exercises/mine.yaml", "title: Mine\nsolution: [sesame]\nsesame: 1", ["/workshop/"]),
    ],
)
def test_a_typo_shows_its_cause_and_its_path_to_the_instructor_alone(
    folder, settings, client, instructor, is_local, file, typo, pages
):
    settings.LOCAL = is_local
    (folder / file).parent.mkdir()
    (folder / file).write_text(typo)
    for address in pages:
        seen, told = client.get(address).text, instructor.get(address).text
        assert "mine.yaml:" in seen and "sesame" not in seen and str(folder) not in seen
        assert "sesame" in told and str(folder) in told
    refusal = client.post("/teach/", {"address": "/lessons/mine/"}, headers=OWN).text
    assert "sesame" not in refusal and str(folder) not in refusal


def test_the_manual_gives_no_shipped_solution():
    manual = "\n".join(path.read_text(encoding="utf-8") for path in DOCS.glob("*.md"))
    printed = re.findall(r"(?:solution|set|harness): (\{.*?\})", manual)
    assert len(printed) > 5
    passed = [
        (text, name)
        for text in printed
        for name in CHALLENGES
        if passes(name, yaml.safe_load(text))
    ]
    assert passed == []
    for exercise in LADDER.exercises.values():
        assert exercise.file.solution.strip() not in manual


def passes(challenge, settings):
    with suppress(ValueError):  # a fact or a case of another world
        return not failed_days(challenge, settings)
