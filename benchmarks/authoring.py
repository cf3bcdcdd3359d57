"""How reading grows with a file, and how soon a hostile one is refused under a memory cap.

python benchmarks/authoring.py
"""

import sys
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import yaml

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from simulator.checks.files import check_scenario
from simulator.library import Library
from simulator.library.entries import Entry
from simulator.scenario.loader import load
from simulator.scenario.problems import ScenarioError
from simulator.scenario.scenario import Scenario
from simulator.scenario.yaml import document

FOLDERS = [Path(__file__).resolve().parent.parent / "scenarios"]
MEMORY_CAP = 512 << 20
HEAD = "task: Help\nagents: {a: {model: none}}\n"
HOSTILE = {
    "5 MB of text": "x" * 5_000_000,
    "500,000 brackets deep": "[" * 500_000,
    "an alias bomb": "k0: &k0 x\n"
    + "".join(f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 9)}]\n" for n in range(30)),
    "10,000 agents": "task: Help\nagents:\n" + "".join(f"  a{n}:\n" for n in range(10_000)),
    "10,000 runs": HEAD + "runs:\n" + "".join(f"  r{n}:\n" for n in range(10_000)),
    "10,000 syntax errors": HEAD + "".join(f"k{n}: a: b\n" for n in range(10_000)),
}


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def enlarged(path: Path, times: int) -> str:
    """The scenario with that many copies of each run, each copy holding all the agents."""
    data = yaml.safe_load(path.read_text(encoding="utf-8"))
    runs = dict(data["runs"])
    for copy in range(1, times):
        for index, (name, run) in enumerate(runs.items()):
            again = dict(run)
            if "extends" in run:
                again["extends"] = f"{run['extends']}-{copy}"
            if index == 0:
                again["agents"] = data["agents"] | run.get("agents", {})
            data["runs"][f"{name}-{copy}"] = again
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True)


def read(text: str) -> Scenario:
    return load(document.read(text, "big.yaml"), "big", FOLDERS)


def validate(text: str) -> None:
    list(check_scenario(Library(FOLDERS), Entry(Path("big.yaml"), read(text))))


def refuse(text: str) -> None:
    with suppress(ScenarioError):
        read(text)
        raise SystemExit("A hostile file was accepted.")


def best_ms(work: Callable[[], object]) -> str:
    """Processor time, which other work on the machine disturbs less than it does the clock."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return f"{min(times) * 1000:,.0f} ms"


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    largest = max((e.path for e in Library(FOLDERS).entries()), key=lambda p: p.stat().st_size)
    size = largest.stat().st_size
    print(
        f"| {largest.name}, enlarged | bytes | read | read, run and validate |\n|---|---|---|---|"
    )
    for times in (1, 3, 7, 14):
        text = enlarged(largest, times)
        timings = " | ".join(best_ms(partial(work, text)) for work in (read, validate))
        print(f"| {len(text.encode()) / size:.1f} times | {len(text.encode()):,} | {timings} |")
    print("\n| hostile file | refused in | peak memory |\n|---|---|---|")
    for name, text in HOSTILE.items():
        took = best_ms(partial(refuse, text))
        tracemalloc.start()
        refuse(text)
        print(f"| {name} | {took} | {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB |")
        tracemalloc.stop()


if __name__ == "__main__":
    main()
