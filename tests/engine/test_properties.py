"""What holds for every run: of generated scripts, and of shipped ones under any change."""

import gc
import json
import sys
from dataclasses import astuple
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.engine import simulate
from simulator.playback import export
from simulator.playback.experiment import read_experiment
from simulator.playback.replay import replay
from simulator.scenario.harness import Harness
from tests.support import SHIPPED, build, quick

SETTINGS = {
    "max_turns": "0 1 2 3 7",
    "token_budget": "0 50 400 3000",
    "cost_budget": "0 0.001 0.01",
    "time_budget": "0 100ms 200ms 1001ms 1101ms 2002ms 5s",
    "wrap_up": "on",
    "tool_retries": "0 1 3",
    "backoff": "0 100ms",
    "max_tool_failures": "1 2",
    "idempotency": "on",
    "jitter": "on",
    "heed_errors": "on",
    "tool_timeout": "0 100ms 600ms",
    "model_retries": "1 3",
    "seed": "0 17",
    "slip_rate": "50% 100%",
    "repeat_nudge": "1 2",
    "repeat_stop": "1 3",
    "repeat_similarity": "1% 80%",
    "max_handoffs": "0 1 4",
    "max_parallel": "1 2",
    "dedupe_observations": "on",
    "max_observation_tokens": "1 3 50",
    "context_window": "1 200 400 2500",
    "compact_at": "0.01% 20% 100%",
    "system_padding": "1100",
    "drop_thoughts": "on",
    "reasoning_tokens": "0 300",
    "prompt_cache": "on",
    "input_price": "0 7",
    "cached_price": "0 1",
    "output_price": "0 1000000",
}
HARMS = (
    "timeout: 0",
    "timeout: 100ms",
    "error: down",
    "latency: 0",
    "latency: 1s",
    "returns: x",
    "error: 429, retry_after: 1s",
)
WHEN = (
    *("after: 0", "times: 1", "times: 2", "after: 1"),
    *("rate: 50%", "start: 100ms, end: 2s", "after: 1, per: 1s"),
)
NAMES = ("a", "b", "c", "d")


def changes(setup):
    models = list(setup.models)
    values = {key: text.split() for key, text in SETTINGS.items()}
    values |= {"model": models, "failover": [*models, ",".join(models[:3])]}
    values["case"] = list(setup.world.cases)
    setting = st.sampled_from([f"{key}={v}" for key, options in values.items() for v in options])
    targets = [
        f"{kind}: {name}"
        for kind in ("tool", "model", "agent")
        for name in getattr(setup, f"{kind}s")
    ]
    fault = st.tuples(
        st.sampled_from(targets),
        st.sampled_from(HARMS),
        st.sampled_from(WHEN),
    ).map(", ".join)
    switches = st.sets(st.sampled_from(["wrap_up=on", "compact_at=0.01%", "prompt_cache=on"]))
    return st.builds(
        lambda some, more, faults: read_experiment([*sorted(more), *some], faults, setup),
        st.lists(setting, max_size=5),
        switches,
        st.lists(fault, max_size=3),
    )


def some(required, **optional):
    return st.fixed_dictionaries(required, optional=optional)


fact = st.sampled_from(["apple", "pear", "Error", "Help"])
name = st.sampled_from(NAMES)
tool = st.sampled_from(["fast", "slow", "now", "long", "padded", "pay", "put", "get", "learn"])
brief = {"message": fact, "fresh": st.booleans()}
action = some({"call": tool}) | some({"ask": name}, **brief)
say = some({"say": st.none() | fact}, outcome=st.sampled_from(["wrong", "partial"]))


