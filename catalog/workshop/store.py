"""Runs in the database, as specs and journals, and the ones in use held in memory.

A request is written to the journal before it is applied. If its number is taken, another process
has been serving the run, and this one catches up first. So a request costs one insert.
"""

import re
import secrets
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from cachetools import LRUCache
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from catalog.core.fair_shares import AFTER_TRIMMING, delete_in_turns, giving_way, size_of
from catalog.workshop import options
from catalog.workshop.building import build, check
from catalog.workshop.models import JournalEntry, Run
from simulator.programs.dispatch import RunAPI
from simulator.programs.spec import BadSpec, RunSpec
from simulator.programs.transport import Request, Response, packed, unpacked
from simulator.providers.incoming import RequestRefused

SWEEP_SECONDS = 60
SWEPT_AT_ONCE = 500
_TOKEN = re.compile(r"[0-9a-f]{32}")
_INSERT = (
    f"INSERT INTO {JournalEntry._meta.db_table} (run_id, number, path, body) "
    "VALUES (%s, %s, %s, %s) ON CONFLICT DO NOTHING"
)
_GROW = f"UPDATE {Run._meta.db_table} SET size = size + %s, used = %s WHERE token = %s"


@dataclass(frozen=True)
class OpenRun:
    token: str
    spec: RunSpec
    expires: datetime

    @cached_property
    def api(self) -> RunAPI:
        """Built at its first use, so that opening many runs is one short job."""
        try:
            return build(self.spec)
        except BadSpec as error:
            text = f"This run cannot go on, because its files have changed: {error}."
            raise RequestRefused(410, "no_run", text) from None

    @property
    def weight(self) -> int:
        """The ceiling lets a giant stay in memory, alone."""
        return min(self.api.weight, options.MEMORY_BYTES) if "api" in vars(self) else 1000


class Store:
    """Threads may share it. Its methods raise RequestRefused."""

    def __init__(self) -> None:
        self._held: LRUCache[str, OpenRun] = LRUCache(options.MEMORY_BYTES, lambda run: run.weight)
        self._lock = threading.RLock()
        self._next_sweep = 0.0
        self._stored_bytes = 0
        self._grown: Counter[str] = Counter()
        """The bytes that each run has gained since the last sweep."""

    def open(self, specs: Sequence[RunSpec], owner: str = "") -> list[OpenRun]:
        """All of them or, with BadSpec, none. If the store is full, others make way."""
        expires = timezone.now() + timedelta(hours=options.RUN_HOURS)
        runs = [OpenRun(secrets.token_hex(16), spec, expires) for spec in specs]
        texts = [spec.model_dump_json(exclude_defaults=True) for spec in specs]
        rows = [
            Run(run.token, text, expires, owner, options.RUN_BYTES + len(text.encode()))
            for run, text in zip(runs, texts, strict=True)
        ]
        with self._lock:
            check(specs)
            self._make_room(sum(row.size for row in rows))
            Run.objects.bulk_create(rows)
            self._held.update((run.token, run) for run in runs)
        return runs

    def open_for(self, network: str, source: str, specs: Sequence[RunSpec]) -> list[OpenRun]:
        """Within its rate. Each source counts apart, so a script cannot starve the exercises."""
        owner = f"{network}/{source}"
        options.OPENINGS.charge(owner, len(specs))
        return self.open(specs, owner)

    def handle(self, token: str, request: Request) -> Response:
        """The header tells a client that this is the run's own answer, and what the run has had."""
        with self._lock:
            run = self._find(token)
            while not (response := run.api.screen(request)):
                if self._append(run, request):
                    response = self._apply(run, request)
                    break
                self._catch_up(run)
            self._held[token] = run  # it has been built, so weigh it again
            count = ("Loopwalk-Requests", str(len(run.api.journal)))
            return replace(response, headers=(*response.headers, count))

    @contextmanager
    def reading(self, token: str) -> Iterator[OpenRun]:
        """The run, up to date. Every run waits meanwhile, so take what is needed and leave."""
        with self._lock:
            run = self._find(token)
            self._catch_up(run)
            # If another process has deleted it, this one may hold only its first requests.
            if not Run.objects.filter(token=token).exists():
                raise _no_run()
            yield run

    def sweep(self) -> None:
        """Delete some expired runs. Once all have gone, measure the rest, and trim them to fit."""
        self._record_growth()
        expired = Run.objects.filter(expires__lte=timezone.now()).values_list("token", flat=True)
        tokens = list(expired[:SWEPT_AT_ONCE])
        self.delete(tokens)
        if len(tokens) == SWEPT_AT_ONCE:
            return
        self._next_sweep = time.monotonic() + SWEEP_SECONDS
        self._stored_bytes = size_of(Run.objects.all())
        if self._stored_bytes > options.MAX_STORED_BYTES:
            held = Run.objects.order_by("used").values_list("token", "owner", "size")
            self.delete(giving_way(held, options.MAX_STORED_BYTES * AFTER_TRIMMING))
            self._stored_bytes = size_of(Run.objects.all())

    def delete(self, tokens: Sequence[str]) -> None:
        with self._lock:
            delete_in_turns(Run.objects.all(), tokens)
            for token in tokens:
                self._held.pop(token, None)

    def _record_growth(self) -> None:
        if not self._grown:
            return
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        # In one order, so that two processes cannot deadlock.
        rows = [(size, now, token) for token, size in sorted(self._grown.items())]
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(_GROW, rows)
        self._grown.clear()

    def _find(self, token: str) -> OpenRun:
        run = self._held.get(token) or self._load(token)
        if run.expires <= timezone.now():
            raise _no_run()
        return run

    def _load(self, token: str) -> OpenRun:
        unexpired = Run.objects.filter(expires__gt=timezone.now())
        if not (row := _TOKEN.fullmatch(token) and unexpired.filter(token=token).first()):
            raise _no_run()
        run = OpenRun(token, RunSpec.model_validate_json(row.spec), row.expires)
        self._catch_up(run)
        return run

    def _catch_up(self, run: OpenRun) -> None:
        missed = JournalEntry.objects.filter(run=run.token, number__gte=len(run.api.journal))
        for path, body in missed.order_by("number").values_list("path", "body"):
            run.api.apply(Request("POST", path, unpacked(bytes(body))))
        self._held[run.token] = run

    def _append(self, run: OpenRun, request: Request) -> bool:
        body = packed(request.body)
        size = options.REQUEST_BYTES + len(request.path) + len(body)
        self._make_room(size)
        try:
            with connection.cursor() as cursor:
                row = (run.token, len(run.api.journal), request.path, body)
                cursor.execute(_INSERT, row)
                is_stored = bool(cursor.rowcount)
        except IntegrityError:  # swept just now
            raise _no_run() from None
        self._grown[run.token] += size * is_stored
        return is_stored

    def _apply(self, run: OpenRun, request: Request) -> Response:
        number = len(run.api.journal)
        try:
            return run.api.apply(request)
        except Exception:  # left in the journal, it would break every rebuilding too
            self._held.pop(run.token, None)
            JournalEntry.objects.filter(run=run.token, number=number).delete()
            raise

    def _make_room(self, size: int) -> None:
        if time.monotonic() >= self._next_sweep or self._stored_bytes > options.MAX_STORED_BYTES:
            self.sweep()
        self._stored_bytes += size


def _no_run() -> RequestRefused:
    text = (
        f"There is no run at this address. A run lasts {options.RUN_HOURS} hours, or less if it "
        "lies idle on a full server; open another."
    )
    return RequestRefused(404, "no_run", text)


store = Store()
