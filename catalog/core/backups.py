"""A backup is one SQLite file, whatever the site's database: every table, and the secret key."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from catalog.core import paths
from catalog.core.secret_key import store_secret_key

_FILE = "backup"
"""The alias of a connection to the backup."""


class BackupError(Exception):
    """Nothing was changed. The message is for the operator."""


def back_up(file: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, paths.DATABASE)
        if connection.vendor == "sqlite":
            _copy_sqlite(draft)
        else:
            _copy_postgresql(draft)
        with closing(sqlite3.connect(draft)) as database:
            database.execute("PRAGMA journal_mode = DELETE")
            with database:
                database.execute("DROP TABLE IF EXISTS loopwalk_backup")
                database.execute("CREATE TABLE loopwalk_backup (secret_key text)")
                database.execute("INSERT INTO loopwalk_backup VALUES (?)", [settings.SECRET_KEY])
        draft.chmod(0o600)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(file)


def restore(file: Path) -> str:
    """Into a site that holds nothing. Gives the backup's secret key, which is now the site's."""
    paths.data_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=paths.data_folder()) as folder:
        copy = shutil.copyfile(file, Path(folder, paths.DATABASE))
        key = _checked_key(copy)
        call_command("migrate", verbosity=0)
        if any(model._base_manager.exists() for model in apps.get_models()):
            raise BackupError(
                "this site already holds data. Restore into a new folder in LOOPWALK_DATA, or a "
                "new database in DATABASE_URL"
            )
        with _migrated(copy), transaction.atomic():
            _copy_rows(_FILE, DEFAULT_DB_ALIAS)
            with connection.cursor() as cursor:
                for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
                    cursor.execute(statement)
            store_secret_key(paths.data_folder(), key)
    return key


def _copy_sqlite(draft: Path) -> None:
    """One snapshot, with what is still in the write-ahead log. It holds up no writer."""
    if not Path(connection.settings_dict["NAME"]).exists():
        raise BackupError(f"there is no database in {paths.data_folder()}. Is LOOPWALK_DATA set?")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(draft)])


def _copy_postgresql(draft: Path) -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise BackupError(
            "this version of Loopwalk has not served that database yet. Back it up with the "
            "version that has, or with pg_dump"
        )
    with _migrated(draft), transaction.atomic(), transaction.atomic(_FILE):
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        _copy_rows(DEFAULT_DB_ALIAS, _FILE)


def _checked_key(copy: Path) -> str:
    try:
        with closing(sqlite3.connect(copy)) as database:
            (key,) = database.execute("SELECT secret_key FROM loopwalk_backup").fetchone()
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = error
    if verdict != "ok":
        raise BackupError(f"it is damaged, or was not made by the backup command ({verdict})")
    if not applied <= set(MigrationLoader(None).graph.nodes):
        raise BackupError("it was made by a later version of Loopwalk. Upgrade first")
    return str(key)


@contextmanager
def _migrated(file: Path) -> Iterator[None]:
    """Gives the file today's tables, and connects to it.

    That is done in a process of its own, where no migration can reach the site's database.
    """
    migrating = subprocess.run(
        [sys.executable, "-m", "django", "migrate", "--settings", "catalog.settings"],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "LOOPWALK_DATA": str(file.parent.resolve()), "DATABASE_URL": ""},
        capture_output=True,
        text=True,
        check=False,
    )
    if migrating.returncode:
        cause = migrating.stderr.strip().rpartition("\n")[2]
        raise BackupError(f"the backup's tables could not be prepared ({cause})")
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": {}}
    connections[_FILE] = DatabaseWrapper({**connection.settings_dict, **described}, _FILE)
    with closing(connections[_FILE]):
        yield


def _copy_rows(source: str, target: str) -> None:
    """Foreign keys are checked at the commit, so any order will do."""
    for model in apps.get_models(include_auto_created=True):
        for row in model._base_manager.using(source).iterator(100):
            # Raw, or a time that is set on saving would become now.
            row.save_base(raw=True, force_insert=True, using=target)
