"""Loopwalk as a wheel, away from the checkout; and `runserver`."""

import os
import subprocess
import sys
import zipfile
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from hatchling.builders.wheel import WheelBuilder

from catalog.trials.stored import code_digest
from tests.classroom.people import free_port, listening, until
from tests.server import serving
from tests.support import ROOT

(PYODIDE,) = (folder.name for folder in ROOT.glob("static/vendor/pyodide/*"))
# What the `loopwalk` script does, once it is sure of which copy it has.
LOOPWALK = [
    *(sys.executable, "-c"),
    "from catalog import cli; from catalog.core import paths; assert paths.INSTALLED; cli.main()",
]


def fetch(url):
    try:
        with build_opener(ProxyHandler({})).open(url, timeout=120) as response:
            return response.status, response.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    target = tmp_path_factory.mktemp("installed")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(target), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(target)
    return target


def test_the_wheel_has_its_command_and_nothing_else_at_the_top(installed):
    (info,) = installed.glob("*.dist-info")
    assert "loopwalk = catalog.cli:main" in (info / "entry_points.txt").read_text()
    folders = {path.name for path in installed.iterdir() if path.is_dir()}
    assert folders == {"catalog", "simulator", info.name}


def test_the_python_api_finds_the_wheels_scenarios(installed, tmp_path):
    code = "from simulator import api; print(api.load_scenario('react').document.file)"
    variables = {**os.environ, "PYTHONPATH": str(installed)}
    found = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=variables)
    assert found.decode().startswith(str(installed.resolve()))


def test_the_wheel_would_accept_the_results_that_the_checkout_ships(installed, tmp_path):
    code = "from catalog.trials import stored as s; print(s.code_digest(), s.SHIPPED.is_file())"
    variables = {**os.environ, "PYTHONPATH": str(installed)}
    found = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=variables)
    assert found.decode().split() == [code_digest(), "True"]


def loopwalk(installed, data, *arguments):
    variables = {**os.environ, "PYTHONPATH": str(installed), "LOOPWALK_DATA": str(data)}
    done = subprocess.run([*LOOPWALK, *arguments], cwd=data, env=variables, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode(errors="replace")


@pytest.mark.parametrize("run", [["react"], ["voting@pharmacy", "--run", "own-evidence"]])
def test_it_plays_a_scenario_and_a_general_patterns_fix(installed, tmp_path, run):
    assert "Outcome: correct" in loopwalk(installed, tmp_path, "simulate", *run)


def test_it_holds_the_typeface_and_its_licence(installed):
    folder = installed / "catalog" / "bundled" / "static" / "vendor" / "geist"
    held = {path.name for path in folder.iterdir()}
    assert held == {"LICENSE", "mono.woff2", "sans.woff2", "serif.woff2"}


def test_it_serves_and_keeps_its_secret_key(installed, tmp_path, monkeypatch):
    monkeypatch.delenv("LOOPWALK_SECRET_KEY", raising=False)
    with serving(tmp_path, command=LOOPWALK, cwd=tmp_path, PYTHONPATH=installed) as server:
        for path, says in [
            ("/play/react/normal/1/", "1 / 9"),
            ("/lessons/", "/lessons/the-loop/"),
            ("/static/js/player.js", "class Player"),
            ("/static/dist/student.js", "loopwalk:step"),
            ("/workshop/loop/", "/runtime/"),
            (f"/runtime/{PYODIDE}/pyodide.mjs", "loadPyodide"),
            ("/docs/lesson-format/", "Lesson format"),
        ]:
            status, text = fetch(server.url + path)
            assert (status, says in text) == (200, True), path
    key = (tmp_path / "secret-key").read_text()
    assert len(key) >= 50
    assert "orchestrator-workers" in loopwalk(installed, tmp_path, "list")
    assert (tmp_path / "secret-key").read_text() == key


def test_runserver_works_with_debug_off(tmp_path):
    port = free_port()
    address = f"127.0.0.1:{port}"
    command = [sys.executable, "manage.py", "runserver", "--noreload", address]
    variables = {**os.environ, "LOOPWALK_DATA": str(tmp_path)}
    variables.pop("LOOPWALK_DEBUG", None)
    with subprocess.Popen(command, cwd=ROOT, env=variables) as server:
        try:
            until(lambda: server.poll() is not None or listening(port))
            assert fetch(f"http://{address}/static/css/site.css")[0] == 200
            status, text = fetch(f"http://{address}/nope/")
            assert (status, "There is no page at this address" in text) == (404, True)
        finally:
            server.kill()
