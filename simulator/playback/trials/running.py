"""One trial: a run with a seed, in one case or in whichever the seed draws from the world's mix."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from simulator.engine.chance import Toss, WatchedSeed, draw
from simulator.engine.start import measure
from simulator.engine.trace import Trace
from simulator.scenario.scenario import Setup
from simulator.scenario.values import MAX_COUNT

DEFAULT_TRIALS = 1000
MAX_TRIALS = 100_000
_MOST_TOSSES, _MOST_PATHS = 40, 5000


class Trial(NamedTuple):
    seed: int
    case: str | None
    outcome: str
    wall_ms: int
    cost_usd: Decimal
    harmful: bool = False
    """An effect acted that was not due, or acted twice, or had the wrong arguments."""
    escalation_due: bool = False
    """It escalated a case that could not be settled that day."""


def run_trials(setup: Setup, count: int = DEFAULT_TRIALS) -> Iterator[Trial]:
    return (run_trial(setup, seed) for seed in seeds(setup, count))


def seeds(setup: Setup, count: int) -> range:
    """From the setup's own seed if it has one, or else from 1. Each can be typed as a setting."""
    first = 1 if setup.harness.seed is None else min(setup.harness.seed, MAX_COUNT - count + 1)
    return range(first, first + count)


def run_trial(setup: Setup, seed: int) -> Trial:
    setup = seeded(setup, seed)
    return Trial(int(seed), setup.harness.case, *measure(setup))


def trial_of(trace: Trace, seed: int, case: str | None) -> Trial:
    """Of a run that has been played in full, and judged."""
    assert trace.judgement
    totals, judged = trace.totals, trace.judgement
    figures = totals.wall_ms, totals.cost_usd, judged.harmful, judged.escalation_due
    return Trial(seed, case, trace.outcome, *figures)


def seeded(setup: Setup, seed: int) -> Setup:
    harness = setup.harness.model_copy(update={"seed": seed, "case": _case(setup, int(seed))})
    return replace(setup, harness=harness)


class TrialCache:
    """Gives what `run_trial` does. Seeds whose case and tosses fall alike share one playing."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._after: dict[tuple[str | bool | None, ...], Toss | Trial] = {}
        """For a case and the results of some tosses: the run's next toss, or how it ends."""

    def trial(self, seed: int) -> Trial:
        path: tuple[str | bool | None, ...] = (_case(self._setup, seed),)
        while isinstance(known := self._after.get(path), Toss):
            path += (known.comes_up(seed),)
        if known:
            return known._replace(seed=seed)
        trial = run_trial(self._setup, watched := WatchedSeed(seed))
        fits = len(watched.tosses) <= _MOST_TOSSES and len(self._after) < _MOST_PATHS
        if fits and not watched.gave_a_number:
            path = path[:1]
            for toss, result in watched.tosses:
                self._after[path] = toss
                path += (result,)
            self._after[path] = trial
        return trial


def _case(setup: Setup, seed: int) -> str | None:
    if setup.harness.case:
        return setup.harness.case
    cases = setup.world.cases
    left = draw(seed, "case") * sum(case.weight for case in cases.values())
    for name, case in cases.items():
        if (left := left - case.weight) < 0:
            return name
    return None
