"""Bodies, sockets and storage: each limit is met with a clear answer, and the server stays up."""

import signal
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psutil
import pytest
from django.db import connection

from tests.classroom import programs
from tests.classroom.people import PATIENCE, START, Class, Person, request
from tests.classroom.test_serving import run
from tests.server import serving_small

FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data; boundary=x"
WINDOWS_SELECT = """
import selectors

class Capped(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 150:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

selectors.DefaultSelector = Capped
"""


def send(site, path, megabytes, content_type, chunked=False):
    pieces = (b"a=1&" * 250_000 for _ in range(megabytes))
    headers = {"Origin": site.url, "Content-Type": content_type}
    headers |= {} if chunked else {"Content-Length": str(megabytes * 1_000_000)}
    with closing(HTTPConnection(site.url.removeprefix("http://"), timeout=PATIENCE)) as client:
        client.request("POST", path, pieces, headers)
        response = client.getresponse()
        return response.status, response.read().decode()


@pytest.mark.parametrize(
    ("path", "megabytes", "content_type", "chunked", "limit"),
    [
        ("/healthz", 30, FORM, False, "2,621,440"),
        ("/healthz", 30, FORM, True, "2,621,440"),
        ("/teach/", 30, MULTIPART, False, "2,621,440"),
        ("/nowhere/", 3, "text/plain", False, "2,621,440"),
        ("/studio/", 30, FORM, False, "2,621,440"),
        ("/studio/", 100, MULTIPART, False, "51,000,000"),
        ("/runs/", 30, "application/json", True, "500,000"),
    ],
)
def test_a_body_past_its_limit_is_refused_and_not_held(
    site, path, megabytes, content_type, chunked, limit
):
    server = psutil.Process(site.pid)
    assert send(site, "/healthz", 3, FORM)[0] == 413
    before = server.memory_info().rss
    status, text = send(site, path, megabytes, content_type, chunked)
    assert (status, limit in text) == (413, True)
    assert server.memory_info().rss - before < 20_000_000


def test_with_a_cap_on_sockets_it_turns_students_away_and_stays_up(tmp_path):
    with (
        serving_small(tmp_path, before=WINDOWS_SELECT, LOOPWALK_MAX_SOCKETS=150) as server,
        Class(server.url) as room,
        ExitStack() as stack,
    ):
        students = [room.student() for _ in range(37)]
        page = request(server.url, room.path)
        late = Person(server.url, students[0].socket.request.path, page.cookie)
        assert "it holds 38 screens" in late.hear("error")["message"]
        late.socket.close()
        with Class(server.url) as other:
            other.student().catch_up(other.host)  # the larger room's newest makes way
            students.pop()
        port = int(server.url.rpartition(":")[2])
        crowd = [
            stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
            for _ in range(300)
        ]
        room.host.do("show", address="/play/react/normal/2/")
        for each in crowd:
            each.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert {each.recv(12) for each in crowd} == {b"HTTP/1.1 200"}
        assert students[-1].catch_up(room.host)["address"] == "/play/react/normal/2/"
    assert "Traceback" not in server.log.read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="on Windows, to terminate is to kill")
def test_the_deployment_recipe_exits_cleanly_in_mid_class(tmp_path):
    with programs.daphne(tmp_path, "--websocket-max-message-size", "65536") as server:
        server.wait()
        with Class(server.url) as room:
            for _ in range(20):
                room.student()
            server.process.send_signal(signal.SIGTERM)
            assert server.process.wait(PATIENCE) == 0


def test_a_data_folder_that_cannot_be_written_is_named_at_start(tmp_path):
    (tmp_path / "file").touch()
    data = tmp_path / "file" / "data"
    done = run(data, "manage.py", "serve", "--port", "0", LOOPWALK_SECRET_KEY="k" * 50)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert f"Cannot write in the data folder {data}" in done.stderr


@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(connection.vendor != "sqlite", reason="it uses SQLite's own limit on size")
def test_a_full_disk_is_a_503_that_says_so(client):
    def open_room():
        return client.post("/teach/", {"address": START}, headers={"Origin": "http://testserver"})

    cursor = connection.cursor()
    cursor.execute("PRAGMA max_page_count = 1")  # which stands for the size that it has now
    try:
        response = next(each for _ in range(1000) if (each := open_room()).status_code != 303)
    finally:
        cursor.execute("PRAGMA max_page_count = 1000000")
    assert (response.status_code, response["Retry-After"]) == (503, "10")
    assert "disk is full" in response.text


def test_a_dead_database_is_a_503_that_says_so(tmp_path):
    with serving_small(tmp_path) as server:
        with closing(sqlite3.connect(tmp_path / "loopwalk.sqlite3", timeout=60)) as database:
            database.execute("DROP TABLE classroom_room")
        for response in (
            request(server.url, "/room/BCDFGH/"),
            request(server.url, "/teach/", {"address": START}),
        ):
            assert (response.status, "cannot use its database" in response.text) == (503, True)
        assert request(server.url, START).status == 200
