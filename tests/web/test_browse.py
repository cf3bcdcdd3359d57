"""The catalog, its search, the chooser, the failures and the race."""

import pytest

from catalog.patterns.contents import load_contents
from catalog.patterns.search import Query
from simulator.metering import figures
from simulator.playback.replay import replay
from tests.support import SHIPPED

PATTERNS = {scenario.slug: scenario for scenario in SHIPPED.scenarios() if scenario.card}


def slugs(links):
    return [link["href"].split("/")[2] for link in links]


@pytest.mark.parametrize(
    ("query", "found", "left_out"),
    [
        ("q=swarm", "handoff", "react"),
        ("q=SUPERVISOR", "orchestrator-workers", "react"),
        ("q=fan+out", "fan-out", "react"),
        ("trait=person", "human-approval", "react"),
        ("trait=one", "react", "debate"),
        ("trait=parallel", "fan-out", "react"),
        (f"family={PATTERNS['debate'].card.family}", "debate", "react"),
    ],
)
def test_search_and_filters(get, query, found, left_out):
    shown = slugs(get(f"/patterns/?{query}").select(".cards a"))
    assert (found in shown, left_out in shown) == (True, False)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        *((typed, "fan-out") for typed in ("mapreduce", "Map Reduce", "fanout", "parallelisation")),
        *((typed, "compaction") for typed in ("summarization", "summarise", "summaries")),
        *((typed, "evaluator-optimizer") for typed in ("optimiser", "optimisation", "optimis")),
        *((typed, "human-approval") for typed in ("HITL", "humanintheloop", "approvals")),
        *((typed, "handoff") for typed in ("hand off", "hand-offs", "the swarm pattern")),
        ("black board", "blackboard"),
        ("guard rails", "guardrails"),
        ("LLM compiler", "tool-graph"),
        ("sub-agents", "orchestrator-workers"),
        ("orchestration", "orchestrator-workers"),
        ("votes", "voting"),
        ("routing", "router"),
        ("debating", "debate"),
        ("réflexion", "reflexion"),
        ("prompt injection", "dual-llm"),
        ("LLM-as-a-judge", "evaluator-optimizer"),
        ("tree of thought", "tree-of-thoughts"),
        ("rag", "retrieval"),
        ("information withholding", "hierarchical-teams"),
    ],
)
def test_search_forgives_spelling_spaces_endings_and_other_words(get, typed, found):
    shown = slugs(get(f"/patterns/?q={typed}").select(".cards a"))
    assert found in shown
    assert len(shown) <= 4, shown


def test_every_name_and_synonym_finds_a_pattern():
    contents = load_contents()
    for each in contents.patterns:
        names = [each.scenario.title, *(name.name for name in each.scenario.card.also_known_as)]
        assert [name for name in names if not each.matches(name, "")] == []
    for group in contents.guide.synonyms:
        for phrase in group:
            query = Query(phrase, contents.guide.synonyms)
            assert any(query.finds(each.words) for each in contents.patterns), phrase


def test_a_search_says_which_alias_matched(get):
    assert get("/patterns/?q=mapreduce").select_one(".alias").text == "Also known as map-reduce"


@pytest.mark.parametrize(
    ("query", "offers"),
    [
        ("q=zzzz", "/patterns/choose/"),
        ("q=%3F%3F", "/patterns/failures/"),
        ("q=orchestartor", "/patterns/?q=orchestrator"),
        ("q=swarm&trait=person", "/patterns/?q=swarm"),
    ],
)
def test_a_search_that_finds_nothing_offers_a_way_on(get, query, offers):
    page = get(f"/patterns/?{query}")
    assert "Nothing matches" in page.select_one(".found").text
    assert offers in [link["href"] for link in page.select(".no-results a")]


def test_a_search_that_finds_no_pattern_offers_a_lesson(get, folder):
    (folder / "lessons").mkdir()
    (folder / "lessons" / "gizmos.yaml").write_text("title: Gizmos\nsections: [text: Hi]")
    assert get("/patterns/?q=gizmo").select('.no-results a[href="/lessons/gizmos/"]')


def test_every_pattern_has_its_card_figures_failure_and_place_in_the_chooser(get):
    assert set(slugs(get("/patterns/failures/").select(".failures .fix a"))) == set(PATTERNS)
    assert set(slugs(get("/patterns/choose/").select("#guide a"))) == set(PATTERNS)
    page = get("/patterns/")
    assert sorted(slugs(page.select(".cards a"))) == sorted(PATTERNS)
    totals = replay(PATTERNS["react"], "normal").trace.totals
    card = page.select_one('.cards li:has([href="/play/react/"])')
    assert f"{totals.tokens:,} tokens · {figures.per_thousand(totals.cost_usd)}" in card.text


def test_a_race_shows_each_run_at_one_instant(get):
    runs = [replay(PATTERNS[slug], "normal").trace for slug in ("react", "fan-out")]
    at = min(trace.totals.wall_ms for trace in runs)
    page = get(f"/compare/race/?run=react/normal&run=fan-out&run=&at={at}")
    for racer, trace in zip(page.select(".racer"), runs, strict=True):
        totals = trace.running_totals[sum(event.at_ms <= at for event in trace.events)]
        assert racer.select_one('[data-text="tokens"]').text == f"{totals.tokens:,}"
        assert (racer.select_one(".finish")["data-state"] == "future") is (totals != trace.totals)
    picked = [option["value"] for option in page.select('[name="run"] [selected]')]
    assert picked == ["react/normal", "fan-out/normal"]


@pytest.mark.parametrize("count", [1, 4])
def test_a_race_takes_two_or_three(get, count):
    assert (
        f"two or three runs, not {count}" in get("/compare/race/?" + "run=react&" * count, 400).text
    )
