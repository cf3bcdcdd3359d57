"""The real server, in a process of its own."""

import atexit
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from catalog.core.paths import DATABASE
from tests.support import ROOT, SCENARIOS, copy_small_library

_SERVE_FROM_FOLDER = """
import pathlib, sys
from catalog.core import paths
paths.SCENARIOS, compiled = pathlib.Path(sys.argv.pop(1)), sys.argv.pop(1)
import jinja2
from catalog import settings
settings.TEMPLATES[0]["OPTIONS"]["bytecode_cache"] = jinja2.FileSystemBytecodeCache(compiled)
{before}
from catalog.cli import main
main()
"""


@contextmanager
def serving(data, *options, command=None, cwd=ROOT, any_port=True, **variables):
    """Yields the process, with its address as `.url` and its error output in the file `.log`."""
    data.mkdir(parents=True, exist_ok=True)
    command = command or [sys.executable, "manage.py", "serve"]
    port = ["--port", "0"] if any_port and "--port" not in options else []
    variables = {**os.environ, "LOOPWALK_DATA": data, **variables}
    log = data / "server.log"
    with (
        log.open("a") as errors,
        subprocess.Popen(
            [*command, *port, *options],
            cwd=cwd,
            env={name: str(value) for name, value in variables.items()},
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        try:
            found = re.search(r"http://[\w.:]+", process.stdout.readline())
            assert found, log.read_text()
            process.url, process.log = found[0], log
            yield process
        finally:
            process.kill()


@contextmanager
def serving_small(data, *options, before="", **variables):
    """The same, but quicker to start: it has the small library for the shipped one.

    It runs the code `before` first. It also reuses the templates that earlier ones compiled, and
    the new database that the first one migrated.
    """
    shared = _shared_folder()
    database, migrated = data / DATABASE, shared / DATABASE
    is_new = not (database.exists() or "DATABASE_URL" in variables)
    if is_new and migrated.exists():
        data.mkdir(parents=True, exist_ok=True)
        shutil.copy(migrated, database)
    code = _SERVE_FROM_FOLDER.format(before=before)
    command = [sys.executable, "-c", code, shared / "scenarios", shared, "serve"]
    with serving(data, *options, command=command, **variables) as server:
        if is_new and not migrated.exists():
            with closing(sqlite3.connect(database)) as new:
                new.execute("VACUUM INTO ?", [str(migrated)])
        yield server


@cache
def _shared_folder():
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    scenarios = folder / "scenarios"
    copy_small_library(scenarios)
    shutil.copytree(SCENARIOS / "exercises", scenarios / "exercises")
    return folder
