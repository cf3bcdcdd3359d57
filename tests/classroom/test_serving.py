"""Starting, restarting and deploying the server."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from socket import AF_INET
from types import SimpleNamespace

import pytest
import segno
from bs4 import BeautifulSoup

from catalog.core.network import lan_addresses
from tests.classroom import programs
from tests.classroom.people import START, Class, request
from tests.server import serving_small
from tests.support import ROOT

DEPLOYED = {"LOOPWALK_HOSTS": "loopwalk.test", "LOOPWALK_HTTPS": "1"}


def run(data, *arguments, **variables):
    env = programs.environment(data, **variables)
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


def test_processes_that_start_together_make_one_database(tmp_path):
    with programs.daphne(tmp_path) as one, programs.runserver(tmp_path) as two:
        one.wait()
        two.wait()
        with Class(one.url) as room:
            student = room.student(url=two.url)
            room.host.do("show", address="/play/react/normal/3/")
            assert student.catch_up(room.host)["address"] == "/play/react/normal/3/"
    assert b"unapplied" not in two.process.communicate()[0]


def test_a_room_expires_and_is_deleted(tmp_path):
    with serving_small(tmp_path, LOOPWALK_ROOM_HOURS=2) as server, Class(server.url) as room:
        student = room.student()
        student.do("vote", poll=room.ask(), choice=0)
        with closing(sqlite3.connect(tmp_path / "loopwalk.sqlite3", timeout=60)) as database:
            hours = "SELECT round(24 * (julianday(expires) - julianday())) FROM classroom_room"
            assert database.execute(hours).fetchone() == (2,)
            with database:
                database.execute("UPDATE classroom_room SET expires = '2000-01-01 00:00:00'")
            assert student.hear("error")["code"] == "gone"
            assert database.execute("SELECT count(*) FROM classroom_vote").fetchone() == (0,)
        assert request(server.url, room.path).status == 404


def test_on_a_local_network_the_qr_holds_the_address_for_phones(tmp_path):
    phones = "192.0.2.7"  # reserved for examples, and never connected to
    with serving_small(tmp_path, "--lan", phones) as server, Class(server.url) as room:
        there = server.url.replace("127.0.0.1", phones)
        assert f"{there}/join" in server.stdout.readline()
        page = BeautifulSoup(request(server.url, f"{room.path}screen/").text, "html.parser")
        code = segno.make_qr(there + room.path, error="m")
        assert page.select_one(".qr")["src"] == code.svg_data_uri(light="#fff", omitsize=True)
        assert not page.select(".unreachable")
        assert request(server.url, room.path, Host=there.removeprefix("http://")).status == 200


def test_behind_a_proxy_everything_is_https(tmp_path):
    with programs.daphne(tmp_path, "--proxy-headers", **DEPLOYED) as server:
        server.wait()
        plain = request(server.url, "/join/", Host="loopwalk.test")
        assert plain.getheader("Location") == "https://loopwalk.test/join/"
        assert request(server.url, "/healthz").status == 200
        proxy = {"Host": "loopwalk.test", "X-Forwarded-Proto": "https"}
        proxy |= {"X-Forwarded-For": "192.0.2.7", "Origin": "https://loopwalk.test"}
        opened = request(server.url, "/teach/", {"address": START}, **proxy)
        assert "Secure" in opened.getheader("Set-Cookie")
        path = opened.getheader("Location").removesuffix("host/")
        screen = request(server.url, f"{path}screen/", **proxy)
        assert f"https://loopwalk.test{path}" in screen.text
        assert screen.getheader("Strict-Transport-Security")
        assert not request(server.url, START, **proxy).cookie


def test_the_documented_deployment_passes_djangos_check(tmp_path):
    done = run(tmp_path, "manage.py", "check", "--deploy", "--fail-level", "WARNING", **DEPLOYED)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("options", "variables", "words"),
    [
        (["--lan", "localhost"], {}, "that phones reach"),
        ([], {"DATABASE_URL": "mysql://"}, "must start with postgresql://"),
        ([], {"LOOPWALK_ROOM_HOURS": "soon"}, "needs a number"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, options, variables, words):
    done = run(tmp_path, "manage.py", "serve", "--port", "0", *options, **variables)
    assert done.returncode == 1
    assert words in done.stderr
    assert "Traceback" not in done.stderr


def test_the_benchmark_runs_and_loses_nothing(tmp_path):
    done = run(tmp_path, "benchmarks/classroom.py", "--students", "20", "--json")
    assert done.returncode == 0, done.stderr
    figures = json.loads(done.stdout)
    assert {"p95_ms", "baseline_p95_ms", "votes_ms", "kb_per_student"} <= figures.keys()
    assert (figures["lost_steps"], figures["lost_votes"]) == (0, 0)


def test_the_wifi_is_preferred_to_bridges_and_tunnels(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "utun3": "10.8.0.2"}
    interfaces |= {"eth0": "10.0.0.9", "eth1": "169.254.3.3", "wlan0": "192.168.1.20"}
    status = {name: SimpleNamespace(isup=name != "eth0") for name in interfaces}
    addresses = {n: [SimpleNamespace(family=AF_INET, address=a)] for n, a in interfaces.items()}
    monkeypatch.setattr("psutil.net_if_stats", lambda: status)
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    assert lan_addresses() == ["192.168.1.20", "172.17.0.1", "10.8.0.2"]


@pytest.mark.skipif(sys.platform == "win32", reason="on Windows, to terminate is to kill")
def test_it_stops_cleanly_in_mid_class(tmp_path):
    with serving_small(tmp_path) as server, Class(server.url) as room:
        room.student()
        room.ask()
        server.terminate()
        assert server.wait(60) == 0
    assert server.log.read_text() == ""
