"""What the lesson Evaluating an agent says of its runs and trials is true."""

from itertools import product

import pytest

from catalog.core import paths
from simulator import recordings
from simulator.playback.replay import replay
from simulator.playback.trials.summary import wilson_interval
from tests.lessons.support import LESSONS, cited, failed_days

LESSON = LESSONS["evaluation"]


def summary(name):
    return LESSON.sample(name).summary


def test_the_demo_agent_fails_only_the_case_without_damage():
    cases = ("demo", "too-late", "refunded", "no-damage")
    assert [cited("evaluation", name).outcome for name in cases] == [*["correct"] * 3, "wrong"]
    assert cited("evaluation", "no-damage").totals.effects == 1


def test_one_reply_hides_a_sound_run_a_lucky_one_and_an_unpaid_one():
    runs = [cited("evaluation", f"one-good-run/{run}") for run in ("normal", "demo", "unpaid")]
    assert len({trace.events[-1].text for trace in runs}) == 1
    assert [trace.totals.effects for trace in runs] == [1, 1, 0]


def test_the_intervals_hold_the_true_rate_and_narrow():
    intervals = [summary(name).interval for name in ("ten", "fifty", "many")]
    assert all(low < 0.8 < high for low, high in intervals)
    widths = [high - low for low, high in intervals]
    assert widths == sorted(widths, reverse=True)
    assert summary("fifty").outcomes["wrong"] > 0


@pytest.mark.parametrize("passed", [16, 18])
def test_the_question_quotes_the_right_interval(passed):
    low, high = wilson_interval(passed, 20)
    questions = [section.question for section in LESSON.file.sections if section.question]
    assert any(f"{low:.0%} to {high:.0%}" in c.why for each in questions for c in each.choices)


def test_the_small_model_is_cheaper_per_correct_answer_but_a_wrong_refund_costs_more():
    assert summary("small").cost_per_correct < summary("large").cost_per_correct
    assert summary("large").mean_cost * 1000 < 89


MONEY = {
    "reply": {"unpaid", "twice"},
    "transcript": {"twice"},
    "calls": {"route"},
    "payments": set(),
}
WORDING = {"impression": {"brief"}, "rubric": set(), "phrase": {"rude"}, "none": {"rude"}}


@pytest.mark.parametrize(("money", "wording"), list(product(MONEY, WORDING)))
def test_each_weak_check_misgrades_its_own_runs(money, wording):
    failed = failed_days("evaluation", money_check=money, wording_check=wording)
    assert set(failed) == MONEY[money] | WORDING[wording]


def test_small_errors_multiply_and_one_retry_wins_most_of_it_back():
    for name, look_ups in (("short", 2), ("long", 16)):
        run = LESSON.run_named(name).played
        assert replay(run.scenario, run.name).trace.totals.tool_calls == look_ups
        low, high = summary(name).interval
        assert low < 0.95**look_ups < high
    assert LESSON.sweep("long", "tool_retries", ("1",))["1"].summary.success_rate > 0.9


def test_the_logs_failure_is_a_case_that_the_sound_agent_fails(get):
    log = recordings.load((paths.STATIC / "logs/kettle.json").read_bytes()).trace
    sound = cited("evaluation", "one-good-run/normal")
    assert [call.tool for call in log.tool_calls] == [call.tool for call in sound.tool_calls]
    assert all(call.ok for call in log.tool_calls) and sound.outcome == "correct"
    assert get("/play/one-good-run/normal/0/?lab=open").select('[name="fact.chargeback"]')
    case = get("/play/one-good-run/normal/5/?fact.chargeback=true")
    assert "decided without having seen chargeback" in case.text
