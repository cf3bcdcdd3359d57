#!/usr/bin/env python
"""Loopwalk's commands, from a checkout. `python manage.py help` lists them."""

import os
import runpy
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

HERE = Path(__file__).resolve()


def run_in_virtualenv() -> NoReturn:
    """Run this command again with the Python that scripts/start.py installed."""
    scripts = HERE.parent / "scripts"
    python = str(runpy.run_path(str(scripts / "environment.py"))["PYTHON"])
    if not has_django(python):  # asked first, so that the command never comes back here
        sys.exit(f"Django is not installed. To install it, run: python {scripts / 'start.py'}")
    command = [python, str(HERE), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(python, command)  # one process, so that any signal reaches the command
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


def has_django(python: str) -> bool:
    probe = [python, "-c", "import django"]
    try:
        return subprocess.call(probe, cwd=HERE.parent, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


if __name__ == "__main__":
    if find_spec("django") is None:
        run_in_virtualenv()

    from catalog.cli import manage

    manage(sys.argv)
