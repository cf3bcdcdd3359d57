"""Each pattern's record under its world's conditions, played by the trial runner and cached."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urlencode

from asgiref.sync import sync_to_async
from cachetools import LRUCache, cached
from django.conf import settings
from django.http import QueryDict
from django.urls import reverse

from catalog.compare.compared_runs import ComparedRun, spelt
from catalog.core.workers import Stopped
from catalog.player.lab.query import spell_fault
from catalog.player.url import Changes
from catalog.trials.changed_run import ChangedRun, changed
from catalog.trials.plan import TrialsURL
from catalog.trials.runner import trial_runner
from simulator.engine import simulate
from simulator.playback.experiment import FACT
from simulator.playback.replay import replay
from simulator.playback.trials.running import Trial
from simulator.playback.trials.summary import Summary, summarise
from simulator.scenario.scenario import Scenario
from simulator.scenario.world.conditions import Condition

CACHED_RECORDS = 256


@dataclass(eq=False)
class RecordCell:
    condition: Condition
    changed_run: ChangedRun
    count: int
    summary: Summary | None = None
    unknown: str = ""
    """Why it will never have a summary."""
    made_no_difference: bool = False

    @property
    def is_due(self) -> bool:
        return not (self.summary or self.unknown)

    @property
    def address(self) -> TrialsURL:
        played = self.changed_run.authored
        path = reverse("trials", args=[played.scenario.slug, played.name])
        return TrialsURL(path, self.changed_run.changes, trials=str(self.count))


@dataclass(eq=False)
class Record:
    cells: list[RecordCell]
    """The good day first. There are none if no judge could mark the trials."""
    good_day: Sequence[Trial] = field(default_factory=list)

    @property
    def is_due(self) -> bool:
        return any(cell.is_due for cell in self.cells)


def columns(scenario: Scenario) -> list[Condition]:
    """A good day, and then the conditions as the scenario meets them."""
    named = [c.model_copy(update={"title": c.title or n}) for n, c in scenario.conditions.items()]
    if not named:
        return []
    good_day = Condition(
        title="A good day",
        description="Nothing goes wrong. Only the case and the tools' speed vary.",
        trials=min(condition.trials for condition in named),
    )
    return [good_day, *named]


def trial_count(condition: Condition) -> int:
    return min(condition.trials, int(settings.COMPARE_TRIALS))


def record_of(compared: ComparedRun) -> Record:
    """As far as it has been played."""
    scenario, address = compared.played.scenario, compared.address
    counts = tuple(map(trial_count, columns(scenario)))
    return _record(scenario, address.run, address.changes, counts)


# An edited file, or an edited world, loads as a new Scenario, and so starts a new record.
@cached(LRUCache(CACHED_RECORDS), lock=threading.Lock())
def _record(scenario: Scenario, run: str, changes: Changes, counts: tuple[int, ...]) -> Record:
    if not scenario.tables.judge:
        return Record([])
    cells = []
    for condition, count in zip(columns(scenario), counts, strict=True):
        query = QueryDict(urlencode(_under(condition, changes)))
        changed_run = ChangedRun.read(replay(scenario, run), query)
        errors = " ".join(changed_run.lab_query.errors.values())
        cells.append(
            RecordCell(condition, changed_run, count, unknown=errors and f"Not known: {errors}")
        )
    return Record(cells)


def _under(condition: Condition, changes: Changes) -> Changes:
    facts = {FACT + name: value for name, value in condition.facts.items()}
    faults = (("fault", spell_fault(fault)) for fault in condition.faults)
    return (*changed(changes, **spelt(condition.harness), **facts), *faults)


async def fill(records: list[Record], seconds: float) -> None:
    """Play the cells that are due, in order, for about that long. Raises Refusal."""
    deadline = time.monotonic() + seconds
    for record, cell in [(each, cell) for each in records for cell in each.cells]:
        while cell.is_due:
            if (left := deadline - time.monotonic()) <= 0:
                return
            await _play(record, cell, min(left, 10))


async def _play(record: Record, cell: RecordCell, seconds: float) -> None:
    try:
        (progress,) = await trial_runner().run([cell.changed_run.setup], cell.count, seconds)
    except Stopped as error:
        cell.unknown = str(error)
        return
    if progress.finished:
        await sync_to_async(_conclude)(record, cell, progress.trials)


def _conclude(record: Record, cell: RecordCell, trials: Sequence[Trial]) -> None:
    if cell is record.cells[0]:
        record.good_day = trials
    elif record.good_day and all(a == b for a, b in zip(trials, record.good_day, strict=False)):
        if not _strikes(record, cell, trials):
            cell.unknown = "Not tested: this struck none of its trials."
            return
        cell.made_no_difference = len(trials) == len(record.good_day)
    cell.summary = summarise(trials)


def _strikes(record: Record, cell: RecordCell, trials: Sequence[Trial]) -> bool:
    """Whether a condition that changed no figure shows in any event, as a text that code drops."""
    for trial in {trial.case: trial for trial in trials}.values():
        draw = {"seed": str(trial.seed)} | ({"case": trial.case} if trial.case else {})
        before, after = (
            simulate(each.changed_run.with_changes(changed(each.changed_run.changes, **draw)).setup)
            for each in (record.cells[0], cell)
        )
        if after.slips or after.agrees_with(before) < len(after.events):
            return True
    return False
