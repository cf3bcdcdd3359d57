"""Plays a few lines of a student's program in a shipped world."""

import textwrap
from dataclasses import dataclass, replace
from functools import cache

from simulator.programs.shipped import ShippedProgram, sources
from simulator.programs.world_run import WorldRun
from simulator.scenario.harness import Fault
from simulator.scenario.loader import load_world, read_file
from tests.support import SCENARIOS

HEAD = """\
import json
from workshop import *
from workshop import ACTIONS, DECISIONS, ENDING, FACTS, KINDS, MODEL, POLICY, SOURCES, TOOLS
from retrieval import retrieve

LOOK = [source.tool for source in SOURCES]

def own(name, description, **fields):
    properties = {key: {"type": kind} for key, kind in fields.items()}
    parameters = {"type": "object", "properties": properties, "required": list(fields)}
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}

def chat(client, *turns, **options):
    messages = [{"role": role, "content": text} for role, text in turns]
    response = client.chat.completions.create(model=MODEL, messages=messages, **options)
    return response.choices[0].message.content

def schema(**properties):
    shape = {"type": "object", "properties": properties, "required": list(properties)}
    return {"type": "json_schema", "json_schema": {"name": "answer", "schema": shape}}

async def agent(client, task):
"""


@dataclass(frozen=True, eq=False)
class Written(ShippedProgram):
    body: str = ""

    @property
    def sources(self):
        text = HEAD + textwrap.indent(textwrap.dedent(self.body), "    ")
        return {self.name: text, **sources("retrieval")}


@cache
def world(name):
    return load_world(read_file(SCENARIOS / "worlds" / f"{name}.yaml"), name, [SCENARIOS])


def setup_of(loaded, program, faults=(), **settings):
    setup = loaded[0].setup("normal")
    harness = setup.harness.model_validate(setup.harness.given() | settings)
    faults = tuple(Fault.model_validate(each) for each in faults)
    return replace(setup, program=program, harness=harness, faults=faults)


def shipped(loaded, name):
    return ShippedProgram(name, loaded[1], loaded[0].default_model)


def play(body, name="refund-desk", **more):
    scenario, outline = loaded = world(name)
    program = Written("student", outline, scenario.default_model, body=body)
    return program.play(WorldRun(setup_of(loaded, program, **more), shipped=False)).trace()
