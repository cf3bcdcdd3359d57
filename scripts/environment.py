"""The set-up that start.py and check.py share. It needs only the standard library."""

from __future__ import annotations  # an older Python must get as far as being told so

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)


def require_python() -> None:
    if sys.version_info < OLDEST:
        sys.exit(f"Loopwalk needs Python 3.11 or later, and this is {sys.version.split()[0]}.")


def prepare(requirements: str, *pip_options: str) -> Path:
    """Make the virtualenv, install that file unless it has been already, and give its Python."""
    require_python()
    made = VENV / "made"
    if not (made.exists() and PYTHON.exists()):
        print(f"Making a virtualenv in {VENV}", flush=True)
        advice = "On Debian or Ubuntu, install the python3-venv package."
        _run([sys.executable, "-m", "venv", "--clear", VENV], f"make a virtualenv. {advice}")
        made.touch()
    lists = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    wanted, installed = hashlib.sha256(lists).hexdigest(), VENV / f"{requirements}.installed"
    if not installed.exists() or installed.read_text() != wanted:
        print(f"Installing {requirements}; this needs the network once", flush=True)
        # pip would otherwise take a newer release that has to be compiled over one with a wheel.
        options = ("--prefer-binary", "--quiet", "--disable-pip-version-check")
        install = ("-m", "pip", "install", *options, *pip_options)
        _run([PYTHON, *install, "-r", ROOT / requirements], "install them; pip says why above.")
        installed.write_text(wanted)
    return PYTHON


def _run(command: list[str | Path], what: str) -> None:
    if subprocess.call(command):
        sys.exit(f"Could not {what}")
