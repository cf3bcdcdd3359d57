"""Checking a draft in a worker process: one text at a time, so drafts take at most one core."""

from collections.abc import Sequence
from pathlib import Path

from catalog.core.workers import Stopped, WorkerPool
from catalog.studio import options
from catalog.studio.sandbox.checks import FILE, Report, check_text, prepare
from simulator.scenario.problems import Problem

MOST_WAITING = 16
_BUSY = "The studio is busy with other drafts. Try again in a moment."

workers = WorkerPool(callers=MOST_WAITING, prepare=prepare)


def check_draft(text: str, folders: Sequence[Path]) -> Report:
    seconds, memory = options.CPU_SECONDS, options.MEMORY_BYTES
    try:
        with workers.place(_BUSY):
            return workers.run(check_text, text, folders, seconds=seconds, memory=memory)
    except Stopped:
        cause = (
            f"checking stopped: a draft gets {seconds} seconds and {memory >> 30} GB; "
            "shorten its loops, or check it with 'validate'"
        )
        return Report(False, (Problem(FILE, 1, 1, cause),))
