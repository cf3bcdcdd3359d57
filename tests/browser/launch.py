"""One Chromium for a worker's browser tests, for as long as they follow each other."""

import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from playwright.sync_api import sync_playwright

from scripts import chromium

_FLAGS = [
    "--disable-quic",
    # The headless shell would round each letter's width, which a whole Chromium does not.
    "--font-render-hinting=none",
    # Drawing needs no imitation of a graphics card, and no process of its own.
    *("--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu"),
]
_running = ExitStack()


@cache
def start():
    """The running browser, or None where there is no Chromium."""
    if not (path := chromium.find(Path(sys.executable))):
        return None
    playwright = _running.enter_context(sync_playwright())
    return _running.enter_context(playwright.chromium.launch(executable_path=path, args=_FLAGS))


def stop():
    start.cache_clear()
    _running.close()
