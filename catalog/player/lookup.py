"""Finds the run and the step that an address names, for the player's page and for a room."""

from django.http import QueryDict

from catalog.content.library import find_run
from catalog.core.errors import NotFound
from catalog.player.lab.query import LabQuery, read_query
from catalog.player.url import PlayerURL
from simulator.metering.figures import counted
from simulator.playback.replay import LogScenario, Replay, replay
from simulator.scenario.problems import quoted


def find_replay(slug: str, run: str, query: QueryDict) -> tuple[Replay, LabQuery]:
    scenario, run = find_run(slug, run)
    lab_query = read_query(query, replay(scenario, run).setup)
    if isinstance(scenario, LogScenario) and (lab_query.changes or lab_query.errors):
        raise NotFound(
            "A recording cannot be changed in the lab. Make a scenario of it first.",
            [("Play it as it was recorded", str(PlayerURL(slug, run)))],
        )
    return replay(scenario, run, lab_query.experiment), lab_query


def find_step(step: str, played: Replay, address: PlayerURL) -> int:
    last = len(played.steps)
    numbers = {str(number): number for number in range(last + 1)} | {"end": last}
    if step not in numbers:
        raise NotFound(
            f"The run “{played.title}” has {counted(last, 'step')}, and none is {quoted(step)}.",
            [("Start the run", str(address)), (f"Go to step {last}", str(address.at(last)))],
        )
    return numbers[step]
