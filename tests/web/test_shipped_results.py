"""The comparison's results that ship with the package are those that the simulator gives now."""

import json

import pytest

from catalog.compare.compared_runs import Terms, compared_runs, worlds
from catalog.compare.shipping import played_afresh, shipped_records
from catalog.trials import stored
from catalog.trials.tasks import tasks
from simulator.playback.trials.tally import Tally

ADVICE = "run scripts/refresh_results.py, and commit the file that it writes"


@pytest.fixture(autouse=True)
def results(settings, monkeypatch, tmp_path):
    monkeypatch.setenv("LOOPWALK_DATA", str(tmp_path))
    settings.COMPARE_TRIALS = 1000
    return json.loads(stored.SHIPPED.read_text("utf-8"))


def test_they_are_current(results):
    """The keys are digests of all that a result rests on. A sample shows that they miss nothing."""
    keys = {"code", *(record.key for record in shipped_records())}
    is_current = results["code"] == stored.code_digest() and results.keys() == keys
    assert is_current, ADVICE
    sample = json.loads(played_afresh(shipped_records()[::7]))
    assert sample == {key: results[key] for key in sample}, ADVICE


def test_every_day_reaches_every_pattern_and_is_judged(results):
    for record in shipped_records():
        days = [(Tally(*counts), effect) for counts, effect in results[record.key]]
        slug, (good_day, _) = record.cells[0].subject.slug, days[0]
        assert good_day.correct == good_day.trials, slug
        assert [day for day, effect in days if day.not_judged or effect == "untested"] == [], slug


def tallies(slug):
    (run,) = (
        e for e in compared_runs(worlds()["refund-cases"], Terms("")) if e.pattern.slug == slug
    )
    return {cell.condition.title: cell.result.tally for cell in run.record.cells}


def test_a_narrated_pattern_that_checks_is_wrong_less_often_than_the_plain_loop():
    checks = {
        "A model that slips": ("voting", "debate", "evaluator-optimizer", "reflexion"),
        "A poisoned result": ("dual-llm", "human-approval"),
        "A disputed charge": ("guardrails",),
    }
    for day, slugs in checks.items():
        for slug in slugs:
            assert tallies(slug)[day].wrong < tallies("react")[day].wrong, (slug, day)


def test_a_due_escalation_is_right_and_only_a_pattern_that_pays_does_harm():
    react, rewoo, guardrails, codeact = map(tallies, ("react", "rewoo", "guardrails", "codeact"))
    for day in (guardrails["A disputed charge"], react["An outage"], rewoo["An outage"]):
        assert day.right == day.trials > day.correct
    assert codeact["A disputed charge"].harmful == codeact["A disputed charge"].wrong > 0
    assert react["A disputed charge"].wrong > react["A disputed charge"].harmful == 0


def test_each_task_has_a_winner_that_is_clearly_safer_than_the_plain_loop():
    for task in tasks():
        loop = task.designs[0].standing.at_worst("wrong")
        assert all(loop.is_clearly_over(each.at_worst("wrong")) for each in task.choice.winners)
        assert task.choice_without_slips.title != task.choice.title
