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


def is_wanted() -> bool:
    """Whether the headless shell is worth installing, even beside a whole Chromium."""
    return not (os.environ.get(VARIABLE) or shutil.which(SHELL))


def find_or_install(python: Path) -> str | None:
    if (found := find(python)) or os.environ.get(VARIABLE):
        return found
    print("Installing Chromium for the browser tests", flush=True)
    subprocess.call([python, "-m", "playwright", "install", "--no-shell", "chromium"])
    return find(python)
