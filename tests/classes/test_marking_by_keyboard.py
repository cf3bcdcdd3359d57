"""A written question's whole journey, in Chromium."""

import csv

from playwright.sync_api import expect

from tests.homework.people import Browser, from_now


def test_a_class_is_marked_without_the_mouse(site, visit):
    instructor = Browser(site.url)
    desk = instructor.post("/classes/", title="Agents", pasted="Name\nBo\nÅsa")
    folder = desk.response.url.path.removesuffix("desk/")
    details = {"title": "Week 1", "deadline": from_now(days=2), "time_zone": "UTC"}
    homework = instructor.post(
        f"/homework/?class={folder.split('/')[2]}", question="Why?", **details
    )
    question = homework.select_one("#student-link")["value"].removeprefix(site.url) + "tasks/1/"
    codes = instructor.send("GET", f"{folder}desk/codes.csv", 200).text
    for row in csv.DictReader(codes.splitlines()):
        (student := Browser(site.url)).post("/classes/join/", key=row["Code"])
        student.post(student.get(question).select_one("main form")["action"], answer="Because.")
    link = instructor.post(f"{folder}assistants/", name="Tam").select_one("#assistant-link")

    page = visit(link["value"])
    page.get_by_role("link", name="2 to mark").press("Enter")
    for name, keys in (("Åsa", ("7", "Tab", "A", "Enter")), ("Bo", ("9", "Enter"))):
        expect(page.locator("h1")).to_have_text(name)
        expect(page.locator("#marking_points")).to_be_focused()
        for key in keys:
            page.keyboard.press(key)
    expect(page.locator("tbody td a")).to_have_text(["7", "9"])
