"""Takes deleted rows out of SQLite's write-ahead log, where they would stay until written over."""

import sqlite3
import threading
from contextlib import closing
from pathlib import Path

from django.db import connection, transaction

_RETRY_SECONDS = 5
_pending = threading.Lock()


def erase_deleted(**signal: object) -> None:
    """Call it after a deletion, or connect it to `post_delete`."""
    if connection.vendor == "sqlite" and Path(_file()).is_file():
        transaction.on_commit(_erase)


def _erase() -> None:
    if _pending.acquire(blocking=False):
        _empty_the_log()


def _empty_the_log() -> None:
    """Writers wait while it waits for a reader, such as a backup, so it gives up and retries."""
    _pending.release()
    try:
        with closing(sqlite3.connect(_file(), timeout=0.5)) as database:
            is_blocked = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.OperationalError:  # the disk is full
        is_blocked = True
    if is_blocked and _pending.acquire(blocking=False):
        retry = threading.Timer(_RETRY_SECONDS, _empty_the_log)
        retry.daemon = True
        retry.start()


def _file() -> str:
    return str(connection.settings_dict["NAME"])
