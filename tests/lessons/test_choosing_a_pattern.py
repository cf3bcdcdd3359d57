"""The winners that the lesson Choosing a pattern names are the ones that its runs give."""

import re
from itertools import pairwise

import pytest

from catalog.classroom.outlines import outline, question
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
    return {name: each.trials for name, each in samples.items()}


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


def test_the_unlucky_vote_is_one_of_the_trials_that_did_harm(trials):
    (trial,) = (each for each in trials["vote"] if each.seed == 5)
    trace = cited(LESSON, "outvoted")
    assert (trial.case, trial.harmful, trial.wall_ms) == ("too-soon", True, trace.totals.wall_ms)
    assert (trace.outcome, trace.totals.effects) == ("wrong", 1)


@pytest.mark.django_db
def test_all_that_follows_a_prediction_is_folded_with_the_results_before_the_reasons(get):
    predictions = get(f"/lessons/{LESSON}/").select(".prediction")
    assert len(predictions) == 3
    for prediction in predictions:
        fold, *outside = prediction.find_next_siblings()
        assert (fold.name, fold.has_attr("open")) == ("details", False)
        assert not any(each.select(".figures, .player, .prose") for each in outside)
        assert fold.select_one(":scope > summary + .figures + .explanation")
    assert re.findall(r"(\d+) did harm", fold.select_one(".figures").text)[2] == "0"


@pytest.mark.django_db
def test_the_answer_to_a_find_the_fault_comes_back_unfolded(get):
    number = get(f"/lessons/{LESSON}/").select_one("[name=section]")["value"]
    page = get(f"/lessons/{LESSON}/?section={number}&step=2&name=1")
    assert len(page.select(".after-prediction[open]")) == 3


@pytest.mark.django_db
def test_the_handout_gives_the_results_after_every_question(get):
    page = get(f"/lessons/handout/?lesson={LESSON}")
    assert page.select_one(".handout section > ol").text.count("Predict:") == 3
    assert len(page.select("section > ol + .overleaf table")) == len(page.select("table")) == 3


def test_a_room_has_something_to_show_after_each_prediction():
    kinds = [item["kind"] for item in outline(LESSONS[LESSON])["items"]]
    assert [after for kind, after in pairwise(kinds) if kind == "Prediction"] == [
        "Race",
        "Race",
        "Run",
    ]


def test_a_room_is_told_the_harm_that_the_third_prediction_asks_about(trials):
    *_, third = (item for item in outline(LESSONS[LESSON])["items"] if item["kind"] == "Prediction")
    why = {choice.text: choice.why for choice in question(LESSON, third["section"])[1]}
    assert f"harm in {sum(each.harmful for each in trials['vote'])} of 200" in why["Voting"]
    assert "harm in 0 of 200" in why["Human approval"]


def test_a_prediction_with_nothing_to_run_is_reported(write):
    choices = "[{text: A, why: So, correct: true}, {text: B, why: N}]"
    asked = f"{{predict: true, ask: Which, choices: {choices}}}"
    (problem,) = write(f"question: {asked}", "text: It is A.")
    assert "a prediction needs a 'play'" in problem
    (problem,) = write(f"find_fault: {{run: react/retry-storm, question: {asked}}}")
    assert "only a 'question' section" in problem
