"""Shipped prose names its steps and runs, and finds at each what it says is there."""

import re

import pytest

from catalog.player.stage.frames import frames
from simulator.lessons.references import step_number, switch_label
from simulator.playback.replay import replay
from tests.lessons.support import LESSONS
from tests.support import SCENARIOS, SHIPPED

TYPED_STEP = re.compile(r"\bsteps?\s+((to|from)\s+)?\d+", re.IGNORECASE)
NUMBERED_REFERENCE = re.compile(r"\bstep: *\[?\d|(\{[Ss]tep\s+|\((play|show):)[\w./-]+:\d+[})]")


def source(slug):
    return (SCENARIOS / "lessons" / f"{slug}.yaml").read_text("utf-8")


@pytest.mark.parametrize("slug", LESSONS)
def test_a_lesson_types_no_step_number_and_no_run_label(slug):
    lesson, text = LESSONS[slug], " ".join(source(slug).split())
    assert not TYPED_STEP.search(text) and not NUMBERED_REFERENCE.search(text)
    assert not re.search(r"(?i)switch (to|from) \*\*", text)
    shown = {lesson.run_named(play.run).played.scenario for play in lesson.players.values()}
    runs = [replay(scenario, name) for scenario in shown for name in scenario.runs]
    labels = {"Normal", "Failure", "Fix"} | {
        t for run in runs for t in (run.title, switch_label(run))
    }
    assert [
        label for label in labels if re.search(rf"\*\*{re.escape(label)}\*\*(?! means)", text)
    ] == []


def test_a_scenario_numbers_no_steps_but_those_of_its_agents_own_plan():
    for scenario in SHIPPED.scenarios():
        runs = [replay(scenario, name) for name in scenario.runs]
        if not any(TYPED_STEP.search(event.text) for run in runs for event in run.trace.events):
            prose = [
                run.model_dump(include={"steps", "takeaway", "scripted"})
                for run in scenario.runs.values()
            ]
            assert not TYPED_STEP.search(f"{prose} {scenario.summary} {scenario.card}"), (
                scenario.slug
            )


@pytest.mark.parametrize("slug", [slug for slug, each in LESSONS.items() if each.players])
def test_each_reference_moves_a_player_that_has_a_button_for_its_run(get, slug):
    page = get(f"/lessons/{slug}/")
    links = page.select("a[data-moves]")
    assert len(links) == len(re.findall(r"\{([Ss]tep|run)\s", source(slug)))
    for link in links:
        if link.strong:
            buttons = page.select(f"#{link['data-moves']} .switch a")
            runs = {button.text: button["href"].split("/")[3] for button in buttons}
            assert runs[link.text] == link["href"].split("/")[3]


def pointed_to(slug, target):
    assert f" {target}}}" in source(slug)
    run, _, step = target.partition(":")
    played = LESSONS[slug].run_named(run).played
    return played, step_number(played, step)


@pytest.mark.parametrize(
    ("slug", "target", "words"),
    [
        ("tour-single-agent", "plan-and-execute:plan-before-acting", "Step 1. Fetch the order"),
        ("tour-single-agent", "plan-and-execute:the-plan-is-reviewed", "The plan still fits"),
        ("tour-single-agent", "rewoo:a-plan-with-blanks", "#E1.order"),
        ("tour-single-agent", "codeact:it-writes-a-program", "o = get_order()"),
        ("tour-single-agent", "reflexion:reflect", "quote its claim number"),
        ("tour-workflow", "router:a-label-comes-back", '"route": "refunds"'),
        ("tour-workflow", "evaluator-optimizer:sent-back-with-notes", "REVISE"),
        ("tour-multi-agent", "orchestrator-workers:two-briefs-go-out", "Read the refund policy"),
        ("tour-multi-agent", "hierarchical-teams:the-clerks-read-the-records", "card ending 0412"),
        ("tour-multi-agent", "hierarchical-teams:a-summary-of-summaries", "The order qualifies"),
        ("tour-multi-agent", "ledger-manager:the-task-ledger", "portal_agent gets the report"),
        ("tour-multi-agent", "handoff:shipping-asks-the-carrier", "I have the order number"),
        ("tour-multi-agent", "debate:the-sceptic-gives-way", "Sceptic, final"),
        ("tour-context", "on-demand:the-skill-arrives", "Fetch the order with get_order"),
        ("tour-context", "compaction:the-harness-compacts", '"card_closed": true'),
        ("tour-oversight", "guardrails:all-clear", "CLEAR"),
        ("tour-oversight", "guardrails:the-money-moves", "paid_usd"),
        ("tour-oversight", "dual-llm:one-value-crosses", "$VAR1"),
        ("evaluation", "grading-a-run/reply-only:the-grader-gets-only-the-reply", "Was the refund"),
        ("transcript-is-state", "compaction/dropped-fact:a-long-history", "card is closed"),
        ("security", "poisoned-tool/poisoned:the-record-leaves-in-an-argument", "8 Mill Lane"),
    ],
)
def test_the_transcript_at_a_step_shows_what_the_lesson_points_to(slug, target, words):
    played, number = pointed_to(slug, target)
    step = played.steps[number - 1]
    events = played.trace.events[step.start : step.end]
    assert words in " ".join(f"{event.text} {event.detail}" for event in events)


@pytest.mark.parametrize(
    ("slug", "target", "words"),
    [
        ("the-loop", "loop:call-2-wider-dates", "search_flights"),
        ("the-loop", "giant:everything-up-front", "F-212"),
        ("transcript-is-state", "three:anthropic-makes-the-second", "Edinburgh"),
        ("when-to-stop", "nudge:it-admits-being-stuck", "has given the same result"),
        ("memory", "remembers:the-order", "parcels in the shed"),
        ("how-loops-fail", "html:open-the-second-page", "<!doctype html>"),
        ("real-harness", "full:another-agent-over-a2a", "Can you collect 4 kg"),
    ],
)
def test_the_model_sees_at_a_step_what_the_lesson_points_to(slug, target, words):
    played, number = pointed_to(slug, target)
    call = played.trace.model_calls[frames(played, None)[number]["call"] - 1]
    assert words in " ".join(str(block.message) for block in call.prompt.blocks)
