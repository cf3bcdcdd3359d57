"""A host never loses their room."""

from playwright.sync_api import expect

from catalog.classroom import hosted, rules
from catalog.classroom.models import Room
from tests.browser.checks import at_step, sideways_scroll, violations
from tests.classroom.pages import at_desk, press, status, teach
from tests.classroom.people import START, request


def test_every_way_in_leads_a_host_back(visit):
    host = visit("/play/react/", 360, 740)
    link = teach(host)
    code = link.split("/")[-2]

    host.goto("/teach/")
    assert (violations(host), sideways_scroll(host)) == ([], 0)
    host.get_by_role("link", name="Back to the desk").click()
    assert at_desk(host) == link

    host.goto("/join/")
    host.get_by_label("Type the code").fill(code.lower())
    assert teach(host, "Join") == link

    host.goto(link)
    host.get_by_role("link", name="Back to the desk").click()
    assert at_desk(host) == link

    press(host, "End class")
    press(host, "End it")
    status(host, "ended")
    host.goto("/teach/")
    expect(host.get_by_role("link", name="Download the results")).to_be_visible()
    host.goto("/play/react/")
    assert teach(host) != link


def test_teach_offers_the_room_that_is_open(visit):
    host = visit("/play/react/")
    link = teach(host)
    student = visit(link)
    status(student, "live")
    expect(student.get_by_role("link", name="Back to the desk")).to_have_count(0)

    host.goto("/play/rewoo/normal/2/")
    press(host, "Host a class")
    expect(host.locator("h1")).to_have_text("You already have a room open")
    assert violations(host) == []
    assert teach(host, f"Show it in {link.split('/')[-2]}") == link
    for page in (host, student):
        at_step(page, 2)

    host.goto("/play/rewoo/")
    press(host, "Host a class")
    assert teach(host, "Open a new room") != link
    host.goto("/teach/")
    expect(host.get_by_role("link", name="Back to the desk")).to_have_count(2)


def test_the_list_of_rooms_opens_nothing_and_cannot_be_made_up(room):
    listed = request(room.url, f"{room.path}host/", Cookie=room.key).cookie
    assert room.code in request(room.url, "/teach/", Cookie=listed).text
    for cookie in ("", room.code, room.code + "0" * 16, "é.%00..", "A." * 2000):
        page = request(room.url, "/teach/", Cookie=f"{hosted.COOKIE}={cookie}")
        assert (page.status, room.code in page.text) == (200, False)
    assert request(room.url, f"{room.path}host/", Cookie=listed).status == 403
    # A program that posts without `ask` gets its room, as it always has.
    assert request(room.url, "/teach/", {"address": START}, Cookie=listed).status == 303


def test_only_the_host_moves_a_room_from_a_page(room):
    path, form = f"{room.path}host/show/", {"address": "/play/rewoo/"}
    assert request(room.url, path, Cookie=room.key).status == 405
    assert request(room.url, path, form).status == 403
    assert request(room.url, path, form, Cookie=room.key, Origin="null").status == 403
    refused = request(room.url, path, {"address": "/play/raect/"}, Cookie=room.key)
    assert (refused.status, "no scenario called" in refused.text) == (400, True)
    assert room.enter("host/", room.key).state["address"] == START
    assert request(room.url, path, form, Cookie=room.key).status == 303
    assert room.enter("host/", room.key).state["address"] == "/play/rewoo/normal/0/"


def test_a_browser_remembers_its_latest_rooms():
    opened = [Room(code=f"{n:06}", key_digest=str(n)) for n in range(rules.HOSTED + 1)]
    cookies = {}
    for room in (*opened, opened[-1]):
        cookies = {hosted.COOKIE: hosted.adding(room, cookies)}
    assert [hosted.includes(room, cookies) for room in opened] == [False] + [True] * rules.HOSTED
