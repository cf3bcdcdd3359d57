"""Set Loopwalk up and run every check: ruff, mypy, pytest and the JavaScript checks.

--quick leaves out the tests that need a browser, a live classroom or a cluster, and the slow ones.
Other options go to pytest.
"""

from __future__ import annotations  # an older Python must get as far as being told so

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import chromium
import databases
import firefox
import javascript
import system_packages
from environment import ROOT, prepare, require_python

QUICK = ["-m", "not (browser or classroom or cluster or slow)"]
MOST_WORKERS = 6


def main() -> None:
    started = time.monotonic()
    quick = "--quick" in sys.argv
    options = [option for option in sys.argv[1:] if option != "--quick"]
    python = install([] if quick else missing_packages())
    # The tests start Python hundreds of times, and each would compile the project again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    skipped = {} if quick else find_programs(python)
    linters = {
        "ruff check": ["-m", "ruff", "check", "."],
        "ruff format": ["-m", "ruff", "format", "--check", "."],
        "mypy": ["-m", "mypy"],
    }
    if javascript.available():
        linters["JavaScript"] = ["scripts/javascript.py"]
    else:
        skipped["JavaScript checks"] = javascript.ADVICE
    passed = run_checks(python, linters, pytest_command([*QUICK, *options] if quick else options))

    minutes, seconds = divmod(round(time.monotonic() - started), 60)
    print(f"\n== Summary, after {minutes} min {seconds} s")
    if quick:
        print("--quick left out the browser, classroom, cluster and slow tests.")
    sys.exit(not summarize(passed, skipped))


def missing_packages() -> list[str]:
    """Debian's names for the browsers and servers that the tests need, and that are not here."""
    is_wanted = {
        chromium.SHELL: chromium.is_wanted(),
        firefox.PACKAGE: not firefox.find(),
        # Only in CI, since Debian starts it on port 80 of every address.
        "nginx-light": bool(os.environ.get("CI")) and not shutil.which("nginx"),
    }
    return [*filter(is_wanted.get, is_wanted), *databases.missing().values()]


def install(packages: list[str]) -> Path:
    """apt, npm and pip work side by side. Gives the virtualenv's Python."""
    require_python()
    with ThreadPoolExecutor() as threads:
        others: list[Future[object]] = [threads.submit(system_packages.install, packages)]
        if javascript.available():  # now, or the linter and the tests of it would both begin to
            others.append(threads.submit(javascript.install))
        # Compiling every package takes a minute, and the tests import only a part of them.
        python = prepare("requirements-dev.txt", "--no-compile")
        for each in others:
            each.result()
    return python


def find_programs(python: Path) -> dict[str, str]:
    """Gives the tests that cannot run for want of a program, each with advice."""
    skipped = {}
    if browser := chromium.find_or_install(python):
        os.environ[chromium.VARIABLE] = browser
    else:
        skipped["browser tests"] = f"no Chromium. Install it, or set {chromium.VARIABLE}."
    if not firefox.find():
        skipped["pass in Firefox"] = "install Firefox to run it."
    if not shutil.which("nginx"):
        skipped["test of the manual's nginx.conf"] = "install nginx to run it."
    if absent := databases.missing():
        skipped["tests of several processes"] = f"install {' and '.join(absent)} to run them."
    return skipped


def pytest_command(options: list[str]) -> list[str]:
    # One more than the cores, because a test of a browser or a server often waits.
    workers = min((os.cpu_count() or 1) + 1, MOST_WORKERS)
    # A file goes to one worker, which builds its fixtures once. tests/conftest.py orders the files.
    dealing = ["-n", str(workers), "--dist", "loadfile", "--no-loadscope-reorder"]
    return ["-m", "pytest", "-q", *dealing, *options]


def run_checks(python: Path, linters: dict[str, list[str]], pytest: list[str]) -> dict[str, bool]:
    """Whether each passed. The linters take turns beside pytest, and only their failures print."""

    def lint(arguments: list[str]) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            [python, *arguments], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )

    print(f"== pytest, and beside it {', '.join(linters)}", flush=True)
    with ThreadPoolExecutor(1) as thread:
        results = thread.map(lint, linters.values())
        passed = {"pytest": subprocess.call([python, *pytest], cwd=ROOT) == 0}
        for name, result in zip(linters, results, strict=True):
            passed[name] = result.returncode == 0
            if not passed[name]:
                print(f"\n== {name}", flush=True)
                sys.stdout.buffer.write(result.stdout)
    return passed


def summarize(passed: dict[str, bool], skipped: dict[str, str]) -> bool:
    """Prints a line for each check, and gives whether all is well."""
    for name, well in passed.items():
        print(f"{'ok' if well else 'FAILED':8}{name}")
    for tests, advice in skipped.items():
        print(f"SKIPPED the {tests}: {advice}")
    if skipped and os.environ.get("CI"):
        print("FAILED  CI may skip nothing")
        return False
    return all(passed.values())


if __name__ == "__main__":
    main()
