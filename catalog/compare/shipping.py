"""Plays the results that ship with the package."""

import math
import os

from asgiref.sync import async_to_sync

from catalog.compare.compared_runs import Terms, compared_runs, worlds
from catalog.core.workers import WorkerPool
from catalog.trials import batch, stored
from catalog.trials.records import TrackRecord, fill
from catalog.trials.runner import TrialRunner
from catalog.trials.tasks import tasks


def shipped_records() -> list[TrackRecord]:
    """Those of each comparison as it first opens."""
    narrated = [run for name, each in worlds().items() for run in compared_runs(each, Terms(name))]
    records = [record for task in tasks() for record in task.records]
    return [record for record in (*records, *(run.record for run in narrated)) if record.cells]


def played_afresh(wanted: list[TrackRecord]) -> str:
    """What the shipped file should hold for those records. No stored result is used."""
    records, size = [each.blank() for each in wanted], os.cpu_count() or 1
    workers = WorkerPool(size, callers=size, prepare=batch.prepare)
    try:
        async_to_sync(fill)(records, TrialRunner(workers, setup_seconds=math.inf), math.inf)
    finally:
        workers.close()
    for cell in (cell for record in records for cell in record.cells if cell.trouble):
        raise ValueError(f"{cell.subject.slug}, on '{cell.condition.title}': {cell.trouble}")
    return stored.as_shipped({record.key: record.results for record in records})
