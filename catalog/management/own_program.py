"""`FILE.py --world WORLD`: your own program as a scenario, for `simulate` and `trials`."""

from dataclasses import replace
from pathlib import Path

from django.core.management import CommandError

from catalog.content.library import library
from simulator.engine import simulate
from simulator.library.entries import Entry, Pair
from simulator.metering.figures import counted
from simulator.playback.experiment import Experiment
from simulator.playback.programs.steps import program_steps
from simulator.playback.replay import Replay
from simulator.programs.own_file import OwnProgram
from simulator.programs.pairs import PATTERNS
from simulator.scenario.files import RunDefinition
from simulator.scenario.loader import SUFFIXES, load_world, read_file
from simulator.scenario.problems import ScenarioError
from simulator.scenario.scenario import Scenario
from simulator.scenario.world.outline import Outline


def own_entry(path: Path, world_name: str | None, run: str | None) -> Entry:
    try:
        world, outline = _world(world_name)
    except ScenarioError as error:
        return Entry(path, None, error.problems)
    runs = {"normal": RunDefinition()}
    if run and run not in runs:
        runs |= _bad_days(world, outline)
    program = OwnProgram(path, outline, world.default_model)
    named = replace(world, slug=f"{path.name}@{world.slug}", title=f"{path.name}: {world.title}")
    return Entry(path, replace(named, runs=runs, programs=dict.fromkeys(runs, program)))


def own_replay(scenario: Scenario, run: str, experiment: Experiment) -> Replay:
    """Unlike `replay`, it does not also play the run as written."""
    setup = experiment.applied_to(scenario.setup(run))
    assert setup.program
    trace = simulate(setup)
    steps = program_steps(trace, setup.program.outline)
    return Replay(scenario, run, setup, trace, steps, "", own_loop=True)


def crash_summary(program: OwnProgram) -> str:
    setup, report = program.crashes[0]
    case = f" --set case={setup.harness.case}" if setup.harness.case else ""
    return (
        f"{program.path} failed in {len(program.crashes):,} of {counted(program.plays, 'trial')}, "
        f"first with --set seed={setup.harness.seed}{case}:\n{report}"
    )


def _world(name: str | None) -> tuple[Scenario, Outline]:
    if not name:
        names = ", ".join(world.slug for world in library().worlds())
        raise CommandError(f"say where to play the program, with --world and one of {names}")
    if (path := Path(name)).suffix.lower() in SUFFIXES:
        return load_world(read_file(path), path.stem, library().folders[::-1])
    if pair := next((pair for pair in library().pairs() if pair.world.slug == name), None):
        return pair.world, pair.outline
    if broken := library().get(slug := f"react@{name}"):
        raise ScenarioError(broken.load_problems)
    raise CommandError(library().why_unknown(slug))


def _bad_days(world: Scenario, outline: Outline) -> dict[str, RunDefinition]:
    """Those of all the general patterns, without what is said of their programs."""
    pairs = (Pair(pattern, world, outline).entry.scenario for pattern in PATTERNS)
    return {
        name: run.model_copy(update={"title": None, "takeaway": None})
        for pair in filter(None, pairs)
        for name, run in pair.runs.items()
        if run.kind == "failure"
    }
