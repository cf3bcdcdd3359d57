"""The pages around the shipped runs."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible_and_fits, loaded_fonts

RACE = "/compare/race/?run=react/normal&run=fan-out/normal"


@pytest.mark.parametrize(
    "url",
    [
        *("/", "/compare/", f"{RACE}&at=3000", "/docs/harness/", "/embed/react/normal/4/"),
        *("/patterns/", "/patterns/?q=orchestartor", "/patterns/choose/", "/patterns/failures/"),
        *("/lessons/", "/lessons/the-loop/", "/lessons/when-to-stop/challenges/carrier-down/"),
        *("/lessons/handout/?answers=on&lesson=the-loop", "/lessons/glossary/"),
    ],
)
def test_a_page_is_accessible_and_fits_wide_and_narrow_light_and_dark(visit, url):
    page = visit(url)
    # The comparison replaces its rows for as long as trials are being played.
    unfinished = page.locator("#record-progress", has_not_text="All trials")
    expect(unfinished).to_have_count(0, timeout=300_000)
    assert_accessible_and_fits(page)


@pytest.mark.parametrize("url", ["/play/react/", "/embed/react/"])
def test_the_typeface_loads_and_its_figures_line_up(visit, url):
    page = visit(url)
    assert loaded_fonts(page) == ["Geist", "Geist Mono", "Geist Serif"]
    ones, eights = page.evaluate("""() => ["1111", "8888"].map((digits) => {
      const cell = document.body.appendChild(document.createElement("table"));
      cell.innerHTML = `<tr><td><span>${digits}</span>`;
      return cell.querySelector("span").getBoundingClientRect().width;
    })""")
    assert ones == eights


def test_search_follows_typing_and_keeps_the_address(visit):
    page = visit("/patterns/")
    status = page.get_by_role("status").element_handle()
    page.get_by_role("searchbox").press_sequentially("swarm")
    expect(page).to_have_url("/patterns/?q=swarm")
    expect(page.locator('.cards a[href="/play/handoff/"]')).to_be_visible()
    expect(page.locator('.cards a[href="/play/react/"]')).to_have_count(0)
    expect(page.get_by_role("searchbox")).to_be_focused()
    # A screen reader announces a change inside a live region, and not a new region.
    assert status.evaluate("e => e.isConnected && e.textContent.includes('found')")
    page.get_by_role("link", name="Show everything").click()
    expect(page.locator(".cards li")).to_have_count(24)
    expect(page.get_by_role("searchbox")).to_have_value("")


def test_a_search_that_fails_says_so_and_can_be_tried_again(visit):
    page = visit("/patterns/")
    page.route("**/?q=*", lambda route: route.abort())
    page.reload()
    page.get_by_role("searchbox").fill("swarm")
    expect(page.get_by_role("status")).to_contain_text("could not")
    page.unroute("**/?q=*")
    page.get_by_role("searchbox").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("found")
    page.errors.clear()


def test_the_guide_leads_to_a_pattern(visit):
    page = visit("/patterns/choose/", java_script_enabled=False)
    while not page.locator("#guide a:visible").count():
        page.locator("#guide summary:visible").last.click()
    title = page.locator("#guide a:visible").first.inner_text()
    page.locator("#guide a:visible").first.click()
    expect(page.locator("h1")).to_have_text(title)


def test_a_race_is_picked_scrubbed_played_and_reloaded(visit):
    page = visit("/compare/?kind=normal")
    page.get_by_label("Run 3").select_option("react/retry-storm")
    page.get_by_role("button", name="Race them").click()
    expect(page.locator(".racer")).to_have_count(3)
    at_end = page.locator(".racer dd").all_inner_texts()
    page.get_by_role("slider").fill("3000")
    page.wait_for_url("**at=3000")
    shown = page.locator(".racer dd, [data-clock]").all_inner_texts()
    page.reload()
    assert page.locator(".racer dd, [data-clock]").all_inner_texts() == shown
    whole = int(page.get_by_role("slider").get_attribute("max"))
    page.get_by_role("slider").fill(str(whole - 300))
    page.get_by_role("button", name="Play").click()
    page.wait_for_url(f"**at={whole}")
    assert page.locator(".racer dd").all_inner_texts() == at_end
    page.keyboard.press("r")
    expect(page.locator("[data-clock]")).to_have_text("0.0 s")
