"""Cases, facts, lies, verdicts and fixes, as the player's pages show them."""

import json

import pytest
from django.http import QueryDict

from catalog.player.lab.query import Rules, read_query
from tests.support import SHIPPED

NORMAL = "/play/react/normal/"
LIE = "{tool: get_damage_report, returns: {damage_confirmed: false}}"
OLD_PATTERN = """\
title: Older
world: refund
pattern: {family: Single agent, problem: None.}
agents: {a: {script: [{call: get_order}, {say: Approved.}]}}
runs: {normal: {}}
"""


def text(page, selector):
    return " ".join(page.select_one(selector).get_text().split())


def hrefs(page, selector):
    return [link["href"] for link in page.select(selector)]


def address(page):
    return page.select_one(".player")["data-address"]


def test_each_case_is_a_link_and_the_written_one_needs_no_query(get):
    page = get(NORMAL + "4/")
    assert text(page, ".cases button") == "What if…?"
    assert hrefs(page, ".cases a")[:2] == [NORMAL + "0/", NORMAL + "0/?case=no-damage"]
    assert address(get(NORMAL + "0/?case=damaged")) == NORMAL + "0/"


def test_a_case_goes_with_other_runs_downloads_sharing_and_the_lab(get):
    page = get(NORMAL + "0/?case=too-late&lab=open")
    assert text(page, ".cases button") == "What if it came 45 days ago?"
    assert "Changed in the lab" not in text(page, ".task")
    assert all("case=too-late" in href for href in hrefs(page, ".switch a, a[download]"))
    assert "/embed/react/normal/0/?case=too-late" in text(page, "[data-share=frame]")
    assert page.select_one("#lab-form [name=case]")["value"] == "too-late"
    assert page.select_one("[name='fact.days_ago']")["value"] == "45"
    data = json.loads(get(NORMAL + "trace.json?case=too-late").response.content)
    assert (data["case"], data["facts"]["days_ago"]) == ("too-late", "45")
    assert hrefs(get("/embed/react/"), ".cases a")[1] == "/embed/react/normal/0/?case=no-damage"


def test_choosing_a_case_keeps_settings_and_drops_edited_facts(get):
    page = get(NORMAL + "0/?max_turns=9&fact.days_ago=3")
    assert hrefs(page, ".cases a")[1] == NORMAL + "0/?max_turns=9&case=no-damage"


def test_a_lesson_names_its_case_and_offers_no_other(get):
    page = get(NORMAL + "0/?case=too-late", **{"Loopwalk-Player": "compact-1"})
    assert not page.select(".cases")
    assert "45 days" in text(page, ".task .tag")


def test_only_facts_that_differ_from_the_case_stay_in_the_address(get):
    page = get(
        NORMAL + "end/?case=too-late&fact.days_ago=45&fact.total_usd=89.0&fact.window_days=60"
    )
    assert address(page) == NORMAL + "9/?case=too-late&fact.window_days=60"
    assert "A refund of $89 is due" in text(page, ".ending")


def test_each_kind_of_fact_has_its_own_input(get):
    page = get(NORMAL + "0/?lab=open")
    assert page.select_one("[name='fact.damage_confirmed']").name == "select"
    assert page.select_one("[name='fact.days_ago']")["inputmode"] == "decimal"
    assert page.select_one("[name='fact.comment']")["inputmode"] == "text"
    statuses = [option.text for option in page.select("[name='fact.status'] option")]
    assert statuses[:2] == ["delivered", "refunded"]


def test_a_text_suggests_its_known_values(get):
    page = get("/play/opaque-helper/?lab=open")
    field = page.select_one("[name='fact.cause']")
    options = page.select(f"#{field['list']} option")
    assert "the disk was full" in [option["value"] for option in options]


def test_a_bad_fact_is_explained_beside_its_field(get):
    page = get(NORMAL + "0/?fact.days_ago=soon&fact.Colour=red", 400)
    assert page.select_one("#lab-facts[open] [aria-invalid]")["value"] == "soon"
    assert "needs a plain number" in text(page, "#lab-facts .field-error")
    assert "unknown fact 'Colour'" in text(page, ".result")


