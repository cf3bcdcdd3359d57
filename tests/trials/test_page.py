"""The trials page as a browser without JavaScript gets it."""

from decimal import Decimal
from urllib.parse import urlencode, urlsplit

import pytest
from django.http import QueryDict

from catalog.player.lookup import find_replay
from catalog.publish.files import NEEDS_SERVER, static_file
from catalog.trials.axis import TimeAxis
from simulator.metering import figures
from simulator.playback.experiment import read_experiment
from simulator.playback.trials.running import run_trials
from simulator.playback.trials.summary import summarise
from tests.support import SHIPPED

FLAKY = "{tool: get_damage_report, error: 503, rate: 50%}"
PLAIN = """
format: 1
title: Plain
task: Go.
tools: {t: {description: A tool., latency: LATENCY, returns: fine}}
agents: {a: {model: none, script: [{call: t}, {say: Done., outcome: correct}]}}
runs: {normal: {}}
"""
REACT = SHIPPED.get("react").scenario.setup("normal")


def address(where="react/normal", **query):
    return f"/trials/{where}/?{urlencode({'trials': 40, 'wait': 'on', **query}, doseq=True)}"


def expected(*settings, faults=(FLAKY,)):
    return list(run_trials(read_experiment(settings, list(faults), REACT).applied_to(REACT), 40))


def words(element):
    return " ".join(element.text.split())


@pytest.mark.parametrize(
    ("where", "query"),
    [
        ("react/normal", {"fault": FLAKY, "max_tool_failures": 1, "slip_rate": "30%"}),
        ("react/normal", {"fault": FLAKY, "case": "damaged", "seed": 900, "fact.days_ago": 29}),
        ("react/normal", {"fact.days_ago": 45, "backoff": "1s", "jitter": "on"}),
        ("react/retry-storm", {"faults": "off", "tool_timeout": "1s"}),
        ("voting/normal", {"slip_rate": "40%"}),
    ],
)
def test_every_dot_replays_exactly_from_its_address(get, where, query):
    dots = get(address(where, **query)).select(".lane a")
    assert len(dots) == 40
    for dot in dots:
        played, lab_query = find_replay(*where.split("/"), QueryDict(urlsplit(dot["href"]).query))
        totals = played.trace.totals
        assert not lab_query.errors
        assert played.trace.outcome in dot.find_parent(class_="lane")["class"]
        time, cost = figures.duration(totals.wall_ms), figures.per_thousand(totals.cost_usd)
        assert f"{time}, {cost} per 1,000 runs" in dot.text


def test_the_figures_are_those_of_the_command(get):
    summary = summarise(expected("max_tool_failures=1"))
    page = get(address(fault=FLAKY, max_tool_failures=1, per_day="1,000"))
    assert [each.text for each in page.select(".value")][:5] == [
        figures.percent(summary.success_rate),
        figures.duration(summary.p50_ms),
        figures.duration(summary.p95_ms),
        figures.per_thousand(summary.cost_per_correct),
        figures.rough_dollars(summary.mean_cost * 1000, 1),
    ]


@pytest.mark.parametrize(("case", "count"), [("damaged", 1), ("too-late", 1), ("", 5)])
def test_one_case_or_the_mix(get, case, count):
    hrefs = [dot["href"] for dot in get(address(case=case)).select(".lane a")]
    assert len({QueryDict(urlsplit(href).query)["case"] for href in hrefs}) == count


def test_a_change_rings_the_trials_that_moved(get):
    was = {"fault": FLAKY, "max_tool_failures": 1}
    pairs = zip(
        expected("max_tool_failures=1"),
        expected("max_tool_failures=1", "tool_retries=2"),
        strict=True,
    )
    moved = {f"seed-{new.seed}" for old, new in pairs if old.outcome != new.outcome}
    page = get(address(**was, tool_retries=2, was=urlencode(was)))
    assert {dot["id"] for dot in page.select(".moved")} == moved != set()
    assert f"{len(moved)} went from Escalated to Correct" in words(page.select_one(".moves"))