def turn(inner):
    recover = st.sampled_from(["retry", "continue", "continue"]) | inner
    usual = {"think": fact, "on_guard": inner}
    return st.one_of(
        say,
        some({"call": tool, "on_error": recover}, needs=fact, **usual),
        some({"ask": name, "on_error": recover}, **brief, **usual),
        some(
            {"parallel": st.lists(action, min_size=1, max_size=4), "on_error": recover},
            until_seen=fact,
            timeout=st.sampled_from(["0", "100ms", "1001ms", "1101ms"]),
        ),
        some({"handoff": name}, on_error=recover, **brief),
        some({"if_seen": fact, "then": inner, "else": inner}),
        some({"repeat": st.sampled_from([2, 3, "forever"]), "turns": inner}, until_seen=fact),
    )


script = st.lists(action | say, min_size=1, max_size=2)
for size in (2, 4):
    script = st.lists(turn(script), min_size=1, max_size=size)
agent = some(
    {"model": st.sampled_from(["m", "spare", "none", "human"]), "script": script},
    latency=st.sampled_from(["0", "100ms"]),
    fresh=st.booleans(),
    keeps=fact,
).map(json.dumps)


@pytest.fixture(autouse=True)
def nothing_leaks(capfd, monkeypatch):
    """Generators that a run abandons must not complain when they are collected."""
    leaks = []
    monkeypatch.setattr(sys, "unraisablehook", leaks.append)
    gc.freeze()  # so that only what the test makes is gone over
    yield
    gc.collect()
    assert (leaks, capfd.readouterr().err) == ([], "")


def check(played):
    trace, harness = played.trace, played.setup.harness
    totals, calls = trace.totals, trace.model_calls
    assert 2 <= len(trace.events) <= 1000
    assert trace.events[-1].kind in ("respond", "stop")
    assert (trace.ending == "replied") == all(event.kind != "stop" for event in trace.events)
    assert trace == simulate(played.setup)

    assert totals.input_tokens == sum(call.prompt.tokens for call in calls)
    assert totals.output_tokens == sum(call.charge.output_tokens for call in calls)
    assert totals.cost_usd == sum(call.charge.cost_usd for call in calls)
    assert (totals.model_calls, totals.tool_calls) == (len(calls), len(trace.tool_calls))
    assert all(0 <= call.charge.cached_tokens < call.prompt.tokens for call in calls)
    for before, after in pairwise(map(astuple, trace.running_totals)):
        assert all(a <= b for a, b in zip(before, after, strict=True))
    for work in (*calls, *trace.tool_calls, *trace.spans):
        assert 0 <= work.start_ms <= work.end_ms <= totals.wall_ms

    budgeted = [call for call in calls if call.purpose != "wrap_up"]
    if harness.max_turns is not None:
        assert len(budgeted) <= harness.max_turns
    if harness.time_budget is not None:
        assert all(c.start_ms < harness.time_budget for c in (*budgeted, *trace.tool_calls))

    for call in calls if len(calls) < 40 else (*calls[:20], *calls[-20:]):
        owed = []
        for block in call.prompt.blocks:
            assert block.message.answers == (owed.pop(0) if owed else None)
            owed += block.message.calls
        assert call.prompt.tokens <= call.profile.context_window

    covered = [index for step in played.steps for index in range(step.start, step.end)]
    assert covered == list(range(len(trace.events)))
    assert export.as_data(played)["steps"][-1]["totals"]["tokens"] == totals.tokens


def test_every_setting_is_tried():
    assert {*SETTINGS, "model", "failover", "case"} == set(Harness.model_fields)


@quick(60)
@given(st.tuples(agent, agent, agent, agent), st.data())
def test_any_script_runs_soundly(agents, data):
    scenario = build(**dict(zip(NAMES, agents, strict=True)))
    check(replay(scenario, "normal", data.draw(changes(scenario.setup("normal")))))


@pytest.mark.parametrize("slug", SHIPPED.slugs())
@quick(6)
@given(data=st.data())
def test_a_shipped_scenario_runs_soundly_under_any_change(slug, data):
    scenario = SHIPPED.get(slug).scenario
    run = data.draw(st.sampled_from(list(scenario.runs)))
    check(replay(scenario, run, data.draw(changes(scenario.setup(run)))))
