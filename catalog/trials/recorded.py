"""The trials of a real model's recording, plotted beside the stand-in's rates."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from catalog.content.library import find_run
from catalog.core.errors import NotFound
from catalog.trials import dots
from catalog.trials.axis import TimeAxis
from simulator.playback.replay import replay
from simulator.playback.trials.measurement import PairedTrial, figure_rows, remarks
from simulator.playback.trials.running import Trial
from simulator.playback.trials.summary import summarise


@dataclass(frozen=True)
class RecordedDay:
    slug: str
    name: str
    paired: list[PairedTrial]

    @property
    def trials(self) -> list[Trial]:
        return [each.real.trial for each in self.paired]

    def trial_url(self, trial: Trial) -> str:
        run = next(each.run for each in self.paired if each.real.trial is trial)
        return reverse("play", args=[self.slug, run, 0])


@require_safe
@never_cache
def recorded_trials(request: HttpRequest, slug: str) -> HttpResponse:
    played = replay(*find_run(slug))
    if (measured := played.measurement) is None:
        links = [("Play it", reverse("play", args=[slug]))]
        raise NotFound("That is not a recording of a real model's trials.", links)
    # The days share an axis, so that their times can be compared.
    axis = TimeAxis.covering([each.real.trial.wall_ms for each in measured.trials] or [0])
    days = [RecordedDay(slug, name, paired) for name, paired in measured.days.items()]
    context = {
        "played": played,
        "measured": measured,
        "remarks": list(remarks(measured)),
        "axis": axis,
        "days": [
            (
                day,
                figure_rows(day.paired, measured.habit),
                summarise(day.trials),
                dots.lanes(day.trials, (), axis),
            )
            for day in days
        ],
    }
    return render(request, "trials/recorded.html", context)
