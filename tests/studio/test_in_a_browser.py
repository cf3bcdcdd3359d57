"""The studio and reload-on-save, in Chromium against the real server."""

import re

import pytest
from playwright.sync_api import expect

from catalog.studio import starter
from tests.browser.checks import at_step, sideways_scroll, violations
from tests.browser.slow_server import delaying
from tests.classroom.pages import press

TEXT = starter.blank("Umbrella")
BROKEN = TEXT.replace("call: get_forecast", "call: get_forcast").replace("take one", "take: one")


def write(page, text):
    page.locator(".cm-content").focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def playing(page, title):
    expect(page.locator(".player h1")).to_have_text(title)
    expect(page.locator(".player")).to_be_visible()


def checked(page):
    """A check redraws the events and the cases."""
    expect(page.locator("#verdict")).not_to_have_attribute("data-state", "busy")


def open_draft(page, title):
    press(page, "Drafts")
    page.locator("#drafts [data-open]", has_text=title).click()


def test_writing_a_scenario(visit):
    page = visit("/studio/")
    expect(page.locator("#verdict")).to_have_text("No problems")
    checked(page)
    page.get_by_role("link", name="Failure").click()
    page.locator("[data-run=outage]").get_by_role("button", name="Step 3").click()
    write(page, TEXT)
    playing(page, "Umbrella")
    at_step(page, 3)
    expect(page.locator("[data-run=outage] .now")).to_contain_text("act")

    write(page, BROKEN)
    expect(page.locator("#verdict")).to_have_text("2 problems")
    expect(page.locator(".cm-lintRange-error").first).to_have_text("get_forcast")
    expect(page.get_by_text("the last version that played")).to_be_visible()
    page.locator("#problems button").first.click()
    expect(page.locator(".cm-activeLine")).to_contain_text("get_forcast")
    assert violations(page) == []

    page.reload()
    expect(page.locator("#verdict")).to_have_text("2 problems")
    write(page, TEXT)
    playing(page, "Umbrella")
    at_step(page, 3)

    press(page, "Share")
    page.get_by_role("link", name="Play or teach").click()
    expect(page).to_have_url(re.compile(r"/play/~[0-9a-f]{32}/"))
    page.get_by_role("button", name="Host a class").click()
    expect(page).not_to_have_url(re.compile("/play/"))
    playing(page, "Umbrella")


def test_keys_are_completed_from_the_schema(visit):
    page = visit("/studio/")
    expect(page.locator("#verdict")).to_have_text("No problems")
    write(page, TEXT + "    harness:\n      ")
    page.keyboard.type("tool_r")
    expect(page.get_by_role("option", name="tool_retries")).to_be_visible()
    expect(page.locator(".cm-completionInfo")).to_contain_text("repeats a failed tool")


def test_completion_reaches_into_playbook_rows_and_their_tests(visit):
    page = visit("/studio/")
    expect(page.locator("#verdict")).to_have_text("No problems")
    row = "agents:\n  a:\n    playbook:\n      - "
    for before, typed, offered in [
        (row, "whe", "when"),
        (row + "call: t\n        ", "trie", "tries"),
        (row + "{call: t, args: {a: 1}, ", "aft", "after"),
        (row + "parallel: [{call: t}, {ask: b, ", "tel", "tell"),
        (row + "when:\n          decision: ", "unk", "unknown"),
        (row + "when:\n          days_ago:\n            ", "und", "under"),
        (row + "when: {status: lost, args.order: ", "kno", "known"),
        ("rules:\n  - {when: {days_ago: {", "ove", "over"),
        ("judge:\n  - {when: {a: 1}, outcome: ", "esc", "escalated"),
        ("cases:\n  late:\n    ", "exp", "expect"),
    ]:
        write(page, before)
        page.keyboard.type(typed)
        expect(page.get_by_role("option", name=offered, exact=True)).to_be_visible()


def test_no_way_of_replacing_the_text_loses_it(visit):
    page = visit("/studio/", width=360, color_scheme="dark")
    write(page, TEXT)
    page.get_by_label("World or scenario to start from").select_option("react")
    press(page, "Start from this")
    playing(page, "ReAct loop")
    expect(page.locator("#verdict")).to_have_text("No problems")
    assert (violations(page), sideways_scroll(page)) == ([], 0)
    open_draft(page, "Umbrella")
    playing(page, "Umbrella")

    with page.expect_file_chooser() as chooser:
        press(page, "Open")
    opened = starter.blank("Opened").encode("utf-16")
    chooser.value.set_files({"name": "opened.yml", "mimeType": "text/plain", "buffer": opened})
    playing(page, "Opened")
    dropped = page.evaluate_handle(
        "t => { const d = new DataTransfer(); d.items.add(new File([t], 'drop.yaml')); return d }",
        starter.blank("Dropped"),
    )
    page.dispatch_event(".cm-content", "drop", {"dataTransfer": dropped})
    playing(page, "Dropped")
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.suggested_filename == "drop.yaml"
    assert download.value.path().read_text() == starter.blank("Dropped")
    open_draft(page, "Umbrella")
    playing(page, "Umbrella")


