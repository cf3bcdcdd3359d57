"""Plays programs in every case of their worlds, and prints the runs as JSON.

It needs its own process, since a library that is imported during a run keeps the virtual threads.
"""

import json
import sys
from dataclasses import asdict, replace
from pathlib import Path

from simulator.playback.experiment import read_experiment
from simulator.programs.own_file import OwnProgram
from tests.support import ROOT, SHIPPED

sys.path.append(str(ROOT / "examples/worlds"))
played = {}
for argument in sys.argv[1:]:
    file, pair = argument.split("=")
    setup = SHIPPED.get(pair).scenario.setup("normal")
    program = OwnProgram(Path(file), setup.program.outline, setup.program.model)
    cases = list(setup.world.cases)
    for case in cases if program.path.parent.name == "worlds" else cases[:1]:
        day = read_experiment([f"case={case}"], [], setup).applied_to(setup)
        trace = program.simulate(replace(day, program=program))
        played.setdefault(program.name, []).append(
            {
                "outcome": trace.outcome,
                "talks": [asdict(each) for each in trace.conversations],
                "tools": [[c.agent, c.tool, c.start_ms] for c in trace.tool_calls],
                "handoffs": [[e.actor, e.peer] for e in trace.events if e.kind == "handoff"],
                "own_words": trace.events[-1].rule == "program",
                "crash": program.crashes.pop().report if program.crashes else "",
            }
        )
print(json.dumps(played))
