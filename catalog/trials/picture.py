"""The picture of patterns against tasks, which `trials/picture.html` draws."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from catalog.player.stage.cues import percent
from catalog.trials.tasks import ComparedDesign, WorldTask
from simulator.metering import figures
from simulator.playback.trials.tally import Tally

_FAR = 4
"""A figure of more than so many times the median would crush the other bars, and runs off."""


@dataclass(frozen=True)
class PictureBar:
    text: str
    width: str
    runs_off: bool = False


@dataclass(frozen=True)
class PictureCell:
    task: WorldTask
    design: ComparedDesign | None
    bars: tuple[PictureBar, ...] = ()
    """Wrong answers, time and cost, once its trials are finished."""
    harm_width: str = ""
    wins: bool = False
    wins_without_slips: bool = False


@dataclass(frozen=True)
class PictureRow:
    slug: str
    title: str
    cells: list[PictureCell]


def picture_rows(tasks: Sequence[WorldTask]) -> list[PictureRow]:
    titles = {design.slug: design.title for task in tasks for design in task.designs}
    wrong = [each.at_worst("wrong").share for task in tasks for each in task.standings]
    return [
        PictureRow(slug, title, [_cell(task, slug, max(wrong, default=0)) for task in tasks])
        for slug, title in titles.items()
    ]


def _cell(task: WorldTask, slug: str, most_wrong: float) -> PictureCell:
    """Wrong answers have one scale for all tasks. Time and cost have one for each."""
    design = next((each for each in task.designs if each.slug == slug), None)
    if not (design and (standing := design.standing)):
        return PictureCell(task, design)
    wrong, harmful = (standing.at_worst(figure).share for figure in ("wrong", "harmful"))
    cost = figures.dollars(standing.days[0].cost_per_thousand, 2)
    bars = (
        PictureBar(figures.percent(wrong), percent(wrong, most_wrong)),
        _bar(figures.duration(standing.time), standing.time, [s.time for s in task.standings]),
        _bar(cost, standing.cost, [s.cost for s in task.standings]),
    )
    choices = (task.choice, task.choice_without_slips)
    wins = (bool(choice and choice.is_won_by(design.title)) for choice in choices)
    return PictureCell(task, design, bars, percent(harmful, most_wrong), *wins)


def _bar(text: str, value: float, column: Sequence[float]) -> PictureBar:
    limit = _FAR * sorted(column)[len(column) // 2]
    full = max(each for each in column if each <= limit)
    return PictureBar(text, percent(min(value, full), full), runs_off=value > full)


def outcome_bar(tally: Tally) -> Iterator[tuple[str, str, str]]:
    """The hue, x and width of each outcome that some trial had."""
    before = 0
    for hue, count in (
        ("wrong", tally.wrong),
        ("unanswered", tally.no_answer + tally.not_judged),
        ("escalated", tally.other_escalations + tally.partial),
        ("correct", tally.right),
    ):
        if count:
            yield hue, percent(before, tally.trials), percent(count, tally.trials)
        before += count
