from decimal import Decimal

import pytest

from simulator.engine.trace import Event
from simulator.metering import figures
from simulator.playback.captions import caption
from simulator.playback.expectations import check_runs
from simulator.playback.experiment import read_experiment
from simulator.playback.replay import replay
from simulator.scenario.files import ENDINGS
from tests.support import build, code, model

# request, then act and observe for fast, slow and fast, then respond: 8 events.
AGENT = code("{call: fast}, {call: slow}, {call: fast}, {say: Hi}")


def narrated(steps, agent=AGENT, more=""):
    return build(agent, runs=f"{{normal: {{takeaway: Lesson, steps: [{steps}], {more}}}}}")


def changed(scenario, *settings, faults=()):
    experiment = read_experiment(settings, list(faults), scenario.setup("normal"))
    return replay(scenario, "normal", experiment)


@pytest.mark.parametrize(
    ("step", "end"),
    [
        ("{title: One}", 1),
        ("{through: observe}", 3),
        ("{through: observe, times: 2}", 5),
        ("{through: observe, times: all}", 7),
        ("{through: act, actor: slow}", 4),
        ("{through: act, actor: a, times: 3}", 6),
    ],
)
def test_how_far_a_step_reaches(step, end):
    assert replay(narrated(step), "normal").steps[0].end == end


def test_with_no_steps_each_event_gets_a_caption():
    steps = replay(build(code("{call: fast}, {say: Hi}")), "normal").steps
    titles = ["The request", "a calls fast", "a hears from fast", "The answer"]
    assert [step.title for step in steps] == titles


@pytest.mark.parametrize(
    ("steps", "causes"),
    [
        ("{through: respond}", []),
        ("{through: observe, times: 3}", ["the steps leave 1 event out: respond (a)"]),
        (
            "{through: respond}, {title: More}",
            ["step 2 has no event to cover; the steps before it reach the run's end"],
        ),
        (
            "{through: observe, times: 3}, {through: stop}",
            ["step 2 has no event to cover; the events left are: respond (a)"],
        ),
    ],
)
def test_steps_cover_their_run_exactly(steps, causes):
    assert [problem.cause for problem in check_runs(narrated(steps))] == causes


def test_an_unmet_expectation_names_both_values():
    expect = "expect: {outcome: correct, tool_calls: 2, cost_usd: 0.0000001}"
    assert [problem.cause for problem in check_runs(narrated("", more=expect))] == [
        "run 'normal' expects tool_calls 2, but it is 3",
        "run 'normal' expects cost_usd 0.0000001, but it is 0",
    ]


def test_placeholders_are_filled_as_they_stand_after_the_step():
    text = "{tokens} {input_tokens} {cached_tokens} {output_tokens} {cost} {model_calls}"
    text += " {tool_calls} {effects} {context_tokens} {times} {wall_clock} {{cost}}"
    agent = model("{say: Hi}", "system_padding: 1000")
    [step] = replay(narrated(f"{{through: respond, text: '{text}'}}", agent), "normal").steps
    assert step.text == "1,009 1,008 0 1 $0.0030 1 0 0 1,013 1 1.0 s {cost}"


THREE_STEPS = "{title: A, through: observe}, {title: B, through: observe}, {through: respond}"


def test_captions_take_over_where_a_change_makes_an_event_differ():
    fault = "tool: slow, error: down, times: 1"
    played = changed(narrated(THREE_STEPS), "tool_retries=1", faults=[fault])
    titles = ["A", "a calls slow", "The harness retries"]
    assert ([step.title for step in played.steps[:3]], played.takeaway) == (titles, "")


def test_another_ending_replaces_every_caption_and_keeps_the_earlier_steps():
    played = changed(narrated(THREE_STEPS), faults=["tool: slow, error: down"])
    titles = ["a hears from fast", "a calls slow", "No result from slow", "a gives up"]
    assert ([step.title for step in played.steps], played.takeaway) == (titles, "")
    assert played.first_difference(played.authored) == 3


def test_a_change_to_figures_alone_keeps_the_narration():
    played = changed(narrated(THREE_STEPS), faults=["tool: slow, latency: 9s"])
    assert [(s.title, s.totals.wall_ms) for s in played.steps[:2]] == [("A", 100), ("B", 9100)]
    assert (played.takeaway, played.first_difference(played.authored)) == ("Lesson", None)


def test_a_change_to_the_outcome_alone_hides_the_takeaway():
    scenario = narrated("", code("{call: pay}, {call: pay}, {say: Hi}"))
    assert changed(scenario, "idempotency=on").takeaway == ""


def test_a_step_for_all_matches_is_not_kept_for_a_run_that_was_cut_short():
    played = changed(narrated("{title: All, through: observe, times: all}"), "time_budget=200ms")
    assert played.steps[0].title == "The request"


def test_every_limit_has_a_caption_of_its_own():
    limits = [ending for ending in ENDINGS if ending != "replied"]
    titles = {caption(Event("stop", "a", 0, "", rule=rule), "user")[0] for rule in limits}
    assert len(titles) == len(limits)


@pytest.mark.parametrize(
    ("show", "value", "shown"),
    [
        (figures.duration, 49, "0.0 s"),
        (figures.duration, 1250, "1.3 s"),
        (figures.duration, 59_949, "59.9 s"),
        (figures.duration, 59_950, "1 min"),
        (figures.duration, 61_500, "1 min 2 s"),
        (figures.duration, 3_599_500, "1 h"),
        (figures.duration, 5_400_000, "1 h 30 min"),
        (figures.exact_duration, 999, "999 ms"),
        (figures.exact_duration, 60_000, "60 s"),
        (figures.exact_duration, 120_000, "2 min"),
        (figures.exact_duration, 120_001, "120.001 s"),
        (figures.dollars, Decimal(0), "$0.0000"),
        (figures.dollars, Decimal("0.01235"), "$0.0124"),
        (figures.dollars, Decimal("0.000039"), "$0.000039"),
        (figures.dollars, Decimal("1234.565"), "$1,234.57"),
        (figures.plain, Decimal("1.50E-7"), "0.00000015"),
        (figures.plain, Decimal("1E+2"), "100"),
    ],
)
def test_figures_are_rounded_for_display(show, value, shown):
    assert show(value) == shown
