"""The half of workshop.py that needs Chromium: starting Python, Run and Check."""

import statistics
import sys

import psutil
from classroom import Figures
from playwright.sync_api import Page
from server import ROOT
from speed_browser import launched
from workshop_distance import at_a_distance

sys.path.insert(0, str(ROOT))

from simulator.exercises.exercise import Exercise

REPEATS = 3
ROUND_TRIP_MS = 100
_READY = """() => document.getElementById("status").textContent === "Python is ready"
  && performance.now()"""
_PRESS = """(id) => new Promise((done) => {
  const button = document.getElementById(id), start = performance.now();
  button.click();
  new MutationObserver(() => requestAnimationFrame(() => done(performance.now() - start)))
    .observe(button, {attributeFilter: ["aria-disabled"]});
})"""


def start_ms(page: Page, exercise: Exercise) -> int:
    page.goto(f"/workshop/{exercise.slug}/")
    page.get_by_text("Python is ready").wait_for(timeout=120_000)
    return round(float(page.evaluate(_READY)))


def press_ms(page: Page, button: str, proof: str) -> int:
    times = []
    for _ in range(REPEATS):
        times.append(float(page.evaluate(_PRESS, button)))
        if not page.locator(proof).count():
            raise SystemExit(f"The model solution did not get through {button}.")
    return round(statistics.median(times))


def write(page: Page, code: str) -> None:
    page.get_by_label("Your Python code").press("Control+a")
    page.keyboard.insert_text(code)


def from_afar(site: str, pid: int, exercise: Exercise) -> Figures:
    """Check over a slow network, and what each one costs the server."""
    server, sent = psutil.Process(pid), []
    with at_a_distance(site, ROUND_TRIP_MS) as far, launched() as browser:
        page = browser.new_page(base_url=f"http://{far}")
        start_ms(page, exercise)
        write(page, exercise.file.solution)
        page.evaluate(_PRESS, "check")  # the server's caches fill
        page.on("request", lambda request: sent.append(request.url))
        cpu = sum(server.cpu_times()[:2])
        return {
            "far_check_ms": press_ms(page, "check", ".marking.right"),
            "far_check_requests": round(len(sent) / REPEATS),
            "far_check_cpu_ms": round(1000 * (sum(server.cpu_times()[:2]) - cpu) / REPEATS),
        }


def open_design(site: str, pid: int, exercise: Exercise) -> Figures:
    """An open design's trials, once the catalog's have been played for its plot."""
    server, here = psutil.Process(pid), psutil.Process()
    with launched() as browser:
        page = browser.new_page(base_url=f"http://{site}")
        start_ms(page, exercise)
        write(page, exercise.file.solution)
        page.evaluate(_PRESS, "check")
        page.locator("#plot tr.own").wait_for(timeout=120_000)
        before = _cpu_seconds(here), _cpu_seconds(server)
        took = press_ms(page, "check", ".marking.right")
        spent = _cpu_seconds(here) - before[0], _cpu_seconds(server) - before[1]
    return {
        "design_check_ms": took,
        "design_cpu_ms": round(1000 * spent[0] / REPEATS),
        "design_server_cpu_ms": round(1000 * spent[1] / REPEATS),
    }


def _cpu_seconds(process: psutil.Process) -> float:
    """With its children's. Those of this process are the browser and the server."""
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(recursive=True)))


def in_a_browser(site: str, exercises: list[Exercise]) -> Figures:
    figures: Figures = {}
    with launched() as browser:
        page = browser.new_page(base_url=f"http://{site}")
        figures["cold_start_ms"] = start_ms(page, exercises[0])
        warm = []
        for number in (1, len(exercises) // 2, len(exercises)):
            exercise = exercises[number - 1]
            warm.append(start_ms(page, exercise))
            write(page, exercise.file.solution)
            figures[f"run_{number}_ms"] = press_ms(page, "run", "#replay .player")
            figures[f"check_{number}_ms"] = press_ms(page, "check", ".marking.right")
    return {"warm_start_ms": round(statistics.median(warm)), **figures}
