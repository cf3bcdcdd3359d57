"""Nothing that an author does in the studio loses a text, or misleads them about a share."""

import json

from playwright.sync_api import expect

from catalog.studio import starter
from tests.browser.checks import at_step, sideways_scroll, violations
from tests.classroom.pages import press
from tests.studio.test_in_a_browser import TEXT, checked, open_draft, playing, write

QUESTION = """\
title: Quiz
task: Hi
agents: {a: {script: [say: Hello]}}
runs:
  normal:
    steps:
      - title: The request
      - title: The reply
        question:
          ask: What will it say?
          choices: [{text: Hello, correct: true, why: It greets.}, {text: Bye, why: Too soon.}]
"""


def author(page, title):
    checked(page)
    write(page, starter.blank(title))
    playing(page, title)


def new_tab(page):
    tab = page.context.new_page()
    tab.goto("/studio/")
    return tab


def listed(page):
    expect(page.locator(".cm-content")).to_be_visible()
    press(page, "Drafts")
    titles = page.locator("#drafts li b").all_text_contents()
    page.keyboard.press("Escape")
    return titles


def start_from(page, slug, title):
    page.get_by_label("World or scenario to start from").select_option(slug)
    press(page, "Start from this")
    playing(page, title)


def test_an_older_tab_does_not_overwrite_a_newer_ones_work(visit):
    older = visit("/studio/")
    author(older, "First")
    newer = new_tab(older)
    playing(newer, "First")
    author(newer, "Second")
    newer.close()
    older.get_by_role("link", name="Next", exact=True).click()
    at_step(older, 1)
    latest = new_tab(older)
    playing(latest, "Second")
    assert listed(latest) == ["Second", "First"]

    author(older, "Third")
    author(latest, "Fourth")
    older.reload()
    playing(older, "Third")
    assert listed(older) == ["Fourth", "Third"]


def test_each_edited_text_is_kept_until_it_is_deleted(visit):
    page = visit("/studio/", width=360)
    author(page, "Mine")
    start_from(page, "react", "ReAct loop")
    page.locator(".cm-content").press("#")
    start_from(page, "~starter", "My first scenario")
    assert listed(page) == ["ReAct loop", "Mine"]

    open_draft(page, "Mine")
    page.locator(".cm-content").press("ControlOrMeta+z")  # it must not bring back the other text
    playing(page, "Mine")
    press(page, "Drafts")
    assert (violations(page), sideways_scroll(page)) == ([], 0)
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Delete ReAct loop")
    page.reload()
    assert listed(page) == ["Mine"]


def test_both_drafts_of_the_first_release_are_listed(visit, site):
    items = [
        {
            "name": f"loopwalk.{key}",
            "value": json.dumps({"text": starter.blank(key), "name": "a.yaml", "edited": True}),
        }
        for key in ("draft", "earlier-draft")
    ]
    state = {"origins": [{"origin": site.url, "localStorage": items}]}
    page = visit("/studio/?from=react", storage_state=state)
    playing(page, "ReAct loop")
    assert listed(page) == ["draft", "earlier-draft"]


def test_full_storage_is_reported_and_costs_no_other_draft(visit):
    page = visit("/studio/")
    author(page, "Mine")
    start_from(page, "~starter", "My first scenario")
    page.evaluate("""() => {
        for (let size = 1 << 22; size; size >>= 1)
            try { localStorage[`filler${size}`] = "x".repeat(size) } catch {}
    }""")
    author(page, "Too much")
    expect(page.get_by_text("this text is not being kept")).to_be_visible()
    assert listed(page) == ["Mine"]


def test_every_dropped_file_is_accounted_for(visit):
    page = visit("/studio/")
    author(page, "Mine")
    log = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]
    files = {
        "one.yaml": starter.blank("One"),
        "two.yaml": starter.blank("Two"),
        "chat.json": json.dumps(log),
        "notes.txt": "Buy milk",
    }
    dropped = page.evaluate_handle(
        """files => {
            const data = new DataTransfer();
            for (const name in files) data.items.add(new File([files[name]], name));
            return data;
        }""",
        files,
    )
    page.dispatch_event(".cm-content", "drop", {"dataTransfer": dropped})
    expect(page.locator("#reading")).to_contain_text(
        "one.yaml is in the editor. two.yaml is under Drafts. chat.json is a log. "
        "Open it by itself to play it. 'notes.txt' was not opened"
    )
    playing(page, "One")
    assert listed(page) == ["Two", "One", "Mine"]
    page.errors[:] = [error for error in page.errors if "422" not in error]


def test_a_share_is_of_one_text_and_its_receiver_can_use_it(visit):
    page = visit("/studio/")
    write(page, f"{TEXT}  unmet:\n    expect: {{tool_calls: 9}}\n")
    press(page, "Share")
    expect(page.locator("#shared")).to_contain_text("This draft has 1 problem,")
    press(page, "Share anyway")
    link = page.get_by_label("Link to the shared copy")
    first = link.input_value()
    author(page, "Changed")
    expect(link).to_be_hidden()
    expect(page.get_by_text("Changed since it was shared")).to_be_visible()
    press(page, "Share")
    expect(link).to_be_visible()
    assert link.input_value() != first

    receiver = visit(first, width=360)
    assert sideways_scroll(receiver) == 0
    receiver.locator(".masthead").get_by_role("link", name="Compare").click()
    expect(receiver.locator("main")).to_contain_text("Umbrella")
    receiver.go_back()
    receiver.get_by_role("link", name="Edit a copy").click()
    expect(receiver.locator(".cm-content")).to_contain_text("title: Umbrella")


def test_enter_after_a_whole_value_starts_a_new_line(visit):
    page = visit("/studio/")
    expect(page.locator("#verdict")).to_have_text("No problems")
    for before, start, rest in [
        ("runs:\n  r:\n    kind: ", "fail", "ure"),
        ("rules:\n  - when:\n      late: ", "k", "nob"),
    ]:
        write(page, before)
        page.keyboard.type(start)
        expect(page.locator(".cm-tooltip-autocomplete")).to_be_visible()
        page.keyboard.type(rest)
        expect(page.locator(".cm-tooltip-autocomplete")).to_be_hidden()
        page.keyboard.press("Enter")
        expect(page.locator(".cm-line")).to_have_count(4)
        expect(page.locator(".cm-line").nth(2)).to_contain_text(start + rest)


def test_the_preview_asks_the_questions(visit):
    page = visit("/studio/")
    write(page, QUESTION)
    playing(page, "Quiz")
    page.get_by_role("link", name="Next", exact=True).click()
    page.locator(".question").get_by_text("Bye").click()
    expect(page.locator(".question").get_by_text("Too soon.")).to_be_visible()


def test_the_events_give_no_verdict_for_a_case_that_they_do_not_show(visit):
    page = visit("/studio/?from=react")
    playing(page, "ReAct loop")
    checked(page)
    listed_verdict = page.locator("#events .outcome:visible")
    expect(listed_verdict).to_have_text("Correct")
    press(page, "What if…?")
    page.get_by_role("link", name="What if there was no damage?").click()
    expect(page.locator("#events .as-written:visible")).to_be_in_viewport()
    expect(listed_verdict).to_have_count(0)
    expect(page.locator(".caption .outcome")).to_be_hidden()
    page.get_by_label("Step", exact=True).press("End")
    expect(page.locator(".caption .outcome:visible")).to_have_text("Correct")
