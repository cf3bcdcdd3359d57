"""What a room refuses, and that a refusal changes nothing."""

import asyncio
import json
import time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from catalog.classroom import auth, rules
from catalog.classroom.connection import ABUSED, STALLED, Connection
from catalog.classroom.models import Room
from catalog.core.errors import Refusal
from catalog.core.rate_limits import Bucket, Limit, client_key
from tests.classroom.people import START, request

MALFORMED = [
    "",
    "{",
    "[]",
    "null",
    b"\x00",
    "[" * 4000,
    '{"type": "dance"}',
    '{"type": ["show"]}',
    '{"type": "show"}',
    '{"type": "show", "address": 3}',
    '{"type": "end", "really": false}',
    '{"type": "pong", "token": 1}',
    '{"type": "close", "poll": true}',
    '{"type": "close", "poll": 1e999}',
    '{"type": "ask", "question": " ", "choices": ["a", "b"]}',
    '{"type": "ask", "question": "q", "choices": ["a"]}',
    '{"type": "ask", "question": "q", "choices": ["a", "b"], "right": 2}',
    '{"type": "ask", "question": "\\u0000", "choices": ["a", "b"]}',
    '{"type": "ask", "question": "\\ud800", "choices": ["a", "b"]}',
    json.dumps({"type": "ask", "question": "q" * 301, "choices": ["a", "b"]}),
]
NOT_PLACES = [
    "/studio/",
    "//localhost/play/react/normal/0/",
    "/play/none/normal/0/",
    "/play/react/none/0/",
    "/play/%00/normal/0/",
    "/play/react/normal/999/",
    "/compare/race/?run=react/normal",
    "/compare/race/?run=react/normal&run=react/none",
    "/lessons/none/",
    "/lessons/glossary/",
    "/lessons/the-loop/challenges/none/",
    "/lessons/none/challenges/carrier-down/",
    f"{START}?max_turns=many",
    f"{START}?{'a&' * 1500}",
    f"{START}?{'a' * 4000}",
]


def close_code(person):
    with pytest.raises(ConnectionClosed) as closed:
        person.hear()
    return closed.value.rcvd and closed.value.rcvd.code


def test_only_the_host_controls_the_room(room):
    poll = room.ask()
    commands = [("show", {"address": START}), ("ask_step", {"step": 9}), ("end", {})]
    commands += [("ask", {"question": "?", "choices": ["a", "b"]})]
    commands += [(act, {"poll": poll}) for act in ("close", "tally", "reveal", "again", "dismiss")]
    before = room.host.state
    for person in (room.student(), room.enter("screen/", room.key)):
        assert {person.attempt(kind, **fields) for kind, fields in commands} == {"forbidden"}
    assert room.host.do("sync") == before


def test_a_student_token_or_a_key_cannot_be_made_up(room):
    for path, cookie in (("host/", ""), ("host/", "loopwalk_host=é"), ("", "loopwalk_seat=é.a")):
        assert room.knock(path, cookie).hear("error")["code"] == "forbidden"


def test_a_vote_must_be_a_students_for_a_real_choice(room):
    student, poll = room.student(), room.ask()
    for choice in (3, -1, "1", 1.5, None):
        assert student.attempt("vote", poll=poll, choice=choice) == "malformed"
    for person in (room.host, room.enter("screen/")):
        assert person.attempt("vote", poll=poll, choice=0) == "forbidden"
    assert room.host.do("reveal", poll=poll)["poll"]["tallies"] == [[0, 0, 0]]


@pytest.mark.parametrize("origin", [None, "null", "http://other.test", "http://127.0.0.1:1"])
def test_another_origin_gets_no_socket(room, origin):
    with pytest.raises(InvalidStatus, match="403"):
        room.knock("host/", room.key, origin=origin)


def test_a_malformed_message_gets_an_error_and_changes_nothing(room):
    before = room.host.state
    for message in MALFORMED:
        room.host.socket.send(message)
        assert room.host.hear("ok", "error").get("code") == "malformed", message
    for address in NOT_PLACES:
        assert room.host.attempt("show", address=address) == "address", address
    assert room.host.do("sync") == before


