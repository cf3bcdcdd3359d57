"""The real server, in a process of its own."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support import ROOT, SCENARIOS, copy_small_library

_SERVE_FROM_FOLDER = """
import pathlib, sys
from catalog.core import paths
paths.SCENARIOS = pathlib.Path(sys.argv.pop(1))
from catalog.cli import main
main()
"""


@contextmanager
def serving(data, *options, command=None, cwd=ROOT, **variables):
    """Yields the process, with its address as `.url` and its error output in the file `.log`."""
    data.mkdir(parents=True, exist_ok=True)
    command = command or [sys.executable, "manage.py", "serve"]
    port = [] if "--port" in options else ["--port", "0"]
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
def serving_small(data, *options, **variables):
    """The same with the small library for the shipped one, which is most of a start's cost."""
    with tempfile.TemporaryDirectory() as folder:
        copy_small_library(Path(folder))
        shutil.copytree(SCENARIOS / "exercises", Path(folder) / "exercises")
        command = [sys.executable, "-c", _SERVE_FROM_FOLDER, folder, "serve"]
        with serving(data, *options, command=command, **variables) as server:
            yield server
