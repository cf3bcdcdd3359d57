import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import at_step
from tests.browser.slow_server import delaying
from tests.classroom.pages import settled
from tests.classroom.people import until

STORM = "/play/react/retry-storm/"


def test_the_lab_loads_on_demand_and_a_setting_changes_the_outcome(visit):
    page = visit(STORM + "9/")
    assert not any("lab.css" in url for url in page.requests)
    page.get_by_role("link", name="Lab", exact=True).click()
    field = page.get_by_label("Failure limit")
    field.fill("1")
    field.press("Enter")
    expect(page.locator(".result")).to_contain_text("Escalated")
    expect(page).to_have_url(STORM + "10/?max_tool_failures=1&lab=open")
    expect(field).to_be_focused()
    page.get_by_role("link", name="The first step that differs is 6").click()
    expect(page.locator(".caption")).to_contain_text("The tool is closed")


def test_two_changes_in_quick_succession_both_count(visit):
    page = visit(STORM + "0/?lab=open")
    page.get_by_label("Tool retries").fill("1")
    page.get_by_label("Failure limit").fill("1")
    page.get_by_label("Failure limit").press("Tab")
    expect(page).to_have_url(STORM + "11/?tool_retries=1&max_tool_failures=1&lab=open")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_fault_is_injected_and_taken_away(visit, scripts):
    page = visit("/play/react/normal/0/?lab=open", java_script_enabled=scripts)
    page.get_by_label("Break").select_option("tool:get_order")
    page.get_by_role("button", name="Inject the fault").click()
    expect(page.locator(".result")).to_contain_text("Escalated")
    expect(page.get_by_label("Break")).to_have_value("")
    page.get_by_label("get_order times out after 3 s").click()
    if not scripts:
        page.get_by_role("button", name="Run it").click()
    expect(page).to_have_url("/play/react/normal/9/?lab=open")


def test_a_bad_value_is_explained_beside_its_field_and_kept(visit):
    page = visit(STORM + "0/?lab=open")
    page.get_by_text("More settings").click()
    field = page.get_by_label("Time budget")
    field.fill("20 parsecs")
    field.press("Enter")
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#about-time_budget")).to_contain_text("not '20 parsecs'")
    expect(field).to_have_value("20 parsecs")


def test_a_slip_keeps_the_guard_and_back_restores_the_field_in_use(visit):
    page = visit("/play/react/normal/0/?lab=open&token_budget=500")
    field = page.get_by_label("Token budget")
    field.fill("6k")
    field.press("Enter")
    expect(page.locator("#about-token_budget")).to_contain_text("It stays at 500.")
    field.fill("")
    field.press("Enter")
    expect(page).to_have_url("/play/react/normal/9/?lab=open")
    page.go_back()
    expect(field).to_have_value("500")


def test_a_click_is_not_lost_to_the_result_that_arrives_during_it(visit):
    page = visit("/play/react/normal/0/?lab=open")
    page.get_by_label("Break").select_option("tool:get_order")
    page.get_by_label("Token budget").fill("9000")
    page.get_by_role("button", name="Inject the fault").hover()
    with page.expect_response(lambda response: response.ok and "9000" in response.url):
        page.mouse.down()
    page.wait_for_timeout(300)  # a slow click
    page.mouse.up()
    expect(page.get_by_label("get_order times out after 3 s")).to_be_checked()
    expect(page.get_by_label("Token budget")).to_have_value("9000")


def is_above_the_bar(part):
    box, bar = part.bounding_box(), part.page.locator(".apply").bounding_box()
    return box["y"] + box["height"] <= bar["y"] + 1


@pytest.mark.parametrize(("width", "height"), [(1366, 768), (360, 640)])
def test_a_field_and_its_error_never_hide_under_the_run_it_bar(visit, width, height):
    page = visit("/play/react/normal/0/?lab=open", width, height)
    page.get_by_text("More settings").click()
    for _ in range(8):
        page.keyboard.press("Tab")
        assert is_above_the_bar(page.locator(".control:focus-within"))
    field = page.get_by_label("Turn limit")
    field.fill("many")
    field.evaluate("field => field.scrollIntoView({block: 'end'})")
    field.press("Enter")
    error = page.locator("#about-max_turns .field-error")
    expect(error).to_have_text("“Turn limit” needs a whole number, not 'many'")
    assert until(lambda: is_above_the_bar(error))  # it is scrolled there once the swap has settled


@pytest.mark.parametrize(
    ("harm", "remedy"), [("fails", "Tool retries"), ("is slow", "Tool timeout")]
)
def test_breaking_a_tool_brings_out_the_guard_for_it(visit, harm, remedy):
    page = visit("/play/router/normal/0/?lab=open")
    expect(page.get_by_label(remedy)).to_be_hidden()
    page.get_by_label("Break").select_option("tool:get_order")
    page.get_by_label("so that it").select_option(label=harm)
    page.get_by_role("button", name="Inject the fault").click()
    expect(page.get_by_label(remedy)).to_be_visible()


