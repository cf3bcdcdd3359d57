"""Trials of a real model beside the stand-in's, on the same seeds: as data, and as a table."""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from simulator.engine.trace import REAL_REPLY, Trace
from simulator.metering import figures
from simulator.playback.trials import report
from simulator.playback.trials.running import Trial, trial_of
from simulator.playback.trials.summary import summarise
from simulator.playback.trials.tally import Rate
from simulator.scenario.files import OUTCOMES

ASSUMED = "The stand-in reads no prose, so its rates follow from its rules and the slip rate."


@dataclass(frozen=True)
class Observed:
    """One side of a trial: the real model's, or the stand-in's."""

    trial: Trial
    is_malformed: bool = False
    """The model wrote broken JSON, called an unknown tool or was cut off."""
    has_habit: bool | None = None
    """On a bad day or its control. None if the run never came to the tool in question."""


@dataclass(frozen=True)
class PairedTrial:
    run: str
    """Its name in a recording."""
    day: str
    real: Observed
    stand_in: Observed | None = None


@dataclass
class Measurement:
    model: str
    title: str
    about: str = ""
    """The faults, if there are any."""
    habit: str = ""
    """On a bad day, what is counted."""
    trials: list[PairedTrial] = field(default_factory=list)
    """Not one that the endpoint or the spending limit cut short."""
    stopped: str = ""

    @property
    def days(self) -> dict[str, list[PairedTrial]]:
        names = dict.fromkeys(each.day for each in self.trials)
        return {name: [each for each in self.trials if each.day == name] for name in names}


class FigureRow(NamedTuple):
    label: str
    real: str
    stand_in: str


def observed(trace: Trace, seed: int, case: str | None, has_habit: bool | None = None) -> Observed:
    is_malformed = any(event.rule == REAL_REPLY and not event.ok for event in trace.events)
    return Observed(trial_of(trace, seed, case), is_malformed, has_habit)


def figure_rows(trials: Sequence[PairedTrial], habit: str) -> list[FigureRow]:
    """For one day, which must have a trial."""
    sides = _sides(trials)
    tests: dict[str, Callable[[Observed], bool | None]] = {habit: _has_habit} if habit else {}
    tests |= {name.replace("_", " "): _ends_as(name) for name in OUTCOMES}
    tests["with a harmful effect"] = lambda each: each.trial.harmful
    tests["with a malformed reply"] = lambda each: each.is_malformed
    rows = []
    for label, test in tests.items():
        rates = [_rate(side, test) for side in sides]
        if label in (habit, "correct") or any(rate.events for rate in rates):
            rows.append(
                FigureRow(label, _in_words(rates[0]), _in_words(rates[1]) if sides[1] else "")
            )
    real, stand_in = (summarise([each.trial for each in side]) if side else None for side in sides)
    assert real
    times = (figures.duration(each.p50_ms) if each else "" for each in (real, stand_in))
    costs = (figures.per_thousand(each.mean_cost) if each else "" for each in (real, stand_in))
    return [*rows, FigureRow("median time", *times), FigureRow("cost of 1,000 runs", *costs)]


def remarks(measured: Measurement) -> Iterator[str]:
    if measured.habit and (blind := sum(t.real.has_habit is None for t in measured.trials)):
        yield (
            f"In {figures.counted(blind, 'trial')}, the run never called the tool in question. "
            "The first rate leaves those out."
        )
    if any(each.trial.outcome == "not_judged" for side in _sides(measured.trials) for each in side):
        yield "A trial that is not judged may have been right, so the rate of correct is a floor."
    if any(each.stand_in for each in measured.trials):
        yield f"Brackets hold 95% intervals. {ASSUMED} Its time and cost are simulated."
    if measured.trials:
        yield f"{measured.model} is a real model. The tools and their times are simulated."


