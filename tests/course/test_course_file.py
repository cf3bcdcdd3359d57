"""course.yaml: what it chooses, and its mistakes."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from catalog.content.library import library
from catalog.publish.export import export_site
from simulator.checks.files import check_files
from simulator.lessons.course import course
from tests.support import SCENARIOS

MINE = """
title: Week three
sections:
  - text: Recall [the loop](/lessons/the-loop/) and [its cost](/lessons/what-a-loop-costs/#top).
  - play: voting/normal
"""
COURSE = """
title: Agents <301> & co
lessons: [when-to-stop, week-3, the-loop]
patterns: [router, react]
"""


@pytest.fixture
def chosen(folder):
    (folder / "lessons").mkdir()
    (folder / "lessons/week-3.yaml").write_text(MINE)
    (folder / "course.yaml").write_text(COURSE)
    return folder


def causes(path):
    return [(each.line, str(each.cause)) for each in check_files(library(), [path])[1]]


def test_it_gives_the_site_its_title(chosen, get):
    page = get("/lessons/")
    assert page.title.text == "Lessons · Agents <301> & co"
    assert page.select_one(".brand").text.strip() == "Agents <301> & co"


def test_it_chooses_and_orders_the_lessons(chosen, get):
    order = ["/lessons/when-to-stop/", "/lessons/week-3/", "/lessons/the-loop/"]
    assert [link["href"] for link in get("/lessons/").select(".syllabus h2 a")] == order
    assert "is not part of this course" in get("/lessons/what-a-loop-costs/", 404).text
    links = get("/lessons/week-3/").select_one("p:-soup-contains(Recall)").select("a")
    assert [link.get("href") for link in links] == ["/lessons/the-loop/", None]


def test_it_chooses_and_orders_the_patterns_and_a_lesson_may_play_another(chosen, get):
    assert [each.slug for each in library().scenarios() if each.card] == ["router", "react"]
    assert {each.pattern for each in library().scenarios()} <= {"router", "react", None}
    for address in ("/", "/compare/", "/teach/"):
        assert "/play/voting/" not in str(get(address))
    assert get("/lessons/week-3/").select(".player")
    assert get("/play/voting/").select(".player")


def test_a_saved_change_shows_at_once(chosen, get):
    assert "301" in get("/lessons/").title.text
    (chosen / "course.yaml").write_text("title: Renamed")
    assert get("/lessons/").title.text == "Lessons · Renamed"


@pytest.mark.django_db
def test_a_course_may_have_no_lessons_and_no_patterns(folder, get):
    (folder / "course.yaml").write_text("lessons: []\npatterns: []")
    for address in ("/", "/lessons/", "/lessons/handout/", "/compare/", "/answers/", "/studio/"):
        assert not get(address).select('a[href^="/lessons/the-loop/"]')


@pytest.mark.django_db
def test_the_static_copy_follows_it(chosen, tmp_path_factory):
    (chosen / "course.yaml").write_text(
        "title: Agents 301\nlessons: [week-3]\npatterns: [router]\nanswers: hidden"
    )
    copy = tmp_path_factory.mktemp("copy")
    assert export_site(copy, lambda *_: None)[1] == []
    lessons = {path.name for path in (copy / "lessons").iterdir() if path.is_dir()}
    assert lessons == {"week-3", "glossary", "handout"}
    assert [path.name for path in (copy / "lessons/handout").iterdir()] == ["index.html"]
    assert (copy / "play/router").is_dir()
    assert not (copy / "play/debate").exists()
    assert "Agents 301" in (copy / "index.html").read_text()


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("lessons:\n  - the-loop\n  - the-lop", 3, "the-loop"),
        ("patterns: [raect]", 1, "react"),
        ("patterns: [calendar]", 1, "unknown pattern 'calendar'"),
        ("lessons: [the-loop, the-loop]", 1, "'the-loop' is listed twice"),
        ("title: A\nanswer: hidden", 2, "answers"),
        ("answers: hiden", 1, "hidden"),
        (f"title: {'x' * 61}", 1, "may have 60"),
        ("", 1, "empty"),
    ],
)
def test_a_mistake_is_named_by_validate_and_on_the_page(folder, get, text, line, cause):
    (folder / "course.yaml").write_text(text)
    ((at, said),) = causes(folder / "course.yaml")
    assert (at, cause in said) == (line, True)
    assert said in get("/lessons/").text


@pytest.mark.django_db
def test_a_scenario_called_course_stays_a_scenario(folder, get):
    (folder / "course.yaml").write_text((SCENARIOS / "examples/calendar.yaml").read_text())
    assert get("/play/course/").select(".player")
    assert get("/lessons/handout/?answers=on").select(".answer")


def test_a_new_course_is_valid_and_changes_nothing_but_its_title_and_one_lesson(folder):
    def listed():
        return [each.slug for each in (*course(library()).for_students, *library().scenarios())]

    before = listed()
    call_command("new_course", folder, stdout=StringIO())
    assert causes(folder) == []
    assert [slug for slug in listed() if slug != "my-lesson"] == before != listed()
    (folder / "course.yaml").write_text("title: Mine")
    with pytest.raises(CommandError, match="is there already"):
        call_command("new_course", folder)
    assert (folder / "course.yaml").read_text() == "title: Mine"


def test_a_course_that_is_not_yet_served_can_be_validated(tmp_path):
    call_command("new_course", tmp_path / "new", stdout=StringIO())
    assert causes(tmp_path / "new") == causes(tmp_path / "new/course.yaml") == []
