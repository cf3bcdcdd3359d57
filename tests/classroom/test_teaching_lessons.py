"""Teaching from a lesson, a challenge or a race."""

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from catalog.content.library import library
from simulator.lessons.course import course
from tests.browser.checks import at_step, violations
from tests.classroom.pages import paste, press, teach, vote
from tests.classroom.people import Class, request

LESSON = """
title: Parcels
sections:
  - text: Watch.
  - play: {run: react, step: 2, view: code}
  - question:
      ask: Is `a < b` **true**?
      choices:
        - {text: "Yes", correct: true, why: "See [the run](play:react)."}
        - {text: "No", why: It is.}
  - table: [react, rewoo]
  - play: rewoo
  - text: Done.
"""


@pytest.fixture
def lesson(site):
    file = site.folder / "lessons" / "taught-lesson.yaml"
    file.parent.mkdir(exist_ok=True)
    file.write_text(LESSON)
    yield file
    file.unlink()


def test_a_lessons_address_shows_the_section_that_it_names(room, lesson):
    shown = []
    for anchor in ("", "#section-3", "#section-5", "#section-99", "#main"):
        state = room.host.do("show", address=f"/lessons/taught-lesson/{anchor}")
        shown.append((state["detour"] or state)["address"])
    first, last = "/play/react/normal/2/?view=code", "/play/rewoo/normal/0/"
    assert shown == [first, "/compare/race/?run=react/normal&run=rewoo/normal", last, last, first]
    assert [item["kind"] for item in state["lesson"]["items"]] == ["Run", "Question", "Race", "Run"]
    assert "lesson" not in room.student().state


def test_a_lessons_question_is_a_poll_in_plain_text(room, lesson):
    assert room.host.attempt("ask_section", section=3) == "no_question"
    room.host.do("show", address="/lessons/taught-lesson/")
    assert {room.host.attempt("ask_section", section=n) for n in (0, 2, 7)} == {"no_question"}
    poll = room.host.do("ask_section", section=3)["poll"]
    poll = room.host.do("reveal", poll=poll["id"])["poll"]
    assert (poll["question"], poll["choices"][poll["right"]]) == ("Is a < b true?", "Yes")
    reasons = dict(zip(poll["choices"], poll["reasons"], strict=True))
    assert reasons == {"Yes": "See the run.", "No": "It is."}
    assert room.results()[0]["address"] == "/lessons/taught-lesson/#section-3"


def test_a_poll_accepts_every_step_that_its_find_the_fault_does(room, lesson):
    question = "{ask: Q, choices: [{text: A, why: B, correct: true}, {text: C, why: D}]}"
    hunt = f"{{run: react/retry-storm, step: [timeout, straight-back-in], question: {question}}}"
    lesson.write_text(f"title: T\nsections: [find_fault: {hunt}]")
    room.host.do("show", address="/lessons/taught-lesson/")
    poll = room.host.do("ask_section", section=1)["poll"]
    assert "also_right" not in poll
    poll = room.host.do("reveal", poll=poll["id"])["poll"]
    assert (poll["right"], poll["also_right"]) == (4, [5])
    assert [row["text"][:6] for row in room.results() if row["right"] == "yes"] == [
        "Step 5",
        "Step 6",
    ]


def test_a_teaching_plan_gives_a_room_none_of_its_answers(room, lesson):
    lesson.write_text(LESSON.replace("Watch.", "'[Watch](play:react).'") + "for_instructors: true")
    assert room.host.do("show", address="/lessons/taught-lesson/")["lesson"]["items"] == []
    assert room.host.attempt("ask_section", section=3) == "no_question"


def test_a_lesson_with_nothing_to_show_says_so(room, lesson):
    lesson.write_text("title: Words\nsections: [{text: Only words.}]")
    assert room.host.attempt("show", address="/lessons/taught-lesson/") == "address"
    assert room.host.heard[-1]["message"] == "The lesson “Words” has no run to show."


