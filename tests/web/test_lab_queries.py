import random
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from catalog.player.lab.query import read_query
from simulator.playback.replay import replay
from simulator.scenario.harness import SETTINGS, Harness
from tests.support import SHIPPED

STORM = "/play/react/retry-storm/"
ODD = ["0", "1", "3", "on", "off", "", "-1", "1e9", "9" * 30, "NaN", "0.5", "1ms", "50%", "\0", "²"]
HARMS = ["timeout", "error", "latency", "returns"]
TEXTS = ["a, b: c", "null", "true", "007", '"', "{x}", "é\u2028😀", "a\nb", " a ", "-", "\x7f", "~"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("max_turns", "-1"),
        ("max_turns", "9" * 40),
        ("token_budget", "3s"),
        ("time_budget", "5 kg"),
        ("cost_budget", "NaN"),
        ("compact_at", "150%"),
        ("model", "unpriced"),
    ],
)
def test_a_bad_value_is_explained_beside_its_field_and_the_rest_is_applied(get, name, value):
    page = get(f"{STORM}end/?{urlencode({name: value, 'tool_retries': 1})}", 400)
    field = page.select_one(f"#set-{name}")
    assert (field["aria-invalid"], (field.select_one("[selected]") or field)["value"]) == (
        "true",
        value,
    )
    assert page.select_one(f"#{field['aria-describedby']} .field-error").text
    assert all(details.has_attr("open") for details in field.find_parents("details"))
    assert page.select_one(".player")["data-address"].endswith("?tool_retries=1&lab=open")


def test_an_unknown_setting_gets_the_nearest_name(get):
    assert "max_turns" in get(f"{STORM}0/?max_trns=3", 400).select_one(".result").text


def test_a_submitted_form_goes_to_the_shortest_address(client):
    query = "wrap_up=off&backoff=&time_budget=20000ms&faults=off&faults=on&apply=all&max_turns=2"
    there = client.get(f"{STORM}3/?{query}")["Location"]
    assert there == f"{STORM}3/?max_turns=2&time_budget=20s"


def assert_round_trip(query, setup):
    lab_query = read_query(QueryDict(urlencode(query)), setup)
    again = read_query(QueryDict(urlencode(lab_query.changes)), setup)
    assert (again.errors, again.experiment) == ({}, lab_query.experiment), query
    return lab_query


@pytest.mark.parametrize("value", TEXTS)
@pytest.mark.parametrize("harm", ["error", "returns"])
def test_any_text_of_a_fault_survives_the_address(harm, value):
    setup = replay(SHIPPED.get("react").scenario, "normal").setup
    query = {"fault_on": "tool:get_order", "fault_harm": harm, "fault_value": value}
    assert len(assert_round_trip(query, setup).experiment.faults) == 1


def random_query(rng, setup):
    query = {"lab": "open"}
    for name in rng.sample(list(Harness.model_fields), rng.randint(0, 5)):
        usual = SETTINGS[name].example or "on"
        usual = rng.choice(list(setup.models)) if name in ("model", "failover") else usual
        query[name] = rng.choice([usual, rng.choice(ODD)])
    kind = rng.choice(["tool", "tool", "agent", "model"])
    query["fault_on"] = f"{kind}:{rng.choice([*getattr(setup, kind + 's')] or ['none'])}"
    query["fault_harm"] = rng.choice(HARMS)
    query["fault_value"] = rng.choice(["", "", rng.choice(ODD + TEXTS)])
    query["fault_times"] = rng.choice(["", "1", rng.choice(ODD)])
    query["faults"] = rng.choice(["on", "off"])
    query["side"], query["call"] = rng.choice(["", "prompt"]), rng.choice(ODD)
    query["wire"] = rng.choice(["", "text", "openai", "anthropic", "gemini"])
    return query | {"per_day": rng.choice(ODD)}


@pytest.mark.parametrize("slug", SHIPPED.slugs())
def test_random_experiments_round_trip_and_never_crash(client, slug):
    rng, scenario = random.Random(slug), SHIPPED.get(slug).scenario
    for run in scenario.runs:
        setup = replay(scenario, run).setup
        for _ in range(10):
            assert_round_trip(random_query(rng, setup), setup)
    run = rng.choice(list(scenario.runs))
    query = random_query(rng, replay(scenario, run).setup)
    assert client.get(f"/play/{slug}/{run}/1/", query).status_code in (200, 400)


def test_only_a_run_as_written_ends_by_offering_the_next(get):
    assert "Now see it fail" in get("/play/react/normal/end/").select_one(".ending").text
    assert "Now see" not in get("/play/react/normal/end/?max_turns=1").select_one(".ending").text


@pytest.mark.parametrize(
    "page", ["/play/react/normal/0/?lab=open", "/trials/react/normal/?trials=1"]
)
@pytest.mark.parametrize(("typed", "kept"), [("6k", "5000"), ("6000", "6000"), ("", None)])
def test_a_mistyped_value_leaves_the_one_in_force(get, page, typed, kept):
    fields = get(f"{page}&token_budget=5000")
    *earlier, _ = (field["value"] for field in fields.select(".lab [name=token_budget]"))
    sent = QueryDict(urlencode({"token_budget": [*earlier, typed]}, doseq=True))
    read = read_query(sent, SHIPPED.get("react").scenario.setup("normal"))
    assert dict(read.changes).get("token_budget") == kept
    assert bool(read.errors) is (typed == "6k")


def test_a_mistyped_fact_says_what_it_stays_at(get):
    page = get("/play/react/normal/0/?fact.days_ago=45&fact.days_ago=4x", 400)
    assert page.select_one(".player")["data-address"].endswith("?fact.days_ago=45&lab=open")
    assert "It stays at 45." in page.select_one("#lab-facts").text
