"""Plays a file against many runs side by side, so that one round trip serves them all.

A browser cannot pause a program in the middle of a call. So in each round the file is played from
its start, is given the responses that its run has had, and is cut off at its first new request.
docs/dev/workshop-sandbox.md has the whole design.
"""

import builtins
import json
import os
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Protocol

import runner
import workshop

Response = tuple[int, str, str | None, str | None]
Request = tuple[str, str | None]
"""An address and a body."""

SIDE_BY_SIDE = 50
ROUND_BYTES = 450_000
"""These two are within the server's limits for one batch."""
MOST_REPEATED = 40
SLOWEST_REPEAT_SECONDS = 0.25
"""A run that is longer or slower than these goes on alone, since repeating it would cost more."""
MOST_IGNORED = 50
"""How often a program may catch its cut and go on, before `workshop` would refuse it unseen."""
_SET_FOR_EACH_RUN = {"_connection", *filter(str.isupper, vars(workshop))}


class Host(Protocol):
    """The worker, or a test."""

    def send(self, method: str, url: str, body: str | None) -> Response: ...
    def send_all(self, requests: Sequence[Request]) -> Sequence[Response]: ...

    def starting(self, index: int) -> None:
        """What was printed for this run is about to be printed again."""

    def unrepeatable(self) -> None:
        """These runs are spoilt. The file must play new ones, with `side_by_side` off."""


class Cut(KeyboardInterrupt):
    """Of all errors, this kind is the one that asyncio and the runner let through at once."""


@dataclass
class Run:
    index: int
    address: str
    task: str
    """The text of `GET task`."""
    alone: bool = False
    seed: int = field(default_factory=lambda: random.SystemRandom().getrandbits(128))
    history: list[tuple[Request, Response]] = field(default_factory=list)
    unsent: Request | None = None
    was_slow: bool = False
    ended: bool = False
    crash: runner.Crash | None = None


class Attempt:
    """One playing of the file from its start."""

    def __init__(self, run: Run, host: Host) -> None:
        self._run, self._host = run, host
        self._asked = self._ignored = 0
        self._is_cut = self.is_spoilt = self.drew_luck = False

    def play(self, source: str) -> None:
        run, start, before = self._run, time.perf_counter(), _shared_names()
        self._host.starting(run.index)
        with _seeded(run.seed) as luck, suppress(Cut):
            first = luck()
            try:
                run.crash = runner.play(source, [run.address], self._send, at_each_pass=self._check)
            finally:
                self.drew_luck = luck() != first
        if not run.alone and _shared_names() != before:
            self._spoil()
        # One slow attempt may be only an import, or a busy computer.
        is_slow = time.perf_counter() - start > SLOWEST_REPEAT_SECONDS
        run.alone |= (is_slow and run.was_slow) or len(run.history) >= MOST_REPEATED
        run.was_slow = is_slow

    def _check(self) -> None:
        if self._is_cut:
            self._ignored += 1
            if self._ignored == MOST_IGNORED:
                self._spoil()  # it may never come to an end, so the host must hear of it now
            raise Cut

    def _spoil(self) -> None:
        if not self.is_spoilt:
            self._host.unrepeatable()
        self._is_cut = self.is_spoilt = True

    def _send(self, method: str, url: str, body: str | None) -> Response:
        self._check()
        run, request = self._run, (url, body)
        if url == f"{run.address}/task":
            return 200, run.task, None, None
        self._asked += 1
        if self._asked <= len(run.history):
            earlier, response = run.history[self._asked - 1]
            if request == earlier:
                return response
            self._spoil()
            raise Cut
        is_last = url.partition("?")[0] == f"{run.address}/answer"
        run.ended |= is_last
        if run.alone or _size(request) > ROUND_BYTES:
            run.alone = True
            return self._host.send(method, url, body)
        run.unsent = request
        if is_last:  # the runner does not read this response
            return 200, "", None, None
        self._is_cut = True
        raise Cut


def play(
    source: str,
    runs: Sequence[Run],
    host: Host,
    side_by_side: bool = True,
    past_crashes: bool = False,
) -> Iterator[list[Run]]:
    """Yields after each round, with the runs that ended in it.

    Unless `past_crashes`, a crash drops the runs that come after its own.
    """
    runner.compiled.cache_clear()  # so that its warnings are printed again
    left = list(runs)
    while left:
        first = left[0]
        first.alone |= len(left) == 1 or not side_by_side
        # A run that goes on alone waits for its turn, since an earlier crash may drop it.
        playing = [first] if first.alone else [run for run in left if not run.alone][:SIDE_BY_SIDE]
        asked_next: dict[object, Request] = {}
        for run in playing:
            if not (run.unsent or _advance(source, run, host, asked_next)):
                return
            if run.crash and not past_crashes:
                del left[left.index(run) + 1 :]
                break
        _send_round([run for run in left if run.unsent], host)
        yield [run for run in left if run.ended and not run.unsent]
        left = [run for run in left if run.unsent or not run.ended]


def _advance(source: str, run: Run, host: Host, asked_next: dict[object, Request]) -> bool:
    """Find the run's next request, and say whether the file could be repeated.

    Trials are much alike, so a run borrows the request of one that has had the same responses. Its
    last attempt is always its own, which prints for it and checks all that it borrowed.
    """
    so_far = (run.task, *(response for _, response in run.history))
    if so_far in asked_next:
        path, body = asked_next[so_far]
        run.unsent = (run.address + path, body)
        return True
    (attempt := Attempt(run, host)).play(source)
    if run.unsent and not (run.ended or run.alone or attempt.drew_luck):
        url, body = run.unsent
        asked_next[so_far] = (url.removeprefix(run.address), body)
    return not attempt.is_spoilt


def _send_round(runs: Sequence[Run], host: Host) -> None:
    """Any request for which there is no room stays unsent until the next round."""
    room, taken = ROUND_BYTES, []
    for run in runs[:SIDE_BY_SIDE]:
        if run.unsent and (room := room - _size(run.unsent)) >= 0:
            taken.append((run, run.unsent))
    if taken:
        responses = host.send_all([request for _, request in taken])
        for (run, request), response in zip(taken, responses, strict=True):
            run.history.append((request, response))
            run.unsent = None


def _size(request: Request) -> int:
    return len(json.dumps(request))


def _shared_names() -> list[tuple[str, int]]:
    """A file that keeps something here counts on being played once for each run, in order."""
    names = (*vars(builtins).items(), *vars(workshop).items())
    return [(name, id(value)) for name, value in names if name not in _SET_FOR_EACH_RUN]


@contextmanager
def _seeded(seed: int) -> Iterator[Callable[[], object]]:
    """Each attempt at a run draws the same from `random` and `uuid4`. It yields their state."""
    urandom, source = os.urandom, random.Random(seed + 1)
    random.seed(seed)
    vars(os).update(urandom=source.randbytes)
    try:
        yield lambda: (random.getstate(), source.getstate())
    finally:
        vars(os).update(urandom=urandom)