def test_without_javascript(visit):
    page = visit("/studio/", java_script_enabled=False)
    page.get_by_label("Scenario file").fill(BROKEN)
    press(page, "Run")
    expect(page.locator("#problems li")).to_have_count(2)
    page.get_by_label("Scenario file").fill(TEXT)
    press(page, "Share")
    playing(page, "Umbrella")
    expect(page.get_by_label("Scenario file")).to_have_value(TEXT)
    expect(page.get_by_label("Link to the shared copy")).to_have_value(re.compile("/play/~"))


@pytest.fixture
def file(site):
    path = site.folder / "saved-often.yml"
    yield path
    path.unlink(missing_ok=True)


def save(path, text):
    """As editors do: all at once."""
    path.with_suffix(".tmp").write_text(text)
    path.with_suffix(".tmp").replace(path)


def test_saving_reloads_the_page_at_the_same_step(visit, file):
    save(file, TEXT)
    page = visit("/play/saved-often/outage/3/")
    assert not any("codemirror" in url for url in page.requests)
    page.keyboard.press("ArrowRight")
    at_step(page, 4)
    save(file, starter.blank("Second"))
    playing(page, "Second")
    at_step(page, 4)

    save(file, BROKEN)
    expect(page.locator(".mistakes")).to_contain_text("saved-often.yml:15:15")
    expect(page.locator(".mistakes pre").first).to_contain_text("call: get_forcast")
    playing(page, "Second")
    assert violations(page) == []

    save(file, "title: Short\ntask: Hi\nagents: {a: {script: [say: Hello]}}")
    playing(page, "Short")
    at_step(page, 2)
    expect(page.locator(".mistakes")).to_have_count(0)
    save(
        file, "title: Late\ntask: Hi\nfacts: {place: Leeds}\nagents: {a: {playbook: [say: $plce]}}"
    )
    playing(page, "Late")
    expect(page.locator(".mistakes")).to_contain_text("did you mean 'place'?")
    file.unlink()
    expect(page.locator(".mistakes")).to_contain_text("moved or deleted")


def test_a_broken_files_page_reloads_too(visit, file):
    save(file, BROKEN)
    page = visit("/play/saved-often/normal/2/")
    expect(page.locator("h1")).to_have_text("This file has 2 problems")
    save(file, BROKEN.replace("get_forcast", "get_forecast"))
    expect(page.locator("h1")).to_have_text("This file has 1 problem")
    save(file, TEXT)
    playing(page, "Umbrella")
    at_step(page, 2)
    page.errors[:] = [error for error in page.errors if "422" not in error]


def test_a_check_that_is_under_way_does_not_undo_the_choice_of_a_case(visit):
    page = visit("/studio/?from=~world")
    during_check = delaying(page, "/studio/")
    checked(page)
    cell = page.locator("#cases tr", has_text="Voting").get_by_role("link").nth(2)
    with during_check(lambda: write(page, starter.world("Night desk"))):
        cell.click()
        expect(cell).to_have_attribute("aria-current", "true")
    checked(page)
    expect(page.locator(".player")).to_contain_text("Night desk")
    assert cell.get_attribute("aria-current") == "true"


def test_writing_a_world(visit):
    page = visit("/studio/?from=~world")
    checked(page)
    cell = page.locator("#cases tr", has_text="Voting").get_by_role("link").nth(2)
    cell.click()
    expect(cell).to_have_attribute("aria-current", "true")
    write(page, starter.world("Night desk"))
    expect(page.locator("#cases [aria-current]")).to_have_attribute(
        "href", re.compile(r"voting.*~draft.*case=owing")
    )
    expect(page.locator(".player")).to_contain_text("Night desk")
    assert violations(page) == []

    page.keyboard.press("Control+Space")
    keys = page.locator(".cm-tooltip-autocomplete")
    expect(keys).to_contain_text("route_by")
    expect(keys).not_to_contain_text("agents")
