"""Runs in the database, as specs and journals, and the ones in use held in memory.

A request is written to the journal before it is applied. If its number is taken, another process
has been serving the run, and this one catches up first. So a request costs one insert,
and a batch of requests one commit.
"""

import re
import secrets
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property

from cachetools import LRUCache
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from catalog.content.library import library
from catalog.core.fair_shares import AFTER_TRIMMING, delete_in_turns, giving_way, size_of
from catalog.workshop import options
from catalog.workshop.building import build, check
from catalog.workshop.models import JournalEntry, Run
from simulator.exercises.budget import PlayedTrial
from simulator.exercises.marker import Mark
from simulator.programs.dispatch import RunAPI
from simulator.programs.real_api import AnsweredRequest, RealRunAPI, reply_in
from simulator.programs.spec import BadSpec, RunSpec
from simulator.programs.transport import Request, Response, unpacked
from simulator.providers.incoming import RequestRefused, invalid

SWEEP_SECONDS = 60
SWEPT_AT_ONCE = 500
_TOKEN = re.compile(r"[0-9a-f]{32}")
_INSERT = (
    f"INSERT INTO {JournalEntry._meta.db_table} (run_id, number, path, body, reply) "
    "VALUES (%s, %s, %s, %s, %s) ON CONFLICT DO NOTHING"
)
_GROW = f"UPDATE {Run._meta.db_table} SET size = size + %s, used = %s WHERE token = %s"
_LENGTHS = (
    f"SELECT token, (SELECT COUNT(*) FROM {JournalEntry._meta.db_table} WHERE run_id = token) "
    f"FROM {Run._meta.db_table} WHERE token IN ({{}})"
)


@dataclass(frozen=True)
class OpenRun:
    token: str
    spec: RunSpec
    expires: datetime
    marks: dict[object, Mark] = field(default_factory=dict, compare=False)
    trials: dict[object, PlayedTrial] = field(default_factory=dict, compare=False)
    """These two are caches for `marking`."""

    @cached_property
    def api(self) -> RunAPI:
        """Built at its first use, so that opening many runs is one short job."""
        try:
            api, model = build(self.spec), self.spec.real_model
            return RealRunAPI(api, model) if model else api
        except BadSpec as error:
            text = f"This run cannot go on, because its files have changed: {error}."
            raise RequestRefused(410, "no_run", text) from None

    @property
    def is_built(self) -> bool:
        return "api" in vars(self)

    @property
    def weight(self) -> int:
        """The ceiling lets a giant stay in memory, alone."""
        return min(self.api.weight, options.MEMORY_BYTES) if self.is_built else 1000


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
        # Tokens that start alike share pages of the index, so a batch writes few of them.
        start = secrets.token_hex(3)
        runs = [OpenRun(start + secrets.token_hex(13), spec, expires) for spec in specs]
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
                if self._append([(run, request)]) == [True]:
                    response = self._apply(run, request)
                    break
                self._catch_up(run)
            return self._counted(run, response)

    def handle_all(self, calls: Sequence[tuple[str, Request]]) -> list[Response]:
        """As `handle` for each token and request in turn."""
        with self._lock:
            if len({token for token, _ in calls}) < len(calls):
                raise invalid("A batch may hold only one request to each run.")
            found = [(self._find(token), request) for token, request in calls]
            # Building a run looks for changed files, and one look will do for them all.
            with nullcontext() if all(run.is_built for run, _ in found) else library().pinned():
                new = [(run, request) for run, request in found if not run.api.screen(request)]
            responses = {}
            for (run, request), is_stored in zip(new, self._append(new), strict=True):
                if is_stored:
                    responses[run.token] = self._counted(run, self._apply(run, request))
            return [responses.get(token) or self.handle(token, request) for token, request in calls]

    def spec_of(self, token: str) -> RunSpec:
        with self._lock:
            return self._find(token).spec

    @contextmanager
    def reading(self, token: str) -> Iterator[OpenRun]:
        with self.reading_all([token]) as (run,):
            yield run

    @contextmanager
    def reading_all(self, tokens: Sequence[str]) -> Iterator[list[OpenRun]]:
        """The runs, up to date. Every run waits meanwhile, so take what is needed and leave."""
        with self._lock:
            runs = [self._find(token) for token in tokens]
            with connection.cursor() as cursor:
                cursor.execute(_LENGTHS.format(", ".join(["%s"] * len(tokens))), list(tokens))
                lengths = dict(cursor.fetchall())
            for run in runs:
                # If another process has deleted it, this one may hold only its first requests.
                if run.token not in lengths:
                    raise _no_run()
                if lengths[run.token] > len(run.api.journal):
                    self._catch_up(run)
                if lengths[run.token] > len(run.api.journal):
                    raise _no_run()
                self._held[run.token] = run  # it has been built, so weigh it again
            yield runs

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
        for path, body, reply in missed.order_by("number").values_list("path", "body", "reply"):
            run.api.apply(AnsweredRequest("POST", path, unpacked(bytes(body)), reply))
        self._held[run.token] = run

    def _append(self, calls: Sequence[tuple[OpenRun, Request]]) -> list[bool]:
        """Whether each was stored. It is not if another process has taken its number."""
        rows = [
            (run.token, len(run.api.journal), r.path, r.packed_body, reply_in(r))
            for run, r in calls
        ]
        sizes = {
            token: options.REQUEST_BYTES + len(path) + len(body) + len(reply)
            for token, _, path, body, reply in rows
        }
        self._make_room(sum(sizes.values()))
        stored = {}
        try:
            together = transaction.atomic() if len(rows) > 1 else nullcontext()
            with together, connection.cursor() as cursor:
                for row in sorted(rows):  # so that two processes cannot deadlock
                    cursor.execute(_INSERT, row)
                    stored[row[0]] = bool(cursor.rowcount)
        except IntegrityError:  # swept just now
            raise _no_run() from None
        self._grown.update({token: size for token, size in sizes.items() if stored[token]})
        return [stored[run.token] for run, _ in calls]

    def _counted(self, run: OpenRun, response: Response) -> Response:
        self._held[run.token] = run  # it has been built, so weigh it again
        count = ("Loopwalk-Requests", str(len(run.api.journal)))
        return replace(response, headers=(*response.headers, count))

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
