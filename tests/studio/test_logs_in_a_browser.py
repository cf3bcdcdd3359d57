"""Dropping a log on the studio, and stepping through a long one, in Chromium."""

import json
import re

from playwright.sync_api import expect

from tests.browser.checks import at_step, sideways_scroll, violations
from tests.classroom.pages import follow
from tests.recordings.logs import chat

DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "incident.json"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def dropped(visit, log, **options):
    page = visit("/studio/", **options)
    expect(page.locator("#verdict")).to_have_text("No problems")
    page.evaluate(DROP, json.dumps(log))
    expect(page).to_have_title(re.compile("^incident.json"))
    page.wait_for_load_state()
    return page


def test_from_a_drop_to_a_shared_link(visit):
    page = dropped(visit, chat(["Error: down", "Error: ask mia@example.com"]), width=360)
    page.locator(".remarks li", has_text="A streak of errors").get_by_text("Go to step").click()
    expect(page.locator(".transcript [data-state=now]")).to_contain_text("Error: down")
    assert (violations(page), sideways_scroll(page)) == ([], 0)
    follow(page.get_by_role("link", name="Share, save or forget"))
    expect(page.locator(".secrets").first).to_contain_text("an email address")
    assert (violations(page), sideways_scroll(page)) == ([], 0)
    page.get_by_role("checkbox").check()
    page.get_by_role("button", name="Share", exact=True).click()
    page.get_by_role("button", name="Host a class").click()
    expect(page.locator("[data-connection]")).to_have_text("Live")
    expect(page.locator(".player h1")).to_have_text("incident.json")


def test_a_long_run_arrives_in_windows_and_loses_no_key(visit):
    page = dropped(visit, chat([f"result {n}" for n in range(500)]))
    now = page.locator(".transcript [data-state=now]")
    held = []
    page.route("**/play/**", lambda route: held.append(route))
    page.requests.clear()
    for _ in range(79):
        page.keyboard.press("ArrowRight")
    assert page.requests == []

    for _ in range(20):
        page.keyboard.press("ArrowRight")
    expect(now).to_contain_text("result 48")  # from the margin, while the server says nothing
    for _ in range(202):
        page.keyboard.press("ArrowRight")
    (request,) = held
    request.continue_()
    page.unroute("**/play/**")
    at_step(page, 301)
    expect(now).to_contain_text("result 149")
    expect(page).to_have_url(re.compile("/301/$"))

    page.get_by_role("link", name="What the model sees").click()
    expect(page.locator("div.call:visible")).to_contain_text("Call 150 of 501")
    page.locator("[data-scrubber]").fill("1002")
    expect(page.locator("div.call:visible")).to_contain_text("Call 501 of 501")
    expect(page.locator("div.call:visible")).to_contain_text("earlier messages")
    axis = page.locator("[data-axis]")
    axis.click(position={"x": axis.bounding_box()["width"] / 2, "y": 20})
    expect(page.locator(".player")).to_have_attribute("data-step", re.compile(r"^5\d\d$"))
    page.keyboard.press("r")
    expect(page.locator(".caption")).to_contain_text("Ready")