def test_a_changed_truth_is_answered_rightly_and_a_lie_is_not(get):
    assert text(get(NORMAL + "end/?fact.damage_confirmed=false"), ".ending .outcome") == "Correct"
    page = get(NORMAL + f"end/?fault={LIE}")
    assert text(page, ".ending .outcome") == "Wrong"
    assert text(page, ".loss").startswith("get_damage_report lied")
    assert page.select_one(".loss a")["data-go"] == "7"
    assert [cell.get_text() for cell in page.select(".differs")] == ["false", "decline"]


def test_a_lie_starts_from_the_real_result_and_only_the_one_pressed_is_told(get):
    real = text(get(NORMAL + "0/?lab=open"), "#lie-get_order")
    false = real.replace('"days_ago": 8', '"days_ago": 80')
    page = get(NORMAL + f"end/?lie.get_order={false}&lie.get_damage_report=x&apply=lie.get_order")
    assert address(page).count("fault=") == 1
    assert "get_order lied: it reported days_ago: 80" in text(page, ".loss")


def test_a_fault_that_did_not_strike_says_so(get):
    page = get(NORMAL + "end/?lab=open&fault={tool: escalate, error: down}")
    assert "escalate was never called in this run" in text(page, ".result .idle")


def test_not_judged_comes_with_its_reason(get, folder):
    (folder / "older.yaml").write_text(OLD_PATTERN)
    page = get("/play/older/normal/end/?lab=open&fault={tool: get_order, returns: junk}")
    for part in (".ending", ".result", ".run"):
        assert page.select(f"{part} .outcome.not_judged")
        assert "a script with no judge" in text(page, part)


def test_the_task_is_shown_with_its_facts(get, folder):
    (folder / "sum.yaml").write_text(
        "task: Is $n odd?\nfacts: {n: 3}\nagents: {a: {script: [{say: Yes.}]}}\nruns: {normal: {}}"
    )
    assert text(get("/play/sum/normal/0/?fact.n=5"), ".task q") == "Is 5 odd?"


def test_a_fix_shows_what_it_changes_and_opens_in_the_studio(get):
    page = get("/play/react/capped-retries/")
    assert text(page, ".differences li") == "Tool retries: off 2"
    (link,) = hrefs(page, "[aria-labelledby=fix] a")
    assert "/capped-retries/" in address(get(link))
    assert not get("/play/react/retry-storm/").select(".differences")


@pytest.mark.parametrize("world", ["refund", "refund-cases"])
def test_a_world_and_the_one_it_replaces_are_compared_as_one(get, folder, world):
    (folder / "older.yaml").write_text(OLD_PATTERN)
    page = get(f"/compare/?world={world}")
    played = {href.partition("?")[0] for href in hrefs(page, "table a")}
    assert {"/play/older/normal/0/", NORMAL + "0/"} <= played
    assert not page.select(".views a[href*='world=refund&']")


@pytest.mark.parametrize("query", ["case=too-late", "fact.days_ago=3"])
def test_a_challenge_keeps_its_case_and_facts(query):
    setup = SHIPPED.get("react").scenario.setup("retry-storm")
    read = read_query(QueryDict(query), setup, Rules(frozenset(), ()))
    assert not read.experiment
    assert "cannot be changed in this challenge" in read.errors[query.partition("=")[0]]


def test_a_case_loses_its_title_to_an_edit_that_contradicts_it(get):
    page = get(NORMAL + "0/?case=too-late&fact.days_ago=3")
    assert text(page, ".cases button") == "What if…?"
    assert not page.select(".cases [aria-current]")
    assert "case=too-late" in hrefs(page, ".switch a")[1]


def test_a_failure_that_no_longer_fails_is_not_called_one(get):
    page = get("/play/react/retry-storm/0/?faults=off")
    assert not page.select(".task .tag.failure")
    assert text(page, ".caption strong").startswith("Ready: a run based on “")


def test_a_failure_is_not_promised_in_a_case_where_it_may_not_fail(get):
    ending = text(get(NORMAL + "end/?case=too-late"), ".ending")
    assert "Now see it fail" not in ending
    assert "Now try this case in the run" in ending
