"""Rates against closed-form probabilities, and trials against the runs that they stand for."""

from collections import Counter
from decimal import Decimal

import pytest

from simulator.engine import simulate
from simulator.playback.experiment import read_experiment
from simulator.playback.trials.running import Trial, run_trials
from simulator.playback.trials.summary import summarise, wilson_interval
from tests.support import SHIPPED

FLAKY = [f"{{tool: {tool}, error: 503, rate: 10%}}" for tool in ("get_order", "get_damage_report")]
JUDGED = [scenario.slug for scenario in SHIPPED.scenarios() if scenario.tables.judge]


def setup_of(slug, *settings, faults=()):
    scenario = SHIPPED.get(slug).scenario
    setup = scenario.setup(scenario.default_run)
    return read_experiment(settings, list(faults), setup).applied_to(setup)


def near(probability, trials=1000):
    """Within three standard errors."""
    return pytest.approx(probability, abs=3 * (probability * (1 - probability) / trials) ** 0.5)


def success(setup):
    return summarise(list(run_trials(setup))).success_rate


@pytest.mark.parametrize("retries", [0, 1, 2])
def test_two_flaky_look_ups_succeed_as_the_arithmetic_says(retries):
    settings = ("case=damaged", "max_tool_failures=1", f"tool_retries={retries}")
    assert success(setup_of("react", *settings, faults=FLAKY)) == near(
        (1 - 0.1 ** (retries + 1)) ** 2
    )


def test_the_models_own_three_tries_hide_the_harnesss_cap():
    flaky = ["{tool: get_damage_report, error: 503, rate: 50%}"]
    assert success(setup_of("react", "case=damaged", faults=flaky)) == near(1 - 0.5**3)


def test_a_timeout_at_the_p95_loses_one_attempt_in_twenty():
    setup = setup_of("react", "case=too-late", "tool_timeout=900ms", "max_tool_failures=1")
    assert success(setup) == near(0.95)


def test_one_model_that_slips_is_wrong_that_often():
    assert success(setup_of("react", "slip_rate=20%")) == near(0.8)


def test_the_mix_draws_each_case_by_its_weight():
    drawn = Counter(trial.case for trial in run_trials(setup_of("react")))
    assert [count / 1000 for count in drawn.values()] == [near(0.2)] * 5


def test_one_more_retry_never_spoils_a_trial_that_was_correct():
    fewer, more = (
        run_trials(setup_of("react", "max_tool_failures=1", f"tool_retries={n}", faults=FLAKY), 200)
        for n in (0, 1)
    )
    changes = {
        (a.outcome, b.outcome) for a, b in zip(fewer, more, strict=True) if a.outcome != b.outcome
    }
    assert ("escalated", "correct") in changes
    assert not any(before == "correct" for before, _ in changes)


@pytest.mark.parametrize("slug", JUDGED)
def test_a_trial_is_exactly_the_run_with_its_seed_and_case(slug):
    settings = ("tool_retries=1", "backoff=1s", "jitter=on", "slip_rate=20%", "time_budget=9s")
    faults = [f"{{tool: {tool}, error: 503, rate: 30%}}" for tool in setup_of(slug).tools][:10]
    for trial in run_trials(setup_of(slug, *settings, faults=faults), 6):
        chosen = (f"seed={trial.seed}", f"case={trial.case or ''}")
        trace = simulate(setup_of(slug, *settings, *chosen, faults=faults))
        assert trial[2:5] == (trace.outcome, trace.totals.wall_ms, trace.totals.cost_usd)


def test_a_summary_by_hand():
    outcomes = ["correct"] * 15 + ["not_judged"] * 5
    summary = summarise([Trial(n, None, o, 100 * n, Decimal(n)) for n, o in enumerate(outcomes, 1)])
    assert (summary.success_rate, summary.outcomes["not_judged"]) == (0.75, 5)
    assert (summary.p50_ms, summary.p95_ms) == (1000, 1900)
    assert (summary.mean_cost, summary.cost_per_correct) == (Decimal("10.5"), 14)


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1000, 1000, (0.9962, 1))],
)
def test_wilsons_interval(successes, trials, interval):
    assert wilson_interval(successes, trials) == pytest.approx(interval, abs=5e-5)
