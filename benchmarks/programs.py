"""What a program's trial costs beside its narrated pattern's: python benchmarks/programs.py

docs/dev/program-runs.md says what each figure means. It exits with 1 if a ratio is over the limit.
"""

import json
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from simulator.api import ScenarioError, load_scenario
from simulator.playback.trials.running import run_trial
from simulator.programs.pairs import PATTERNS
from simulator.scenario.scenario import Setup

MOST = 2
ROUNDS, TRIALS = 7, 50
WORLDS = ("refund-desk", "pharmacy")
"""The narrated patterns settle a refund. A pattern that cannot run in that world takes the next."""


def cpu_ms(setup: Setup, first_seed: int) -> float:
    start = time.process_time()
    for seed in range(first_seed, first_seed + TRIALS):
        run_trial(setup, seed)
    return (time.process_time() - start) * 1000 / TRIALS


def normal_run(slug: str) -> Setup:
    scenario = load_scenario(slug)
    return scenario.setup(scenario.default_run)


def compared(pattern: str) -> dict[str, float]:
    try:
        program = normal_run(f"{pattern}@{WORLDS[0]}")
    except ScenarioError:
        program = normal_run(f"{pattern}@{WORLDS[1]}")
    narrated = normal_run(pattern)
    # The two take turns, so that a busy moment slows both. No seed is played twice.
    first, *rounds = [
        (cpu_ms(narrated, n * TRIALS), cpu_ms(program, n * TRIALS)) for n in range(ROUNDS + 1)
    ]
    return {
        "narrated_ms": round(statistics.median(theirs for theirs, _ in rounds), 2),
        "program_ms": round(statistics.median(ours for _, ours in rounds), 2),
        "ratio": round(statistics.median(ours / theirs for theirs, ours in rounds), 2),
        "first_round_ratio": round(first[1] / first[0], 2),
    }


def main() -> None:
    cpu_ms(normal_run("react"), 0)  # it loads the tokenizer
    figures = {pattern: compared(pattern) for pattern in PATTERNS}
    print(json.dumps(figures, indent=2))
    sys.exit(any(each["ratio"] > MOST for each in figures.values()))


if __name__ == "__main__":
    main()
