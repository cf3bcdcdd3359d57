"""A failure of ours never becomes a mark, and marking goes on by itself afterwards."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.classroom.pages import press
from tests.homework.pages import start, write
from tests.homework.people import EXERCISE, SOLUTION, Instructor

PATIENCE = 180_000
CATCHING = f"""{SOLUTION}
solution = agent

def agent(client, task):
    try:
        return solution(client, task)
    except BaseException:
        return "Sorry."
"""


@contextmanager
def unable_to_store(site, path):
    """The database fails on a run's requests to that path, and on nothing else."""
    with closing(sqlite3.connect(site.database, timeout=60)) as database:
        database.execute(
            f"CREATE TRIGGER failing BEFORE INSERT ON workshop_journalentry WHEN new.path LIKE "
            f"'{path}%' BEGIN SELECT abs(-9223372036854775807 - 1); END"
        )
        try:
            yield
        finally:
            database.execute("DROP TRIGGER failing")


@pytest.mark.parametrize("code", [SOLUTION, CATCHING], ids=["crashes", "catches"])
@pytest.mark.parametrize("path", ["v1/", "tools/", "answer"])
def test_a_run_that_the_server_failed_gives_no_mark(site, instructor, path, code):
    ada = instructor.student()
    stored, workshop = ada.hand_in_code(code), f"/workshop/{EXERCISE.slug}/"
    with unable_to_store(site, path):
        handed_in = ada.play(stored)
        checked = ada.play({"open": f"{workshop}runs/"}, code)
    assert "nothing was marked" in ada.call(stored["mark"], {"runs": handed_in}, 503)
    assert "nothing was marked" in ada.call(f"{workshop}marks/", {"runs": checked}, 503)
    assert instructor.rows()[0]["2 result"] == "not marked yet"
    assert ada.play_and_mark(stored)["passed"]


def test_a_run_that_was_cut_off_gives_no_mark(instructor):
    ada = instructor.student()
    stored = ada.hand_in_code(SOLUTION)
    runs = ada.call(stored["open"], {})["runs"]
    ada.call(f"{runs[0]['path']}/sleep", {"seconds": 1})
    ada.call(stored["mark"], {"runs": [run["token"] for run in runs]}, 503)


@pytest.fixture(scope="module")
def page(browser, site):
    """Ada's exercise. The tests share it, since Python starts slowly."""
    with browser.new_context(base_url=site.url, reduced_motion="reduce") as context:
        page = context.new_page()
        page.instructor = Instructor(site.url)
        page.goto(page.instructor.path)
        start(page, "Ada")
        page.get_by_role("link", name=EXERCISE.title).click()
        expect(page.locator("#status")).to_have_text("Python is ready", timeout=PATIENCE)
        yield page


def answering(status, **more):
    headers = {"Access-Control-Allow-Origin": "*"}
    return lambda route: route.fulfill(status=status, headers=headers, **more)


def sent_twice(route):
    route.fetch()
    route.continue_()


@pytest.mark.parametrize(
    ("address", "fault", "says"),
    [
        ("batch", answering(429, content_type="text/plain", body="Slow down."), "Slow down."),
        ("batch", sent_twice, "arrived twice"),
        ("batch", answering(503, json={"error": {"message": "Disk full."}}), "Disk full."),
        ("batch", answering(502, content_type="text/html", body="<p>"), "answered 502"),
        ("batch", lambda route: route.abort(), "did not answer"),
        ("marks/*", answering(503, content_type="text/plain", body="No database."), "No database."),
    ],
)
def test_the_page_marks_again_by_itself_though_the_code_caught_the_error(
    page, address, fault, says
):
    write(page, f"{CATCHING}# {says}")
    page.route(f"**/{address}", fault)
    press(page, "Hand in")
    expect(page.locator("#trouble")).to_contain_text(says, timeout=PATIENCE)
    expect(page.locator("#retrying")).to_be_visible()
    page.unroute_all(behavior="wait")
    expect(page.locator(".marking h2")).to_have_text("Passed", timeout=PATIENCE)
    expect(page.locator("#retrying")).to_be_hidden()


def test_a_request_that_is_too_large_is_the_codes_own_mistake(page):
    call = "client.chat.completions.create(model='m', messages=['x' * 500_001])"
    write(page, f"def agent(client, task):\n    {call}")
    press(page, "Hand in")
    expect(page.locator(".marking h2")).to_contain_text("Not yet", timeout=PATIENCE)


def test_a_hand_in_that_found_no_server_is_sent_again(page):
    write(page, SOLUTION)
    page.route("**/hand-in/*", lambda route: route.abort())
    press(page, "Hand in")
    expect(page.locator("#refused")).to_contain_text("Not handed in yet")
    page.unroute_all(behavior="wait")
    expect(page.locator(".marking h2")).to_have_text("Passed", timeout=PATIENCE)
    expect(page.locator("#refused")).to_be_hidden()


@pytest.mark.parametrize(("address", "result"), [("", ".task-line"), ("tasks/2/", ".marking")])
def test_a_page_picks_up_unmarked_code_when_it_opens(page, address, result):
    grace = page.instructor.student(f"Grace {address}")
    page.goto(f"{grace.path}resume/#{grace.receipt}")
    expect(page.locator(".receipt")).to_be_visible()
    grace.hand_in_code(SOLUTION)
    page.goto(grace.path + address)
    expect(page.locator(result).last).to_contain_text("Passed", timeout=PATIENCE)
