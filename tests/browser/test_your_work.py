"""Saving a browser's work to a file, and loading it in another."""

import json

from playwright.sync_api import expect

from tests.browser.checks import sideways_scroll, violations

CODE, VERSIONS = "loopwalk.workshop.code.loop", "loopwalk.workshop.versions.loop"
DRAFT = {"text": "title: Né <b>", "name": "a.yaml", "id": "1-2", "changed": 5, "edited": True}
WORK = {
    "loopwalk.progress": {"format": 1, "done": ["a", "b"]},
    "loopwalk.places": {"format": 1, "places": [{"lesson": "tools", "step": 2}]},
    "loopwalk.drafts.1-2": DRAFT,
    CODE: {"format": 1, "text": "saved = 1"},
    VERSIONS: {"format": 1, "versions": [{"text": "old", "why": "Passed", "at": 1}]},
}


def holding(visit, work, **options):
    page = visit("/your-work/", **options)
    page.evaluate("(w) => { for (const k in w) localStorage[k] = JSON.stringify(w[k]) }", work)
    page.reload()
    return page


def stored(page):
    return {key: json.loads(text) for key, text in page.evaluate("({ ...localStorage })").items()}


def file_of(items, **more):
    return json.dumps({"loopwalk": "your work", "format": 1, "items": items} | more)


def load(page, text):
    file = {"name": "w.json", "mimeType": "application/json", "buffer": text.encode()}
    page.set_input_files("#file", file)


def test_all_of_it_goes_to_another_browser(visit):
    home, away = holding(visit, WORK, width=360), visit("/your-work/")
    expect(home.locator("#held")).to_contain_text(
        "2 finished tasks, your place in 1 lesson and code"
    )
    assert (violations(home), sideways_scroll(home)) == ([], 0)
    with home.expect_download() as download:
        home.click("#save")
    for says in ("Loaded 1 studio draft", "already has everything"):
        away.set_input_files("#file", download.value.path())
        expect(away.locator("#loaded")).to_contain_text(says)
        assert stored(away) == WORK


def test_loading_replaces_nothing(visit):
    own = {
        "loopwalk.progress": {"done": ["c", "a"]},
        "loopwalk.drafts.1-2": DRAFT | {"text": "title: Here"},
        CODE: {"text": "here = 1"},
    }
    page = holding(visit, own)
    load(page, file_of(WORK))
    expect(page.locator("#loaded")).to_contain_text(
        "the file's is under Versions. 1 draft differed"
    )
    now = stored(page)
    assert now["loopwalk.progress"]["done"] == ["c", "a", "b"]
    assert now[CODE] == own[CODE]
    assert [each["text"] for each in now[VERSIONS]["versions"]] == ["saved = 1", "old"]
    drafts = {each["text"] for key, each in now.items() if key.endswith(f".{each.get('id')}")}
    assert drafts == {"title: Here", DRAFT["text"]}


def test_a_bad_file_is_refused_by_its_cause_and_changes_nothing(visit):
    own = {"loopwalk.progress": {"done": ["c"]}}
    page = holding(visit, own)
    for text, says in [
        ("", "empty"),
        (file_of(WORK)[:-9], "not JSON"),
        ("null", "not a file of work"),
        (file_of(WORK, format=2), "newer Loopwalk"),
        (file_of([]), "items are missing"),
        (file_of(WORK | {"loopwalk.theme": "dark"}), "“loopwalk.theme”"),
        (file_of(WORK | {CODE: {"text": 1}}), f"“{CODE}” is damaged"),
        (file_of(WORK | {CODE: {"text": "x" * 6_000_000}}), "no room"),
    ]:
        load(page, text)
        expect(page.locator("#refused")).to_contain_text(says)
        assert stored(page) == own


def test_the_browser_is_asked_to_keep_work_once_there_is_some(visit):
    page = visit("about:blank")
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    page.goto("/studio/")
    editor = page.locator(".cm-content")
    editor.click()
    assert page.evaluate("window.asked") is None
    editor.press("x")
    assert page.evaluate("window.asked")
