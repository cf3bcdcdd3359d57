"""A host and students who speak to a real server, over real sockets."""

import csv
import io
import json
import os
import socket
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlencode

from websockets.sync.client import connect

START = "/play/react/normal/0/"
PATIENCE = 60  # a bound on waiting, not a test of speed
_PORTS = count(10_000 + os.getpid() % 400 * 50)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def free_port():
    """One that stays free: the system hands out only higher ones, and each worker has its own."""
    while True:
        port = next(_PORTS)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def request(url, path, form=None, **headers):
    """One request, with no redirect followed. A header given as None is left out."""
    if form is not None:
        headers = {"Origin": url, "Content-Type": "application/x-www-form-urlencoded", **headers}
    headers = {name: value for name, value in headers.items() if value is not None}
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=PATIENCE)) as connection:
        body = None if form is None else urlencode(form)
        connection.request("GET" if form is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.text = response.read().decode()
    response.cookie = response.getheader("Set-Cookie", "").split(";")[0]
    return response


class Person:
    """A socket. `.heard` is all that it has read, and `.state` the newest state among that."""

    def __init__(self, url, path, cookie="", origin="own", **options):
        self.cookie, self.heard, self.state, self.refs = cookie, [], None, 0
        self.socket = connect(
            url.replace("http", "ws") + path,
            origin=url if origin == "own" else origin,
            additional_headers={"Cookie": cookie},
            open_timeout=PATIENCE,
            ping_interval=None,
            close_timeout=0.1,
            proxy=None,
            **options,
        ).__enter__()

    def hear(self, *kinds, **fields):
        """The next message of one of those kinds that has those fields."""
        deadline = time.monotonic() + PATIENCE
        while True:
            message = json.loads(self.socket.recv(deadline - time.monotonic()))
            self.heard.append(message)
            if message["type"] == "ping":
                self.socket.send(json.dumps({"type": "pong", "token": message["token"]}))
            if message["type"] == "state":
                self.state = message
            if message["type"] in kinds and fields.items() <= message.items():
                return message

    def attempt(self, kind, **fields):
        """Sends a message, and gives "ok" or the code of its refusal."""
        self.refs += 1
        self.socket.send(json.dumps({"type": kind, "ref": self.refs, **fields}))
        return self.hear("ok", "error").get("code", "ok")

    def do(self, kind, **fields):
        assert self.attempt(kind, **fields) == "ok", self.heard[-1]
        return self.state

    def catch_up(self, other):
        while self.state["seq"] < other.state["seq"]:
            self.hear("state")
        return self.state


class Class:
    def __init__(self, url, address=START):
        response = request(url, "/teach/", {"address": address})
        assert response.status == 303, response.text
        self.url, self.key, self.people = url, response.cookie, []
        self.path = response.getheader("Location").removesuffix("host/")
        self.code = self.path.split("/")[2]
        self.host = self.enter("host/", self.key)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for person in self.people:
            person.socket.close()

    def knock(self, door, cookie="", url=None, **options):
        self.people.append(Person(url or self.url, f"{self.path}{door}socket", cookie, **options))
        return self.people[-1]

    def enter(self, door, cookie="", url=None, **options):
        person = self.knock(door, cookie, url, **options)
        person.hear("state")
        return person

    def student(self, cookie=None, url=None, **options):
        return self.enter("", cookie or request(self.url, self.path).cookie, url, **options)

    def ask(self, question="Which?", choices=("one", "two", "three"), right=1):
        return self.host.do("ask", question=question, choices=choices, right=right)["poll"]["id"]

    def results(self):
        response = request(self.url, f"{self.path}host/results.csv", Cookie=self.key)
        assert response.status == 200
        return list(csv.DictReader(io.StringIO(response.text.removeprefix("\ufeff"))))
