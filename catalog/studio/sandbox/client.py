"""Checking a draft in a worker process: one text at a time, so drafts take at most one core."""

import threading
from collections.abc import Sequence
from pathlib import Path

from catalog.core.errors import Refusal
from catalog.core.workers import Stopped, Worker
from catalog.studio import options
from catalog.studio.sandbox.checks import FILE, Report, check_text, prepare
from simulator.scenario.problems import Problem

MOST_WAITING = 16
_BUSY = "The studio is busy with other drafts. Try again in a moment."


class Sandbox:
    def __init__(self) -> None:
        self._worker = Worker(prepare)
        self._queue = threading.Semaphore(MOST_WAITING)

    def check(self, text: str, folders: Sequence[Path]) -> Report:
        if not self._queue.acquire(blocking=False):
            raise Refusal(_BUSY, 503, retry_after=2)
        seconds, memory = options.CPU_SECONDS, options.MEMORY_BYTES
        try:
            return self._worker.run(check_text, text, folders, seconds=seconds, memory=memory)
        except Stopped:
            cause = (
                f"checking stopped: a draft gets {seconds} seconds and {memory >> 30} GB; "
                "shorten its loops, or check it with 'validate'"
            )
            return Report(False, (Problem(FILE, 1, 1, cause),))
        finally:
            self._queue.release()


SANDBOX = Sandbox()
