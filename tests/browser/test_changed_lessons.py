"""A lesson that waits for a prediction, and one that has changed since a student finished it."""

import json

import pytest
from playwright.sync_api import expect

CHOICES = "[{text: More, why: It retries, correct: true}, {text: Less, why: It pays anyway}]"
PREDICTION = f"question: {{predict: true, ask: Which, choices: {CHOICES}}}"
# As a browser stored them before the course was shortened.
EVALUATION = [
    "play/demo@0a870d05",
    "question/f96422b5",
    "question/0197f45f",
    "play/one-good-run/unpaid@0a870d05",
    "question/a681e7b7",
    "play/grading-a-run/reply-only@0a870d05",
    "challenge/test-the-test",
    "question/50535dcc",
]


@pytest.mark.parametrize("script", [True, False])
def test_a_student_predicts_then_runs_then_sees_why(visit, lesson, script):
    url = lesson(PREDICTION, "table: [react/normal, react/retry-storm]", "text: So it is more.")
    page = visit(url, java_script_enabled=script)
    later = page.locator("table, .explanation, .after-prediction .prose").filter(visible=True)
    expect(page.get_by_text("Run it and see")).to_be_hidden()
    page.get_by_role("radio", name="Less").check()
    expect(later).to_have_count(0)
    page.get_by_text("Run it and see").click()
    expect(later).to_have_count(3)
    expect(page.locator(".explanation .ask:visible")).to_have_text(
        "That is not what you predicted."
    )
    if script:
        expect(page.locator(".progress")).to_have_text("1 of 1 done")
        page.goto(url)
        expect(later).to_have_count(3)


def test_a_finished_lesson_stays_finished_and_nothing_stored_is_lost(visit):
    page = visit("/lessons/")
    meter = page.locator("li:has([data-lesson=evaluation]) .progress")
    for tasks, shown in ((EVALUATION[1:], "7 of 11 done"), (EVALUATION, "Finished · 3 new")):
        done = ["tools/play/approved@0a870d05", *(f"evaluation/{task}" for task in tasks)]
        saved = json.dumps({"format": 1, "done": done})
        page.evaluate("text => localStorage.setItem('loopwalk.progress', text)", saved)
        page.reload()
        expect(meter).to_have_text(shown)
    page.goto("/lessons/evaluation/")
    expect(page.get_by_text("You finished this lesson")).to_be_visible()
    page.get_by_role("radio", name="About 20%").check()
    page.get_by_text("Run it and see").click()
    expect(page.locator(".onward .progress")).to_have_text("Finished · 2 new")
    assert page.evaluate("JSON.parse(localStorage['loopwalk.progress']).done")[:-1] == done


def test_a_players_switch_keeps_to_the_runs_that_its_lesson_chose(visit):
    page = visit("/lessons/when-to-stop/")
    second, third = (page.locator(".player").nth(n) for n in (1, 2))
    expect(second.locator(".switch a:visible")).to_have_text(["Turn limit", "Wrap-up"])
    page.locator("a[data-moves]", has_text="Time limit").click()
    expect(third.locator(".switch [aria-current]")).to_have_text("Time limit")
    offered = ["Stop on repeats", "Nudge", "Time limit"]
    expect(third.locator(".switch a:visible")).to_have_text(offered)
