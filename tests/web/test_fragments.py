"""What a room's scripts ask for, in place of whole pages."""

import pytest
from bs4 import BeautifulSoup

from catalog.content.markdown import as_parts

RACE = "/compare/race/?run=react/normal&run=rewoo/normal"


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def test_a_race_gives_a_script_its_racers_alone(client):
    page, fragment = client.get(RACE), client.get(RACE, headers={"HX-Request": "true"})
    racers = soup(fragment).find_all(recursive=False)
    assert [each.text.split() for each in racers] == [
        each.text.split() for each in soup(page).select(".racer")
    ]
    assert (len(soup(page).select(".racer h2 a")), soup(fragment).select("h2 a")) == (2, [])
    assert "HX-Request" in page["Vary"]


@pytest.mark.django_db
def test_a_plan_has_a_part_for_each_heading_and_all_of_the_lessons_links(client):
    page = soup(client.get("/lessons/teaching-plan/"))
    plan = soup(client.get("/lessons/teaching-plan/plan/"))
    headings = [each.text for each in page.select(".lesson > div.prose > h2")]
    assert [each.text for each in plan.select("option")] == ["About this plan", *headings]
    assert (
        len(plan.select("template"))
        == len(plan.find_all("button", attrs={"data-next-part": True})) + 1
    )
    links = plan.find_all("a", target="_blank")
    assert [a["href"] for a in links] == [a["href"] for a in page.select(".lesson > div.prose a")]
    assert {a["data-route"] for a in links} >= {"play", "race", "challenge"}


def test_only_a_top_level_heading_starts_a_part():
    text = "<b>\n\n## A `b` *c*\n\n> ## Quoted\n\n## Empty"
    assert as_parts(text, str, lambda href: {}) == [
        (None, "<p>&lt;b&gt;</p>\n"),
        ("A b c", '<blockquote>\n<h2 id="quoted">Quoted</h2>\n</blockquote>\n'),
        ("Empty", ""),
    ]