def as_text(measured: Measurement) -> str:
    count = figures.counted(len(measured.trials), "trial")
    lines = [f"{measured.title}: {count} of {measured.model}", *textwrap.wrap(measured.about, 100)]
    for day, trials in measured.days.items():
        has_stand_in = any(each.stand_in for each in trials)
        heading = FigureRow(day.capitalize(), measured.model, "the stand-in" * has_stand_in)
        lines += ["", *report.aligned([heading, *figure_rows(trials, measured.habit)])]
    return "\n".join([*lines, "", *textwrap.wrap(" ".join(remarks(measured)), 100)]).rstrip()


def as_data(measured: Measurement) -> dict[str, Any]:
    days = [_day_as_data(trials, measured.habit) for trials in measured.days.values()]
    return {
        "real_model": measured.model,
        **(days[0] if days else {"trials": 0, "runs": []}),
        **(
            {"bad_day": measured.about, "control": next(iter(days[1:]), None)}
            if measured.habit
            else {}
        ),
        "stopped": measured.stopped or None,
    }


def compared(before: Measurement, now: Measurement) -> str:
    """Over the trials that both have, with the same seed and case. Each day stands apart."""
    earlier = {(each.day, *each.real.trial[:2]): each.real for each in before.trials}
    habit = now.habit if now.habit == before.habit else ""
    lines = []
    for day, trials in now.days.items():
        found = ((earlier.get((day, *each.real.trial[:2])), each.real) for each in trials)
        if pairs := [(old, new) for old, new in found if old]:
            lines += [f"{day.capitalize()}:"] if day else []
            lines += _changes(pairs, habit)
    if not lines:
        return "The earlier recording has no trial with the same seed and case."
    heading = f"Against {before.title} with {before.model}, in the same seeds and cases:"
    return "\n".join([heading, *lines])


def _changes(pairs: Sequence[tuple[Observed, Observed]], habit: str) -> Iterator[str]:
    tests = {habit: _has_habit} if habit else {}
    for label, test in (tests | {"correct": _ends_as("correct")}).items():
        old, new = (_rate(side, test) for side in zip(*pairs, strict=True))
        yield f"  {label}: was {_in_words(old)}, and is now {_in_words(new)}"
        if old.trials and new.trials and not (old.is_clearly_over(new) or new.is_clearly_over(old)):
            yield "    The intervals overlap, so any difference may be chance."
    moves = Counter((old.trial.outcome, new.trial.outcome) for old, new in pairs)
    yield from (
        f"  {n:,} went from {old} to {new}" for (old, new), n in moves.items() if old != new
    )


def _sides(trials: Sequence[PairedTrial]) -> tuple[list[Observed], list[Observed]]:
    return [each.real for each in trials], [each.stand_in for each in trials if each.stand_in]


def _day_as_data(trials: Sequence[PairedTrial], habit: str) -> dict[str, Any]:
    def side_as_data(side: list[Observed]) -> dict[str, Any]:
        data = report.as_data([each.trial for each in side])
        data["malformed"] = sum(each.is_malformed for each in side)
        if habit:
            rate = _rate(side, _has_habit)
            low, high = rate.interval if rate.trials else (None, None)
            data["habit"] = {"what": habit, **rate._asdict(), "low": low, "high": high}
        return data

    real, stand_in = _sides(trials)
    return side_as_data(real) | {"stand_in": side_as_data(stand_in) if stand_in else None}


def _has_habit(each: Observed) -> bool | None:
    return each.has_habit


def _ends_as(outcome: str) -> Callable[[Observed], bool | None]:
    return lambda each: each.trial.outcome == outcome


def _rate(side: Sequence[Observed], test: Callable[[Observed], bool | None]) -> Rate:
    results = [result for result in map(test, side) if result is not None]
    return Rate(sum(results), len(results))


def _in_words(rate: Rate) -> str:
    if not rate.trials:
        return "not measured"
    low, high = map(figures.percent, rate.interval)
    return f"{rate.events:,} of {rate.trials:,}, {figures.percent(rate.share)} ({low} to {high})"
