"""The shipped examples with the real libraries, and the lesson that reports on them."""

import json
import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from catalog.workshop.own_agent import EXAMPLES
from simulator.programs import loopback
from simulator.programs.spec import RunSpec, start
from tests.support import ROOT, SHIPPED

LESSON = (ROOT / "scenarios/lessons/frameworks-in-a-storm.yaml").read_text("utf-8")
ROWS = {
    name: [cell.strip() for cell in cells.split("|")]
    for name, cells in re.findall(r"^ +\| `([\w-]+)` \|(.+)\|$", LESSON, re.MULTILINE)
}
FILES = {
    "openai": "openai_sdk.py",
    "anthropic": "anthropic_sdk.py",
    "openai-agents": "openai_agents.py",
    "pydantic-ai-slim": "pydantic_ai_agent.py",
    "langchain": "langchain_agent.py",
}
ENDINGS = {
    "the example's own limit": "The program ended with no answer.",
    "Loopwalk's limit": "Stopped at the limit of 250 model calls",
    "`MaxTurnsExceeded`": "The program failed: MaxTurnsExceeded",
    "the tool's `ToolError`": "The program failed: ToolError",
}
CAUSE = "timed out after 3 s"
OUTAGE = "{model: gpt-4.1-mini, error: 503 Unavailable, retry_after: 40s}"
SPECS = {
    "good day": RunSpec(settings=["case=another-amount"]),
    "storm": RunSpec(run="retry-storm"),
    "outage": RunSpec(settings=["model=gpt-4.1-mini"], faults=[OUTAGE]),
}
SDKS = ("openai", "anthropic")
HERE = Path(__file__).parent


@cache
def runs_of(library):
    """For each day: the run, once the program has ended, and what the program printed."""
    days = [day for day in SPECS if day != "outage" or library in SDKS]
    apis = [start(SPECS[day], SHIPPED.get("react").scenario) for day in days]
    scripts = [HERE / "loopback_only.py", HERE / "play_example.py", FILES[library]]
    inherited = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    with loopback.serving() as server:
        environments = [loopback.environment(server.add(api)) for api in apis]
        done = subprocess.run(
            [sys.executable, *scripts, json.dumps(environments)],
            cwd=ROOT / "examples",
            env=inherited,
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stderr
    for api in apis:
        api.live.finish()
    return dict(zip(days, zip(apis, json.loads(done.stdout), strict=True), strict=True))


def what_the_model_was_told(api):
    """Of the tool's error, in the lesson's words."""
    last = api.replay().trace.model_calls[-1].prompt.blocks[-2].message
    if last.answers.name != "get_damage_report":
        return "The program crashes"
    if CAUSE not in last.text:
        return (
            "an error occurred, but not which error" if "error occurred" in last.text else last.text
        )
    marked = any(b'"is_error":true' in entry.request.body for entry in api.journal)
    return "sends the error's text" + (", marked `is_error`" if marked else " to the model")


def test_every_example_is_shown_and_every_library_is_in_the_lesson():
    assert {path.name for path in (ROOT / "examples").glob("*.py")} == set(EXAMPLES)
    assert list(ROWS) == list(FILES)


def test_the_lessons_versions_are_ones_that_these_tests_run_with():
    lines = (ROOT / "requirements-dev.txt").read_text("utf-8").splitlines()
    wanted = {r.name: r for r in (Requirement(line) for line in lines if line[:1].isalpha())}
    assert [name for name, row in ROWS.items() if row[0] not in wanted[name].specifier] == []


@pytest.mark.parametrize("library", FILES)
def test_an_example_settles_the_refund_in_three_calls(library):
    api, printed = runs_of(library)["good day"]
    trace = api.replay().trace
    assert (trace.outcome, trace.totals.model_calls) == ("correct", 3)
    assert [event.text for event in trace.events if event.kind == "guard"] == []
    assert "$49.50 for order 5120 is approved" in printed


@pytest.mark.parametrize("library", FILES)
def test_a_library_does_in_the_storm_what_the_lesson_says(library):
    _, on_error, calls, ending = ROWS[library]
    api, _ = runs_of(library)["storm"]
    trace = api.replay().trace
    assert (trace.outcome, trace.totals.model_calls) == ("no_answer", int(calls))
    assert trace.events[-1].text.startswith(ENDINGS[ending])
    assert on_error.endswith(f"{what_the_model_was_told(api)}.")


@pytest.mark.parametrize("library", SDKS)
def test_an_sdk_tries_twice_more_and_its_pauses_go_on_the_runs_clock(library):
    api, _ = runs_of(library)["outage"]
    trace = api.replay().trace
    rules = [event.rule for event in trace.events[1:-1]]
    assert rules == ["refused", "sleep", "refused", "sleep", "refused"]
    assert trace.totals.wall_ms > 80_000
