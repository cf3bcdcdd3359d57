"""The transcript's fields and nesting, the strip's legend, and what a ready run says."""

import pytest
from django.utils.html import strip_tags

from catalog.player.stage import strip
from catalog.player.stage.briefing import watch_for
from catalog.player.stage.fields import MOST_FIELDS, Field, parts_of
from catalog.player.stage.transcript import transcript
from catalog.player.stage.window import whole
from simulator.playback.experiment import read_experiment
from simulator.playback.replay import replay
from tests.support import LONG, SHIPPED, build, code

FAN_OUT = "{parallel: [{ask: b, message: one}, {ask: c, message: two}]}, {say: done}"


def entries(scenario, *settings, run="normal"):
    played = replay(scenario, run, read_experiment(settings, [], scenario.setup(run)))
    return transcript(played, whole(played))


def every_run():
    scenarios = (SHIPPED.get(slug).scenario for slug in SHIPPED.slugs())
    return [replay(scenario, run) for scenario in scenarios for run in scenario.runs]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ('{"usd": 49.50, "ok": true}', [[Field("usd", "49.50", False), Field("ok", "true", True)]]),
        ('Found.\n{"a": "x, y"}\nBye', ["Found.", [Field("a", "x, y", False)], "Bye"]),
        ('[{"a": ""}, {"a": [1]}]', [[Field("a", '""', False)], [Field("a", "[1]", False)]]),
        ('{"a": 1, "a": 2}', [[Field("a", "1", False), Field("a", "2", False)]]),
        ('{"note": "Say {\\"ok\\": true}"}', [[Field("note", 'Say {"ok": true}', True)]]),
        ('{"a": "\\ud800"}', [[Field("a", "?", False)]]),
        ('call({"a": 1})', []),
        ('{"a": 1, "b": "cut sh', []),
        ('[{"a": 1}, 2]', []),
        pytest.param('{"a": ' * 5000, [], id="too deep"),
        pytest.param('{"a": 1}\n' * (MOST_FIELDS + 1), [], id="too many"),
    ],
)
def test_a_message_is_split_into_prose_and_fields_as_they_were_written(text, parts):
    assert parts_of(text, {"ok"}) == parts


def test_the_fields_that_a_decision_checks_are_marked_and_the_raw_text_is_kept(get):
    result = get("/play/react/normal/4/").select_one('.transcript li[data-state="now"]')
    assert [field.get_text(" ") for field in result.select(".decisive")] == [
        "total_usd 89",
        "status delivered",
        "days_ago 8",
    ]
    event = replay(SHIPPED.get("react").scenario, "normal").trace.events[3]
    assert result.select_one(".raw p").text == event.text


def test_a_field_stays_text(get):
    fault = """{tool: get_order, returns: '{"<u>a": "<u>b"}'}"""
    page = get(f"/play/react/normal/end/?fault={fault}")
    assert page.select_one(".field-list").get_text(" ", strip=True) == "<u>a <u>b"


def test_a_reply_appears_once_under_whoever_asked():
    team = build(
        code("{ask: b, message: go}, {say: done}"),
        b=code("{ask: c, message: deeper}, {say: middle}"),
        c=code("{call: fast}, {say: inner}"),
    )
    assert [(e.depth, e.label, e.parties) for e in entries(team)][1:-1] == [
        (0, "Ask", "a → b"),
        (1, "Ask", "b → c, for a"),
        (2, "Action", "c → fast, for b"),
        (2, "Observation", "fast → c"),
        (2, "Reply", "c → b"),
        (1, "Reply", "b → a"),
    ]


def test_a_reply_that_the_harness_cut_is_shown_as_sent_and_as_received():
    team = build(code("{ask: b, message: go}, {say: done}"), b=code(f"{{say: {LONG}}}"))
    sent, received = entries(team, "max_observation_tokens=3")[2:4]
    assert (sent.text, received.label, received.note) == (LONG, "Observation", "cut short")


@pytest.mark.parametrize(
    ("settings", "heading"),
    [((), "2 at once"), (("max_parallel=1",), "2 in one turn, 1 at a time")],
)
def test_a_bracket_holds_what_went_out_together(settings, heading):
    worker = code("{call: fast}, {say: here}")
    request, *inside, reply = entries(build(code(FAN_OUT), b=worker, c=worker), *settings)
    assert [entry.batch for entry in inside if entry.batch] == [heading]
    assert all(entry.in_batch for entry in inside)
    assert not (request.in_batch or reply.in_batch)


def test_every_step_of_every_run_has_an_entry_and_every_colour_a_label():
    for played in every_run():
        window, where = whole(played), (played.scenario.slug, played.name)
        cues = [entry.cue for entry in transcript(played, window)]
        for step in range(1, len(played.steps) + 1):
            assert any(cue.at(step) == "now" for cue in cues), (where, step)
        strips = strip.strips(played, window)
        hues = {piece.hue for each in strips for piece in each.pieces}
        assert hues == {kind for kind, _, _ in strip.legend(strips)} - {"hatched"}, where


@pytest.mark.parametrize(
    ("slug", "run", "first"),
    [
        ("react", "normal", "support is a language model in a loop."),
        ("react", "retry-storm", "is the first that differs from the normal run."),
        ("react", "capped-retries", "is the first that differs from the failure."),
        ("handoff", "normal", "triage hands the work to refunds."),
        ("orchestrator-workers", "normal", "lead asks worker_1 and worker_2."),
    ],
)
def test_a_ready_run_says_what_to_watch_for(slug, run, first):
    played = replay(SHIPPED.get(slug).scenario, run)
    assert first in strip_tags(watch_for(played, transcript(played, whole(played)))[0].text)


@pytest.mark.parametrize(
    ("address", "is_simple"),
    [("", True), ("normal/1/", False), ("?max_turns=4", False), ("?lab=open", False)],
)
def test_only_an_untouched_pattern_opens_simply(get, address, is_simple):
    assert get(f"/play/react/{address}").select_one(".player").has_attr("data-simple") is is_simple
