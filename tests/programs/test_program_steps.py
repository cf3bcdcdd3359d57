"""What is said of a shipped program's run, against its events."""

import json
import re
from functools import cache

import pytest

from simulator import api
from simulator.engine.start import measure
from simulator.playback import export
from simulator.playback.relevance import acts_on, agents_of
from simulator.playback.verdict import reason_for
from simulator.scenario.harness import SETTINGS
from simulator.scenario.world.facts import stated_in
from tests.support import SHIPPED

NUMBERS = {"one": 1, "two": 2, "both": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def play(slug, run=None, faults=(), **settings):
    return api.simulate(SHIPPED.get(slug).scenario, run, settings=settings, faults=faults)


@cache
def every_run():
    """Each pair's own runs, and a day on which sources fail and models slip."""
    played = []
    for seed, pair in enumerate(each for each in SHIPPED.pairs() if not each.reason):
        played += [play(pair.slug, run) for run in pair.entry.scenario.runs]
        flaky = [f"tool: {source.name}, error: 503, rate: 40%" for source in pair.outline.sources]
        played.append(play(pair.slug, faults=flaky, seed=seed, slip_rate="40%"))
    return played


def every_step():
    for played in every_run():
        for step in played.steps:
            yield played, step, played.trace.events[step.start : step.end]


def test_steps_cover_their_run_in_the_order_of_time_and_are_few():
    counts = []
    for played in every_run():
        steps, times = played.steps, [event.at_ms for event in played.trace.events]
        assert [step.start for step in steps] == [0, *(step.end for step in steps[:-1])]
        assert (steps[-1].end, times) == (len(times), sorted(times))
        counts += [] if played.authored else [len(steps)]
    assert min(counts) >= 4 and max(counts) <= 15
    assert sum(6 <= count <= 14 for count in counts) > 0.8 * len(counts)


def test_a_trial_measures_what_the_trace_shows():
    for played in every_run():
        trace = played.trace
        assert measure(played.setup) == (
            trace.outcome,
            trace.totals.wall_ms,
            trace.totals.cost_usd,
            trace.judgement.harmful,
            trace.judgement.escalation_due,
        )


def test_captions_are_prose_and_name_only_what_their_step_holds():
    for played, step, events in every_step():
        assert step.text and not re.search(r"[{}]|None\b(?! can)|  ", step.title + step.text), step
        called = {event.tool for event in events if event.tool}
        if found := re.search(r" calls (\w+)", step.title):
            assert found[1] in called, step
        values = {pair for event in events for pair in stated_in(event.text).items()}
        for clause in re.findall(r"(?:says?|writes) that (.*?)\.(?: |$)", step.text):
            for name, value in re.findall(r"(\w+) is ([\w.-]+)", clause):
                assert (name, value) in values, step
        if not step.title.startswith("The same"):
            slipped = any(step.start <= index < step.end for index in played.trace.slips)
            assert slipped == ("The slip rate assumes" in step.text), step
            failed = {event.tool for event in events if event.tool and not event.ok}
            assert bool(failed) == bool(re.search(r"\w (fails|times out)\b", step.text)), step


def test_what_is_said_to_happen_at_once_does_and_votes_are_counted():
    tallies = 0
    for _, step, events in every_step():
        replies = [stated_in(e.text).get("decision") for e in events if e.kind == "respond"]
        if step.title.endswith("decide at the same time"):
            assert len({event.at_ms for event in events if event.kind == "act"}) == 1
            assert NUMBERS[step.title.split()[0].lower()] == len(replies)
            for count, decision in re.findall(r"(one|two|three) says? (\w+)", step.text.lower()):
                assert replies.count(decision) == NUMBERS[count], step
                tallies += 1
    assert tallies > 10


def test_a_vote_with_a_slip():
    runs = (play("voting@pharmacy", seed=seed, slip_rate="30%") for seed in range(20))
    played = next(run for run in runs if len(run.trace.slips) == 1)
    voter = played.trace.events[played.trace.slips[0]].actor[-1].upper()
    vote = played.steps[3]
    assert vote.title == "Three voters decide at the same time"
    assert f"Two say dispense, and one says refuse. Voter {voter} slips here" in vote.text
    assert played.trace.outcome == "correct"


def test_people_read_prose_and_the_bill_is_for_what_was_sent():
    trace = play("react@pharmacy").trace
    request, answer = trace.events[0], trace.events[-1]
    assert "{" not in request.text + answer.text
    assert request.detail in [block.message.text for block in trace.model_calls[0].prompt.blocks]
    assert answer.detail == trace.model_calls[-1].reply.message.text
    assert answer.detail.endswith('{"decision": "dispense"}')
    assert [call.grounds.rule for call in trace.model_calls] == [*["Look up"] * 3, "Act", "Answer"]
    assert "think" not in {event.kind for event in trace.events}


def test_a_lone_loop_has_no_go_between_and_its_approver_comes_before_the_effect():
    trace = play("human-approval@pharmacy").trace
    assert [actor.name for actor in trace.actors][:3] == ["patient", "agent", "approver"]
    assert [link.target for link in trace.links][-2:] == ["approver", "send_medicine"]


def test_a_call_that_code_sends_back_stays_in_its_step():
    step = play("retrieval@loan", "check-the-result").steps[1]
    assert "none of the facts that it should give. The program calls it again." in step.text
    assert "not answered" not in step.text


@pytest.mark.parametrize("world", ["loan", "refund-desk"])
def test_a_worker_that_is_left_behind_is_named(world):
    said = " ".join(step.text for step in play(f"fan-out@{world}", "deadline").steps)
    assert re.search(r"checker has not replied after 30.0 s, and the program goes on", said)


def test_a_wait_is_told_with_the_retry_that_it_delays():
    step = play("react@refund-desk", "wait-as-asked").steps[1]
    assert "and then answers. Between tries, the program waits for 20 s." in step.text


def test_a_round_that_only_repeats_is_told_once():
    played = play("evaluator-optimizer@pharmacy", "never-good-enough")
    (same,) = (step for step in played.steps if step.title.startswith("The same"))
    reviews = [e for e in played.trace.events[same.start : same.end] if e.actor == "evaluator"]
    assert (same.title, len(reviews)) == ("The same, eight more times", 8)


@pytest.mark.parametrize(
    ("fault", "outcome", "kind", "text"),
    [
        (
            "tool: check_interactions, error: 503",
            "escalated",
            "failed",
            "check_interactions failed",
        ),
        (
            "tool: get_fill_history, returns: {days_since_fill: 2}",
            "wrong",
            "lied",
            "reported days_",
        ),
        ("agent: extractor, error: 503", "no_answer", "failed", "extractor failed"),
    ],
)
def test_the_verdict_leads_to_the_step_at_which_it_went_wrong(fault, outcome, kind, text):
    played = play("prompt-chain@pharmacy", faults=[fault])
    (loss,) = reason_for(played).losses
    assert (played.trace.outcome, loss.kind, text in loss.text) == (outcome, kind, True)
    step, target = played.steps[loss.step - 1], fault.split()[1].rstrip(",")
    assert target in step.text


def test_the_verdict_follows_a_decision_back_to_whoever_made_it():
    reason = reason_for(play("prompt-chain@pharmacy", case="too-soon"))
    assert reason.decider == "decider"
    assert [row.name for row in reason.facts] == ["need", "days_since_fill", "decision"]


def test_every_setting_acts_or_is_refused_by_name():
    values = {
        "case": "clash", "seed": 4, "slip_rate": "100%", "model": "gpt-6-luna",
        "context_window": 100, "prompt_cache": "off", "system_padding": 3000,
        "reasoning_tokens": 9, "input_price": 9, "cached_price": 9, "output_price": 99,
    }  # fmt: skip
    flaky = ["tool: get_prescription, error: 503, rate: 60%"]
    usual = play("react@pharmacy", faults=flaky, system_padding=2000)
    for name, setting in SETTINGS.items():
        if acts_on(name, usual.setup):
            changed = play(
                "react@pharmacy", faults=flaky, **{"system_padding": 2000, name: values[name]}
            )
            assert changed.trace.totals != usual.trace.totals, name
        else:
            with pytest.raises(api.BadChange, match=f"'{name}' cannot act"):
                play("react@pharmacy", **{name: setting.example or "on"})


def test_a_fault_may_name_any_agent_of_any_case_and_no_other():
    assert agents_of(play("router@pharmacy").setup) == ["classifier", "refill_desk", "balance_desk"]
    with pytest.raises(api.BadChange, match="unknown agent 'program'"):
        play("router@pharmacy", faults=["agent: program, latency: 1s"])


def test_the_json_has_the_record_and_its_download_opens_again(tmp_path):
    played = play("voting@pharmacy", "shared-error")
    (path := tmp_path / "run.json").write_text(export.as_json(played))
    data = json.loads(path.read_text())
    assert (data["harmful"], len(data["conversations"])) == (True, 4)
    assert data["events"][1]["lines"][0][0] == "voting"
    assert api.read_log(path).trace.totals == played.trace.totals
    assert "lines" not in api.as_data(play("react"))["events"][1]
