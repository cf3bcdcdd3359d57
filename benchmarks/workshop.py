"""The workshop on loopback: python benchmarks/workshop.py [--only browser|far|design|room] [--json]

docs/dev/speed.md says what each figure means.
"""

import argparse
import asyncio
import json
import sys
import tempfile

import psutil
from classroom import Figures
from server import ROOT, serving
from workshop_browser import from_afar, in_a_browser, open_design
from workshop_room import beside_a_room

sys.path.insert(0, str(ROOT))

from simulator.exercises.ladder import ladder
from simulator.library import Library

LONGEST = "fit-the-window"


def main() -> None:
    exercises = ladder(Library([ROOT / "scenarios"])).exercises
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("browser", "far", "design", "room"))
    parser.add_argument("--exercise", choices=exercises, default=LONGEST, help="for far and room")
    parser.add_argument("--students", type=int, default=100, help="from 1 to 300")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not 1 <= options.students <= 300:
        parser.error(f"--students must be from 1 to 300, not {options.students}")
    figures: Figures = {"load_before": round(psutil.getloadavg()[0], 1)}
    with (
        tempfile.TemporaryDirectory() as data,
        serving(data, "manage.py", "serve", "--port", "0") as (site, pid),
    ):
        exercise = exercises[options.exercise]
        if options.only in (None, "browser"):
            figures |= in_a_browser(site, [e for e in exercises.values() if not e.file.budget])
        if options.only in (None, "far"):
            figures |= from_afar(site, pid, exercise)
        if options.only in (None, "design"):
            figures |= open_design(site, pid, exercises["design"])
        if options.only in (None, "room"):
            figures |= asyncio.run(beside_a_room(site, pid, exercise, options.students))
    lines = "\n".join(f"{name:22} {value:>10,}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else lines)


if __name__ == "__main__":
    main()
