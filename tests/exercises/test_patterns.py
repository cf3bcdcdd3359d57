"""The exercises that build the patterns: what passes, what does not, and what a student is told."""

import sys
from unittest import mock

import pytest

from simulator.exercises.anonymous import anonymous
from simulator.exercises.marker import mark_run
from simulator.programs.shipped import WORKSHOP, sources
from tests.exercises.pattern_solutions import (
    APPROVAL,
    CHAIN,
    EVALUATOR,
    FAN_OUT,
    PLAIN_THREADS,
    RIGHT,
    ROUTER,
    TEAM,
    VOTE,
    WRONG,
)
from tests.exercises.support import LADDER, first_miss, marked, play, solution

CATALOG = {
    CHAIN: "prompt_chain",
    ROUTER: "router",
    VOTE: "voting",
    FAN_OUT: "fan_out",
    EVALUATOR: "evaluator_optimizer",
    TEAM: "orchestrator_workers",
    APPROVAL: "human_approval",
}


@pytest.mark.parametrize("slug", CATALOG)
def test_it_stands_alone_and_its_solution_passes_in_several_worlds(slug):
    exercise = LADDER.find(slug)
    marking, apis = marked(slug, solution(slug))
    assert marking.passed, marking.first_miss
    assert (exercise.previous, exercise.part) == (None, "Build the patterns")
    assert len({api.scenario.world for api in apis}) > 1
    assert sum(len(api.journal) for api in apis) <= 80


@pytest.mark.parametrize("slug", CATALOG)
def test_the_starter_works_on_a_good_day_and_fails_on_a_bad_one(slug):
    exercise = LADDER.find(slug)
    marking, (good, _, *others) = marked(slug, exercise.starter)
    assert good.live.trace().outcome == "correct"
    assert "missed" in [each.result for each in marking.marks[2:]]
    bad = [api.live.trace() for api in others if api.journal]
    assert any(t.outcome in ("wrong", "no_answer") or t.events[-1].at_ms > 120_000 for t in bad)


@pytest.mark.parametrize("slug", CATALOG)
@pytest.mark.parametrize("form", ["pasted", "fixed", "imported"])
def test_the_catalogs_program_does_not_pass(slug, form):
    name = CATALOG[slug]
    source = sources(name, form == "fixed")[name]
    with mock.patch.object(sys, "path", [str(WORKSHOP / "programs"), *sys.path]):
        miss, _ = first_miss(slug, f"from {name} import agent" if form == "imported" else source)
    assert miss and "ModuleNotFoundError" not in miss.sentence


@pytest.mark.parametrize("mistake", WRONG)
def test_a_wrong_solution_is_told_what_it_did(mistake):
    slug, condition, told, *changes = WRONG[mistake]
    miss, api = first_miss(slug, solution(slug, *changes))
    assert miss and (miss.condition, told in miss.sentence) == (condition, True), miss
    step = api.replay().steps[miss.step - 1]
    assert step.start <= miss.event < step.end


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_solution_in_another_style_passes(style):
    slug, *changes = RIGHT[style]
    assert first_miss(slug, solution(slug, *changes))[0] is None


def test_a_run_that_is_not_judged_is_a_miss_with_its_cause():
    miss, api = first_miss(ROUTER, solution(ROUTER, ("{POLICY}", "Follow our usual rules.")))
    assert api.live.trace().outcome == "not_judged"
    assert "policy" in miss.sentence


def test_a_late_report_that_is_read_from_a_shared_list_is_not_judged_and_says_why():
    in_a_list = [
        ("queue.Queue()", "[]"),
        ("found.put", "found.append"),
        ("[found.get() for _ in range(found.qsize())]", "found"),
    ]
    marking, apis = marked(FAN_OUT, solution(FAN_OUT, *PLAIN_THREADS, *in_a_list))
    assert [api.live.trace().outcome for api in apis] == ["correct"] * 2 + ["not_judged"] * 3
    assert "before check_employer gave it" in marking.first_miss.sentence
    assert "queue.Queue" in marking.first_miss.sentence


@pytest.mark.parametrize("mistake", ["takes the first vote", "acts, then asks", "has no gate"])
def test_a_class_sees_the_same_mistake_without_the_students_words(mistake):
    slug, name, _, *changes = WRONG[mistake]
    exercise = LADDER.find(slug)
    condition = exercise.conditions[name]
    run = condition.start(7)
    play(solution(slug, *changes, ('"writer"' if slug != APPROVAL else '"agent"', '"zizi"')), [run])
    again = anonymous(exercise, condition.start(7), [each.request for each in run.journal])
    assert mark_run(condition, again).step == mark_run(condition, run).step
    assert again.live.trace().outcome == run.live.trace().outcome
    assert "zizi" not in repr([each.request for each in again.journal])
