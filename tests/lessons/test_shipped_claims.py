"""The rankings that lessons state in words. If a price refresh fails one, mend the sentence."""

import pytest

from simulator.playback.experiment import read_experiment
from simulator.playback.replay import replay
from simulator.playback.verdict import reason_for
from tests.support import SHIPPED

ONE_MODEL = f"model={SHIPPED.recommended_model()}"


def totals(spec):
    """From `SLUG/RUN KEY=VALUE`."""
    key, *settings = spec.split()
    slug, _, run = key.partition("/")
    scenario = SHIPPED.get(slug).scenario
    run = run or scenario.default_run
    experiment = read_experiment(settings, [], scenario.setup(run))
    return replay(scenario, run, experiment).trace.totals


@pytest.mark.parametrize(
    "cheapest_first",
    [
        ["retrieval", "tool-graph", "react", "orchestrator-workers"],
        ["tool-graph-wide", "react-wide-parallel", "fan-out-wide", "react-wide"],
        ["tool-graph-wide", "rewoo-wide", "fan-out-wide"],
        ["react-wide", "orchestrator-workers-wide", "react-wide/uncached"],
        ["plan-and-execute-wide", "react-wide", f"plan-and-execute-wide {ONE_MODEL}"],
        ["react", f"plan-and-execute {ONE_MODEL}"],
        ["fifteen-turns/cached", "fifteen-turns/summarised", "fifteen-turns/fifteen"],
        ["small-and-large/small-only", "small-and-large/hand-over", "small-and-large/large-only"],
        ["heavy-schemas/two-servers", "heavy-schemas/two-servers prompt_cache=off"],
        ["full-pages/tree", "full-pages/html"],
    ],
    ids=" < ".join,
)
def test_which_run_is_cheaper(cheapest_first):
    costs = [totals(spec).cost_usd for spec in cheapest_first]
    assert costs == sorted(set(costs))


def test_rewoo_costs_about_the_same_as_the_parallel_loop():
    assert 0.85 < totals("rewoo-wide").cost_usd / totals("react-wide-parallel").cost_usd < 1.15


def test_the_orchestrators_prompts_are_too_short_to_cache():
    uncached = totals("orchestrator-workers-wide prompt_cache=off")
    assert totals("orchestrator-workers-wide") == uncached


def test_without_a_cache_twice_the_turns_cost_about_four_times_as_much():
    five, ten = (totals(f"fifteen-turns/fifteen max_turns={n}").cost_usd for n in (5, 10))
    assert 3.5 < ten / five < 4.5


@pytest.mark.parametrize(("run", "unseen"), [("clear", []), ("vague", ["status.4102"])])
def test_only_the_order_on_an_unread_page_is_shown_as_unseen(run, unseen):
    reason = reason_for(replay(SHIPPED.get("tool-description").scenario, run))
    assert [fact.name for fact in reason.facts if fact.held is None] == unseen
