"""When an author's captions are kept under a student's change, and when they are replaced."""

import pytest

from simulator.playback.experiment import Experiment, read_experiment
from simulator.playback.replay import replay
from tests.support import SHIPPED, read
from tests.worlds.building import file

STEPS = "takeaway: Ours., steps: [{title: Ours}, {title: Ours, through: observe, times: 2}, {title: Ours}]"
RUNS = f"""\
judge: [{{outcome: correct}}]
runs:
  normal: {{{STEPS}}}
  failure: {{kind: failure, faults: {{tool: look, latency: 1s}}, {STEPS}}}
"""
SCENARIO = read(file("{parallel: [{call: look}, {call: note}]}, {say: Hi}", RUNS))


@pytest.mark.parametrize(
    ("name", "change", "kept"),
    [
        ("normal", "max_turns=9", 3),
        ("normal", "max_turns=1", 0),
        ("normal", "case=late", 0),
        ("normal", "fact.days=9", 0),
        ("normal", "fact.limit=9", 0),
        ("normal", "{tool: look, error: 401}", 1),
        ("normal", "model=spare", 0),
        ("normal", "model=m", 3),
        ("normal", "input_price=9", 0),
        ("normal", "system_padding=900", 0),
        ("normal", "max_parallel=1", 0),
        ("normal", "max_parallel=2", 3),
        ("failure", "max_turns=9", 0),
        ("failure", "model=m", 3),
        ("failure", "max_turns=1", 0),
        ("failure", "case=late", 0),
        ("failure", "fact.limit=9", 0),
        ("failure", "{tool: pay, error: 401}", 3),
        ("failure", "{tool: note, error: 401}", 1),
        ("failure", "{tool: look, error: 401}", 0),
    ],
)
def test_how_many_captions_outlive_a_change(name, change, kept):
    settings, faults = ([], [change]) if change.startswith("{") else ([change], [])
    played = replay(SCENARIO, name, read_experiment(settings, faults, SCENARIO.setup(name)))
    assert sum(step.title == "Ours" for step in played.steps) == kept
    assert bool(played.takeaway) is (kept == 3)


def test_a_healed_failure_loses_its_captions():
    played = replay(SCENARIO, "failure", Experiment(healed=True))
    assert "Ours" not in [step.title for step in played.steps]


@pytest.mark.parametrize(
    ("slug", "name", "change", "claim"),
    [
        ("tool-graph", "normal", "{tool: get_damage_report, latency: 90s}", "a large part of that"),
        ("tool-graph-wide", "normal", "{tool: get_order, latency: 90s}", "that is most of the"),
        ("compaction", "normal", "context_window=300", "with room to spare"),
        ("voting", "one-slip", "case=no-damage", "one voter will slip"),
    ],
)
def test_a_claim_goes_when_a_change_makes_it_false(slug, name, change, claim):
    def words(played):
        return " ".join([played.takeaway, *(step.text for step in played.steps)])

    scenario = SHIPPED.get(slug).scenario
    settings, faults = ([], [change]) if change.startswith("{") else ([change], [])
    assert claim in words(replay(scenario, name))
    experiment = read_experiment(settings, faults, scenario.setup(name))
    assert claim not in words(replay(scenario, name, experiment))


def shipped(slug, name, *settings):
    scenario = SHIPPED.get(slug).scenario
    return replay(scenario, name, read_experiment(settings, [], scenario.setup(name)))


def test_a_reply_that_is_passed_on_is_not_captioned_with_a_vote_that_lost():
    last = shipped("voting", "one-slip", "case=another-amount").steps[-1]
    assert "Your refund of $49.50 for order 5120 is approved.”" in last.text
    assert "decline" not in last.text


def test_the_same_events_with_another_outcome_lose_every_written_word():
    played = shipped("hierarchical-teams", "normal", "fact.chargeback=true")
    assert (played.trace.outcome, played.first_difference(played.authored)) == ("wrong", None)
    pairs = list(zip(played.steps, played.authored.steps, strict=True))
    assert all(now.end == was.end and now.text != was.text for now, was in pairs)
    assert played.heading == f"Based on “{played.title}”"


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (
            '{"days": 8, "decision": "refill"}',
            "The reply gives decision as “refill” and days as 8.",
        ),
        (
            '{"decision": "a"} {"decision": "b"}',
            "The reply gives more than one value for decision.",
        ),
        ('{"damaged": null, "colour": "red"}', "The reply gives damaged as unknown."),
        ("Paid in full", "The reply is “Paid in full”."),
        ("a " * 66 + "$1,234,567", "The reply is “" + "a " * 65 + "a…”"),
    ],
)
def test_a_caption_says_what_its_event_says(text, sentence):
    judge = "judge: [{when: {decision: known}, outcome: correct}]"
    [*_, last] = replay(read(file(f"{{say: '{text}'}}", judge)), "normal").steps
    assert last.text == f"{sentence} A reply to the request ends the run."
