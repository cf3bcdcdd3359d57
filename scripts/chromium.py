"""Finds a Chromium for the browser tests, or installs one."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path

VARIABLE = "LOOPWALK_CHROMIUM"
SHELL = "chromium-headless-shell"
"""Chromium without its windows and toolbars, which are most of what a short test would pay for."""
_NAMES = (
    SHELL,
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
_PLAYWRIGHTS_OWN = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def find(python: Path) -> str | None:
    if chosen := os.environ.get(VARIABLE):
        return shutil.which(chosen)
    if found := next(filter(None, map(shutil.which, _NAMES)), None):
        return found
    asked = subprocess.run([python, "-c", _PLAYWRIGHTS_OWN], capture_output=True, text=True)
    return shutil.which(asked.stdout.strip())


def find_or_install(python: Path) -> str | None:
    if not (os.environ.get(VARIABLE) or shutil.which(SHELL)):
        apt_install(SHELL)
    if (found := find(python)) or os.environ.get(VARIABLE):
        return found
    print("Installing Chromium for the browser tests", flush=True)
    subprocess.call([python, "-m", "playwright", "install", "--no-shell", "chromium"])
    return find(python)


def apt_install(*packages: str) -> bool:
    """Only as root on Debian or its like, as in CI: this never asks for a password."""
    if not (shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0):
        return False
    print(f"Installing {' and '.join(packages)}", flush=True)
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.call(["apt-get", "update", "-qq"], env=quiet)
    return subprocess.call(["apt-get", "install", "-y", "-qq", *packages], env=quiet) == 0
