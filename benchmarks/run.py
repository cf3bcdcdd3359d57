"""Every benchmark, one after another: python benchmarks/run.py"""

import subprocess
import sys
from pathlib import Path

BENCHMARKS = (
    ("speed.py",),
    ("classroom.py", "--students", "1000", "--json"),
    ("crowd.py",),
    ("trials.py",),
    ("programs.py",),
    ("run_api.py",),
    ("authoring.py",),
    ("recordings.py",),
    ("workshop.py",),
)


def main() -> None:
    failed = []
    for script, *options in BENCHMARKS:
        print(f"\n== {script}", flush=True)
        if subprocess.call([sys.executable, Path(__file__).with_name(script), *options]):
            failed.append(script)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
