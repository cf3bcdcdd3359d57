"""Each test here runs once for each folder in releases/, which record.py wrote."""

import sqlite3
from contextlib import closing

import pytest

from tests.compatibility.visits import VARIABLES, releases
from tests.server import serving

CLOCKS = {
    "classroom_room": "expires = datetime('now', '+1 day')",
    "studio_draft": "touched = datetime('now')",
    "workshop_run": "expires = datetime('now', '+1 day')",
    "homework_homework": "deadline = datetime('now', '+2 days')",
}
"""These rows expire, so they are made as fresh as when they were recorded."""


@pytest.fixture(scope="module", params=releases(), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def site(release, tmp_path_factory):
    """Today's server, started on the database that the release wrote."""
    data = tmp_path_factory.mktemp("data")
    with closing(sqlite3.connect(data / "loopwalk.sqlite3")) as database:
        database.executescript((release / "database.sql").read_text("utf-8"))
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        for table in tables & CLOCKS.keys():
            database.execute(f"UPDATE {table} SET {CLOCKS[table]}")
        database.commit()
    with serving(data, **VARIABLES) as server:
        yield server
        assert "Traceback" not in server.log.read_text()
