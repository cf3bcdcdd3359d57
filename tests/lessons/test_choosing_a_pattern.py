"""The winners that the lesson Choosing a pattern names are the ones that its runs give."""

import pytest

from simulator.playback.trials.running import run_trials
from tests.lessons.support import LESSONS, cited

LESSON = "choosing-a-pattern"


def ranked(task, figure):
    def read(pattern):
        return getattr(cited(LESSON, f"{task}-{pattern}").totals, figure)

    return sorted(("loop", "retrieval", "lead"), key=read)


def tools_called(name):
    return {event.tool for event in cited(LESSON, name).events if event.tool}


@pytest.fixture(scope="module")
def trials():
    samples = {name: LESSONS[LESSON].sample(name) for name in ("alone", "vote", "person")}
    return {
        name: list(run_trials(each.experiment.applied_to(each.authored), each.count))
        for name, each in samples.items()
    }


def test_retrieval_wins_the_wide_task():
    assert ranked("loan", "cost_usd") == ["retrieval", "loop", "lead"]
    assert ranked("loan", "wall_ms") == ["retrieval", "lead", "loop"]
    totals = cited(LESSON, "loan-retrieval").totals
    assert (totals.model_calls, totals.tool_calls) == (1, 5)


def test_the_loop_wins_the_task_that_branches():
    assert ranked("desk", "cost_usd")[0] == ranked("desk", "wall_ms")[0] == "loop"
    assert ranked("desk", "model_calls")[0] == "retrieval"
    for pattern in ("loop", "lead"):
        skipped = tools_called("desk-retrieval") - tools_called(f"desk-{pattern}")
        assert skipped == {"get_device", "probe_gateway"}


def test_a_vote_makes_harm_rarer_and_a_person_prevents_it(trials):
    harm = {name: sum(trial.harmful for trial in each) for name, each in trials.items()}
    assert harm["alone"] > harm["vote"] > harm["person"] == 0
    right = {name: sum(t.outcome == "correct" for t in each) for name, each in trials.items()}
    assert right["alone"] < right["vote"]
    assert any(trial.outcome == "wrong" for trial in trials["person"])


def test_the_vote_on_a_false_record_posts_the_medicine():
    trace = cited(LESSON, "voting@pharmacy/shared-error")
    assert (trace.outcome, trace.totals.effects) == ("wrong", 1)
