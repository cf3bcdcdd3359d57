"""A course that chooses its worlds, its exercises and what the home page plays."""

import re
from urllib.parse import urljoin, urlsplit

import pytest

from catalog.content.library import library
from catalog.content.links import within_course
from simulator.checks.files import check_files

PHARMACY = """
title: Agents in the pharmacy
worlds: [pharmacy]
home: human-approval@pharmacy
lessons: [refills]
exercises: [meet-a-deadline, route-a-request]
"""
LESSON = "title: Refills\nsections:\n  - play: react@pharmacy\n"
SHOP = re.compile(r"(?:refund|\bshop|carrier|damaged|\blamp\b|homeware).{0,80}", re.I)
NOT_FOLLOWED = ("/docs/", "/static/")
"""The manual keeps its own examples."""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """One folder for all the tests, so that the library is loaded once."""
    home = tmp_path_factory.mktemp("course")
    (home / "lessons").mkdir()
    (home / "lessons/refills.yaml").write_text(LESSON)
    (home / "mine.yaml").write_text("task: Hi\nagents: {a: {script: [{say: Hello}]}}")
    return home


@pytest.fixture
def write(home, settings):
    settings.SCENARIO_FOLDERS = [*settings.SCENARIO_FOLDERS, home]
    return (home / "course.yaml").write_text


def causes(home):
    return " ".join(str(each.cause) for each in check_files(library(), [home / "course.yaml"])[1])


def kind_of(url):
    """Pages that differ only in a step or a setting are read once."""
    path = re.sub(r"/(normal/)?(\d+/)?$", "", urlsplit(url).path)
    return re.sub(r"^(/(trials|embed|workshop/edit))/.*", r"\1", path)


@pytest.mark.django_db(transaction=True)
def test_no_link_of_a_pharmacy_course_leads_to_the_shop(write, client):
    write(PHARMACY + "patterns: [voting, rewoo]")
    waiting, seen, found = ["/"], {""}, {}
    while waiting:
        response = client.get(url := waiting.pop(), follow=True)
        assert response.status_code == 200, url
        text = response.content.decode()
        if words := SHOP.findall(text):
            found[url] = words[:3]
            continue
        for href in re.findall(r'<a [^>]*href="([/?][^"]*)"', text):
            link = urljoin(url, href.replace("&amp;", "&"))
            if not link.startswith(NOT_FOLLOWED) and kind_of(link) not in seen:
                seen.add(kind_of(link))
                waiting.append(link)
    assert found == {}
    assert {"/play/voting@pharmacy", "/compare/race", "/studio", "/lessons/refills"} <= seen


def test_a_pattern_opens_in_the_first_world_that_supports_it(write, get):
    write("worlds: [helpdesk, pharmacy]\npatterns: [router, rewoo, react]")
    links = [link["href"] for link in get("/patterns/").select(".cards h3 a")]
    assert links == ["/play/router@pharmacy/", "/play/react@helpdesk/", "/play/mine/"]
    assert "/play/react@helpdesk/" in get("/").select_one(".showcase .primary")["href"]
    assert get("/play/rewoo/").select(".player")


def test_it_chooses_the_home_pages_run_and_the_exercises(write, get):
    write(PHARMACY)
    assert "/play/human-approval@pharmacy/" in get("/").select_one(".showcase .primary")["href"]
    links = [link["href"] for link in get("/workshop/").select(".syllabus h3 a")]
    assert links == ["/workshop/meet-a-deadline/", "/workshop/route-a-request/"]
    get("/workshop/loop/", 404)
    assert [within_course(each) for each in ("/workshop/loop/", *links)] == ["", *links]


def test_validate_names_typos_and_what_is_outside_the_worlds(write, home):
    write("worlds: [lon]\nexercises: [lop, loop]\nlessons: [refills]\nhome: voting@pharmcy")
    found = causes(home)
    for name in ("loan", "loop", "pharmacy"):
        assert f"did you mean '{name}'?" in found
    assert "lessons also show other subjects: refills;" in found
    assert "exercises also show other subjects: loop;" in found


@pytest.mark.parametrize(
    ("slug", "cause"),
    [("router@helpdesk", "cannot be played"), ("orchestrator-workers-wide", "plays at most 60")],
)
def test_validate_says_why_the_home_page_cannot_play_a_run(write, home, slug, cause):
    write(f"home: {slug}")
    assert cause in causes(home)
