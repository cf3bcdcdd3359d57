"""Opening a room, joining it and following its host."""

import json

import pytest
from bs4 import BeautifulSoup

from tests.classroom.people import START, Class, request
from tests.support import ROOT


def test_everyone_gets_every_step_in_order(room):
    followers = [room.student(), room.student(), room.enter("screen/")]
    addresses = [f"/play/react/normal/{step}/" for step in (1, 2, 3, 2)]
    addresses.append("/play/react/retry-storm/1/?max_turns=2&view=code")
    for address in addresses:
        room.host.do("show", address=address)
    for person in followers:
        person.catch_up(room.host)
        assert [m["address"] for m in person.heard if m["type"] == "state"] == [START, *addresses]


def test_a_late_joiner_starts_where_the_class_is(room):
    room.host.do("show", address="/play/react/retry-storm/2/?lab=open")
    assert room.student().state["address"] == "/play/react/retry-storm/2/?lab=open"
    page = BeautifulSoup(request(room.url, room.path).text, "html.parser")
    assert page.select_one(".player")["data-address"] == "/play/react/retry-storm/2/"


def test_the_head_count_is_of_students_and_not_tabs(room):
    first, second = room.student(), room.student()
    room.student(first.cookie)
    assert room.enter("screen/").hear("counts")["students"] == 2
    room.host.hear("counts", students=2)
    second.socket.close()
    room.host.hear("counts", students=1)


def test_rooms_are_apart(room):
    with Class(room.url) as other:
        assert room.knock("host/", other.key).hear("error")["code"] == "forbidden"
        assert room.knock("", other.student().cookie).hear("error")["code"] == "forbidden"
        poll = other.ask()
        assert room.student().attempt("vote", poll=poll, choice=0) == "closed"
        assert room.host.attempt("close", poll=poll) == "stale"


def test_a_code_is_read_however_it_is_typed(room):
    typed = f"+{room.code[:3]}-{room.code[3:]}".lower()
    assert request(room.url, f"/join/?code={typed}").getheader("Location") == room.path
    assert request(room.url, room.path.lower()).getheader("Location") == room.path


def test_a_personal_code_that_is_typed_for_a_rooms_leads_to_its_link(site):
    response = request(site.url, "/join/?code=n2k6-m83v-99ds")
    assert response.getheader("Location") == "/classes/join/#N2K6M83V99DS"


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/join/?code=abc", 400, "6 letters and digits"),
        ("/join/?code=%2F%2Fa.b%2F", 400, "6 letters and digits"),
        ("/room/BBBBBB/", 404, "No room has this code"),
        ("/room/%00/screen/", 404, "No room has this code"),
    ],
)
def test_a_wrong_code_is_explained(site, path, status, words):
    response = request(site.url, path)
    assert response.status == status
    assert words in response.text


def test_only_the_hosts_page_holds_the_key(room):
    secret = room.key.partition("=")[2]
    assert secret in request(room.url, f"{room.path}host/", Cookie=room.key).text
    for page in ("", "screen/", "unlock/"):
        assert secret not in request(room.url, room.path + page, Cookie=room.key).text
    for page in ("host/", "host/results.csv"):
        assert request(room.url, room.path + page).status == 403


def test_the_host_link_gives_the_controls(room):
    unlock, secret = f"{room.path}unlock/", room.key.partition("=")[2]
    assert request(room.url, unlock, {"key": "wrong"}).status == 403
    assert request(room.url, unlock, {"key": secret}, Origin="http://localhost:1").status == 403
    response = request(room.url, unlock, {"key": f"{room.url}{unlock}#{secret}"})
    assert response.cookie == room.key
    assert "HttpOnly" in response.getheader("Set-Cookie")


def test_teach_takes_a_post_from_this_site_of_a_real_run(site):
    for origin in (None, "null", "http://localhost:1"):
        assert request(site.url, "/teach/", {"address": START}, Origin=origin).status == 403
    response = request(site.url, "/teach/", {"address": "/play/raect/normal/0/"})
    assert response.status == 400
    assert "no scenario called" in response.text


def test_a_room_outlives_its_scenario(site):
    file = site.folder / "taught.yaml"
    file.write_bytes((ROOT / "scenarios/patterns/react.yaml").read_bytes())
    with Class(site.url, "/play/taught/normal/2/") as room:
        file.unlink()
        response = request(room.url, f"{room.path}host/", Cookie=room.key)
        assert response.status == 200
        assert "no scenario called" in response.text
        assert room.host.do("show", address=START)["address"] == START


def test_an_ended_room_stays_ended_and_keeps_its_results(room):
    student, poll = room.student(), room.ask()
    student.do("vote", poll=poll, choice=2)
    room.host.socket.send('{"type": "end"}')
    assert student.hear("state", ended=True)["poll"]["status"] == "closed"
    assert room.student().state["ended"]
    assert [row["votes"] for row in room.results()] == ["0", "0", "1"]


def test_a_scenario_from_the_studio_can_be_taught(site):
    text = (ROOT / "scenarios/patterns/react.yaml").read_text(encoding="utf-8")
    form = {"action": "share", "name": "mine.yaml", "text": text}
    address = json.loads(request(site.url, "/studio/", form, Accept="application/json").text)[
        "address"
    ]
    assert not address.startswith("/play/react/")
    with Class(site.url, address) as room:
        assert address in request(room.url, room.path).text
        room.host.do("ask_step", step=room.host.state["questions"][0]["step"])
        assert room.student().state["poll"]["status"] == "open"
