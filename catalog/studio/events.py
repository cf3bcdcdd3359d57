"""Each run's events under the steps that cover them, for an author who is writing steps."""

from typing import Any

from simulator.playback.replay import Replay, replay
from simulator.scenario.scenario import Scenario

_LONGEST = 140


def listing(scenario: Scenario) -> list[dict[str, Any]]:
    """A world has no steps to write."""
    runs = (replay(scenario, name) for name in scenario.runs if not scenario.program)
    return [{"played": played, "steps": _steps(played)} for played in runs]


def _steps(played: Replay) -> list[dict[str, Any]]:
    return [
        {
            "events": [
                (event, event.text[:_LONGEST]) for event in played.trace.events[s.start : s.end]
            ],
            "title": s.title,
            "written": index < len(played.run.steps),
        }
        for index, s in enumerate(played.steps)
    ]
