"""An open design's trials beside those of the catalog's patterns, on the same days and seeds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from catalog.content.library import library, pairs_in
from catalog.core.errors import Refusal
from catalog.core.workers import Stopped
from catalog.player.lab.query import spell_fault
from catalog.trials import dots
from catalog.trials.axis import TimeAxis
from catalog.trials.changed_run import ChangedRun
from catalog.trials.picture import picture_rows
from catalog.trials.records import RecordCell, TrackRecord
from catalog.trials.runner import trial_runner
from catalog.trials.stored import DayTally
from catalog.trials.tasks import ComparedDesign, WorldTask, task_of
from catalog.workshop.api import in_turn
from catalog.workshop.exercise_pages import require_workshop
from catalog.workshop.marking import played_trials, tokens_in
from catalog.workshop.store import store
from simulator.exercises.exercise import Exercise
from simulator.exercises.ladder import ladder
from simulator.playback.trials.running import Trial
from simulator.playback.trials.summary import summarise
from simulator.playback.trials.tally import tally
from simulator.programs.spec import BadSpec
from simulator.programs.transport import json_object
from simulator.providers.incoming import RequestRefused
from simulator.providers.payload import Json
from simulator.scenario.world.conditions import Condition

OWN = "your design"
"""Its slug in the picture, which no pattern can have."""
PART_SECONDS = 1
"""How long one request has the catalog's trials played. The page asks again for more."""


@dataclass(frozen=True)
class OwnDay:
    """The student's trials on one day."""

    tokens: dict[Trial, str]

    def trial_url(self, trial: Trial) -> str:
        return reverse("own-run", args=[self.tokens[trial], "end"])


@dataclass(frozen=True)
class PlottedDay:
    links: OwnDay | ChangedRun
    trials: Sequence[Trial]


@require_POST
async def plot(request: HttpRequest, slug: str) -> HttpResponse:
    """Takes {"runs": [tokens], "day": name, "pattern": slug}, and each may be left out."""
    require_workshop()
    try:
        exercise, asked = await sync_to_async(_design)(slug), json_object(request.body)
        own = await in_turn(lambda: _own_days(exercise, asked)) if asked.get("runs") else []
    except RequestRefused as refusal:
        return _as_text(refusal, refusal.status)
    except BadSpec as error:
        return _as_text(error, 400)
    try:
        task = await sync_to_async(_catalog)(exercise)
        played = await _catalog_days(task)
    except (Refusal, Stopped) as error:
        return _as_text(error, 503)
    if played is None:
        return JsonResponse({"due": True})
    if own:
        played = {OWN: own} | played
    html = await sync_to_async(_drawn)(exercise, task, played, asked)
    return JsonResponse({"html": html})


def _as_text(cause: Exception, status: int) -> HttpResponse:
    return HttpResponse(str(cause).encode(errors="replace"), "text/plain; charset=utf-8", status)


def _design(slug: str) -> Exercise:
    exercise = ladder(library()).find(slug)
    if not exercise.file.budget:
        raise BadSpec(f"{exercise.slug} has no budget, and so no trials to plot")
    return exercise


def _own_days(exercise: Exercise, asked: Json) -> list[PlottedDay]:
    """Nothing, unless every trial was played: a part could not be compared with the whole."""
    tokens = tokens_in(asked, exercise)
    with store.reading_all(tokens) as runs:
        played = played_trials(exercise, runs)
    if len(played) < len(tokens):
        return []
    days = (
        {each.trial: token for token, each in played.items() if each.condition is day}
        for day in exercise.all_conditions
    )
    return [PlottedDay(OwnDay(day), list(day)) for day in days]


@lru_cache(maxsize=8)
def _catalog(exercise: Exercise) -> WorldTask:
    """The exercise's world with the exercise's days, and nothing played."""
    written = exercise.file.conditions
    pairs = {pair.pattern: pair for pair in pairs_in(str(next(iter(written.values())).world))}
    task, designs = task_of(list(pairs.values())), []
    days = [Condition(title=day.title) for day in exercise.all_conditions]
    for design in (each for each in task.designs if each.record):
        cells = []
        for day, about in zip(exercise.all_conditions, days, strict=True):
            faults = (("fault", spell_fault(fault)) for fault in written[day.name].faults)
            changes = (*written[day.name].set.items(), ("seed", str(day.seeds[0])), *faults)
            cells.append(RecordCell(pairs[design.slug], "normal", about, changes, len(day.seeds)))
        designs.append(replace(design, record=TrackRecord("", cells)))
    return replace(task, days=days, designs=designs)


async def _catalog_days(task: WorldTask) -> dict[str, list[PlottedDay]] | None:
    """By pattern, or None while some trials are still due. The runner caches what it has played."""
    found: dict[str, list[PlottedDay]] = {design.slug: [] for design in task.designs}
    for cells in zip(*(record.cells for record in task.records), strict=True):
        runs = await sync_to_async(_changed_runs)(cells)
        series = await trial_runner().run([run.setup for run in runs], cells[0].count, PART_SECONDS)
        if not all(each.finished for each in series):
            return None
        for days, run, each in zip(found.values(), runs, series, strict=True):
            days.append(PlottedDay(run, each.trials))
    return found


def _changed_runs(cells: Sequence[RecordCell]) -> list[ChangedRun]:
    return [cell.changed_run for cell in cells]


def _drawn(
    exercise: Exercise, task: WorldTask, played: dict[str, list[PlottedDay]], asked: Json
) -> str:
    if not task.designs:  # the course leaves out every general pattern
        return ""
    titles = {OWN: "Your design"} | {design.slug: design.title for design in task.designs}
    designs = [
        ComparedDesign(slug, titles[slug], "", _filled(task.records[0], days))
        for slug, days in played.items()
    ]
    names, patterns = list(exercise.conditions), [design.slug for design in task.designs]
    day = names.index(asked["day"]) if asked.get("day") in names else 0
    pattern = asked["pattern"] if asked.get("pattern") in patterns else patterns[0]
    shown = {slug: played[slug][day] for slug in (OWN, pattern) if slug in played}
    axis = TimeAxis.covering([trial.wall_ms for each in shown.values() for trial in each.trials])
    context = {
        "rows": picture_rows([replace(task, designs=designs)]),
        "own": OWN,
        "pattern": pattern,
        "days": exercise.all_conditions,
        "day": names[day],
        "axis": axis,
        "swarms": [
            (
                slug,
                titles[slug],
                each.links,
                summarise(each.trials),
                dots.lanes(each.trials, (), axis),
            )
            for slug, each in shown.items()
        ],
    }
    return render_to_string("workshop/design-plot.html", context)


def _filled(blank: TrackRecord, days: Sequence[PlottedDay]) -> TrackRecord:
    pairs = zip(blank.cells, days, strict=True)
    return TrackRecord(
        "", [replace(cell, result=DayTally(tally(day.trials))) for cell, day in pairs]
    )
