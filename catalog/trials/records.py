"""A run's record: how its trials end on a good day, and on each of its world's bad days."""

import asyncio
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import urlencode

from asgiref.sync import sync_to_async
from cachetools import LRUCache, cached
from django.conf import settings
from django.http import QueryDict
from django.urls import reverse

from catalog.content.library import library
from catalog.core.page_cache import clear_pages
from catalog.core.workers import Stopped
from catalog.player.lab.query import spell, spell_fault
from catalog.player.url import Changes
from catalog.trials import stored
from catalog.trials.changed_run import ChangedRun, changed
from catalog.trials.plan import TrialsURL
from catalog.trials.runner import TrialRunner
from catalog.trials.stored import UNCHANGED, UNTESTED, DayTally
from simulator.engine import simulate
from simulator.library.entries import Pair
from simulator.playback.experiment import FACT
from simulator.playback.replay import replay
from simulator.playback.trials.running import Trial
from simulator.playback.trials.tally import tally
from simulator.scenario.harness import Harness
from simulator.scenario.scenario import Scenario
from simulator.scenario.world.conditions import Condition

CACHED_RECORDS = 256

Subject = Scenario | Pair
"""A pair's scenario takes some work to make, and a record that is stored never needs it."""


@dataclass(eq=False)
class RecordCell:
    subject: Subject
    run: str
    condition: Condition
    changes: Changes
    count: int
    result: DayTally | None = None
    trouble: str = ""
    """Why it will never have a result."""

    @property
    def is_due(self) -> bool:
        return not (self.result or self.trouble)

    @property
    def address(self) -> TrialsURL:
        count = self.result.tally.trials if self.result else self.count
        path = reverse("trials", args=[self.subject.slug, self.run])
        return TrialsURL(path, self.changes, trials=str(count))

    @cached_property
    def changed_run(self) -> ChangedRun:
        scenario = self.subject.entry.scenario if isinstance(self.subject, Pair) else self.subject
        assert scenario, "a pair that its world cannot support has no record"
        return ChangedRun.read(replay(scenario, self.run), QueryDict(urlencode(self.changes)))


@dataclass(eq=False)
class TrackRecord:
    key: str
    cells: list[RecordCell]
    """The good day first. There are none if no judge could mark the trials."""
    good_day: Sequence[Trial] = field(default_factory=list)

    @property
    def is_due(self) -> bool:
        return any(cell.is_due for cell in self.cells)

    def blank(self) -> "TrackRecord":
        """The same one with nothing played."""
        return TrackRecord(
            self.key, [replace(cell, result=None, trouble="") for cell in self.cells]
        )

    @property
    def results(self) -> list[DayTally]:
        """One for each day, or none until every day has one."""
        found = [cell.result for cell in self.cells if cell.result]
        return found if len(found) == len(self.cells) else []


def columns(scenario: Scenario) -> list[Condition]:
    """A good day, and then the conditions as the scenario meets them."""
    named = [c.model_copy(update={"title": c.title or n}) for n, c in scenario.conditions.items()]
    if not named:
        return []
    good_day = Condition(
        title="A good day",
        description="Nothing goes wrong. The trials draw on the world's mix of cases.",
        trials=min(condition.trials for condition in named),
    )
    return [good_day, *named]


def trial_count(condition: Condition) -> int:
    return min(condition.trials, int(settings.COMPARE_TRIALS))


def spelt(harness: Harness) -> dict[str, str]:
    return {name: spell(name, value) or "off" for name, value in harness.given().items()}


def record_of(subject: Subject, run: str = "normal", changes: Changes = ()) -> TrackRecord:
    """As far as it has been played. Every caller gets the same one."""
    record = _record(subject, run, changes, int(settings.COMPARE_TRIALS))
    # Asked each time, since another process may have played it meanwhile.
    if record.is_due and (results := stored.load(record.key)):
        for cell, result in zip(record.cells, results, strict=True):
            cell.result = result
    return record


# An edited file, or an edited world, loads as a new Scenario, and so starts a new record.
@cached(LRUCache(CACHED_RECORDS), lock=threading.Lock())
def _record(subject: Subject, run: str, changes: Changes, most_trials: int) -> TrackRecord:
    scenario, pattern = (
        (subject.world, subject.pattern) if isinstance(subject, Pair) else (subject, "")
    )
    cells = [
        RecordCell(subject, run, day, under(day, changes), min(day.trials, most_trials))
        for day in columns(scenario)
        if pattern or scenario.tables.judge
    ]
    counts, models = [cell.count for cell in cells], dict(scenario.models)
    terms = repr((pattern, run, changes, counts, scenario.default_model, models))
    texts = [source.document.text for source in scenario.sources]
    return TrackRecord(stored.digest([*texts, terms]), cells)


def under(condition: Condition, changes: Changes) -> Changes:
    facts = {FACT + name: value for name, value in condition.facts.items()}
    faults = (("fault", spell_fault(fault)) for fault in condition.faults)
    return (*changed(changes, **spelt(condition.harness), **facts), *faults)


async def fill(records: Sequence[TrackRecord], runner: TrialRunner, seconds: float) -> None:
    """Play what is due, in order and on all of the workers, for about that long. Raises Refusal."""
    deadline, due = time.monotonic() + seconds, (record for record in records if record.is_due)
    await asyncio.gather(*(_take_turns(due, runner, deadline) for _ in range(runner.size)))


async def _take_turns(due: Iterator[TrackRecord], runner: TrialRunner, deadline: float) -> None:
    for record in due:
        for cell in record.cells:
            while cell.is_due:
                if (left := deadline - time.monotonic()) <= 0:
                    return
                await _play(record, cell, runner, min(left, 10))
        if record.results:
            await sync_to_async(_publish)(record)


def _publish(record: TrackRecord) -> None:
    stored.save(record.key, record.results)
    if record.cells[0].subject in library().pairs():  # patterns' pages say where they win
        clear_pages()


async def _play(record: TrackRecord, cell: RecordCell, runner: TrialRunner, seconds: float) -> None:
    changed_run = await sync_to_async(lambda: cell.changed_run)()
    if errors := changed_run.lab_query.errors:
        cell.trouble = f"Not known: {' '.join(errors.values())}"
        return
    try:
        (progress,) = await runner.run([changed_run.setup], cell.count, seconds)
    except Stopped as error:
        cell.trouble = str(error)
        return
    if progress.finished:
        cell.result = await sync_to_async(_result)(record, cell, progress.trials)


def _result(record: TrackRecord, cell: RecordCell, trials: Sequence[Trial]) -> DayTally:
    if cell is record.cells[0]:
        record.good_day = trials
    elif _are_alike(trials, record.good_day):
        if not _strikes(record, cell, trials):
            return DayTally(tally(trials), UNTESTED)
        if len(trials) == len(record.good_day):
            return DayTally(tally(trials), UNCHANGED)
    return DayTally(tally(trials))


def _are_alike(trials: Sequence[Trial], good_day: Sequence[Trial]) -> bool:
    """Where the good day did not play a seed, a trial must end and cost as one of its own did."""
    seen = {(trial.outcome, trial.cost_usd) for trial in good_day}
    same = all(one == other for one, other in zip(trials, good_day, strict=False))
    return same and all((trial.outcome, trial.cost_usd) in seen for trial in trials)


def _strikes(record: TrackRecord, cell: RecordCell, trials: Sequence[Trial]) -> bool:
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
