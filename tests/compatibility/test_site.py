"""Today's site answers a release's routes, and opens its database and its browsers' storage."""

import csv
import io
import json
import re

import pytest

from tests.browser.checks import expect
from tests.classroom.people import Person, request
from tests.compatibility.results import differences
from tests.compatibility.visits import answer, gradebook, handed_in, outline, recorded, releases
from tests.homework.class_people import Lecturer
from tests.homework.people import Browser

NEVER_IN_THE_MANUAL = re.compile(r"POST |\w+ (/\?q=|/studio/.|/ws/|.*/event-)")
"""The first recording holds these routes too, and they are free to change."""
EXERCISE_NOTES = "Task 2 (Run a tool): notes"


def releases_with(part):
    """Runs a test for the releases that stored this."""
    found = [each for each in releases() if part in recorded(each, "saved")]
    return pytest.mark.parametrize("release", found, ids=lambda folder: folder.name, indirect=True)


def test_released_routes_answer(release, site):
    routes = recorded(release, "routes")
    routes = {name: route for name, route in routes.items() if not NEVER_IN_THE_MANUAL.match(name)}
    now = {
        name: route | {"answer": answer(site.url, *name.split(), **route["send"])}
        for name, route in routes.items()
    }
    assert list(differences(routes, now)) == []


def test_drafts_shares_logs_and_workshop_runs_play(release, site):
    runs = recorded(release, "saved")["runs"]
    assert runs.keys() >= {"draft", "shared scenario", "shared log"}
    for name, run in runs.items():
        assert request(site.url, f"{run['path']}1/").status == 200
        trace = json.loads(request(site.url, f"{run['path']}trace.json").text)
        now = outline(trace) if name == "own agent" else trace
        assert list(differences(run["trace"], now)) == [], name


def test_a_room_goes_on_with_its_host_students_polls_and_votes(release, site):
    room = recorded(release, "saved")["room"]
    results = request(site.url, f"{room['path']}host/results.csv", Cookie=room["host cookie"])
    rows = list(csv.DictReader(io.StringIO(results.text.removeprefix("\ufeff"))))
    assert list(differences(room["results"], rows)) == []
    student = Person(site.url, f"{room['path']}socket", room["student cookie"])
    host = Person(site.url, f"{room['path']}host/socket", room["host cookie"])
    with student.socket, host.socket:
        assert list(differences(room["student sees"], student.hear("state"))) == []
        poll = student.state["poll"]["id"]
        student.do("vote", poll=poll, choice=0)  # in place of the vote that was saved
        assert host.do("reveal", poll=poll)["poll"]["tallies"] == [[1, 0, 0]]


def signed_in(site, person):
    browser = Browser(site.url)
    browser.http.cookies.update(person["cookies"])
    return browser


@releases_with("homework")
def test_homework_has_its_marks_and_hand_ins_and_goes_on(release, site):
    homework = recorded(release, "saved")["homework"]
    instructor = signed_in(site, homework)
    rows = gradebook(instructor, homework["path"])
    # The exercise is a shipped one, so its notes may truly say that it has changed.
    was = [{k: v for k, v in row.items() if k != EXERCISE_NOTES} for row in homework["gradebook"]]
    assert list(differences(was, rows)) == []
    for student in homework["students"]:
        browser = signed_in(site, student)
        assert student["receipt"] in browser.get(f"{homework['path']}receipt.txt").text
        assert {p: handed_in(browser, p) for p in student["hand-ins"]} == student["hand-ins"]

    # The last student's code was never played.
    (path,) = student["hand-ins"]
    (addresses,) = json.loads(instructor.get(path).select_one("#to-play").text)["handIns"]
    instructor.play_and_mark(addresses)
    assert handed_in(browser, path)["runs"][0]["outcome"] == "correct"


@releases_with("homework")
def test_secret_links_and_receipts_let_their_holders_in(release, site, visit):
    saved = recorded(release, "saved")
    homework, room = saved["homework"], saved["room"]
    student = homework["students"][0]
    page = visit(homework["secret link"])
    expect(page.locator(".gradebook tbody tr")).to_have_count(len(homework["students"]))
    page.goto(student["receipt link"])
    expect(page.locator(".receipt")).to_have_text(student["receipt"])
    page.goto(f"{room['path']}unlock/#{room['host cookie'].partition('=')[2]}")
    page.wait_for_url(f"**{room['path']}host/")
    assert request(site.url, saved["instructor's link"]).getheader("Location") == "/answers/"


@releases_with("homework")
def test_homework_joins_a_class_and_keeps_its_receipts(release, site):
    homework = recorded(release, "saved")["homework"]
    path, (first, *_) = homework["path"], homework["students"]
    name = signed_in(site, first).get(path).select_one(".signed-in bdi").text
    lecturer = Lecturer(site.url, name.upper())
    lecturer.http.cookies.update(homework["cookies"])
    lecturer.post(f"{path}desk/attach/", **{"class": lecturer.code})
    assert "10" in lecturer.marks(path)[1]
    for browser in (lecturer.member(), signed_in(site, first)):
        assert {p: handed_in(browser, p) for p in first["hand-ins"]} == first["hand-ins"]


def test_saved_progress_theme_draft_and_code_open(release, site, visit):
    saved = recorded(release, "browser")
    items = [{"name": name, "value": value} for name, value in saved["local storage"].items()]
    state = {"origins": [{"origin": site.url, "localStorage": items}]}
    page = visit("/lessons/parcels/", storage_state=state)
    expect(page.locator(".progress")).to_have_text("2 of 3 done")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.goto("/lessons/")
    expect(page.locator('.done a[href*="/challenges/carrier-down/"]')).to_have_count(1)
    page.goto("/studio/")
    expect(page.locator(".player h1")).to_have_text("A draft")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    assert download.value.path().read_text("utf-8") == saved["draft"]
    if code := saved.get("code"):
        page.route("**/runtime/worker.js", lambda r: r.fulfill(content_type="text/javascript"))
        page.goto(code["path"])
        expect(page.get_by_label("Your Python code")).to_have_text(code["text"])
