"""An instructor sets homework, and a student does it on a phone and then on a laptop."""

from playwright.sync_api import expect

from tests.browser.checks import sideways_scroll, violations
from tests.classroom.pages import follow, press
from tests.homework.pages import start, without_python
from tests.homework.people import EXERCISE, SOLUTION, from_now

PATIENCE = 180_000


def test_from_setting_it_to_its_marks(visit):
    instructor = visit("/homework/", timezone_id="Europe/Madrid")
    instructor.get_by_label("Title", exact=True).fill("Week 3")
    instructor.get_by_label("Deadline", exact=True).fill(f"{from_now(days=2)[:10]}T17:00")
    expect(instructor.get_by_label("Time zone")).to_have_value("Europe/Madrid")
    instructor.check('[value="parcels/flaky"]')
    instructor.check(f'[value="{EXERCISE.slug}"]')
    assert violations(instructor) == []
    press(instructor, "Set it, and get the links")

    phone = visit(instructor.input_value("#student-link"), 360, 740)
    phone.get_by_label("Your name or student number").fill("<b>Zoë</b>")
    press(phone, "Start")
    receipt = phone.input_value("#receipt-link")
    follow(phone.get_by_role("link", name="A flaky carrier"))
    if not phone.locator('[name="tool_retries"]').is_visible():
        phone.get_by_text("More settings").click()
    phone.fill('[name="tool_retries"]', "7")
    assert (violations(phone), sideways_scroll(phone)) == ([], 0)
    press(phone, "Hand in")
    expect(phone.get_by_role("status").first).to_contain_text("Handed in on time")
    expect(phone.locator(".task-line").first).to_contain_text("Passed", timeout=PATIENCE)
    assert (violations(phone), sideways_scroll(phone)) == ([], 0)

    laptop = visit(receipt)
    laptop.get_by_role("link", name=EXERCISE.title).click()
    expect(laptop.locator("#status")).to_have_text("Python is ready", timeout=PATIENCE)
    laptop.get_by_label("Your Python code").press("Control+a")
    laptop.keyboard.insert_text(SOLUTION)
    press(laptop, "Hand in")
    expect(laptop.locator(".marking h2")).to_have_text("Passed", timeout=PATIENCE)

    instructor.reload()
    row = instructor.locator(".gradebook tbody tr")
    expect(row).to_contain_text("<b>Zoë</b>")
    assert violations(instructor) == []
    row.get_by_role("link", name="Passed").last.click()
    expect(instructor.locator(".player")).to_be_visible()
    expect(instructor.locator("main")).to_contain_text("def agent(")


def test_an_exercise_starts_from_the_workshops_code_and_then_keeps_its_own(visit, instructor):
    page = visit("about:blank")
    without_python(page)
    editor, workshop = page.get_by_label("Your Python code"), f"/workshop/{EXERCISE.slug}/"

    def write(text):
        editor.press("Control+a")
        page.keyboard.insert_text(text)
        expect(editor).to_have_text(text)

    page.goto(workshop)
    write("practice = 1")
    page.goto(instructor.path)
    start(page, "Ada")
    page.get_by_role("link", name=EXERCISE.title).click()
    expect(editor).to_have_text("practice = 1")
    expect(page.locator("#origin")).to_contain_text("a copy of the workshop's code")
    homework = page.url
    write("homework = 1")

    page.goto(workshop)
    expect(editor).to_have_text("practice = 1")
    write("practice = 2")
    page.goto(homework)
    expect(editor).to_have_text("homework = 1")
    for version, text in [
        ("Your code in the workshop", "practice = 2"),
        ("Before", "homework = 1"),
    ]:
        press(page, "Versions")
        page.get_by_role("button", name=f"Restore: {version}").click()
        expect(editor).to_have_text(text)


def test_the_hand_in_bar_leaves_run_it_in_sight(visit, instructor):
    page = visit(instructor.path, 1280, 800)
    start(page, "Ada")
    follow(page.get_by_role("link", name="A flaky carrier"))
    run, bar = page.get_by_role("button", name="Run it"), page.locator(".hand-in-bar")
    for each in (run, bar):
        expect(each).to_be_in_viewport(ratio=0.99)
    assert bar.bounding_box()["y"] + bar.bounding_box()["height"] < run.bounding_box()["y"]