def test_a_big_message_closes_the_socket(room):
    student = room.student()
    student.socket.send("é" * (rules.MESSAGE_BYTES // 2 + 1))
    assert student.hear("error")["code"] == "too_big"
    assert close_code(student) == ABUSED


def test_a_flood_is_refused_and_then_cut_off(room):
    flooder, other = room.student(), room.student()
    # It reads each answer, since a client that writes on after a close loses what is unread.
    with pytest.raises(ConnectionClosed) as closed:
        while flooder.refs < 400:
            flooder.attempt("sync")
    assert closed.value.rcvd.code == ABUSED
    assert "rate" in {message.get("code") for message in flooder.heard}
    assert other.do("sync")["address"] == START


def test_a_socket_that_stops_reading_is_dropped_and_others_go_on(room):
    stalled, reader = room.student(max_queue=None), room.student()
    room.ask("語" * rules.QUESTION_LENGTH, ["語" * rules.CHOICE_LENGTH] * 2)
    for step in range(150):
        room.host.do("show", address=f"/play/react/normal/{step % 2}/")
        reader.catch_up(room.host)
    received = []
    with pytest.raises(ConnectionClosed) as closed:
        received.extend(stalled.socket)
    assert closed.value.rcvd.code == STALLED
    assert len("".join(received).encode()) <= rules.UNREAD_BYTES
    assert len([message for message in reader.heard if message["type"] == "state"]) == 152


@pytest.mark.parametrize("answers", [True, False])
def test_a_quiet_socket_must_answer_pings(answers):
    async def converse():
        sent = asyncio.Queue()
        connection, now = Connection(sent.put, "student"), time.monotonic() + rules.PING_SECONDS + 1
        await connection.check(now)
        token = json.loads(sent.get_nowait()["text"])["token"]
        connection.answered(token if answers else token + 1)
        await connection.check(now + rules.PATIENCE_SECONDS + 1)
        return connection.closed

    assert asyncio.run(converse()) is not answers


def frozen(limit):
    return Limit(limit.what, limit.count, limit.seconds, lambda: 0)


def test_a_whole_hall_may_mistype_but_guessing_is_stopped(monkeypatch):
    monkeypatch.setattr(rules, "GUESSES", frozen(rules.GUESSES))
    room = Room(key_digest="digest")
    for _ in range(2000):
        assert auth.admit(room, {}, "hall") is room
        with pytest.raises(Refusal, match="No room"):
            auth.admit(None, {}, "hall")
    for guess in (None, room):
        with pytest.raises(Refusal, match="Try again in 2 seconds"):
            auth.admit(guess, {}, "hall")
    assert auth.admit(room, {auth.STUDENT_COOKIE: auth.new_student_token(room)}, "hall") is room
    assert auth.admit(room, {}, "elsewhere") is room


def test_opening_rooms_is_limited(client, monkeypatch):
    monkeypatch.setattr(rules, "OPENINGS", frozen(rules.OPENINGS))
    for _ in range(1200):
        rules.OPENINGS.charge("127.0.0.1")
    response = client.post("/teach/", {"address": START}, headers={"Origin": "http://testserver"})
    assert (response.status_code, response["Retry-After"]) == (429, "3")


def test_room_pages_are_never_cached(room):
    assert "no-store" in request(room.url, room.path).getheader("Cache-Control")


def test_an_allowance_is_earned_back_up_to_its_size():
    now = [0]
    bucket = Bucket(2, 10, lambda: now[0])
    assert [bucket.take() for _ in range(3)] == [True, True, False]
    assert bucket.wait() == 5
    now[0] = 1000
    assert [bucket.take() for _ in range(3)] == [True, True, False]


def test_an_ipv6_network_is_one_client():
    assert client_key("2001:db8::1") == client_key("2001:db8::2") != client_key("2001:db9::1")
    assert client_key("::ffff:192.0.2.1") == client_key("192.0.2.1")