def test_a_setting_and_a_faults_rate_can_be_swept(get):
    def rates(**sweep):
        page = get(address(fault=FLAKY, max_tool_failures=1, case="damaged", **sweep))
        return [row.td.text.split()[0] for row in page.select(".sweep table > tr")]

    each = (expected("max_tool_failures=1", "case=damaged", f"tool_retries={n}") for n in (0, 2))
    assert rates(sweep="tool_retries", values="0, 2") == [
        figures.percent(summarise(trials).success_rate) for trials in each
    ]
    assert rates(sweep="rate", values="0%,100%") == ["100%", "0%"]


def test_with_nothing_left_to_chance_it_offers_conditions_and_an_edit_shows(get, folder):
    for latency in ("1s", "7s"):
        (folder / "plain.yaml").write_text(PLAIN.replace("LATENCY", latency))
        page = get(address("plain/normal"))
        assert page.h2.text == "Nothing in this run is left to chance"
        assert not page.select(".lane, #slips")
        offers = page.select(".conditions a")
        assert [offer.b.text for offer in offers] == ["A flaky tool", "An outage"]
        flaky = get(offers[0]["href"] + "&wait=on")
        lucky = find_replay("plain", "normal", QueryDict())[0].trace.totals.wall_ms
        assert lucky // 1000 == int(latency[0])
        assert f": {figures.duration(lucky)}," in flaky.select_one(".lane.correct a").text


@pytest.mark.parametrize(("limit", "is_offered"), [("", False), (", times: 1", True)])
def test_a_tool_that_is_always_down_is_not_offered_as_flaky(get, limit, is_offered):
    page = get(address("react/normal") + f"&fault={{tool: get_damage_report, error: down{limit}}}")
    offers = [offer.text for offer in page.select(".conditions a") if "flaky" in offer.text]
    assert ["get_damage_report" in offer for offer in offers] == [is_offered]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"trials": "2001"}, "2,000"),
        ({"sweep": "tool_retrys"}, "tool_retries"),
        ({"sweep": "seed"}, "setting to sweep"),
        ({"sweep": "rate"}, "no added fault has a rate"),
        ({"sweep": "backoff", "values": "1s,<b>"}, "<b>"),
        ({"sweep": "max_turns", "values": ",".join(map(str, range(13)))}, "at most 12"),
        ({"case": "nope"}, "nope"),
        ({"slip_rate": "200%"}, "200%"),
        ({"fact.days_ago": "soon"}, "soon"),
        ({"fault": "{tool: nope, error: x}"}, "nope"),
    ],
)
def test_a_bad_address_names_its_cause(get, query, cause):
    page = get(address(**query).replace("&wait=on", ""), 400)
    assert cause in " ".join(each.text for each in page.select(".field-error"))


def test_the_players_link_keeps_the_changes_and_drops_the_seed(get):
    link = get("/play/react/?tool_retries=2&seed=7").find("a", string="Run it 1,000 times")
    assert link["href"] == "/trials/react/normal/?tool_retries=2"
    assert static_file(link["href"]).file == NEEDS_SERVER


@pytest.mark.parametrize(
    ("cost", "digits", "shown"),
    [
        ("8349.5", 2, "$8,300"), ("8349.5", 1, "$8,000"), ("22.6", 2, "$23"), ("9.96", 2, "$10"),
        ("2.26", 2, "$2.30"), ("0.00226", 2, "$0.0023"), ("0", 2, "$0"),
    ],
)  # fmt: skip
def test_a_projection_is_rounded(cost, digits, shown):
    assert figures.rough_dollars(Decimal(cost), digits) == shown


@pytest.mark.parametrize(
    "times", [[0], [0, 0, 90_000], [1200, 9100], [900, 1000, 1100, 700_000], [10**10]]
)
def test_the_axis_covers_every_time_with_few_marks(times):
    axis = TimeAxis.covering(times)
    assert all(0 <= axis.x(time) <= 100 for time in times)
    assert 2 <= len(axis.ticks) <= 9


def test_a_failure_that_is_written_into_the_agents_is_not_denied(get):
    said = words(get(address("prompt-chain/carried-error")).select_one(".progress"))
    assert "Nothing is set to fail" not in said
    assert "The other outcomes come from this run's own agents" in said
