"""After one sign-out, nothing of a student is left for the next."""

import json

from playwright.sync_api import expect

from tests.classroom.pages import follow, press
from tests.homework.pages import start, without_python, write
from tests.homework.people import EXERCISE, SOLVED, Instructor

WORKSHOP = f"/workshop/{EXERCISE.slug}/"


def editor(page):
    return page.get_by_label("Your Python code")


def tab(page, address):
    other = page.context.new_page()
    other.on("pageerror", lambda error: page.errors.append(str(error)))
    other.goto(address)
    return other


def sign_out(page):
    press(page, "Sign out of this computer")
    page.click("#leave")
    expect(page.locator("#sign-out")).to_have_count(0)
    page.wait_for_load_state()


def test_one_sign_out_ends_every_homework(site, instructor):
    computer, other = instructor.student(), Instructor(site.url)
    computer.post(f"{other.path}start/", name="Ada", remember="on")
    computer.post(f"{computer.path}leave/")
    assert not list(computer.http.cookies.jar)
    computer.post("/homework/%00/leave/", 404)


def test_an_instructors_sign_out_ends_every_homework(site, instructor):
    other = Instructor(site.url)
    instructor.post(f"{other.path}unlock/", key=other.secret_link)
    instructor.post(f"{instructor.path}desk/forget/")
    instructor.get(f"{other.path}desk/", 403)


def test_an_address_gives_its_settings_only_to_their_student(instructor):
    computer = instructor.student()
    links = [f"{computer.path}tasks/1/", computer.hand_in(**SOLVED).select_one(".lines a")["href"]]
    instructor.rows()
    lab, hand_in = (computer.get(link).response.url.raw_path.decode() for link in links)
    assert "tool_retries=7" in lab
    assert "tool_retries=7" in hand_in
    computer.post(f"{computer.path}leave/")
    computer.post(f"{computer.path}start/", name="Grace")
    for page in (computer.get(lab), computer.get(hand_in, 404)):
        assert "tool_retries=7" not in page.response.text + str(page.response.url)


def test_work_is_offered_as_a_file_and_then_leaves_every_tab(visit, instructor):
    page = visit(instructor.path)
    without_python(page)
    absent = "loopwalk.workshop.code.homework-ABC-1.loop"
    page.evaluate("(key) => localStorage[key] = JSON.stringify({ text: 'alan = 1' })", absent)
    start(page, "Ada")
    workshop, exercise = tab(page, WORKSHOP), tab(page, f"{instructor.path}tasks/2/")
    write(workshop, "ada = 1")
    write(exercise, "ada = 2")
    studio, receipt = tab(page, "/studio/"), tab(page, instructor.path)
    studio.locator(".cm-content").press("Control+a")
    studio.keyboard.insert_text("title: ada = 3")

    press(page, "Sign out of this computer")
    expect(page.locator("#held")).to_have_text("1 studio draft and code for 2 exercises")
    with page.expect_download() as download:
        press(page, "Save it to a file")
    saved = json.loads(download.value.path().read_text())["items"].values()
    assert {each["text"] for each in saved} == {"ada = 1", "ada = 2", "title: ada = 3"}
    press(page, "Cancel")
    expect(editor(workshop)).to_have_text("ada = 1")
    sign_out(page)

    for other in (receipt, exercise):
        expect(other.get_by_label("Your name or student number")).to_be_visible()
    expect(editor(workshop)).to_contain_text("def agent")
    expect(studio.locator(".cm-content")).not_to_contain_text("ada = 3")
    start(page, "Grace")
    page.get_by_role("link", name=EXERCISE.title).click()
    expect(editor(page)).to_contain_text("def agent")
    left = studio.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert ("ada =" in left, "alan =" in left) == (False, True)


def test_back_shows_neither_the_last_students_settings_nor_their_name(visit, instructor):
    page = visit("/lessons/parcels/challenges/flaky/end/?tool_retries=7")
    page.goto(instructor.path)
    start(page, "Ada")
    follow(page.get_by_role("link", name="A flaky carrier"))
    if not page.locator('[name="tool_retries"]').is_visible():
        page.get_by_text("More settings").click()
    page.fill('[name="tool_retries"]', "7")
    press(page, "Run it")
    page.wait_for_url("**tool_retries=7*")
    press(page, "Hand in")
    sign_out(page)
    start(page, "Grace")
    shown = "[...document.querySelectorAll('input')].map((each) => each.value)"
    while "/lessons/" not in page.url:
        page.go_back()
        expect(page.locator("body")).not_to_contain_text("Ada")
        if "/lessons/" not in page.url:
            assert "tool_retries" not in page.url
            assert not {"7", "Ada"} & set(page.evaluate(shown))
    page.wait_for_url(lambda url: "tool_retries" not in url)
    expect(page.locator('[name="tool_retries"]')).not_to_have_value("7")
