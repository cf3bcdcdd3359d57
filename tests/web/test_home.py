"""The home page, with all of the patterns and with few."""

import json
import shutil

import pytest

from catalog.patterns.cards import card
from catalog.patterns.showcase import showcase
from simulator.metering import figures
from simulator.playback.replay import replay
from tests.support import SCENARIOS, SHIPPED
from tests.web.small_library import folder as small_folder  # noqa: F401

REACT = SHIPPED.get("react").scenario


def hrefs(page, within):
    return [link["href"] for link in page.select(f"{within} a")]


@pytest.mark.parametrize(("place", "run"), [(0, "normal"), (1, "retry-storm")])
def test_the_showcase_has_each_event_of_a_run_and_its_totals(get, place, run):
    drawn, trace = get("/").select(".showcase-run")[place], replay(REACT, run).trace
    assert len(drawn.select(".showcase-feed li")) == len(trace.events)
    assert drawn.select(".showcase-feed p")[-1].text == trace.events[-1].text
    assert drawn.select_one('[data-text="cost_usd"]').text == figures.per_thousand(
        trace.totals.cost_usd
    )
    tokens = [frame["tokens"] for frame in json.loads(drawn.script.text)]
    assert tokens == [f"{totals.tokens:,}" for totals in trace.running_totals]


def test_the_showcase_admits_what_is_scripted_and_draws_both_runs_to_one_scale(get):
    page = get("/")
    assert REACT.runs["retry-storm"].scripted in page.select_one(".broken").text
    bars = page.select('[data-set="width:tokens_bar"]')
    normal, storm = (replay(REACT, run).trace.totals.tokens for run in ("normal", "retry-storm"))
    widths = [float(bar["width"].removesuffix("%")) for bar in bars]
    assert widths == pytest.approx([100 * normal / storm, 100], abs=0.01)


def test_any_pattern_can_be_the_showcase():
    patterns = [card(scenario) for scenario in SHIPPED.scenarios() if scenario.card]
    assert [each.scenario.slug for each in patterns if not showcase([each], None)] == []


def test_it_leads_with_three_ways_in_and_eight_patterns(get):
    page = get("/")
    assert {"/lessons/", "/teach/", "/join/", "/workshop/"} < set(hrefs(page, ".ways-in"))
    assert (len(hrefs(page, ".cards")), hrefs(page, ".cards")[0]) == (8, "/play/react/")


def test_it_leads_to_the_catalog_its_families_and_its_guides(get):
    pages = {"/patterns/", "/patterns/#multi-agent", "/patterns/choose/", "/patterns/failures/"}
    assert pages <= set(hrefs(get("/"), ".core"))


def test_with_two_patterns_no_react_and_no_lessons(get, small_folder):  # noqa: F811
    (small_folder / "react.yaml").unlink()
    for name in ("router", "handoff"):
        shutil.copy(SCENARIOS / "patterns" / f"{name}.yaml", small_folder)
    page = get("/")
    assert hrefs(page, ".cards") == ["/play/router/", "/play/handoff/"]
    assert page.select_one(".breaker").text == "Show a failure: The wrong desk"
    assert "parcel carrier" not in page.select_one(".showcase-bar").text
    assert [href for href in hrefs(page, ".ways-in") if "lessons" in href] == []
    answers = get("/patterns/choose/").select("#guide details")
    assert [bool(answer.select(".cards a")) for answer in answers] == [True, True]


def test_with_no_scenario_at_all(get, small_folder):  # noqa: F811
    (small_folder / "react.yaml").unlink()
    assert get("/").select(".showcase, .core") == []
    for url in ("/patterns/", "/patterns/choose/", "/patterns/failures/"):
        assert "course" in get(url).main.text