def test_injecting_nothing_asks_what_to_break_and_blocks_nothing_else(visit):
    page = visit("/play/react/normal/0/?lab=open")
    choice = page.get_by_label("Break")
    page.get_by_role("button", name="Inject the fault").click()
    expect(choice).to_be_focused()
    expect(choice).to_have_js_property("validationMessage", "Choose what to break.")
    page.get_by_label("Token budget").fill("1")
    page.get_by_label("Token budget").press("Enter")
    expect(page.locator(".result")).to_contain_text("No answer")
    expect(choice).to_have_js_property("validationMessage", "")


@pytest.mark.parametrize("scripts", [True, False])
def test_run_it_tells_the_lie_that_was_typed_and_no_other(visit, scripts):
    page = visit("/play/react/normal/0/?lab=open", java_script_enabled=scripts)
    page.get_by_text("Change what is true", exact=True).click()
    page.get_by_role("textbox", name="days_ago").fill("9")
    page.get_by_role("button", name="Run it").click()
    expect(page).to_have_url("/play/react/normal/9/?fact.days_ago=9&lab=open")
    settled(page)
    page.get_by_text("Make a tool lie").click()
    box = page.get_by_label("What get_damage_report returns")
    box.fill(box.input_value().replace("true", "false"))
    page.get_by_role("button", name="Run it").click()
    expect(page.locator(".result")).to_contain_text("Wrong")
    expect(page).to_have_url(re.compile("fault="))
    assert page.url.count("fault=") == 1


def test_a_lie_that_is_typed_during_a_fetch_stays(visit):
    page = visit("/play/react/normal/0/?lab=open")
    during_fetch = delaying(page, re.compile("apply="))
    page.get_by_text("Change what is true", exact=True).click()
    page.get_by_text("Make a tool lie").click()
    page.get_by_role("textbox", name="days_ago").fill("9")
    box = page.get_by_label("What get_order returns")
    with during_fetch(box.focus):
        box.fill("No such thing.")
        box.blur()
    expect(page).to_have_url(re.compile("days_ago=9"))
    settled(page)
    assert box.input_value() == "No such thing."


def test_a_changed_fact_stays_in_sight_when_the_result_grows(visit):
    page = visit("/play/react/normal/0/?lab=open", 1366, 768)
    page.get_by_text("Change what is true", exact=True).click()
    field = page.get_by_role("textbox", name="days_ago")
    field.fill("45")
    field.press("Enter")
    expect(page.locator(".result")).to_contain_text("first step that differs")
    expect(page).to_have_url(re.compile("days_ago=45"))
    settled(page)
    assert is_above_the_bar(field)


def test_a_refused_fault_names_its_field_by_the_label(visit):
    page = visit("/play/react/normal/0/?lab=open")
    page.get_by_label("Break").select_option("tool:get_order")
    page.get_by_label("How many times").fill("times")
    page.get_by_role("button", name="Inject the fault").click()
    error = page.locator("#fault-error")
    expect(error).to_have_text("“How many times” needs a whole number, not 'times'")


def test_undo_and_back_restore_the_form(visit):
    page = visit(STORM + "0/?lab=open&tool_retries=3")
    page.get_by_role("link", name="Undo all changes").click()
    expect(page.get_by_label("Tool retries")).to_have_value("")
    page.go_back()
    expect(page.get_by_label("Tool retries")).to_have_value("3")


def test_the_inspector_follows_the_step_without_requests(visit):
    page = visit(STORM + "2/")
    page.get_by_role("link", name="What the model sees").click()
    call = page.locator("div.call:visible")
    expect(call).to_contain_text("Call 1 of 6")
    page.wait_for_load_state("networkidle")
    page.requests.clear()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(call).to_contain_text("Call 2 of 6")
    page.get_by_role("link", name="Next call").click()
    expect(call).to_contain_text("Call 3 of 6")
    assert page.requests == []
    page.get_by_role("link", name="Anthropic", exact=True).click()
    expect(call).to_contain_text('"type": "tool_use"')
    expect(call).to_contain_text("Call 3 of 6")


def test_a_long_runs_calls_arrive_as_they_are_needed(visit):
    page = visit(STORM + "0/?token_budget=off&max_turns=60&side=prompt")
    assert page.locator("div.call").count() < 60
    page.get_by_role("slider", name="Step").fill("118")
    at_step(page, 118)
    expect(page.locator("div.call:visible")).to_contain_text("Call 59 of 60")


def test_the_projection_takes_another_number(visit):
    page = visit(STORM + "9/")
    before = page.locator(".projection dd").first.text_content()
    page.get_by_label("Conversations a day").fill("1,000,000")
    page.get_by_role("button", name="Project").click()
    expect(page.locator(".projection dd").first).not_to_have_text(before)
    after = page.locator(".projection dd").first.text_content()
    assert float(after[1:].replace(",", "")) == pytest.approx(100 * float(before[1:]), rel=0.001)
