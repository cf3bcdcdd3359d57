"""Trials in a lesson: their table, and the trials page that plays the very same ones."""

from typing import Any

from django.urls import reverse

from catalog.player.lab.query import LabQuery
from catalog.trials.changed_run import changed
from catalog.trials.plan import TrialsURL
from simulator.lessons.files import Trials
from simulator.lessons.lesson import Lesson
from simulator.lessons.trials import Sample


def trials_address(
    lesson: Lesson, name: str, sweep: str = "", values: tuple[str, ...] = ()
) -> TrialsURL:
    address = _address(lesson, name, lesson.sample(name))
    return address.but(sweep=sweep, values=",".join(values))


def trials_table(lesson: Lesson, written: Trials) -> dict[str, Any]:
    first = written.runs[0]
    if not written.sweep:
        rows = [
            (lesson.run_named(name).label, lesson.sample(name), trials_address(lesson, name))
            for name in written.runs
        ]
        return {"heading": "Run", "rows": rows}
    swept = lesson.sweep(first, written.sweep, written.values)
    return {
        "heading": written.sweep,
        "caption": lesson.run_named(first).label,
        "rows": [(value, each, _address(lesson, first, each)) for value, each in swept.items()],
        "sweep": trials_address(lesson, first, written.sweep, written.values),
    }


def _address(lesson: Lesson, name: str, sample: Sample) -> TrialsURL:
    played, changes = lesson.run_named(name).played, LabQuery(sample.experiment).changes
    if case := dict(sample.experiment.settings).get("case"):
        changes = changed(changes, case=str(case))
    path = reverse("trials", args=[played.scenario.slug, played.name])
    return TrialsURL(path, changes, trials=str(sample.count))
