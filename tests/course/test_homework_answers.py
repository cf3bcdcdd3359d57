"""Who may set homework, and what students can see of its solutions, on a real server."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.homework.people import Browser, Instructor, from_now
from tests.server import serving

KEY = "/lessons/handout/?lesson=when-to-stop&answers=on"
PLAN = "/lessons/teaching-plan/"
TASKS = {"challenges": "when-to-stop/carrier-down", "exercises": "back-off"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), LOOPWALK_HOSTS="loopwalk.test") as server:
        printed = re.search(r"http://loopwalk.test:\d+(/answers/\w+/)", server.stdout.readline())
        server.link = printed[1]
        yield server


class Teacher(Instructor):
    """Opens the link that the server printed, and then sets homework."""

    def __init__(self, site):
        self.link = site.link
        super().__init__(site.url, **TASKS)

    def post(self, path, *status, **fields):
        self.get(self.link)
        return super().post(path, *status, **fields)


@contextmanager
def homework(site):
    teacher = Teacher(site)
    try:
        yield teacher
    finally:
        teacher.change(deadline=from_now(minutes=-2))


def solutions(browser):
    exercises = [each.text for each in browser.get("/answers/").select("summary")]
    return exercises, [each.text for each in browser.get(KEY).select(".answer code")]


def test_a_visitor_cannot_set_homework_on_a_shared_site(site):
    visitor = Browser(site.url)
    assert visitor.get("/homework/").select("#needs-link")
    details = {"title": "Mine", "deadline": from_now(days=2), "time_zone": "UTC"}
    assert not visitor.post("/homework/", 403, **details | TASKS).select("#secret-link")


def test_solutions_are_hidden_from_students_until_the_deadline(site):
    student = Browser(site.url)
    exercises, settings = before = solutions(student)
    student.get(PLAN)
    with homework(site) as teacher:
        assert solutions(teacher) == before
        teacher.get(PLAN)
        # Each later exercise builds on Back off, and the lesson's other challenge is not set.
        earlier = exercises[: exercises.index("Back off, in three tries")]
        patterns = exercises[exercises.index("Put gates in a chain") :]
        assert solutions(student) == (earlier + patterns, settings[3:])
        assert "Closing the tool and nudging both" not in student.get(KEY).text
        for address in (PLAN, f"{PLAN}plan/"):
            assert "not yet due" in student.get(address, 403).text
    assert solutions(student) == before
    student.get(PLAN)


def test_a_desk_says_why_a_plan_is_withheld(site):
    with homework(site) as teacher:
        desk = Browser(site.url).post("/teach/", address=PLAN)
        assert "not yet due" in desk.select_one(f".plan a[href='{PLAN}']").parent.text
        assert not desk.select("[data-slug=teaching-plan]")
        assert teacher.post("/teach/", address=PLAN).select("[data-slug=teaching-plan]")


def test_back_does_not_show_what_has_been_hidden_again(site, visit):
    with homework(site):
        page = visit(site.link)
        page.goto(KEY)
        expect(page.locator(".answer code").first).to_contain_text("tool_retries")
        page.goto(PLAN)
        page.goto("/answers/")
        page.get_by_role("button", name="Hide the answers").click()
        page.wait_for_url("**/lessons/")
        for hidden in ("only the instructor can see", "For the instructor", "hidden for now"):
            page.go_back()
            expect(page.locator("main")).to_contain_text(hidden)
        page.errors.clear()  # the plan's 403
