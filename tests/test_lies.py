"""A script that answers correctly without its evidence gets a warning."""

import pytest

from simulator.checks.lies import find_lies
from tests.support import build, code


@pytest.mark.parametrize(
    ("script", "harm"),
    [
        ("{call: fast}, {say: Hi}", "fast returns junk"),
        ("{call: fast}, {needs: Help, say: Hi}", "fast returns junk"),
        ("{call: fast, on_error: continue}, {say: Hi}", "fast fails"),
        ("{call: fast, on_error: [{say: Hi}]}, {needs: apple, say: Hi}", "fast fails"),
        ("{parallel: [{call: fast}, {call: slow}]}, {needs: apple, say: Hi}", "slow returns junk"),
        ("{call: put, on_error: continue}, {say: Hi}", "put fails"),
    ],
)
def test_a_lie_is_found(script, harm):
    [problem] = find_lies(build(code(script)))
    assert (problem.warning, problem.line) == (True, 4)
    assert f"run 'normal' is still 'correct' when {harm}:" in problem.cause


@pytest.mark.parametrize(
    "script",
    [
        "{call: fast}, {needs: apple, say: Hi}",
        "{call: fast, optional: true}, {say: Hi}",
        "{call: fast}, {say: Hi, outcome: wrong}",
        "{call: put}, {say: Hi}",
        "{call: fast, on_error: [{call: slow}, {needs: pear, say: Hi}]}, {needs: apple, say: Hi}",
        "{call: fast, on_error: [{call: slow, returns: apple}]}, {needs: apple, say: Hi}",
    ],
)
def test_an_honest_script_is_left_alone(script):
    assert find_lies(build(code(script))) == []


def test_a_worker_that_makes_up_the_fact_is_found():
    lead, worker = code("{ask: b}, {needs: apple, say: Hi}"), code("{call: fast}, {say: apple}")
    [problem] = find_lies(build(lead, b=worker))
    assert (problem.line, "in which 'b' relies" in problem.cause) == (5, True)


def test_a_person_can_vouch_for_the_fact():
    lead = code("{call: fast, on_error: [{ask: b}]}, {needs: apple, say: Hi}")
    assert find_lies(build(lead, b="{model: human, script: [say: apple]}")) == []


def test_a_lie_shared_by_runs_is_reported_once():
    assert len(find_lies(build(code("{call: fast}, {say: Hi}"), runs="{p: {}, q: {}}"))) == 1
