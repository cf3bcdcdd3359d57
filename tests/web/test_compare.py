"""The comparison's terms, its figures, what it says still differs, and its plot."""

from itertools import combinations
from unittest.mock import Mock

import pytest

from catalog.compare import views
from simulator.metering import figures
from simulator.playback.experiment import Experiment
from simulator.playback.replay import replay
from tests.support import SHIPPED

WORLDS = sorted({scenario.world for scenario in SHIPPED.scenarios()} - {None})
MODELS = list(SHIPPED.get("react").scenario.models)
LIKE = {"model": "gpt-6.1-terra", "drop_thoughts": True, "max_observation_tokens": 200}


def rows(get, query=""):
    page = get(f"/compare/?{query or 'kind=normal'}")
    return {row.a["href"].split("/")[2]: row for row in page.select(".league tbody tr")}


def trace(slug, settings):
    scenario = SHIPPED.get(slug).scenario
    return replay(scenario, scenario.default_run, Experiment(tuple(settings.items()))).trace


@pytest.mark.parametrize(
    ("query", "settings"),
    [
        ("", LIKE),
        (f"basis=like&model={MODELS[-1]}", LIKE | {"model": MODELS[-1]}),
        ("basis=written", {}),
        ("world=refund&model=&kind=normal", {}),
        (f"model={MODELS[-1]}", {"model": MODELS[-1]}),
    ],
)
def test_the_tables_figures_are_the_simulators(get, query, settings):
    shown = rows(get, query)
    assert len(shown) == 24
    for slug, row in shown.items():
        t = trace(slug, settings).totals
        assert [cell.text for cell in row.select("td.number")] == [
            *(figures.duration(t.wall_ms), f"{t.tokens:,}", figures.per_thousand(t.cost_usd)),
            *(str(t.model_calls), str(t.tool_calls)),
        ]


@pytest.mark.parametrize("sort", ["wall_ms", "-tokens", "cost_usd", "-model_calls", "tool_calls"])
def test_it_sorts(get, sort):
    values = [getattr(trace(s, LIKE).totals, sort.lstrip("-")) for s in rows(get, f"sort={sort}")]
    assert values == sorted(values, reverse=sort.startswith("-"))


@pytest.mark.parametrize("query", ["kind=normal", "basis=written", "model=gpt-6-luna", "kind=fix"])
def test_sorting_keeps_the_terms(get, query):
    heading = get(f"/compare/?{query}").select(".league thead a")[1]["href"]
    before, after = rows(get, query), rows(get, heading[1:].removesuffix("#table"))
    assert {row.a["href"] for row in before.values()} == {row.a["href"] for row in after.values()}


def test_like_with_like_cuts_only_padding_and_leaves_every_run_correct(get):
    runs = {slug: trace(slug, LIKE) for slug in rows(get)}
    assert {run.outcome for run in runs.values()} == {"correct"}
    assert [s for s, row in rows(get).items() if "cut to" in row.text] == ["compaction"]
    react, router, voting, compaction = (
        runs[slug].totals for slug in ("react", "router", "voting", "compaction")
    )
    assert react.cost_usd < router.cost_usd
    assert react.wall_ms < router.wall_ms
    assert runs["retrieval"].totals.wall_ms < voting.wall_ms
    assert react.cost_usd < compaction.cost_usd < 4 * react.cost_usd


@pytest.mark.parametrize(
    ("query", "words", "slugs"),
    [
        (
            "",
            "Also acts, with issue_refund",
            {"codeact", "human-approval", "guardrails", "dual-llm"},
        ),
        ("", "Waits 4 min for a person", {"human-approval"}),
        ("", "Does not call get_damage_report", {"dual-llm"}),
        ("", "never grows enough", {"compaction"}),
        ("", "Its own settings: handoff limit 8", {"handoff"}),
        ("", "thought", set()),
        ("", "gpt-6.1-terra", set()),
        ("basis=written", "Reads 7,800 tokens of padding", {"compaction"}),
        ("basis=written", "gpt-6-luna", {"plan-and-execute", "router", "guardrails"}),
        ("world=shipment-cases", "Code puts the reply together", {"fan-out-wide"}),
    ],
)
def test_a_row_says_what_still_differs(get, query, words, slugs):
    notes = {slug: row.select_one(".differs").text for slug, row in rows(get, query).items()}
    assert {slug for slug, note in notes.items() if words in note} == slugs


def test_the_wide_world_has_both_loops_and_names_the_patterns_that_it_lacks(get):
    shown = rows(get, "world=shipment-cases")
    assert {"react-wide", "react-wide-parallel"} < shown.keys()
    assert len({row.a.text for row in shown.values()}) == len(shown)
    lacking = {
        a["href"].split("/")[2] for a in get("/compare/?world=shipment").select(".lacking a")
    }
    present = {SHIPPED.get(slug).scenario.pattern for slug in shown}
    assert lacking == rows(get).keys() - present
    assert not get("/compare/?kind=normal").select(".lacking")


def test_no_view_on_offer_is_empty_and_an_old_empty_one_says_what_it_shows(get):
    offered = [link["href"][1:] for link in get("/compare/?kind=normal").select(".views a")]
    assert len(offered) == 4
    assert all(rows(get, query) for query in offered)
    page = get("/compare/?world=shipment&kind=failure")
    assert "No pattern has a failure run in this world, so these are the normal" in page.text
    assert page.select(".league tbody tr")


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize("kind", ["normal", "failure", "fix"])
def test_the_plots_labels_keep_clear_of_each_other(client, monkeypatch, world, kind):
    render = Mock(wraps=views.render)
    monkeypatch.setattr(views, "render", render)
    for terms in ({}, *({"model": model} for model in ("", MODELS[0], MODELS[-1]))):
        query = {"world": world, "kind": kind, "ref": "not yet cached", **terms}
        client.get("/compare/", query)
        _, _, context = render.call_args.args
        for drawn in (context["plot"], context["narrow_plot"]):
            pairs = combinations(drawn.dots, 2)
            assert [(a.label, b.label) for a, b in pairs if a.tag.overlaps(b.tag)] == []
            assert [d.label for d in drawn.dots if d.tag.right > drawn.frame.area.right] == []


def test_a_race_from_the_comparison_has_the_tables_figures(get):
    assert get("/compare/?kind=normal").select_one(".race-form [name=basis]").has_attr("checked")
    page = get("/compare/race/?run=react&run=compaction&basis=like")
    assert [each.text for each in page.select('.racer [data-text="tokens"]')] == [
        f"{trace(slug, LIKE).totals.tokens:,}" for slug in ("react", "compaction")
    ]
