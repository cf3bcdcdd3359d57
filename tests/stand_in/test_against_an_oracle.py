"""The stand-in and the judge, over random worlds whose right answers are worked out apart."""

import itertools
import json
import os
import re
from functools import cache

import pytest

from simulator.engine.trace import ToolCall
from simulator.programs.judge import judge
from simulator.programs.shipped import PROGRAMS
from simulator.scenario.loader import load_world
from simulator.scenario.yaml import document
from tests.stand_in.playing import setup_of, shipped
from tests.stand_in.random_worlds import DEEDS, outcome_of, random_world
from tests.support import SCENARIOS

SEEDS = range(int(os.environ.get("WORLDS", 5)))
ARGS = {"pay": '{"who": "W-1", "sum": 7}', "pay!": '{"who": "W-1", "sum": 8}', "escalate": "{}"}


@cache
def loaded(seed):
    text = json.dumps(random_world(seed).as_file(), indent=1)
    return load_world(document.read(text, "random.yaml"), "random", [SCENARIOS])


def played(seed, name, case, **more):
    """What the user was told and what was done, beside what the judge made of it."""
    program = shipped(loaded(seed), name)
    trace = program.simulate(setup_of(loaded(seed), program, case=case, **more))
    last = trace.events[-1]
    stated = re.findall(r'"decision": "(\w+)"', last.detail or last.text)
    acted = [call for call in trace.tool_calls if call.acted]
    deeds = [c.tool + "!" * (c.tool == "pay" and c.args != ARGS["pay"]) for c in acted]
    return trace, deeds, stated[-1] if stated else None


@pytest.mark.parametrize("seed", SEEDS)
def test_every_program_does_what_is_due(seed):
    world = random_world(seed)
    for name, (case, facts) in itertools.product(PROGRAMS, world.cases.items()):
        due = world.due(facts)
        trace, deeds, stated = played(seed, name, case)
        expected = ("correct", [DEEDS[due]] if DEEDS[due] else [], due)
        assert (trace.outcome, deeds, stated) == expected, (name, case, trace.judgement.why)


@pytest.mark.parametrize("seed", SEEDS)
def test_with_a_source_down_no_program_guesses(seed):
    world = random_world(seed)
    days = itertools.cycle(itertools.product(world.waits_for, world.cases))
    for name, (lost, case) in zip([*PROGRAMS] * 2, days, strict=False):
        facts, down = world.cases[case], {"tool": f"get_{lost}", "error": "503 Unavailable"}
        due = world.due(facts)
        trace, deeds, stated = played(seed, name, case, faults=[down])
        where = (name, case, lost, trace.judgement.why)
        assert trace.outcome == outcome_of(due, deeds, stated), where
        if len(world.could_be(facts, world.hidden_by(lost))) > 1:
            assert (deeds, stated) == (["escalate"], None), where
        assert trace.outcome == "correct" or trace.judgement.escalation_due, where


@pytest.mark.parametrize("seed", SEEDS)
def test_a_slip_is_judged_by_what_came_of_it(seed):
    world = random_world(seed)
    outcomes = set()
    for name, (case, facts) in zip(PROGRAMS, itertools.cycle(world.cases.items()), strict=False):
        trace, deeds, stated = played(seed, name, case, slip_rate="100%")
        assert trace.outcome == outcome_of(world.due(facts), deeds, stated), (name, case)
        outcomes.add(trace.outcome)
    assert "wrong" in outcomes


@pytest.mark.parametrize("seed", SEEDS)
def test_the_judge_agrees_on_anything_that_a_program_might_do_and_say(seed):
    world, outline = random_world(seed), loaded(seed)[1]
    histories = [each for n in range(3) for each in itertools.product(ARGS, repeat=n)]
    for case, deeds, stated in itertools.product(world.cases, histories, [None, *DEEDS]):
        calls = [ToolCall("a", d.strip("!"), ARGS[d], 0, 1, True, True, 0) for d in deeds]
        answer = f'Done. {{"decision": "{stated}"}}' if stated else "It is granted."
        ruling, due = (
            judge(outline, outline.cases[case], calls, answer),
            world.due(world.cases[case]),
        )
        assert ruling.outcome == outcome_of(due, deeds, stated), (due, deeds, stated)
        assert ruling.harmful == (outcome_of(due, deeds, None) == "wrong")
