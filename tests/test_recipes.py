"""The developers' recipes, followed in a copy of the simulator."""

import re
import shutil
import subprocess
import sys
import textwrap

from tests.support import ROOT

PAGE = (ROOT / "docs" / "dev" / "recipes.md").read_text("utf-8")
SCENARIO = """
task: Where is it?
tools: {track: {latency: 3s}}
agents: {support: {script: {repeat: forever, turns: {call: track}}}}
runs:
  normal: {harness: {tool_time_budget: 5s, wrap_up: true}, expect: {ending: tool_time_budget}}
  shorter: {harness: {tool_time_budget: 2s}}
"""
LOG = '{"acme": "request", "text": "Hi"}\n{"acme": "reply", "text": "Hello"}\n'
USE = """
from simulator import api
from simulator.playback.differences import differences

scenario = api.load_scenario("slow.yaml")
played = api.simulate(scenario)
print(played.trace.ending, played.trace.totals.tool_calls, played.trace.outcome)
print(*(step.title for step in played.steps[-2:]), sep=", ")
print(differences(played.setup, scenario.setup("shorter"))[0])
log = api.read_log("acme.jsonl")
print(log.origin.title, log.trace.events[-1].text, sep=": ")
"""


def insert(path, before, code, depth):
    head, found, tail = path.read_text("utf-8").partition(before)
    assert found
    path.write_text(head + textwrap.indent(code, "    " * depth) + found + tail, "utf-8")


def test_a_guard_and_a_log_format_need_only_the_edits_that_their_recipes_show(tmp_path):
    blocks = re.findall(r"```(?:python)?\n(.*?) *```", PAGE, re.DOTALL)
    field, rule, reader, entry = map(textwrap.dedent, blocks[:4])
    copy = shutil.copytree(ROOT / "simulator", tmp_path / "simulator")
    insert(copy / "scenario/harness.py", "    wrap_up: ", field, 1)
    insert(copy / "engine/guards/budgets.py", "\n\ndef check_time", rule, 1)
    (copy / "recordings/formats/acme.py").write_text(reader)
    insert(copy / "recordings/detection.py", "    atif,\n", "acme,\n", 1)
    insert(copy / "recordings/detection.py", ")\nFORMATS =", entry, 1)
    (tmp_path / "scenarios").mkdir()
    shutil.copy(ROOT / "scenarios" / "models.yaml", tmp_path / "scenarios")
    (tmp_path / "slow.yaml").write_text(SCENARIO)
    (tmp_path / "acme.jsonl").write_text(LOG)

    done = subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, capture_output=True, text=True)

    assert done.stdout.splitlines() == [
        "tool_time_budget 2 partial",
        "Out of tool time, The wrap-up",
        "Tool time budget: [-5 s] [+2 s]",
        "Acme JSONL: Hello",
    ], done.stderr
