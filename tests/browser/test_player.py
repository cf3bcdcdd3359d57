import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible_and_fits, at_step
from tests.browser.slow_server import delaying

STORM = "/play/react/retry-storm/"
# All that a step changes, as text: in the open page, or in this HTML, whose scripts do not run.
STATE = """(html) => [...(
  html ? new DOMParser().parseFromString(html, "text/html") : document
).querySelectorAll(
  ".player :is([data-at], [data-text], [data-set], [data-do], [data-places])"
)].map(e => [e.dataset.state, e.matches("[data-says], [data-text]") && e.textContent,
  e.getAttribute("x"), e.getAttribute("width"), e.href?.toString(), e.ariaDisabled].join())"""
# Browsers ration updates of the address, but Playwright turns that off.
REFUSE_UPDATES = """() => {
  history.replaceState = () => { throw new DOMException("Too many calls", "SecurityError"); };
}"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_it_opens_ready_with_an_empty_transcript(visit):
    page = visit("/play/react/")
    expect(page.locator(".caption")).to_contain_text("0 / 9")
    expect(page.locator(".transcript li:visible")).to_have_count(0)
    expect(page.locator(".briefing")).to_contain_text(
        "Decisions here check total_usd, status, days_ago"
    )
    page.get_by_role("link", name="All controls").click()
    expect(page.get_by_role("link", name="Lab", exact=True)).to_be_focused()
    assert page.locator(".meter .value").all_inner_texts() == ["0.0 s", "0", "$0.00", "0"]


def test_the_instruments_come_with_the_first_step_and_the_lab_with_the_last(visit):
    page = visit("/play/react/", motion=True)
    controls = page.locator(".screen :is(a, button, input, select):visible")
    assert controls.count() <= 9
    lab, forward = page.locator(".opens-lab"), page.locator(".controls .primary")
    place = forward.bounding_box()
    forward.click()
    expect(page.locator(".meters dl")).to_be_visible()
    expect(lab).to_be_hidden()
    assert forward.bounding_box() == place
    page.get_by_role("slider", name="Step").fill("9")
    press(page, "r")
    at_step(page, 0)
    expect(lab).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_the_raw_text_and_the_captions_are_a_click_away(visit, scripts):
    page = visit("/play/react/normal/4/", java_script_enabled=scripts)
    raw = page.locator('.transcript [data-state="now"] .raw')
    caption = page.locator(".run").last.locator("li p").first
    for hidden, opener in ((raw.locator("p"), "raw"), (caption, "Show the captions")):
        expect(hidden).to_be_hidden()
        page.get_by_text(opener, exact=True).first.click()
        expect(hidden).to_be_visible()


def test_stepping_makes_no_request_and_keeps_the_address(visit):
    page = visit("/play/react/")
    page.wait_for_load_state("networkidle")
    page.requests.clear()
    press(page, "ArrowRight", "PageDown", "ArrowRight", "ArrowRight", "PageUp")
    at_step(page, 3)
    expect(page).to_have_url("/play/react/normal/3/")
    expect(page.locator(".transcript li:visible")).to_have_count(3)
    assert page.requests == []


def test_every_step_is_drawn_as_the_server_draws_it(visit):
    page = visit(STORM + "9/")
    for step in range(9, -1, -1):
        served = page.request.get(f"{STORM}{step}/").text()
        assert page.evaluate(STATE) == page.evaluate(STATE, served) != []
        press(page, "ArrowLeft")


def test_the_buttons_and_the_scrubber(visit):
    page = visit("/play/react/normal/1/", motion=True)
    page.get_by_role("slider", name="Step").fill("6")
    at_step(page, 6)
    for name, step in [("Next", 7), ("Back", 6), ("Reset", 0)]:
        page.get_by_role("link", name=name, exact=True).click()
        at_step(page, step)


def test_play_runs_to_the_end_and_stops(visit):
    page = visit("/play/react/normal/6/", motion=True)
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Play").click()
    at_step(page, 9)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.locator(".ending")).to_contain_text("Correct")


def test_space_on_the_play_button_acts_once(visit):
    page = visit("/play/react/")
    page.get_by_role("button", name="Play").focus()
    press(page, " ")
    expect(page.get_by_role("button", name="Pause")).to_be_focused()
    page.locator("h1").click()
    press(page, " ")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_keys_pressed_while_another_run_loads_are_not_lost(visit):
    page = visit("/play/react/normal/4/")
    during_load = delaying(page, "**/retry-storm/**")
    with during_load(lambda: press(page, "f")):
        press(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
        at_step(page, 4)
    expect(page).to_have_url(STORM + "6/")


def test_the_address_survives_more_presses_than_the_browser_allows_history_updates(visit):
    page = visit("/play/react/normal/0/")
    page.evaluate(REFUSE_UPDATES)
    press(page, "ArrowRight", "ArrowRight")
    at_step(page, 2)
    expect(page).to_have_url("/play/react/normal/0/")
    page.evaluate("delete history.replaceState")
    expect(page).to_have_url("/play/react/normal/2/")


def test_the_switch_keeps_place_and_focus_and_back_returns(visit):
    page = visit("/play/react/normal/4/")
    failure = page.get_by_role("link", name="Failure", exact=True)
    failure.click()
    expect(page).to_have_url(STORM + "3/")
    expect(failure).to_be_focused()
    expect(failure).to_have_attribute("aria-current", "true")
    page.go_back()
    expect(page.locator(".caption")).to_contain_text("4 / 9")
    expect(page.locator("header.site")).to_be_visible()


def test_f_toggles_failure_and_r_resets(visit):
    page = visit("/play/react/normal/9/")
    press(page, "f")
    expect(page).to_have_url(STORM + "4/")
    press(page, "f", "r")
    expect(page).to_have_url("/play/react/normal/0/")


def test_keys_are_left_alone_in_a_field_or_with_a_modifier(visit):
    page = visit("/play/react/normal/4/")
    press(page, "Control+f", "Control+ArrowRight")
    page.get_by_label("Conversations a day").focus()
    press(page, "r", "f", "ArrowLeft")
    assert page.url.endswith("/play/react/normal/4/")


def test_a_step_of_another_run_can_be_chosen_from_the_list(visit):
    page = visit("/play/react/")
    page.get_by_role("link", name="It backs off").click()
    expect(page).to_have_url("/play/react/capped-retries/6/")
    expect(page.locator(".caption")).to_be_in_viewport()


def test_a_failed_fetch_says_so_and_stepping_goes_on(visit):
    page = visit("/play/react/")
    page.route("**/retry-storm/**", lambda route: route.abort())
    page.reload()
    press(page, "f", "ArrowRight")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    expect(page).to_have_url("/play/react/normal/1/")
    page.errors.clear()


def test_it_steps_and_switches_without_javascript(visit):
    page = visit("/play/react/", java_script_enabled=False)
    for name in ("Next", "Next", "Next", "Next", "Failure", "Sequence", "Next"):
        page.get_by_role("link", name=name, exact=True).click()
    expect(page).to_have_url(STORM + "4/?view=sequence")
    expect(page.locator(".sequence")).to_be_visible()
    expect(page.get_by_role("button", name="Play")).to_have_count(0)


def test_a_step_is_announced(visit):
    page = visit("/play/react/")
    press(page, "ArrowRight")
    expect(page.get_by_role("status")).to_contain_text("Step 1 / 9 The request")


def test_a_question_comes_before_its_step_and_explains_each_choice(visit):
    page = visit(STORM + "7/")
    page.get_by_text("The same as the try before.").click()
    expect(page.get_by_text("longer each time")).to_be_visible()
    press(page, "ArrowRight")
    expect(page.locator(".question")).to_be_hidden()


def test_the_sequence_and_the_code_follow_the_step(visit):
    page = visit(STORM + "4/")
    page.get_by_role("link", name="Code", exact=True).click()
    press(page, "ArrowRight")
    expect(page.locator('.listing [data-state="now"]')).to_contain_text("Error: {error}")
    page.get_by_role("link", name="Sequence").click()
    expect(page.locator('.sequence [data-state="now"]')).to_contain_text("timed out")
    expect(page).to_have_url(STORM + "5/?view=sequence")


@pytest.mark.parametrize("url", ["/play/react/", STORM + "7/", STORM + "9/?lab=open"])
def test_the_instrument_is_on_the_first_screen_of_a_laptop(visit, url):
    page = visit(url)
    for part in (".graph:visible", ".caption", ".controls", ".meters"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    "state", ["0/", "7/?view=sequence", "9/?view=code&side=prompt&lab=open&max_turns=4"]
)
def test_it_is_accessible_and_fits(visit, state):
    assert_accessible_and_fits(visit(STORM + state))


def test_a_phone_opens_on_the_whole_diagram_with_its_caption_and_controls(visit):
    page = visit(STORM + "5/")
    page.set_viewport_size({"width": 360, "height": 740})
    diagram = page.locator(".graph:visible").bounding_box()
    assert diagram["y"] + diagram["height"] <= page.locator(".console").bounding_box()["y"] + 1
    expect(page.locator(".controls .primary")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Share")).not_to_be_in_viewport()


def test_on_a_phone_next_stays_under_the_finger(visit):
    page = visit("/play/react/", 360, 740, motion=True)
    box = page.locator(".controls .primary").bounding_box()
    for step in (1, 2, 3):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        at_step(page, step)


def test_on_a_phone_the_lab_opens_in_view(visit):
    page = visit("/play/react/capped-retries/end/", 360)
    page.get_by_role("link", name="Try your own changes").click()
    expect(page.locator("#lab-title")).to_be_in_viewport()


def test_the_chosen_theme_is_kept(visit):
    page = visit("/play/react/", color_scheme="light")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 22, 26)")


def test_a_step_with_a_hundred_events_shows_its_last_and_can_be_scrolled_back(visit):
    page = visit("/play/tree-of-thoughts/cost-explosion/6/", motion=True)
    page.keyboard.press("ArrowRight")
    at_step(page, 7)
    entries = page.locator('.transcript li[data-state="now"] .entry')
    expect(entries.last).to_be_in_viewport()
    expect(entries.last).not_to_contain_class("buried")
    expect(entries.first).to_contain_class("buried")
    entries.first.scroll_into_view_if_needed()
    expect(entries.first.locator(".who")).to_be_visible()
