"""Finds the Firefox that the tests take one pass in."""

from __future__ import annotations

import shutil

PACKAGE = "firefox-esr"
_NAMES = (
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
)


def find() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)
