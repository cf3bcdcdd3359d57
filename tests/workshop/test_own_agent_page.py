"""Opening a run from the site, and watching a program drive it."""

import re
from itertools import repeat

import pytest
from playwright.sync_api import expect

from tests.workshop.http_client import call, loop


@pytest.mark.parametrize("width", [1366, 360])
def test_a_run_is_handed_out_drawn_live_and_started_again(visit, width):
    page = visit("/own-agent/", width=width)
    page.get_by_label("Case").select_option("too-late")
    page.get_by_role("button", name="Open a run").click()
    address = re.search("LOOPWALK_RUN='(.+)'", page.get_by_label("macOS").input_value())[1]
    expect(page.get_by_role("status").first).to_have_text("Listening for your program")

    assert "cannot refund" in loop(repeat(address))
    expect(page.locator(".ending .outcome")).to_have_text("Correct")
    expect(page.locator(".caption")).to_contain_text("The model answers")
    expect(page.locator(".task")).to_contain_text("Your own loop")
    expect(page.get_by_role("link", name=re.compile(r"\blab\b|^Code$", re.I))).to_have_count(0)
    page.get_by_role("link", name="What the model sees").click()
    expect(page.locator(".inspector")).to_contain_text("days_ago")
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    page.get_by_role("button", name="Start again").click()
    expect(page.get_by_label("macOS")).to_have_value(re.compile(re.escape(address)))
    call(f"{address}/sleep", {"seconds": 2})
    call(f"{address}/answer", {"error": "KeyError: '<b>choices</b>'"})
    expect(page.locator(".caption")).to_contain_text("KeyError: '<b>choices</b>'")
    expect(page.locator(".transcript li")).to_have_count(3)


def test_the_view_follows_a_program_that_runs_ahead_of_it(visit):
    page = visit("/own-agent/")
    page.get_by_role("button", name="Open a run").click()
    address = re.search("LOOPWALK_RUN='(.+)'", page.get_by_label("macOS").input_value())[1]
    calls = iter([100, 10])

    def run_ahead(route):
        for _ in range(next(calls, 0)):
            assert call(f"{address}/tools/get_order", {})[0] == 200
        route.continue_()

    page.route("**/workshop/runs/*/*/*", run_ahead)
    call(f"{address}/tools/get_order", {})
    expect(page.locator("[data-scrubber]")).to_have_value("223", timeout=30_000)
    expect(page.locator(".ending")).to_contain_text("Waiting for your program")
    expect(page.locator(".transcript")).not_to_contain_text("Stopped")

    page.locator('[data-do="back"]').click()
    call(f"{address}/sleep", {"seconds": 1})
    expect(page.locator("[data-scrubber]")).to_have_attribute("max", "224")
    expect(page.locator("[data-scrubber]")).to_have_value("222")


def test_a_pattern_with_several_agents_leads_to_its_pairs(get, client, db):
    assert "router@loan" in get("/own-agent/?scenario=router", 404).text
    assert get("/own-agent/").select_one("[href='?scenario=voting%40pharmacy']")
    page = get("/own-agent/?scenario=voting@pharmacy")
    assert "prescription RX-2210" in page.q.text
    days = [option["value"] for option in page.select("[name=run] option")]
    assert days == ["normal", "shared-error"]
    assert "Runner.run" in client.get(page.select_one("[download]")["href"]).text
    form = {"scenario": "voting@pharmacy", "run": "shared-error"}
    action = page.select_one("form.panel")["action"]
    opened = client.post(action, form, follow=True, headers={"Origin": "http://testserver"})
    assert "LOOPWALK_RUN" in opened.text
