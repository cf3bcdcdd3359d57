"""Find-the-fault, challenges, tables and the handout, where each used to let a student down."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import sideways_scroll, violations

ASK = "{ask: Why, choices: [{text: This, why: So, correct: true}, {text: That, why: Not}]}"
HUNT = f"find_fault: {{run: react/retry-storm, question: {ASK}}}"
CHALLENGE = (
    "challenge: {id: c, title: T, text: T, run: react/retry-storm, controls: [model],"
    " goals: {outcome: escalated, most_effects: 1, most_model_calls: 9},"
    " solution: {max_tool_failures: 1}}"
)
RECORD_PRINTING = """window.print = () => {
  document.body.dataset.printed = document.querySelector("main").innerText;
}"""


def pick(page, step):
    for folded in page.locator(".hunt:not([open]) > summary").all():
        folded.click()
    page.locator(f'[name="step"][value="{step}"]').check()
    page.get_by_label("This", exact=True).check()


@pytest.mark.parametrize("script", [True, False])
def test_a_verdict_goes_when_another_step_is_picked(visit, lesson, script):
    page = visit(lesson(HUNT), java_script_enabled=script)
    pick(page, 1)
    page.get_by_role("button", name="Check my answer").click()
    expect(page.get_by_text("Look later")).to_be_visible()
    pick(page, 2)
    expect(page.get_by_text("Look later")).to_be_hidden()


def test_a_verdict_is_brought_into_view(visit, lesson):
    page = visit(lesson(HUNT), 390, 640)
    pick(page, 1)
    check = page.get_by_role("button", name="Check my answer")
    check.evaluate("button => button.scrollIntoView({block: 'end'})")
    check.click()
    expect(page.get_by_text("second answer is right")).to_be_in_viewport(ratio=1)


def test_checking_offline_says_so_and_keeps_the_answer(visit, lesson):
    page = visit(lesson(HUNT))
    pick(page, 1)
    page.context.set_offline(True)
    page.get_by_role("button", name="Check my answer").click()
    expect(page.get_by_text("could not be checked")).to_be_in_viewport()
    page.context.set_offline(False)
    page.get_by_role("button", name="Check my answer").click()
    expect(page.locator(".verdict")).to_contain_text("Not step 1.")
    page.errors[:] = [error for error in page.errors if "ERR_INTERNET_DISCONNECTED" not in error]


def test_every_figure_of_a_table_is_in_sight_on_a_phone(visit, lesson):
    runs = "runs: {few: {scenario: react, trials: 3}}"
    page = visit(lesson("table: [react, react/retry-storm]", "trials: few", keys=runs), 360)
    edges = page.locator(".figures td").evaluate_all(
        "cells => cells.map((cell) => cell.getBoundingClientRect().right)"
    )
    assert len(edges) == 15 and max(edges) <= 360
    assert (violations(page), sideways_scroll(page)) == ([], 0)


def test_print_prints_what_the_options_say(visit, lesson):
    lesson(f"question: {ASK}")
    page = visit("/lessons/handout/?lesson=the-loop&answers=on")
    page.add_init_script(RECORD_PRINTING)
    page.evaluate(RECORD_PRINTING + "; null")
    page.get_by_label("With answers").uncheck()
    expect(page.locator(".answer:visible")).to_have_count(0)  # for the browser's own Print
    page.get_by_label("Lesson", exact=True).select_option("mine")
    page.get_by_role("button", name="Print").click()
    printed = page.locator("body[data-printed]").get_attribute("data-printed")
    assert "Why" in printed and "Answer." not in printed and ": answers" not in printed
    expect(page).to_have_url("/lessons/handout/?lesson=mine")


def test_a_challenge_has_a_meter_for_each_count_that_it_marks(visit, lesson):
    page = visit(lesson(CHALLENGE) + "challenges/c/?max_turns=2")
    effects, calls = (page.locator(".meter", has_text=n) for n in ("Side effects", "Model calls"))
    expect(effects.last.locator(".value")).to_have_text("0")
    expect(calls.last.locator(".value")).to_have_text("2")
    page.get_by_role("link", name="Reset").click()
    expect(calls.last.locator(".value")).to_have_text("0")


@pytest.mark.parametrize("width", [1366, 360])
def test_a_menu_has_room_for_its_longest_choice(visit, lesson, width):
    menu = visit(lesson(CHALLENGE) + "challenges/c/", width).locator("#set-model")
    lacking = menu.evaluate("""menu => {
      const has = menu.offsetWidth;
      Object.assign(menu.style, {width: "max-content", maxWidth: "none"});
      return menu.offsetWidth - has;
    }""")
    assert lacking <= 0
