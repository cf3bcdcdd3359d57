"""The editor, and that code is never lost. None of this needs Python, so it is left loading."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import sideways_scroll, violations

FIRST = "/workshop/ask-the-model/"
WORKER = "**/runtime/worker.js"


@pytest.fixture
def open_page(visit):
    def opened(address=FIRST, script="", **options):
        page = visit("about:blank", **options)
        page.context.route(WORKER, lambda r: r.fulfill(body="", content_type="text/javascript"))
        page.context.add_init_script(script)
        page.goto(address)
        return page

    return opened


def editor(page):
    return page.get_by_label("Your Python code")


def write(page, text):
    editor(page).press("Control+a")
    page.keyboard.insert_text(text)


def choose(page, button):
    page.get_by_role("button", name="Versions").click()
    page.get_by_role("button", name=button).first.click()


def test_code_outlasts_a_reload_and_downloads(open_page):
    page = open_page()
    write(page, "print('née')")
    page.reload()
    expect(editor(page)).to_have_text("print('née')")
    page.get_by_role("button", name="Download").click()
    expect(page.locator("#download-sheet")).to_contain_text("check_exercise ask-the-model agent.py")
    assert violations(page) == []
    with page.expect_download() as saved:
        page.click("#download")
    assert saved.value.suggested_filename == "agent.py"
    assert saved.value.path().read_text("utf-8") == "print('née')"


def test_a_second_tab_follows_and_keeps_what_it_replaces(open_page):
    first = open_page()
    write(first, "one = 1")
    second = first.context.new_page()
    second.goto(FIRST)
    expect(editor(second)).to_have_text("one = 1")
    write(second, "two = 2")
    expect(editor(first)).to_have_text("two = 2")
    choose(first, "Restore: Before another tab")
    expect(editor(second)).to_have_text("one = 1")


def test_a_tab_that_missed_anothers_typing_keeps_it(open_page):
    page = open_page()
    write(page, "mine")
    # A page hears nothing of its own writes, as a frozen tab hears nothing of another's.
    page.evaluate("""localStorage["loopwalk.workshop.code.ask-the-model"] = '{"text": "theirs"}'""")
    page.keyboard.type("!")
    choose(page, "Restore: From another tab")
    expect(editor(page)).to_have_text("theirs")


@pytest.mark.parametrize(
    ("button", "becomes"), [("the starter", "def agent"), ("my last solution", "solved = 1")]
)
def test_starting_again_can_be_undone_after_a_reload(open_page, button, becomes):
    solved = """localStorage["loopwalk.workshop.solution.run-a-tool"] = '{"text": "solved = 1"}'"""
    page = open_page("/workshop/loop/", solved)
    expect(editor(page)).to_have_text("solved = 1")
    write(page, "an_hours_work = 1")
    choose(page, f"Start from {button}")
    expect(editor(page)).to_contain_text(becomes)
    page.reload()
    choose(page, "Restore")
    expect(editor(page)).to_have_text("an_hours_work = 1")


def test_a_solution_from_further_back_gives_way_to_the_model_solution(open_page):
    solved = """localStorage["loopwalk.workshop.solution.ask-the-model"] = '{"text": "mine"}'"""
    page = open_page("/workshop/loop/", solved)
    expect(page.locator("#origin")).to_contain_text("the model solution to “Run a tool”")
    choose(page, "Start from my last solution")
    expect(editor(page)).to_have_text("mine")


@pytest.mark.parametrize(
    "refusal",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
)
def test_it_says_when_the_browser_stores_nothing(open_page, refusal):
    page = open_page(script=refusal)
    expect(page.locator("#unsaved")).to_be_visible()
    write(page, "kept = 1")
    choose(page, "Start from the starter")
    choose(page, "Restore")
    expect(editor(page)).to_have_text("kept = 1")
    expect(page.locator("#unsaved")).to_be_visible()


def test_tab_indents_and_escape_lets_the_keyboard_leave(open_page):
    page = open_page()
    write(page, "x")
    page.keyboard.press("Tab")
    assert editor(page).text_content() == "    x"
    page.clock.set_fixed_time(0)  # the editor heeds an Escape for two seconds
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(editor(page)).not_to_be_focused()


def test_hints_open_in_stages(open_page):
    hints = open_page().locator(".hint > summary")
    expect(hints.nth(1)).to_be_hidden()
    hints.first.click()
    expect(hints.nth(1)).to_be_visible()


def test_python_refuses_to_start_outside_its_sandbox(visit):
    def without_policy(route):
        route.fulfill(body=route.fetch().body(), content_type="text/javascript")

    page = visit("about:blank")
    page.context.route("**/runtime/{worker,relay}.js", without_policy)
    page.goto(FIRST)
    expect(page.locator("#trouble")).to_contain_text("not sandboxed")
    assert not any("pyodide" in address for address in page.requests)


def test_a_failed_download_says_so(visit):
    page = visit("about:blank")
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.goto(FIRST)
    expect(page.locator("#trouble")).to_contain_text("Python could not be downloaded")
    page.errors.clear()


@pytest.mark.parametrize("address", ["/workshop/", FIRST])
def test_without_javascript_it_says_so(visit, address):
    notice = visit(address, java_script_enabled=False).locator(".notice.no-js")
    expect(notice).to_be_visible()
    expect(notice).to_contain_text("needs JavaScript")


@pytest.mark.parametrize(("width", "scheme"), [(1366, "light"), (360, "dark")])
def test_the_pages_are_accessible(open_page, width, scheme):
    page = open_page(width=width, color_scheme=scheme)
    for address in ("/workshop/back-off/", "/workshop/"):
        page.goto(address)
        assert (violations(page), sideways_scroll(page) <= 0) == ([], True)
