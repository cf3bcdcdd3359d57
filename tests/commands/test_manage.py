"""manage.py, run by a Python that has no Django."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support import ROOT


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path.resolve() / "a checkout"
    (root / "scripts").mkdir(parents=True)
    for name in ("manage.py", "scripts/environment.py"):
        shutil.copy(ROOT / name, root / name)
    return root


def manage(checkout, *arguments):
    """-S leaves out site-packages, and with them Django."""
    command = [sys.executable, "-S", checkout / "manage.py", *arguments]
    variables = {**os.environ, "PYTHONPATH": "", "LOOPWALK_DATA": str(checkout / "data")}
    return subprocess.run(
        command, cwd=checkout.parent, env=variables, capture_output=True, text=True
    )


def make_virtualenv(checkout):
    """Gives its site-packages."""
    venv.create(checkout / ".venv", symlinks=os.name != "nt")
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(checkout / ".venv")}))


def test_it_runs_in_the_virtualenv_with_the_same_arguments_folder_and_status(checkout):
    (make_virtualenv(checkout) / "all.pth").write_text(f"{ROOT}\n{sysconfig.get_path('purelib')}\n")
    (checkout.parent / "my file.yaml").write_text("")
    done = manage(checkout, "validate", "my file.yaml")
    said = "my file.yaml:1:1: the file is empty\nChecked 1 file: 1 problem.\n"
    assert (done.returncode, done.stdout, done.stderr) == (1, said, "")


@pytest.mark.parametrize("has_empty_virtualenv", [False, True])
def test_otherwise_it_says_what_to_run(checkout, has_empty_virtualenv):
    if has_empty_virtualenv:
        make_virtualenv(checkout)
    done = manage(checkout, "list")
    said = f"Django is not installed. To install it, run: python {checkout / 'scripts/start.py'}\n"
    assert (done.returncode, done.stdout, done.stderr) == (1, "", said)
