"""What a lesson and a challenge show a student, and what they hold back."""

import re
from decimal import Decimal

import pytest

from catalog.core.page_cache import INSTRUCTOR_COOKIE
from catalog.course import answers
from simulator.lessons.challenge import GoalResult

LESSON = "/lessons/rules-to-reasons/"
FIRST = f"{LESSON}challenges/a-million-tickets/"
PAGES = [LESSON, FIRST, "/play/react/", "/compare/race/?run=react/normal&run=rewoo/normal"]
STAGED = """
title: T
show: [diagram, prompt]
sections:
  - play: react
  - play: {run: react, wire: openai}
  - challenge:
      id: early
      title: C
      text: Mend it.
      run: react/retry-storm
      goals: {outcome: escalated}
      controls: [max_tool_failures]
      solution: {max_tool_failures: 1}
  - challenge:
      id: unlisted
      title: C
      text: Mend it.
      run: react/retry-storm
      goals: {outcome: escalated}
      solution: {max_tool_failures: 1}
  - play: {run: react, introduce: [lab, arithmetic]}
  - challenge:
      id: late
      title: C
      text: Mend it.
      run: react/retry-storm
      goals: {outcome: escalated}
      controls: [max_tool_failures]
      solution: {max_tool_failures: 1}
"""


@pytest.mark.parametrize("url", PAGES)
def test_a_page_offers_to_host_a_class_once(get, url):
    assert [form.button.text for form in get(url).select("[data-teach]")] == ["Host a class"]


@pytest.mark.parametrize(
    ("hosts", "lan", "host", "is_offered"),
    [
        (["course.example"], "", "course.example", False),
        (["course.example"], "", "127.0.0.1:8000", False),
        ([], "192.0.2.7", "192.0.2.7:8000", False),
        ([], "192.0.2.7", "127.0.0.1:8000", True),
    ],
)
def test_who_may_be_the_instructor_of_a_shared_site(rf, settings, hosts, lan, host, is_offered):
    settings.HOSTS, settings.LAN_ADDRESS = hosts, lan
    request = rf.get("/", headers={"Host": host})
    assert answers.may_be_instructor(request) == is_offered
    request.COOKIES[INSTRUCTOR_COOKIE] = answers.key()
    assert answers.may_be_instructor(request)


@pytest.mark.parametrize("url", PAGES)
def test_a_student_is_not_sent_the_page_that_the_instructor_just_saw(get, settings, url):
    settings.HOSTS, settings.ALLOWED_HOSTS = ["course.example"], ["course.example"]
    student = {"Host": "course.example"}
    instructor = student | {"Cookie": f"{INSTRUCTOR_COOKIE}={answers.key()}"}
    for headers, count in ((instructor, 1), (student, 0), (instructor, 1)):
        page = get(url, **headers)
        assert len(page.select("[data-teach]")) == count
        assert len(page.select('header a[href="/teach/"]')) == count
        assert len(page.select('footer a[href="/teach/"]')) == 1 - count


@pytest.mark.parametrize("url", [LESSON, f"{FIRST}end/", "/play/react/"])
def test_a_page_says_once_that_replies_are_scripted(get, url):
    assert get(url).text.lower().count("replies are scripted") == 1


def test_a_challenge_opens_on_its_goal_with_nothing_marked(get):
    page = get(FIRST)
    desk = page.select_one(".challenge-desk")
    assert not desk.select(".mistaken, .missed, .right, .met, #hint")
    assert page.select_one(".screen").has_attr("hidden")
    assert [each["name"] for each in desk.select("form > .control [id^=set-]")] == ["model"]
    assert "harness" not in page.select_one(".challenge-head").text + desk.select_one(".goal").text
    assert re.search(r"Under \$\d\.\d\d per 1,000 runs", desk.text)


@pytest.mark.parametrize("tried", ["end/?apply=all", "?model=gpt-6-luna", "?day=hinted"])
def test_marks_come_with_a_try(get, tried):
    page = get(FIRST + tried)
    assert page.select(".day .missed") and page.select("#hint")
    assert not page.select_one(".screen").has_attr("hidden")


def test_a_refused_setting_is_no_try(get):
    page = get(f"{FIRST}end/?apply=all&max_turns=many", 400)
    assert page.select(".field-error") and not page.select(".day .missed")


def test_formats_arithmetic_and_a_challenges_other_settings_wait_for_the_lesson(folder, get):
    (folder / "lessons").mkdir()
    (folder / "lessons" / "mine.yaml").write_text(STAGED, "utf-8")

    def shown(url):
        staged = {"formats", "arithmetic", "lab", "meters"}
        found = get(f"/lessons/mine/{url}").select("[data-without]")
        return [staged - set(each["data-without"].split()) for each in found]

    assert shown("") == [set(), {"formats"}, {"lab", "arithmetic"}]
    assert shown("challenges/early/") == [{"meters"}]
    assert shown("challenges/unlisted/") == [{"meters", "lab"}]
    assert shown("challenges/late/") == [{"meters", "lab", "arithmetic"}]


@pytest.mark.parametrize(
    ("limit", "cost", "goal", "got"),
    [
        ("0.00076", "0.000942", "$0.76", "$0.94"),
        ("0.00076", "0.0007599", "$0.76", "$0.75"),
        ("0.000012", "0.0000095", "$0.012", "$0.009"),
        ("2", "1.5", "$2,000.00", "$1,500.00"),
    ],
)
def test_a_cost_is_read_per_thousand_runs_on_the_right_side_of_its_limit(limit, cost, goal, got):
    shown = GoalResult("", "", True, (Decimal(limit), Decimal(cost))).at_a_glance()
    assert (shown.goal, shown.got) == (f"Under {goal} per 1,000 runs", got)
