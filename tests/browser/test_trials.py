import re
from contextlib import contextmanager
from http.client import HTTPConnection
from select import select
from time import sleep
from urllib.parse import urlencode, urlsplit
from urllib.request import urlopen

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.checks import sideways_scroll, violations
from tests.classroom.pages import follow
from tests.classroom.people import until
from tests.server import serving_small

FLAKY = {"fault": "{tool: get_damage_report, error: 503, rate: 50%}", "max_tool_failures": 1}


def address(**query):
    return f"/trials/react/normal/?{urlencode({'trials': 100, **query})}"


def long_job(first):
    """24,000 trials that no other test has played."""
    values = ",".join(map(str, range(first, first + 12)))
    return address(trials=2000, sweep="max_turns", values=values)


def finished(page, count=100):
    expect(page.locator(".progress")).to_contain_text(f"of {count:,} trials ended", timeout=90_000)


def test_from_the_player_to_a_thousand_dots_and_a_worse_day(visit):
    page = visit("/play/react/?tool_retries=1")
    assert not any("trials" in url for url in page.requests)
    page.get_by_role("link", name="Run it 1,000 times").click()
    finished(page, 1000)
    expect(page.locator(".lane.correct a")).to_have_count(1000)
    page.get_by_role("link", name="A model that slips").click()
    expect(page).to_have_url(re.compile(r"\?tool_retries=1&slip_rate=10%25&was="))
    expect(page.locator(".lane.wrong .moved").first).to_be_attached()


def test_a_clicked_dot_plays_that_very_trial(visit):
    page = visit(address(**FLAKY, slip_rate="30%"))
    for outcome in ("correct", "wrong", "escalated"):
        finished(page)
        dot = page.locator(f".lane.{outcome} a").last
        seed, case, time, cost = re.fullmatch(
            r"Seed (\d+), (\S+): (.+), (\S+) per 1,000 runs", dot.text_content()
        ).groups()
        dot.click()
        expect(page).to_have_url(re.compile(rf"/play/react/normal/0/\?.*seed={seed}\b"))
        trace = page.request.get(page.url.replace("/0/", "/trace.json")).json()
        assert trace["outcome"] == outcome
        expect(page.locator(".run").first).to_contain_text(re.compile(f"{time} · .* · .{cost[1:]}"))
        assert case == "damaged" or f"case={case}" in page.url
        page.go_back()


def test_the_keys_reach_every_dot(visit):
    page = visit(address(**FLAKY))
    finished(page)
    page.locator('.lane.correct [tabindex="0"]').focus()
    for key in ("ArrowDown", "Home", "ArrowRight"):
        page.keyboard.press(key)
    second = page.locator(".lane.escalated a").nth(1)
    expect(page.locator("#readout")).to_have_text(second.text_content())
    seed = second.get_attribute("id").removeprefix("seed-")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(rf"/play/.*seed={seed}\b"))


def test_a_change_shows_what_moved_and_a_second_tab_sees_the_same(visit):
    page = visit(address(**FLAKY), motion=True)
    finished(page)
    field = page.get_by_label("Tool retries", exact=True)
    field.fill("3")
    field.press("Enter")
    expect(page.locator(".moves")).to_contain_text("went from Escalated to Correct")
    expect(field).to_be_focused()
    page.locator("#slips").fill("25")
    expect(page).to_have_url(re.compile("slip_rate=25%25&"))
    page.locator("#sweep").select_option("rate")
    expect(page.locator(".sweep caption")).to_contain_text("The same 100 seeds")
    finished(page)
    other = visit(page.url)
    finished(other)
    assert other.locator("#results").inner_text() == page.locator("#results").inner_text()
    page.go_back()
    expect(page.locator(".charts")).to_have_count(0)


def workers(server):
    """Its processes of low priority."""
    return [each for each in server.children() if each.nice() > server.nice()]


def is_idle(processes):
    before = [each.cpu_times() for each in processes]
    sleep(1)
    return [each.cpu_times() for each in processes] == before != []


@pytest.mark.parametrize(("ending", "first"), [("stop", 100), ("close", 200)])
def test_stopping_or_closing_the_tab_ends_the_work(visit, site, ending, first):
    page = visit(long_job(first))
    expect(page.locator(".lane a").first).to_be_attached()
    if ending == "stop":
        page.get_by_role("button", name="Stop").click()
        expect(page.locator(".progress")).to_contain_text("Stopped.")
    else:
        page.close()
    until(lambda: is_idle(workers(psutil.Process(site.pid))))
    left = page.context.request.get(long_job(first) + "&part=results").text()
    assert "<progress" in left, "the workers fell idle only because they had finished"
    if ending == "stop":
        shown = page.locator("progress").get_attribute("value")
        page.get_by_role("button", name="Carry on").click()
        expect(page.locator("progress")).not_to_have_attribute("value", shown)


@contextmanager
def full_queue(server):
    """With the worker frozen, whoever takes the one place keeps it. A refusal shows it is taken."""
    urlopen(server.url + address(trials=1, wait="on")).close()
    (worker,) = workers(psutil.Process(server.pid))
    worker.suspend()
    callers = [HTTPConnection(urlsplit(server.url).netloc) for _ in range(2)]
    try:
        for turns, caller in enumerate(callers, start=300):
            caller.request("GET", address(max_turns=turns))
        answered, _, _ = select([caller.sock for caller in callers], [], [], 120)
        assert [each.getresponse().status for each in callers if each.sock in answered] == [503]
        yield
    finally:
        worker.resume()
        for caller in callers:
            caller.close()


def test_a_full_queue_refuses_and_the_page_tries_again(visit, tmp_path):
    with serving_small(tmp_path, LOOPWALK_TRIAL_QUEUE=1, LOOPWALK_TRIAL_WORKERS=1) as server:
        page = visit("about:blank")
        with full_queue(server):
            response = page.goto(server.url + address())
            assert (response.status, response.headers["retry-after"]) == (503, "2")
            expect(page.get_by_role("alert")).to_contain_text("as many people's trials as it can")
        finished(page)
        assert all("503" in error for error in page.errors)
        page.errors.clear()
        assert "Traceback" not in server.log.read_text()


def test_without_javascript_it_still_finishes(visit):
    page = visit(address(trials=600, max_turns=77), java_script_enabled=False)
    page.wait_for_url("**wait=on")
    while (more := page.get_by_role("link", name="Carry on")).count():  # one wait may not be enough
        follow(more)
    finished(page, 600)
    page.get_by_label("Slip rate", exact=True).last.fill("50%")
    page.get_by_role("button", name="Run the trials").click()
    expect(page.locator(".lane.wrong")).to_be_visible()


@pytest.mark.parametrize(("width", "scheme"), [(1366, "light"), (360, "dark")])
def test_it_fits_and_is_accessible(visit, width, scheme):
    query = FLAKY | {"slip_rate": "30%", "sweep": "tool_retries", "was": "", "trials": 30}
    page = visit(address(**query), width, color_scheme=scheme)
    finished(page, 30)
    assert (sideways_scroll(page), violations(page)) == (0, [])
