"""Tells a run that the server has failed from one that its program has, so that it is not marked.

A program cannot tell the two apart: an exercise's tools answer 503 and 429 on purpose.
"""

import threading
from collections.abc import Iterable

from cachetools import LRUCache

from catalog.workshop.store import OpenRun
from simulator.providers.incoming import RequestRefused

# In memory, since the database is what usually failed. The page's worker keeps watch too, and so
# covers other processes, a restart and a request that never arrived.
_refused: LRUCache[str, bool] = LRUCache(50_000)
_lock = threading.Lock()


def note(token: str) -> None:
    """The server has refused a request to this run, or failed in it."""
    with _lock:
        _refused[token[:40]] = True


def require_none(runs: Iterable[OpenRun]) -> None:
    """Even code that crashes ends by telling its run, so a run without that end was cut off."""
    with _lock:
        if any(run.token in _refused or (run.api.journal and not run.api.answered) for run in runs):
            text = "A request from the code did not get through to its run, so nothing was marked."
            raise RequestRefused(503, "interrupted", text)
