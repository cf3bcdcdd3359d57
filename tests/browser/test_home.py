"""The home page's player, on a clock that the tests turn."""

import pytest
from playwright.sync_api import expect

from simulator.playback.replay import replay
from tests.browser.checks import at_step, sideways_scroll, violations
from tests.support import SHIPPED

NORMAL, STORM = (replay(SHIPPED.get("react").scenario, r).trace for r in ("normal", "retry-storm"))
RUN = ".showcase-run:visible"
A_MINUTE = 60_000


def open_home(visit, motion=True):
    page = visit("about:blank", motion=motion)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto("/")
    return page


def assert_ends_as(page, trace):
    at_step(page, len(trace.events), RUN)
    expect(page.locator(f'{RUN} [data-text="tokens"]')).to_have_text(f"{trace.totals.tokens:,}")
    expect(page.locator(f"{RUN} .outcome.{trace.outcome}")).to_be_visible()
    expect(page.locator(f"{RUN} .showcase-feed li").last).to_be_in_viewport()


def test_it_plays_by_itself_and_the_switch_starts_a_storm_where_the_runs_part(visit):
    page = open_home(visit)
    at_step(page, 1, RUN)
    expect(page.locator(f"{RUN} .outcome")).to_be_hidden()
    page.clock.run_for(A_MINUTE)
    assert_ends_as(page, NORMAL)
    page.get_by_role("switch", name="Break the carrier").check()
    at_step(page, NORMAL.agrees_with(STORM), RUN)
    page.clock.run_for(A_MINUTE)
    assert_ends_as(page, STORM)
    page.clock.resume()  # axe waits on timers
    assert violations(page) == []
    page.get_by_role("link", name="See the fix").click()
    page.wait_for_url("**/play/react/capped-retries/0/")


def test_it_pauses_and_goes_on(visit):
    page = open_home(visit)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(A_MINUTE)
    at_step(page, 1, RUN)
    page.get_by_role("button", name="Play").click()
    at_step(page, 2, RUN)


def test_with_reduced_motion_it_shows_how_each_run_ends(visit):
    page = open_home(visit, motion=False)
    assert_ends_as(page, NORMAL)
    page.get_by_role("switch").press("Space")
    assert_ends_as(page, STORM)
    assert page.evaluate("document.getAnimations().length") == 0


def test_the_switch_works_without_javascript(visit):
    page = visit("/", motion=True, java_script_enabled=False)
    assert_ends_as(page, NORMAL)
    page.get_by_role("switch").check()
    assert_ends_as(page, STORM)


@pytest.mark.parametrize(
    ("width", "height", "parts"),
    [
        (1366, 768, (".breaker", ".graph:visible", ".showcase-meters:visible")),
        (360, 640, (".breaker", ".graph:visible")),
    ],
)
def test_the_first_screen_has_the_picture_and_its_switch(visit, width, height, parts):
    page = visit("/", width, height)
    for part in parts:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_it_is_under_5000_px_on_a_phone(visit):
    page = visit("/", 360, 640)
    page.get_by_role("switch").check()
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollHeight") < 5000
    assert sideways_scroll(page) == 0
