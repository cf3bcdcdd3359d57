"""What every server process does before its first request, however it was started."""

import errno
import gc
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.signals import request_started
from django.db import DatabaseError, close_old_connections, connection, reset_queries

from catalog.classroom.rooms import sweep
from catalog.core import paths
from catalog.core.erasing import erase_deleted
from catalog.core.network import allow_many_sockets
from catalog.homework import store as homework

_ADVISORY_LOCK = 0x4C6F6F70
_SWITCH_SECONDS = 0.0002
"""How long the event loop waits for a thread that is drawing, after each write to a socket.

Python's own 5 ms would add 1.5 s to a step in a room of 300.
"""


def prepare() -> None:
    allow_many_sockets()
    sys.setswitchinterval(_SWITCH_SECONDS)
    if not settings.DEBUG:
        # They would start a request's thread before its turn, so 1,000 waiting students would have
        # 1,000 threads. A new thread has no connection or queries for them to clear.
        request_started.disconnect(close_old_connections)
        request_started.disconnect(reset_queries)
    if connection.vendor == "sqlite":
        _require_writable(paths.data_folder())
    try:
        with _alone():
            call_command("migrate", verbosity=0)
            sweep()
            homework.sweep()
            erase_deleted()  # the last process may have stopped before it could
    except (DatabaseError, sqlite3.Error) as error:
        name = connection.settings_dict["NAME"]
        raise SystemExit(f"Cannot prepare the database {name}: {error}") from None
    finally:
        connection.close()
    _collect_garbage_rarely()


def _collect_garbage_rarely() -> None:
    """Every room waits during a full collection, which walks all that the caches hold.

    Freezing the imported code is not enough. With Python's own thresholds, every third long run
    brings a pause of up to half a second. With these, one comes after four million new objects.
    The first is high so that a page's cycles are still young, and cheap to free, when it is done.
    """
    gc.freeze()
    gc.set_threshold(10_000, 10, 35)


def _require_writable(folder: Path) -> None:
    """SQLite opens a read-only database without a word, and fails at the first vote."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        for file in folder.glob(f"{paths.DATABASE}*"):
            if not os.access(file, os.W_OK) and file.exists():
                raise PermissionError(errno.EACCES, f"{file.name} is read-only")
    except OSError as error:
        raise SystemExit(
            f"Cannot write in the data folder {folder}: {error.strerror}. "
            "Set LOOPWALK_DATA to a folder that you can write to."
        ) from None


@contextmanager
def _alone() -> Iterator[None]:
    """Processes that start together take turns. Either lock ends with its connection."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield
        return
    # An empty SQLite database is a file lock that works on every system.
    with closing(sqlite3.connect(paths.data_folder() / "migrate.lock", timeout=120)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
