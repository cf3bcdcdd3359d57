"""Where a host can take a room: any run, race or challenge that has a link."""

import pytest
from bs4 import BeautifulSoup

from tests.classroom.people import START, request, until

RACE = "/compare/race/?run=react/normal&run=rewoo/normal"
CHALLENGE = "/lessons/when-to-stop/challenges/carrier-down/"


def test_every_deep_link_of_the_plan_can_be_shown(room):
    plan = BeautifulSoup(request(room.url, "/lessons/teaching-plan/").text, "html.parser")
    links = plan.select('.prose a:is([href^="/play/"], [href*="/race/"], [href*="/challenges/"])')
    assert len(links) > 30
    for link in links:
        state = room.host.do("show", address=link["href"])
        assert (state["detour"] or state)["address"] == link["href"]


@pytest.mark.parametrize(
    ("pasted", "shown"),
    [
        ("/play/rewoo", "/play/rewoo/normal/0/"),
        ("/play/react/retry-storm/?view=code", "/play/react/retry-storm/0/?view=code"),
        ("/play/react/retry-storm/end/", "/play/react/retry-storm/9/"),
        ("/embed/react/normal/2/", "/play/react/normal/2/"),
    ],
)
def test_an_address_may_leave_out_its_run_and_its_step(room, pasted, shown):
    assert room.host.do("show", address=pasted)["address"] == shown


def test_a_race_waits_at_the_line_and_the_run_keeps_its_place(room):
    waiting = {"kind": "race", "address": RACE, "run": START, "started": False}
    assert room.host.do("show", address=f"{RACE}&at=0")["detour"] == waiting
    room.host.do("show", address=RACE)
    late = room.student().state
    assert late["detour"].pop("started_at")
    assert (late["detour"], late["address"]) == (waiting | {"started": True}, START)
    assert room.host.do("show", address=START)["detour"] is None


def test_a_challenge_is_sent_without_its_solution(room):
    detour = room.host.do("show", address=f"{CHALLENGE}3/?max_turns=2")["detour"]
    assert set(detour) == {"kind", "address", "run", "title", "html"}
    assert (detour["address"], detour["title"]) == (CHALLENGE, "The carrier is down")


@pytest.mark.parametrize("elsewhere", ["/play/rewoo/", RACE, CHALLENGE])
def test_only_a_revealed_poll_is_put_away_by_a_change_of_subject(room, elsewhere):
    poll = room.ask()
    assert room.host.do("show", address=elsewhere)["poll"]["status"] == "open"
    room.host.do("show", address=START)
    room.host.do("reveal", poll=poll)
    assert room.host.do("show", address="/play/react/retry-storm/3/")["poll"]["id"] == poll
    assert room.host.do("show", address=elsewhere)["poll"] is None
    assert len(room.results()) == 3


def test_a_race_keeps_its_model_and_its_basis(room):
    address = f"{RACE}&model=gpt-4.1-mini&basis=like"
    assert room.host.do("show", address=address)["detour"]["address"] == address


def test_a_root_path_from_a_proxy_reaches_no_link(room):
    page = request(room.url, "/lessons/?proxied", **{"Daphne-Root-Path": "/elsewhere"}).text
    assert 'href="/lessons/glossary/"' in page
    assert "/elsewhere" not in page


@pytest.mark.parametrize("shown", [START, RACE, CHALLENGE])
def test_a_typed_poll_is_logged_under_what_is_on_screen(room, shown):
    room.host.do("show", address=shown)
    room.ask()
    assert {row["address"] for row in room.results()} == {shown}


def test_a_second_start_leaves_the_races_clock_alone(room):
    started = room.host.do("show", address=RACE)["detour"]["started_at"]
    student = room.student()

    def is_later():
        student.do("clock")
        return student.heard[-1]["now"] > started

    until(is_later)
    assert room.host.do("show", address=RACE)["detour"]["started_at"] == started
    room.host.do("show", address=f"{RACE}&at=0")
    assert room.host.do("show", address=RACE)["detour"]["started_at"] > started
