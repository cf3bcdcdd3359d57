"""One trial: a run with a seed, in one case or in whichever the seed draws from the world's mix."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from simulator.engine.chance import draw
from simulator.engine.start import measure
from simulator.scenario.scenario import Setup
from simulator.scenario.values import MAX_COUNT

DEFAULT_TRIALS = 1000
MAX_TRIALS = 100_000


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
    case = setup.harness.case or _drawn_case(setup, seed)
    harness = setup.harness.model_copy(update={"seed": seed, "case": case})
    return Trial(seed, case, *measure(replace(setup, harness=harness)))


def _drawn_case(setup: Setup, seed: int) -> str | None:
    cases = setup.world.cases
    left = draw(seed, "case") * sum(case.weight for case in cases.values())
    for name, case in cases.items():
        if (left := left - case.weight) < 0:
            return name
    return None
