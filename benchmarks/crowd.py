"""The classroom under whole browsers' traffic, on loopback: python benchmarks/crowd.py [PART ...]

docs/dev/load.md says what each figure means.
"""

import argparse
import asyncio
import gc
import tempfile

from classroom import Figures
from crowd_cluster import cluster
from crowd_costs import bodies, soak, static_copy
from crowd_homework import homework
from crowd_rooms import arrivals, neighbours, toggle
from server import serving

from catalog.classroom import rules
from catalog.core.network import allow_many_sockets

ON_ONE_SERVER = {
    each.__name__: each for each in (arrivals, neighbours, toggle, homework, bodies, soak)
}
PARTS = (*ON_ONE_SERVER, "static", "cluster")
LIMIT_SECONDS = 1200


async def measure(part: str, students: int) -> Figures:
    if part == "static":
        return static_copy()
    async with asyncio.timeout(LIMIT_SECONDS):
        if part == "cluster":
            return await cluster(students)
        with (
            tempfile.TemporaryDirectory() as data,
            serving(data, "manage.py", "serve", "--port", "0") as (site, pid),
        ):
            return await ON_ONE_SERVER[part](site, pid)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--students", type=int, default=4000, help="for the cluster")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {min(unknown)}; choose from {', '.join(PARTS)}")
    if options.students > rules.VOTERS:
        parser.error(f"a poll takes {rules.VOTERS:,} votes, so --students can be no more")
    allow_many_sockets()
    gc.disable()  # this process's own pauses would be counted against the server
    for part in options.parts or PARTS:
        print(f"\n{part}", flush=True)
        for name, value in asyncio.run(measure(part, options.students)).items():
            print(f"  {name:28} {value:>10,}", flush=True)
        gc.collect()


if __name__ == "__main__":
    main()
