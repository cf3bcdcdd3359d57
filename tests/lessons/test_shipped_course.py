"""The catalog and the course that come with Loopwalk."""

from urllib.parse import urlencode

import pytest

from catalog.lessons.sections import task_keys
from simulator.lessons.course import course
from simulator.playback.replay import replay
from tests.support import SHIPPED

PATTERNS = [scenario for scenario in SHIPPED.scenarios() if scenario.card]
COURSE = course(SHIPPED)
CHALLENGES = {
    f"/lessons/{lesson.slug}/challenges/{each.id}/": each
    for lesson in COURSE.for_students
    for each in lesson.challenges
}


def test_how_much_there_is():
    wide = {each.pattern for each in SHIPPED.scenarios() if each.world == "shipment-cases"}
    assert (len(PATTERNS), len(COURSE.core), COURSE.broken) == (24, 10, {})
    assert wide == {
        *("react", "rewoo", "plan-and-execute", "tool-graph", "fan-out", "orchestrator-workers")
    }
    assert len(CHALLENGES) >= 10


@pytest.mark.parametrize("slug", ["teaching-plan", "three-week-unit"])
@pytest.mark.django_db
def test_instructors_have_plans_with_deep_links(get, slug):
    assert COURSE.lessons[slug].file.for_instructors
    assert len(get(f"/lessons/{slug}/").select('.prose a[href^="/play/"]')) >= 5


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.slug)
def test_a_pattern_is_complete(pattern):
    runs = [replay(pattern, name) for name in pattern.runs]
    assert {played.run.kind for played in runs} == {"normal", "failure", "fix"}
    for played in runs:
        assert played.run.expect and played.takeaway, played.name
        assert len(played.run.steps) == len(played.steps), played.name
    assert [name for name, value in pattern.card if not value] == []
    assert any(step.question for played in runs for step in played.steps)


def form_fields(page):
    """What a browser would send."""
    fields = {}
    for field in page.select("#lab-form :is(input, select)"):
        if field.name == "select":
            fields[field["name"]] = (field.select_one("[selected]") or field.option)["value"]
        elif field.get("type") != "checkbox" or field.has_attr("checked"):
            fields[field["name"]] = field["value"]
    return fields


@pytest.mark.parametrize("url", CHALLENGES)
def test_a_challenge_starts_unmarked_and_is_solved_through_its_form(get, url):
    start, solution = get(url), CHALLENGES[url].solution
    assert not start.select(".challenge-desk :is(.mistaken, [data-solved])")
    fields = form_fields(start)
    assert set(solution) <= set(fields)
    assert [name for name in fields if "fault" in name or "price" in name] == []
    action = start.select_one("#lab-form")["action"]
    end = get(f"{action}?{urlencode({**fields, **solution, 'apply': 'all'})}")
    assert end.select("[data-solved]") and not end.select(".marks .mistaken")


@pytest.mark.parametrize("url", CHALLENGES)
def test_its_faults_and_prices_cannot_be_changed(get, url):
    cheat = "faults=off&input_price=0&OUTPUT_PRICE=0&cached_price=0&fault={model: x, error: y}"
    cheat += "&seed=99&slip_rate=5%25&case=no-damage&fact.export_stuck=false&fact.days_ago=45"
    page = get(f"{url}?{cheat}", 400)
    assert page.select_one(".days").text == get(url).select_one(".days").text
    assert "cannot be changed in this challenge" in page.select_one(".lab").text
    assert "faults cannot be added or switched off" in page.select_one(".lab").text


@pytest.mark.django_db
def test_the_handout_gives_answers_only_when_asked(get):
    plain, full = get("/lessons/handout/"), get("/lessons/handout/?answers=on")
    assert len(plain.select(".handout section")) == len(COURSE.core)
    assert plain.select(".answer") == []
    assert len(full.select(".answer")) == len(full.select(".ask"))
    assert len(get("/lessons/handout/?lesson=the-loop").select(".handout section")) == 1


def test_a_lessons_player_does_not_offer_the_run_of_a_later_find_the_fault(get):
    def offered(page):
        return {link["href"].split("/")[3] for link in page.select("[data-places]")}

    switched = {"HX-Request": "true", "Loopwalk-Player": "compact-6"}
    for page in (get("/lessons/tools/"), get("/play/lamp-swap/together/0/", **switched)):
        assert "together" in offered(page) and "too-eager" not in offered(page)
    for elsewhere in ("/play/tokyo-flight/", "/embed/tokyo-flight/"):
        assert "early-start" in offered(get(elsewhere))


@pytest.mark.parametrize(
    ("static", "kinds"),
    [(False, {"play", "question", "fault", "challenge"}), (True, {"play", "question"})],
)
def test_progress_counts_only_what_can_be_finished(static, kinds):
    keys = task_keys(COURSE.lessons["the-loop"], static=static)
    assert {key.split("/")[1] for key in keys} == kinds
