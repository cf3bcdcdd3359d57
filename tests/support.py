"""Builders that the simulator's tests share."""

import base64
import gzip
import re
import shutil
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings

from simulator.engine import simulate
from simulator.library import Library
from simulator.playback.experiment import read_experiment
from simulator.scenario.loader import load
from simulator.scenario.problems import ScenarioError
from simulator.scenario.yaml import document

ROOT = Path(__file__).resolve().parent.parent
SCENARIOS = ROOT / "scenarios"
SHIPPED = Library([SCENARIOS])

# A call to `m` or `spare` takes 1,001 ms whatever its size, so that times can be added up by eye.
SPEED = "first_token: 1s, read_per_second: 1000000000, write_per_second: 1000000000"
MODELS = f"""\
models:
  m: {{input_price: 3, output_price: 15, cached_price: 0.3, {SPEED}}}
  spare: {{input_price: 1, output_price: 2, cached_price: 0.1, {SPEED}}}
"""
LONG = "one two three four five six seven eight nine ten"  # a token a word
TOOLS = f"""\
tools:
  fast: {{latency: 100ms, returns: apple}}
  slow: {{latency: 500ms, returns: pear}}
  now: {{latency: 0, returns: plum}}
  long: {{latency: 100ms, returns: {LONG}}}
  padded: {{latency: 100ms, returns: page, result_padding: 1000}}
  pay: {{latency: 100ms, returns: paid, effect: true}}
  post: {{latency: 100ms, effect: true, writes: board}}
  put: {{latency: 100ms, writes: board}}
  get: {{latency: 100ms, reads: board}}
  learn: {{latency: 100ms, loads: [skill]}}
  skill: {{latency: 100ms, returns: done, schema_padding: 700}}
"""


def copy_small_library(folder):
    """ReAct alone, with what it rests on: loading the whole catalog takes seconds."""
    shutil.copytree(SCENARIOS / "worlds", folder / "worlds")
    for name in ("models.yaml", "patterns/react.yaml"):
        shutil.copy(SCENARIOS / name, folder)


def quick(examples):
    """Hypothesis settings that give the same examples on every machine."""
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # shrinking runs of 1,000 events takes minutes
        suppress_health_check=list(HealthCheck),
    )


def read(source, folders=()):
    """A scenario from a file's whole text or bytes."""
    return load(document.read(source, "s.yaml"), "s", folders)


def problems(source, folders=()):
    """Why a file does not load, each as `LINE:COL: cause`."""
    try:
        read(source, folders)
    except ScenarioError as error:
        return [f"{p.line}:{p.column}: {p.cause}" for p in error.problems]
    return []


def code(script, more=""):
    """An agent that is program code: its turns take no time."""
    return f"{{model: none, script: [{script}], {more}}}"


def model(script, more=""):
    return f"{{script: [{script}], {more}}}"


def text(a, *, runs="{normal: {}}", models=MODELS, **others):
    """A file with the tools above, whose first agent is `a`."""
    agents = "".join(f"  {name}: {agent}\n" for name, agent in {"a": a, **others}.items())
    return f"task: Help\nruns: {runs}\nagents:\n{agents}{models}{TOOLS}"


def build(a, **more):
    return read(text(a, **more))


def play(a, settings="", *faults, **more):
    """The trace of those agents under settings such as `max_turns=2 wrap_up=on`, and faults."""
    setup = build(a, **more).setup("normal")
    return simulate(read_experiment(settings.split(), list(faults), setup).applied_to(setup))


def log(trace):
    return [(e.at_ms, e.kind, e.actor, e.text) for e in trace.events]


def kinds(trace):
    return " ".join(event.kind for event in trace.events)


def texts(trace, kind, actor=None):
    return [e.text for e in trace.events if e.kind == kind and actor in (None, e.actor)]


def seen(trace, actor="a"):
    return texts(trace, "observe", actor)


def reply(trace):
    return texts(trace, "respond")[-1]


def end(trace):
    return trace.outcome, trace.ending


def attempts(trace):
    return [(call.tool, call.start_ms, call.end_ms, call.ok) for call in trace.tool_calls]


def sent(call):
    """The texts of the messages in a model call's prompt."""
    fixed = ("system", "tools", "framing")
    return [block.message.text for block in call.prompt.blocks if block.kind not in fixed]


def unpacked(file):
    """The text of a static copy's file, with its players as a browser would have them."""
    return re.sub(
        r'(?:data-packed=|loopwalkUnpack\()"([^"]+)"',
        lambda found: ">" + gzip.decompress(base64.b64decode(found[1])).decode(),
        file.read_text("utf-8"),
    )
