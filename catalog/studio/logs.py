"""Real agents' logs that have been opened. Until one is shared, it is in this process alone."""

import secrets
import threading
import zlib
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.urls import reverse

from catalog.core.errors import NotFound, Refusal
from catalog.core.fair_shares import giving_way
from catalog.core.workers import Stopped, WorkerPool
from catalog.studio import options
from simulator import recordings
from simulator.caching import empty_caches
from simulator.library.entries import Entry
from simulator.playback.replay import Replay
from simulator.recordings.decoding import decode
from simulator.recordings.secrets import Secret, find_secrets
from simulator.scenario.loader import RESERVED

PREFIX = f"{RESERVED}log-"
_PATIENCE = 60


@dataclass(frozen=True)
class OpenLog:
    played: Replay
    packed: bytes
    """The file, compressed; or nothing, if it is too large to share."""
    weight: int
    owner: str
    expiry: threading.Timer

    def secrets(self) -> list[Secret]:
        return find_secrets(decode(zlib.decompress(self.packed))) if self.packed else []


_held: OrderedDict[str, OpenLog] = OrderedDict()
_lock = threading.Lock()
_turn = threading.Lock()
_reader = WorkerPool()


@contextmanager
def turn() -> Iterator[None]:
    """Logs are worked on one at a time, so that pages are still served meanwhile."""
    if not _turn.acquire(timeout=_PATIENCE):
        raise Refusal(
            "The studio is busy with other logs. Try again in a moment.", 503, retry_after=5
        )
    try:
        yield
    finally:
        _turn.release()


def weigh(data: bytes, played: Replay) -> int:
    """Roughly the bytes that it takes to keep and draw."""
    return 2 * len(data) + 5000 * len(played.trace.events)


def hold(data: bytes, name: str, network: str = "") -> str:
    """Gives its slug, or raises RecordingError."""
    slug = PREFIX + secrets.token_hex(16)
    with turn():
        played = _read(data, name, slug)
    packed = zlib.compress(data) if len(data) <= options.MAX_SHARED_LOG_BYTES else b""
    expiry = threading.Timer(options.LOG_SECONDS, forget, [slug])
    expiry.daemon = True
    weight = weigh(data, played)
    log = OpenLog(played, packed, weight, f"{network}/{weight > options.LARGE_LOG_BYTES}", expiry)
    with _lock:
        crowded_out = _crowded_out({**_held, slug: log})
        if slug in crowded_out and set(_held) - set(crowded_out):
            raise Refusal("The studio has no room for a log this large now. Try later.", 507)
        _held[slug] = log
    expiry.start()
    forget(*set(crowded_out) - {slug})
    return slug


def _crowded_out(logs: dict[str, OpenLog]) -> list[str]:
    least = options.LOG_MEMORY_BYTES // options.LOGS_HELD
    held = [(slug, log.owner, max(log.weight, least)) for slug, log in logs.items()]
    return giving_way(held, options.LOG_MEMORY_BYTES)


def _read(data: bytes, name: str, slug: str) -> Replay:
    seconds, memory = options.LOG_CPU_SECONDS, options.MEMORY_BYTES
    try:
        try:
            return _reader.run(recordings.load, data, name, slug, seconds=seconds, memory=memory)
        finally:  # the worker's caches hold the log's texts, and the pool holds its last job
            _reader.run(empty_caches, seconds=seconds, memory=memory)
    except Stopped:
        raise recordings.RecordingError(
            f"reading it took more than {seconds} seconds or {memory >> 30} GB of memory. "
            "If it is a log, open a part of it."
        ) from None


def held(slug: str) -> OpenLog:
    with _lock:
        if slug in _held:
            _held.move_to_end(slug)
            return _held[slug]
    raise NotFound(
        "That log is no longer here. Unless it is shared, a log is held in memory for an hour at "
        "most, and never stored.",
        [("Open it again in the studio", reverse("studio"))],
    )


def find(slug: str) -> Entry | None:
    """A source for the site's library."""
    return Entry(Path(slug), held(slug).played.scenario) if slug.startswith(PREFIX) else None


def forget(*slugs: str) -> None:
    with _lock:
        gone = [_held.pop(slug) for slug in slugs if slug in _held]
    for log in gone:
        log.expiry.cancel()
    if gone:
        empty_caches()  # they hold its drawings, and its texts with their counts
