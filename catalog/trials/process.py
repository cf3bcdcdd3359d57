"""The server's side of one worker process."""

import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import catalog
from simulator.playback.trials.running import Trial


class WorkerLost(Exception):
    """A batch ended its process twice running, so a third try would do no better."""


class WorkerProcess:
    """For one thread at a time."""

    def __init__(self, module: str = "catalog.trials.worker") -> None:
        self._module = module
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-m", self._module],
                cwd=Path(catalog.__file__).parent.parent,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        return self._process

    def play(self, pickled: bytes, seeds: range) -> tuple[list[Trial], float]:
        """The trials of the first few seeds, and their processor time."""
        trials, seconds = self.ask(pickled, seeds)
        return trials, seconds

    def ask(self, *arguments: object) -> Any:
        """What the worker's job returns for those arguments."""
        for _ in range(2):
            process = self.start()
            assert process.stdin and process.stdout
            try:
                pickle.dump(arguments, process.stdin)
                process.stdin.flush()
                return pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.close()
        raise WorkerLost(
            "The process that plays these trials ended twice. One trial may be too long for it; "
            "the trials command has no such limit."
        )

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError):
                process.communicate()
