"""A crowd, a kill, and both databases."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from unittest.mock import AsyncMock

import pytest
from django.core.handlers.asgi import ASGIHandler
from django.core.management import call_command
from django.http import HttpResponse
from django.utils.decorators import async_only_middleware

from catalog.core import admission
from catalog.homework import arrivals
from tests.classroom import programs
from tests.classroom.people import until
from tests.homework.people import SOLUTION, SOLVED, Instructor
from tests.server import serving_small

CROWD = 24


@pytest.fixture(scope="module")
def cluster():
    with programs.postgres() as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.cluster)])
def database(request):
    if request.param == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("cluster").url}


def test_every_acknowledged_hand_in_survives_a_kill_and_is_marked(tmp_path, content, database):
    with serving_small(tmp_path, LOOPWALK_SCENARIOS=content, **database) as server:
        instructor = Instructor(server.url)
        students = [instructor.student(f"Student {n}") for n in range(CROWD)]
        students[0].play_and_mark(students[0].hand_in_code("raise Exception('\\0\\ud800')"))

        def hand_in(student):
            path = student.hand_in_path(1)
            student.send("POST", path, 303, data=SOLVED, follow_redirects=False)
            return student.hand_in_code(SOLUTION)

        with ThreadPoolExecutor(CROWD) as everyone:
            stored = list(everyone.map(hand_in, students))
        server.kill()
    deadline = datetime.now(UTC).replace(tzinfo=None).isoformat()
    with serving_small(tmp_path, LOOPWALK_SCENARIOS=content, **database) as server:
        instructor.url = students[1].url = server.url
        for person in (instructor, students[1]):
            person.http.headers["Origin"] = server.url
        instructor.change(deadline=deadline)
        assert students[1].play_and_mark(stored[1])["passed"]
        rows = instructor.rows()
        marks = [(row["1 result"], row["1 late"], row["2 late"]) for row in rows]
        assert marks == [("passed", "no", "no")] * CROWD
        assert [row["2 result"] for row in rows[:3]] == ["not passed", "passed", "not marked yet"]
        for link in instructor.desk().select(".gradebook td a")[:4]:
            assert instructor.get(link["href"]).select(".player")
        instructor.post(f"{instructor.path}desk/delete/", sure="on")
        assert "Traceback" not in server.log.read_text()


def test_no_hand_in_is_acknowledged_while_the_database_is_away(tmp_path, content, cluster):
    with serving_small(tmp_path, LOOPWALK_SCENARIOS=content, DATABASE_URL=cluster.url) as server:
        instructor = Instructor(server.url)
        ada = instructor.student()
        cluster.stop()
        try:
            assert "Not handed in" in ada.hand_in(503, **SOLVED).text
        finally:
            cluster.start()
            until(cluster.ready)
        ada.hand_in(**SOLVED)
        assert [(row["1 result"], row["1 hand-ins"]) for row in instructor.rows()] == [
            ("passed", "1")
        ]


def test_a_hand_in_is_timed_at_its_last_byte_and_not_when_its_turn_comes(monkeypatch):
    times = {}

    async def queue(request):
        times["queued"] = datetime.now(UTC)
        until(lambda: datetime.now(UTC) > times["queued"])
        times["received"] = arrivals.received(request)
        return HttpResponse()

    async def receive():
        if "last byte" in times:
            await asyncio.Event().wait()
        piece = "last byte" if times else "first byte"
        times[piece] = datetime.now(UTC)
        return {"type": "http.request", "body": b"x", "more_body": piece == "first byte"}

    monkeypatch.setattr(admission, "admission", async_only_middleware(lambda rest: queue))
    scope = {"type": "http", "method": "POST", "path": "/homework/CODE/tasks/1/hand-in/"}
    handling = ASGIHandler()(scope, receive, AsyncMock())
    with ThreadPoolExecutor(1) as thread:  # a browser's loop may be running on this one
        thread.submit(asyncio.run, handling).result()
    assert times["last byte"] <= times["received"] <= times["queued"]


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", "homework", "--check", "--dry-run", verbosity=0)
