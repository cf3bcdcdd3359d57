"""Programs tell problems apart by their codes, whatever words the messages hold."""

import pickle

import pytest

from simulator.scenario.codes import Code
from simulator.scenario.loader import load
from simulator.scenario.problems import Problem, ScenarioError, unknown
from simulator.scenario.yaml import document

AGENT = "agents:\n  a:\n    model: none\n    script:\n      - say: Hi\n"


def problems(text):
    with pytest.raises(ScenarioError) as caught:
        load(document.read(text, "f.yaml"), "f")
    return caught.value.problems


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (AGENT, Code.NO_TASK),
        (f"task: x\n{AGENT}titel: x", Code.UNKNOWN_NAME),
        (f"task: x\n{AGENT}user: a b", Code.BAD_NAME),
        (f"task: x\n{AGENT}runs: {{b: {{extends: b}}}}", Code.CYCLE),
        (f"task: *x\n{AGENT}", Code.ANCHOR),
        (f"task: a: b\n{AGENT}", Code.BAD_VALUE),
        (f"task: [x]\n{AGENT}", Code.OTHER),
    ],
)
def test_a_problem_has_its_code(text, code):
    assert [problem.code for problem in problems(text)] == [code]


def test_the_facts_reach_another_process():
    sent = Problem("f", 1, 1, unknown("tool", "serch", ["search"]).with_advice("see above"))
    cause = pickle.loads(pickle.dumps(sent)).cause
    assert cause == "unknown tool 'serch'; did you mean 'search'? (see above)"
    assert cause.code is Code.UNKNOWN_NAME
    assert (cause.kind, cause.subject, cause.suggestion) == ("tool", "serch", "search")


def test_a_name_in_a_message_does_not_pass_for_its_code():
    found = problems(f"anchor: 1\nanchor: 2\ntask: x\n{AGENT}   stray\n")
    assert any("duplicate key 'anchor'" in problem.cause for problem in found)
