"""A challenge's days on its page: which run is open, and the marks that lead to the others."""

from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from catalog.core.errors import NotFound
from catalog.player.url import Changes, PlayerURL
from simulator.lessons.brief import needed
from simulator.lessons.days import DayResult, PlannedDay
from simulator.scenario.problems import quoted

KEYS = ("day", "trial")


@dataclass(frozen=True)
class OpenedRun:
    """The run that the player shows."""

    result: DayResult
    trial: int
    changes: Changes
    """What the address said to choose it."""


def open_run(results: list[DayResult], query: QueryDict, folder: str) -> OpenedRun:
    """The one that the address names, or else the first that missed a goal."""
    changes = tuple((key, str(query[key])) for key in KEYS if query.get(key))
    asked, back = dict(changes), [("Back to the challenge", folder)]
    result = next((each for each in results if not each.passed), results[0])
    if "day" in asked:
        by_name = {each.day.name: each for each in results}
        if asked["day"] not in by_name:
            raise NotFound(f"This challenge has no day called {quoted(asked['day'])}.", back)
        result = by_name[asked["day"]]
    trials = {str(n + 1): n for n in range(len(result.day.trials))}
    if "trial" in asked and asked["trial"] not in trials:
        cause = f"That day's trials are numbered 1 to {len(trials)}, not {quoted(asked['trial'])}."
        raise NotFound(cause, back)
    return OpenedRun(result, trials.get(asked.get("trial", ""), result.telling), changes)


def cards(results: list[DayResult], opened: OpenedRun, address: PlayerURL) -> list[dict[str, Any]]:
    """`address` holds the student's settings, and no day."""
    return [_card(result, opened, address.at("end")) for result in results]


def _card(result: DayResult, opened: OpenedRun, address: PlayerURL) -> dict[str, Any]:
    day, is_open = result.day, result.day == opened.result.day
    trial = opened.trial if is_open and opened.trial < len(result.marks) else result.telling
    there = (*address.changes, ("day", day.name))
    trials = [
        {
            "number": n + 1,
            "label": _trial_label(day, n),
            "met": n not in result.missed,
            "current": is_open and n == opened.trial,
            "address": address.but(changes=(*there, ("trial", str(n + 1)))),
        }
        for n in range(len(result.marks))
    ]
    return {
        "title": day.title,
        "passed": result.passed,
        "current": is_open,
        "address": address.but(changes=there),
        "marks": [each.at_a_glance() for each in result.marks[trial]],
        "trials": trials if len(day.trials) > 1 else [],
        "needed": needed(day),
        "unplayed": len(day.trials) - len(result.marks),
    }


def _trial_label(day: PlannedDay, trial: int) -> str:
    settings = dict(day.trials[trial].settings)
    return ", ".join(f"{key} {settings[key]}" for key in ("case", "seed") if key in settings)
