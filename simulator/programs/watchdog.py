"""Interrupts a program that hangs in the main thread."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

PATIENCE_S = 15
_CHECKS = 30


class Watchdog:
    """A request is a sign of life, and so is an import: an SDK may take many seconds to load."""

    def __init__(self, error: Callable[[str], BaseException]) -> None:
        self.has_fired = False
        self._error, self._requests, self._is_paused = error, 0, False

    @contextmanager
    def paused(self) -> Iterator[None]:
        """While the run answers a request."""
        self._requests, self._is_paused = self._requests + 1, True
        try:
            yield
        finally:
            self._is_paused = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        ended = threading.Event()
        usual = signal.signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._watch, args=[ended], daemon=True).start()
        try:
            yield
        finally:
            ended.set()
            signal.signal(signal.SIGINT, usual)

    def _watch(self, ended: threading.Event) -> None:
        seen, idle = None, 0
        while not ended.wait(PATIENCE_S / _CHECKS):
            progress = self._requests, len(sys.modules)
            seen, idle = progress, idle + 1 if progress == seen and not self._is_paused else 0
            if idle >= _CHECKS:
                self.has_fired = True
                if sys.platform == "win32":
                    signal.raise_signal(signal.SIGINT)
                else:  # this also ends a wait for a lock, or for input
                    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    def _interrupt(self, *_: object) -> None:
        if not self.has_fired:
            raise KeyboardInterrupt
        raise self._error(
            f"the program made no request for {PATIENCE_S} seconds. "
            "Does one of its loops never end, or does it wait for something?"
        )
