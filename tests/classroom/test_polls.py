"""Asking, voting, revealing and the results."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from catalog.classroom.results import as_text
from catalog.content.library import find_run
from simulator.playback.replay import replay
from tests.classroom.people import request


def test_one_vote_each_and_changeable_until_the_close(room):
    first, second, poll = room.student(), room.student(), room.ask()
    other_tab = room.student(first.cookie)
    first.do("vote", poll=poll, choice=0)
    assert other_tab.hear("votes")["votes"] == {str(poll): 0}
    other_tab.do("vote", poll=poll, choice=1)
    second.do("vote", poll=poll, choice=1)
    room.host.hear("counts", answered=2)
    room.host.do("close", poll=poll)
    assert first.attempt("vote", poll=poll, choice=2) == "closed"
    assert room.host.do("reveal", poll=poll)["poll"]["tallies"] == [[0, 2, 0]]


def test_a_steps_question_keeps_its_answer_until_the_reveal(room):
    [offer] = room.host.state["questions"]
    question = replay(*find_run("react")).steps[offer["step"] - 1].question
    people = [room.student(), room.enter("screen/"), room.host]
    poll = room.host.do("ask_step", step=offer["step"])["poll"]
    assert poll["choices"] == [choice.text for choice in question.offered]
    people[0].do("vote", poll=poll["id"], choice=0)
    room.host.do("close", poll=poll["id"])
    for person in people:
        person.catch_up(room.host)
    sent = json.dumps([person.heard for person in people])
    sent += request(room.url, room.path).text + request(room.url, f"{room.path}screen/").text
    for secret in ('"tallies"', '"right"', question.choices[0].why):
        assert secret not in sent
    assert {(row["votes"], row["right"]) for row in room.results()} == {("", "")}

    room.host.do("reveal", poll=poll["id"])
    shown = people[0].catch_up(room.host)["poll"]
    assert question.offered[shown["right"]].correct
    assert shown["reasons"] == [choice.why for choice in question.offered]


def test_a_second_round_is_shown_beside_the_first(room):
    student, first = room.student(), room.ask()
    student.do("vote", poll=first, choice=0)
    tallied = room.host.do("tally", poll=first)["poll"]
    assert tallied["tallies"] == [[1, 0, 0]]
    assert "right" not in tallied
    second = room.host.do("again", poll=first)["poll"]
    assert "tallies" not in second
    assert student.attempt("vote", poll=first, choice=2) == "closed"
    student.do("vote", poll=second["id"], choice=1)
    assert room.host.do("reveal", poll=second["id"])["poll"]["tallies"] == [[1, 0, 0], [0, 1, 0]]
    assert room.student(student.cookie).heard[0]["votes"] == {str(first): 0, str(second["id"]): 1}
    rows = [(row["round"], row["choice"], row["right"], row["votes"]) for row in room.results()]
    assert rows[0] == ("1", "A", "no", "1")
    assert rows[4] == ("2", "B", "yes", "1")


def test_a_command_sent_twice_does_no_harm(room):
    first = room.ask()
    assert room.host.attempt("ask", question="Next?", choices=["a", "b"]) == "busy"
    room.host.do("reveal", poll=first)
    assert room.host.do("close", poll=first)["poll"]["status"] == "revealed"
    second = room.host.do("again", poll=first)["poll"]["id"]
    assert room.host.attempt("again", poll=first) == "stale"
    assert room.host.attempt("again", poll=second) == "rounds"
    assert room.host.do("dismiss", poll=second)["poll"] is None
    assert room.host.attempt("dismiss", poll=second) == "stale"
    assert room.host.attempt("ask_step", step=0) == "no_question"


def test_votes_that_race_the_close_count_exactly_if_acknowledged(room):
    students, poll = [room.student() for _ in range(30)], room.ask()
    with ThreadPoolExecutor(10) as pool:
        casts = [pool.submit(each.attempt, "vote", poll=poll, choice=0) for each in students]
        casts[0].result()
        room.host.do("close", poll=poll)
    answers = [cast.result() for cast in casts]
    assert set(answers) <= {"ok", "closed"}
    assert room.host.do("reveal", poll=poll)["poll"]["tallies"] == [[answers.count("ok"), 0, 0]]


def test_typed_text_stays_text_in_the_csv(room):
    choices = ['a, "b"\nc', "-1+2", "naïve 你好"]
    room.host.do("reveal", poll=room.ask("=1+1", choices, right=None))
    rows = room.results()
    assert rows[0]["question"] == "'=1+1"
    assert [row["text"] for row in rows] == ['a, "b"\nc', "'-1+2", "naïve 你好"]


@pytest.mark.parametrize("typed", ["@SUM(A1)", "+1", "\t=A1", "007", "1/2", "1:30", "1e5", "TRUE"])
def test_what_a_spreadsheet_would_rewrite_is_marked(typed):
    assert as_text(typed) == f"'{typed}"


@pytest.mark.parametrize("typed", ["42", "3 calls", "a = b", "e"])
def test_other_text_is_left_alone(typed):
    assert as_text(typed) == typed
