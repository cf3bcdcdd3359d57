"""A reference in a lesson's prose moves its player."""

from playwright.sync_api import expect

from tests.browser.checks import at_step

SECTIONS = (
    "play: rewoo",
    "text: See {step react/retry-storm:timeout}, {run react/capped-retries}"
    " and {step react:the-request}.",
    "play: {run: react, view: sequence}",
)


def test_it_moves_the_player_of_its_scenario_and_keeps_what_is_open(visit, lesson):
    page = visit(lesson(*SECTIONS))
    prose, player = page.locator("#section-2"), page.locator("#section-3 .player")
    player.get_by_role("link", name="What the model sees").click()
    # A run keeps the place as its button does: the fix parts from the failure after its step 4.
    for words, run, step in [("step 5", "Failure", 5), ("Fix", "Fix", 4), ("step 1", "Normal", 1)]:
        prose.get_by_role("link", name=words).click()
        expect(player.locator(".switch [aria-current]")).to_have_text(run)
        at_step(page, step, "#section-3 .player")
    expect(player).to_have_attribute("data-view", "sequence")
    expect(player.locator(".inspector")).to_be_visible()
    expect(player.locator(".caption")).to_be_focused()
    page.keyboard.press("ArrowRight")
    at_step(page, 2, "#section-3 .player")
    at_step(page, 0, "#section-1 .player")


def test_without_scripts_it_opens_the_full_player_there(visit, lesson):
    page = visit(lesson(*SECTIONS), java_script_enabled=False)
    page.get_by_role("link", name="step 5", exact=True).click()
    assert page.url.endswith("/play/react/retry-storm/5/?view=sequence")
