"""A find-the-fault offers the same steps in the lesson, on paper, in a room and in the player."""

import shutil

import pytest

from catalog.classroom import outlines
from tests.lessons.support import LESSONS
from tests.lessons.test_lessons import ASK
from tests.support import SCENARIOS

HUNTS = [
    (lesson.slug, number)
    for lesson in LESSONS.values()
    for number, section in enumerate(lesson.file.sections, start=1)
    if section.find_fault
]


def lines(row):
    return [event.select_one("[dir]").text for event in row.select(".event")]


@pytest.mark.parametrize(("slug", "number"), HUNTS)
def test_each_row_holds_the_events_of_the_players_step(get, slug, number):
    lesson = LESSONS[slug]
    played = lesson.run_named(lesson.file.sections[number - 1].find_fault.run).played
    rows = get(f"/lessons/{slug}/").select(f"#section-{number} label:has([name=step])")
    printed = get(f"/lessons/handout/?lesson={slug}").select(".trace > li")
    assert [lines(row) for row in rows] == [lines(row) for row in printed]
    for row, step in zip(rows, played.steps, strict=True):
        # The player too shows a reply once, for both its sending and its arrival.
        assert set(lines(row)) == {e.text for e in played.trace.events[step.start : step.end]}
    for choice in outlines.question(slug, number)[1]:
        label, _, words = choice.text.partition(": ")
        row = rows[int(label.removeprefix("Step ")) - 1]
        assert " ".join(" · ".join(lines(row)).split()).startswith(words.removesuffix("…"))


def test_a_reply_that_spans_two_rows_is_not_shown_as_two_replies(get):
    events = get("/lessons/real-harness/").select("form.exercise .event")
    labels = [event.b.text for event in events if "model → runtime" in event.text]
    assert labels == ["Reply", "That reply arrives"]


@pytest.mark.django_db
def test_the_row_with_the_invented_observation_is_the_right_answer(write, get, folder):
    shutil.copy(SCENARIOS / "examples" / "text-actions.yaml", folder)
    write(f"find_fault: {{run: text-actions/in-stock, question: {ASK}}}")
    form = get("/lessons/mine/").select_one("form.exercise")
    row = next(row for row in form.select("label") if '{"units": 12}' in row.text)
    section = form.select_one("[name=section]")["value"]
    page = get(f"/lessons/mine/?section={section}&step={row.input['value']}&name=1")
    assert "is right" in page.select_one(f"#verdict-{section}").text


@pytest.mark.django_db
def test_several_steps_can_be_right(write, get):
    write(f"find_fault: {{run: react/retry-storm, step: [the-storm, Timeout], question: {ASK}}}")
    verdicts = {
        step: get(f"/lessons/mine/?section=1&step={step}&name=1").find(id="verdict-1")
        for step in (4, 5, 6, 8)
    }
    assert [step for step, each in verdicts.items() if each.select("[data-solved]")] == [5, 8]
    assert "Look later" in verdicts[4].text and "Look earlier" in verdicts[6].text
    assert "Step 5 is accepted too" in verdicts[8].text
    key = get("/lessons/handout/?answers=on").select(".trace ~ .answer b")
    assert [each.text for each in key] == ["Step 5.", "Or step 8."]


@pytest.mark.parametrize(("step", "cause"), [("gone", "unknown step"), ("0", "step 0")])
def test_a_step_that_cannot_be_picked_is_refused(write, step, cause):
    (problem,) = write(f"find_fault: {{run: react, step: {step}, question: {ASK}}}")
    assert cause in problem
