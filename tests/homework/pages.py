"""What a student does in a real browser."""

from playwright.sync_api import expect

from tests.classroom.pages import press


def start(page, name):
    page.get_by_label("Your name or student number").fill(name)
    press(page, "Start")
    expect(page.locator(".receipt")).to_be_visible()


def write(page, code):
    page.get_by_label("Your Python code").press("Control+a")
    page.keyboard.insert_text(code)


def without_python(page):
    empty = {"body": "", "content_type": "text/javascript"}
    page.context.route("**/runtime/worker.js", lambda route: route.fulfill(**empty))
