"""The site's speed, on loopback: python benchmarks/speed.py

docs/dev/speed.md says what each figure means.
"""

import gzip
import json
import math
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import psutil
from server import ROOT, serving

sys.path.insert(0, str(ROOT))

from recordings import session
from speed_browser import delays, launched, open_log, weight

from simulator.engine import simulate
from simulator.library import Library
from simulator.playback.replay import replay

SHIPPED = Library([ROOT / "scenarios"])
SERVE = ("manage.py", "serve", "--port", "0")
ROUNDS, REQUESTS = 7, 300

Figures = dict[str, object]


def p95(values: list[float]) -> float:
    return round(sorted(values)[math.ceil(0.95 * len(values)) - 1], 1)


def took_ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def connect(site: str) -> closing[HTTPConnection]:
    return closing(HTTPConnection(site, timeout=60))


def get(connection: HTTPConnection, path: str, **headers: str) -> bytes:
    connection.request("GET", path, headers={"Accept-Encoding": "gzip", **headers})
    response = connection.getresponse()
    body = response.read()
    if response.status == 302:
        return get(connection, response.headers["Location"], **headers)
    if response.status != 200:
        raise SystemExit(f"{path} gave {response.status}")
    return body


def pattern_runs() -> dict[str, int]:
    return {
        f"/play/{scenario.slug}/{name}/": len(replay(scenario, name).steps)
        for scenario in SHIPPED.scenarios()
        if scenario.card
        for name in scenario.runs
    }


def stepping(site: str) -> Figures:
    runs, site = pattern_runs(), f"http://{site}"
    with launched() as browser:
        weights = {run: weight(browser, f"{site}{run}0/") for run in runs}
        heaviest = max(weights, key=weights.__getitem__)
        local = delays(browser, f"{site}{heaviest}0/", runs[heaviest])
        fetched = delays(browser, f"{site}{heaviest}0/", runs[heaviest], fetching=True)
        short, long = (
            open_log(browser, site, session(calls, calls * 20_000)) for calls in (10, 1000)
        )
        in_short, in_long = delays(browser, f"{short}0/", 20), delays(browser, f"{long}1000/", 1000)
    return {
        "heaviest_page": heaviest,
        "heaviest_page_kb": round(max(weights.values()) / 1000, 1),
        "median_page_kb": round(statistics.median(weights.values()) / 1000, 1),
        "paint_p95_ms": p95(local),
        "fetching_paint_p95_ms": p95(fetched),
        "paint_times_quicker": round(p95(fetched) / p95(local), 1),
        "short_log_paint_p95_ms": p95(in_short),
        "long_log_paint_p95_ms": p95(in_long),
    }


def cached_page(site: str, data: str) -> Figures:
    def rate(address: str, path: str) -> float:
        with connect(address) as connection:
            get(connection, path)
            return (
                1000 * REQUESTS / took_ms(lambda: [get(connection, path) for _ in range(REQUESTS)])
            )

    with serving(data, "benchmarks/empty_view.py") as (empty, _):
        pairs = [(rate(site, "/play/react/"), rate(empty, "/")) for _ in range(ROUNDS)]
    return {
        "cached_pages_per_s": round(statistics.median(page for page, _ in pairs)),
        "empty_views_per_s": round(statistics.median(view for _, view in pairs)),
        "cached_to_empty": round(statistics.median(page / view for page, view in pairs), 2),
    }


def lab(site: str) -> Figures:
    """Two changes to every run of every pattern, none of them seen before."""
    times = []
    with connect(site) as connection:
        for change in ("model=claude-sonnet-5-5&prompt_cache=on", "system_padding=2000"):
            for run in pattern_runs():
                start = time.perf_counter()
                page = get(connection, f"{run}end/?lab=open&{change}", **{"HX-Request": "true"})
                times.append(1000 * (time.perf_counter() - start))
                if b"Changed in the lab" not in gzip.decompress(page):
                    raise SystemExit(f"{change} was not applied to {run}")
    return {"lab_median_ms": round(statistics.median(times), 1), "lab_p95_ms": p95(times)}


def storm() -> Figures:
    setup = next(s for s in SHIPPED.scenarios() if s.slug == "react").setup("retry-storm")
    times = [took_ms(lambda: simulate(setup)) for _ in range(500)]
    return {"storm_median_ms": round(statistics.median(times[1:]), 2)}


def start_up(data: str, **variables: str) -> tuple[float, float]:
    """Seconds until the home page has arrived, and megabytes then; the middle of three starts."""
    starts = []
    for _ in range(3):
        began = time.perf_counter()
        with serving(data, *SERVE, **variables) as (site, pid), connect(site) as connection:
            get(connection, "/")
            starts.append(
                (time.perf_counter() - began, psutil.Process(pid).memory_info().rss / 1e6)
            )
    return sorted(starts)[1]


def growth(data: str) -> Figures:
    files = [entry.path for entry in SHIPPED.entries()]
    with tempfile.TemporaryDirectory() as more:
        for copy in range(9):
            for file in files:
                shutil.copy(file, Path(more) / f"{file.stem}-{copy}.yaml")
        seconds, megabytes = start_up(data)
        seconds_10, megabytes_10 = start_up(data, LOOPWALK_SCENARIOS=more)
    return {
        "scenarios": len(files),
        "ready_s": round(seconds, 1),
        "memory_mb": round(megabytes),
        "ready_growth_at_10x": round(seconds_10 / seconds, 1),
        "memory_growth_at_10x": round(megabytes_10 / megabytes, 1),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        with serving(data, *SERVE) as (site, _):
            figures = stepping(site) | cached_page(site, data) | lab(site)
        print(json.dumps(figures | storm() | growth(data), indent=2))


if __name__ == "__main__":
    main()