def test_all_of_every_lesson_can_be_taught(room):
    for slug in course(library()).lessons:
        for item in room.host.do("show", address=f"/lessons/{slug}/")["lesson"]["items"]:
            if "address" in item:
                room.host.do("show", address=item["address"])
            else:
                poll = room.host.do("ask_section", section=item["section"])["poll"]
                room.host.do("dismiss", poll=poll["id"])


@pytest.mark.parametrize(
    ("address", "detour"),
    [
        ("/lessons/when-to-stop/challenges/carrier-down/", {"kind": "challenge"}),
        ("/compare/race/?run=react/normal&run=rewoo/normal&basis=like", {"started": False}),
    ],
)
def test_a_challenge_and_a_race_have_a_teach_button(site, address, detour):
    page = request(site.url, address)
    if page.status == 302:
        page = request(site.url, page.getheader("Location"))
    field = BeautifulSoup(page.text, "html.parser").select_one('[data-teach] [name="address"]')
    with Class(site.url, field["value"]) as room:
        assert (detour | {"address": address}).items() <= room.host.state["detour"].items()


def test_a_class_goes_through_a_lesson(visit, lesson):
    host = visit("/lessons/taught-lesson/")
    student = visit(teach(host), 360, 740)
    paste(host, "/lessons/taught-lesson/#section-5")
    expect(host.locator(".outline li.agent")).to_contain_text("ReWOO")
    assert violations(host) == []

    host.locator(".outline button").first.click()
    at_step(student, 2)
    expect(student.locator(".listing")).to_be_visible()
    host.reload()
    press(host, "Ask: Is a < b true?")
    vote(student, "A")

    paste(host, "http://elsewhere:8000/lessons/taught-lesson/#section-4")
    expect(host.get_by_role("button", name="Start the race")).to_be_visible()
    paste(host, "/lessons/when-to-stop/challenges/carrier-down/2/?max_turns=2")
    expect(student.locator("#detour-title")).to_have_text("The carrier is down")
    press(host, "Show its run")
    expect(student.locator(".player .task .failure")).to_be_visible()


def test_teaching_a_plan_opens_it_on_the_desk(visit):
    host = visit("/lessons/teaching-plan/")
    teach(host)
    expect(host.get_by_label("Part of the plan")).to_be_visible()


def test_find_the_fault_keeps_its_answer_back_and_is_a_poll(visit):
    host = visit("/lessons/rules-to-reasons/")
    address = teach(host)
    student, screen = visit(address, 360, 740), visit(f"{address}screen/")
    press(host, "Show: Charged twice?")
    for page in (host, student, screen):
        expect(page.locator(".scripted")).to_contain_text("overlook")
        expect(page.locator(".scripted")).to_be_hidden()

    press(host, "Ask: At which step does it first go wrong?")
    expect(student.locator(".pick")).to_have_count(6)
    expect(student.locator(".poll")).not_to_contain_text("mistake")
    press(host, "Close voting")
    press(host, "Reveal")
    expect(screen.locator(".option.right")).to_contain_text("Step 4: ")
    press(host, "Put away")

    host.locator("[data-scrubber]").fill("5")
    at_step(screen, 5)
    expect(screen.locator(".scripted")).to_be_hidden()
    host.locator("[data-scrubber]").fill("6")
    for page in (host, student, screen):
        expect(page.locator(".scripted")).to_be_visible()


def test_a_long_runs_poll_offers_six_steps_with_the_fault_among_them(room):
    items = room.host.do("show", address="/lessons/tour-multi-agent/")["lesson"]["items"]
    section = next(item["section"] for item in items if item["kind"] == "Find the fault")
    poll = room.host.do("ask_section", section=section)["poll"]
    poll = room.host.do("reveal", poll=poll["id"])["poll"]
    steps = [choice.partition(":")[0] for choice in poll["choices"]]
    assert (steps, steps[poll["right"]]) == ([f"Step {n}" for n in range(4, 10)], "Step 6")
