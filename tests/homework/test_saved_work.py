"""A member's work follows them between devices, and reaches nobody else."""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.classroom.pages import press
from tests.homework.class_people import Lecturer
from tests.homework.pages import without_python, write
from tests.homework.test_shared_computer import WORKSHOP, editor, sign_out, tab

SAVING = "**/classes/work/"


@pytest.fixture
def lecturer(site):
    return Lecturer(site.url)


@pytest.fixture
def codes(lecturer):
    return [row[-2] for row in lecturer.table("codes.csv")[1:]]


@pytest.fixture
def device(browser, site):
    contexts, errors = [], []

    def new():
        contexts.append(browser.new_context(base_url=site.url, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.errors = errors
        page.on("pageerror", lambda error: errors.append(str(error)))
        without_python(page)
        return page

    yield new
    for context in contexts:
        context.close()
    assert not errors


def sign_in(page, code, then=None):
    page.goto("/classes/join/")
    page.get_by_label("Your personal code").fill(code)
    press(page, "Sign in")
    expect(page.locator(".signed-in")).to_be_visible()
    if then:
        page.goto(then)
    return page


def come_back(page, state="Saved for all your devices."):
    with page.expect_request(SAVING):
        page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#saving-state")).to_contain_text(state)


def finish(page, task):
    page.evaluate(
        """(task) => {
          document.body.insertAdjacentHTML("beforeend", `<p data-task="${task}" data-solved></p>`);
          dispatchEvent(new Event("loopwalk:solved"));
        }""",
        task,
    )


def test_two_devices_merge_progress_and_keep_both_codes(device, codes, site):
    laptop, phone = (sign_in(device(), codes[0], WORKSHOP) for _ in range(2))
    write(laptop, "first = 1")
    come_back(laptop)
    come_back(phone)
    expect(editor(phone)).to_have_text("first = 1")

    phone.context.route(SAVING, lambda route: route.abort())
    write(phone, "phone = 2")
    finish(phone, "on/the-phone")
    come_back(phone, "Saved only in this browser so far.")
    write(laptop, "laptop = 2")
    finish(laptop, "on/the-laptop")
    come_back(laptop)
    phone.context.unroute(SAVING)
    come_back(phone)
    for page in (phone, laptop):
        come_back(page)
        expect(editor(page)).to_have_text("phone = 2")
        expect(page.locator("#clash")).to_be_visible()
        expect(page.locator("#clash-text")).to_have_text("laptop = 2")
    with closing(sqlite3.connect(site.database)) as database:
        done = database.execute("SELECT key FROM classes_progress WHERE key LIKE 'on/%'")
        assert sorted(done) == [("on/the-laptop",), ("on/the-phone",)]

    press(laptop, "Use this one")
    come_back(laptop)
    come_back(phone)
    expect(editor(phone)).to_have_text("laptop = 2")
    expect(phone.locator("#clash")).to_be_hidden()
    assert "phone = 2" in phone.evaluate("JSON.stringify(localStorage)")

    # The server takes a save, but its reply is lost. That is no second version.
    laptop.context.route(SAVING, lambda route: (route.fetch(), route.abort()))
    write(laptop, "laptop = 3")
    come_back(laptop, "Saved only in this browser so far.")
    write(laptop, "laptop = 4")
    laptop.context.unroute(SAVING)
    come_back(laptop)
    expect(editor(laptop)).to_have_text("laptop = 4")
    expect(laptop.locator("#clash")).to_be_hidden()


def test_a_shared_computer_gives_each_student_only_their_own(device, codes):
    page = device()
    page.goto(WORKSHOP)
    write(page, "nobody = 1")
    sign_in(page, codes[0])
    expect(page.locator("#earlier-held")).to_have_text("code for 1 exercise")
    press(page, "Leave it here")
    old = tab(page, WORKSHOP)
    expect(editor(old)).to_contain_text("def agent")
    page.context.route(SAVING, lambda route: route.abort())
    write(old, "ada = 1")

    sign_in(page, codes[1])
    page.context.unroute(SAVING)
    expect(editor(old)).to_contain_text("def agent", timeout=30_000)  # the tab reloads itself
    page.reload()
    press(page, "It is mine: add it to my work")
    expect(editor(old)).to_have_text("nobody = 1")
    sign_out(page)
    expect(editor(old)).to_contain_text("def agent")
    assert "nobody =" not in page.evaluate("JSON.stringify(localStorage)")

    sign_in(page, codes[0])  # what was never sent has waited for her
    sign_out(page)
    assert "ada =" not in page.evaluate("JSON.stringify(localStorage)")
    elsewhere = device()
    for code, text in zip(codes, ("ada = 1", "nobody = 1"), strict=False):
        expect(editor(sign_in(elsewhere, code, WORKSHOP))).to_have_text(text)


def test_a_solution_and_a_written_draft_reach_a_new_device(device, lecturer):
    member = lecturer.member()
    homework = lecturer.set(challenges=[], exercises="loop", question="Why?")
    prefix = member.home.select_one("#sign-out")["data-drafts"]
    texts = {f"loopwalk.workshop.solution.{prefix}run-a-tool": json.dumps({"text": "solved = 1"})}
    member.call("/classes/work/", {"member": prefix, "device": "a", "known": {}, "texts": texts})
    laptop = sign_in(device(), member.code, f"{homework}tasks/1/")
    expect(editor(laptop)).to_have_text("solved = 1")
    laptop.route(SAVING, lambda route: None, times=1)  # still unanswered when the page is left
    laptop.goto(f"{homework}tasks/2/")
    laptop.get_by_label("Your answer").fill("Because")
    expect(laptop.locator("#saving-state")).to_have_text("Saving…")
    laptop.goto("about:blank")
    phone = sign_in(device(), member.code, f"{homework}tasks/2/")
    expect(phone.get_by_label("Your answer")).to_have_value("Because")


def test_settings_follow_and_an_answer_that_was_not_chosen_can_be_had_back(device, lecturer):
    code, homework = lecturer.member().code, lecturer.set(question="Why?")
    laptop, phone = (sign_in(device(), code, f"{homework}tasks/1/") for _ in range(2))
    for page, other, retries in ((laptop, phone, "7"), (phone, laptop, "")):
        page.locator("#lab-more").evaluate("more => more.open = true")
        page.fill("#set-tool_retries", retries)
        press(page, "Run it")
        expect(page.locator("#saving-state")).to_have_text("Saving…")
        come_back(page)
        other.reload()
        expect(other.locator("#set-tool_retries")).to_have_value(retries)

    for page in (laptop, phone):
        page.goto(f"{homework}tasks/2/")
    phone.context.route(SAVING, lambda route: route.abort())
    phone.get_by_label("Your answer").fill("On the phone")
    laptop.get_by_label("Your answer").fill("On the laptop")
    come_back(laptop)
    phone.context.unroute(SAVING)
    come_back(phone)
    press(phone, "Use this one")
    expect(phone.get_by_label("Your answer")).to_have_value("On the laptop")
    phone.get_by_text("Other versions").click()
    press(phone, "Go back to this")
    expect(phone.get_by_label("Your answer")).to_have_value("On the phone")
