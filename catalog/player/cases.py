"""The control that chooses a world's case."""

from dataclasses import dataclass

from catalog.player.url import PlayerURL
from simulator.playback.edits import contradicts_case
from simulator.playback.experiment import FACT, Experiment
from simulator.playback.replay import Replay, replay
from simulator.scenario.scenario import Setup


@dataclass(frozen=True)
class CaseLink:
    title: str
    address: PlayerURL
    current: bool


def title_of(setup: Setup, name: str | None) -> str:
    if name is None:
        return "As written"
    return setup.world.cases[name].title or name.replace("-", " ").replace("_", " ").capitalize()


def chosen_title(played: Replay) -> str:
    """The case's title, unless the run was written for that case or an edit contradicts it."""
    setup = played.setup
    return title_of(setup, setup.case) if _is_chosen(played) and not contradicts_case(setup) else ""


def links(played: Replay, address: PlayerURL) -> list[CaseLink]:
    """Each keeps the lab's settings and faults. Edited facts would hide the case, so they go."""
    if played.own_loop:  # another case would need the student's program to run again
        return []
    setup, written = played.setup, (played.authored or played).setup.case
    kept = tuple(pair for pair in address.changes if not _is_truth(pair[0]))
    # The lab shows outcomes. Without it, a case is something to step through.
    start = address.at("end" if address.lab else 0)
    return [
        CaseLink(
            title_of(setup, name),
            start.but(changes=(*kept, ("case", name)) if name and name != written else kept),
            name == setup.case and not contradicts_case(setup),
        )
        for name in dict.fromkeys([written, *setup.world.cases])
    ]


def in_same_case(played: Replay, run: str) -> tuple[Replay, tuple[tuple[str, str], ...]]:
    """Another run in the case that was chosen for this one, and what its address needs."""
    other, case = replay(played.scenario, run), played.setup.case
    if not case or not _is_chosen(played) or case == other.setup.case:
        return other, ()
    changes = (("case", case),)
    return replay(played.scenario, run, Experiment(changes)), changes


def _is_chosen(played: Replay) -> bool:
    return played.setup.case != (played.authored or played).setup.case


def _is_truth(key: str) -> bool:
    return key == "case" or key.startswith(FACT)
