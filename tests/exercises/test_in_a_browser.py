"""A student who starts the workshop at its second part."""

from playwright.sync_api import expect

from tests.exercises.support import solution
from tests.workshop.test_python_in_a_browser import PATIENCE, press


def test_a_miss_opens_its_run_and_the_solution_passes(browser, site):
    with browser.new_context(base_url=site.url) as context:
        page = context.new_page()
        page.goto("/workshop/")
        page.get_by_role("link", name="Take a vote").click()
        expect(page.locator("#status")).to_have_text("Python is ready", timeout=PATIENCE)
        page.click("#check")
        expect(page.locator("#marks h2")).to_contain_text("two voters slip", timeout=PATIENCE)
        expect(page.locator("#replay .topology").first).to_contain_text("voter_c")
        press(page, "check", solution("take-a-vote"))
        expect(page.locator("#marks h2")).to_have_text("Passed")
