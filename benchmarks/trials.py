"""What trials cost, alone and to a server on loopback: python benchmarks/trials.py

docs/dev/speed.md says what each figure means.
"""

import asyncio
import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import trials_served

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from simulator.api import load_scenario  # noqa: E402
from simulator.engine import simulate  # noqa: E402
from simulator.playback.experiment import read_experiment  # noqa: E402
from simulator.playback.trials.running import run_trial  # noqa: E402

ROUNDS, RUNS = 9, 300
FLAKY = [f"{{tool: {tool}, error: 503, rate: 10%}}" for tool in ("get_order", "get_damage_report")]


def cpu_ms(work: Callable[[int], object], first: int) -> float:
    start = time.process_time()
    for number in range(first, first + RUNS):
        work(number)
    return (time.process_time() - start) * 1000 / RUNS


def main() -> None:
    storm = load_scenario(ROOT / "benchmarks" / "scripted-storm.yaml").setup("retry-storm")
    react = load_scenario("react").setup("normal")
    flaky = read_experiment(["tool_retries=1"], FLAKY, react).applied_to(react)
    # The two take turns, so that a busy moment slows both. The first round only warms caches.
    rounds = [
        (
            cpu_ms(lambda _: simulate(storm), 0),
            cpu_ms(lambda seed: run_trial(flaky, seed), n * RUNS),
        )
        for n in range(ROUNDS + 1)
    ][1:]
    trial_ms = statistics.median(trial for _, trial in rounds)
    figures = {
        "scripted_storm_ms": round(statistics.median(storm for storm, _ in rounds), 3),
        "trial_ms": round(trial_ms, 3),
        "trial_over_storm": round(statistics.median(trial / storm for storm, trial in rounds), 2),
        "trials_a_cpu_second": round(1000 / trial_ms),
    }
    print(json.dumps(figures | asyncio.run(trials_served.measure()), indent=2))


if __name__ == "__main__":
    main()
