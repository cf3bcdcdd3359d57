"""Stored data: backed up while serving, restored, erased, and on a disk that is full."""

import sqlite3
import sys
from contextlib import closing

import psutil
import psycopg
import pytest

from tests.classroom import programs
from tests.classroom.people import request, until
from tests.classroom.test_serving import run
from tests.homework.class_people import Lecturer
from tests.homework.people import SOLUTION, Instructor
from tests.server import serving_small

TASKS = {"challenges": []}


def manage(data, *arguments, **variables):
    done = run(data, "manage.py", *arguments, **variables)
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


def hand_in(student, code, status=200):
    return student.call(student.hand_in_path(1), {"code": code}, status)


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.cluster)])
def databases(request):
    """The environments of a site, and of the site that it is restored to."""
    if request.param == "sqlite":
        yield {}, {}
        return
    with programs.postgres() as postgres:
        with psycopg.connect(postgres.url, autocommit=True) as connection:
            connection.execute("CREATE DATABASE postgres_restored")
        yield {"DATABASE_URL": postgres.url}, {"DATABASE_URL": f"{postgres.url}_restored"}


def test_a_backup_of_a_running_site_restores_its_marks_links_and_receipts(tmp_path, databases):
    old, new, file = tmp_path / "old", tmp_path / "new", tmp_path / "term.backup"
    with serving_small(old, **databases[0]) as server:
        instructor = Instructor(server.url, **TASKS)
        ada = instructor.student()
        assert ada.play_and_mark(hand_in(ada, SOLUTION))["passed"]
        rows = instructor.rows()
        lecturer = Lecturer(server.url)
        lecturer.set(**TASKS, exercises="run-a-tool")
        member, tables = lecturer.member(), lecturer.table("gradebook.csv")
        assert "Wrote" in manage(old, "backup", file, **databases[0])
        assert request(server.url, "/healthz").text == "ok\n"
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0
    assert "Restored" in manage(new, "restore", file, **databases[1])
    assert (new / "secret-key").read_text() == (old / "secret-key").read_text()
    with serving_small(new, **databases[1]) as server:
        for person in (instructor, ada, lecturer, member):
            person.url = person.http.headers["Origin"] = server.url
        assert instructor.rows() == rows
        assert lecturer.table("gradebook.csv") == tables
        assert lecturer.member().code == member.code
        assert "You are" in member.get(lecturer.path).text
        link = instructor.desk().select_one(".gradebook td a")["href"]
        assert instructor.get(link).select(".player")
        assert hand_in(ada, "again") and hand_in(instructor.student("Grace"), "new")
    assert "already holds data" in manage(new, "restore", file, **databases[1])


def test_nothing_is_written_over_and_a_wrong_file_is_named(tmp_path):
    data, file = tmp_path / "data", tmp_path / "notes.txt"
    assert "there is no database" in manage(data, "backup", file)
    file.write_text("Mine")
    assert "--force" in manage(data, "backup", file)
    assert "own files" in manage(data, "backup", data / "loopwalk.sqlite3", "--force")
    assert "not made by the backup command" in manage(data, "restore", file)
    assert file.read_text() == "Mine"


def test_a_deleted_name_leaves_every_file_even_if_a_reader_was_in_the_way(tmp_path):
    def is_on_disk(name):
        return any(name.encode() in file.read_bytes() for file in (database, log))

    database, log = tmp_path / "loopwalk.sqlite3", tmp_path / "loopwalk.sqlite3-wal"
    soon = "from catalog.core import erasing; erasing._RETRY_SECONDS = 0.1"
    with serving_small(tmp_path, before=soon) as server:
        instructor = Instructor(server.url, **TASKS)
        hand_in(first := instructor.student("Ada Quibble"), "# by Ada Quibble")
        instructor.student("Grace Quibble")
        assert is_on_disk("Ada Quibble")
        instructor.post(f"{instructor.path}desk/students/{first.id}/delete/", sure="on")
        assert not is_on_disk("Ada Quibble")
        with closing(sqlite3.connect(database)) as reader:
            reader.execute("BEGIN").execute("SELECT * FROM homework_student").fetchall()
            instructor.post(f"{instructor.path}desk/delete/", sure="on")
        until(lambda: not is_on_disk("Grace Quibble"))


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the size of another process's files")
def test_a_full_disk_is_named_by_homework_and_by_healthz(tmp_path):
    with serving_small(tmp_path) as server:
        ada = Instructor(server.url, **TASKS).student()
        process = psutil.Process(server.pid)
        before = process.rlimit(psutil.RLIMIT_FSIZE)
        size = (tmp_path / "loopwalk.sqlite3-wal").stat().st_size
        process.rlimit(psutil.RLIMIT_FSIZE, (size + 20_000, before[1]))
        assert "disk is full" in hand_in(ada, "#" * 50_000, 503)
        health = request(server.url, "/healthz")
        assert (health.status, "disk is full" in health.text) == (503, True)
        process.rlimit(psutil.RLIMIT_FSIZE, before)
        until(lambda: request(server.url, "/healthz").text == "ok\n")
        assert hand_in(ada, "#" * 50_000)
