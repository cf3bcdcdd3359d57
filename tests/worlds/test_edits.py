"""What a student can set a fact to, and when that contradicts the case."""

import pytest

from simulator.playback.edits import contradicts_case, known_values
from simulator.playback.experiment import BadChange, read_experiment, read_setting
from simulator.scenario.problems import ScenarioError
from tests.support import SHIPPED, read
from tests.worlds.building import file

POSSIBLE = "possible: {status: [delivered, lost], total: {over: 0}}"
SHOP = read(file("{say: Hi}", POSSIBLE)).setup("normal")


def setup_of(slug):
    scenario = SHIPPED.get(slug).scenario
    return scenario.setup(scenario.default_run)


@pytest.mark.parametrize(
    ("name", "text", "refusal"),
    [
        ("status", "ok", "'status' cannot be 'ok': in this scenario, status is delivered or lost"),
        ("total", "-20", "'total' cannot be '-20': in this scenario, total is over 0"),
    ],
)
def test_an_impossible_value_is_refused_by_name(name, text, refusal):
    with pytest.raises(BadChange) as error:
        read_setting(f"fact.{name}", text, SHOP)
    assert (str(error.value), error.value.field) == (refusal, f"fact.{name}")


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [("status", "LOST", "lost"), ("total", "$5", "5"), ("days", "-1", "-1")],
)
def test_any_other_value_is_taken(name, text, value):
    assert read_setting(f"fact.{name}", text, SHOP) == (f"fact.{name}", value)


def test_known_values_come_from_cases_runs_and_rules():
    world = """\
facts: {sky: blue}
cases: {dull: {facts: {sky: grey}}}
rules: [{when: {sky: red}, so: {delight: true}}]
runs: {normal: {}, night: {facts: {sky: black}}}"""
    tables = read(file("{say: Hi}", world=world)).tables
    assert known_values(tables, "sky") == ["blue", "grey", "black", "red"]


def test_possible_must_name_a_fact():
    with pytest.raises(ScenarioError, match="unknown fact 'staus'; did you mean 'status'"):
        read(file("{say: Hi}", "possible: {staus: [lost]}"))


@pytest.mark.parametrize(
    ("slug", "settings", "contradicts"),
    [
        ("react", "case=too-late fact.days_ago=3", True),
        ("react", "case=too-late fact.days_ago=45", False),
        ("react", "case=too-late fact.total_usd=5", False),
        ("react", "fact.damage_confirmed=false", True),
    ],
)
def test_whether_an_edit_contradicts_the_case(slug, settings, contradicts):
    setup = setup_of(slug)
    edited = read_experiment(settings.split(), [], setup).applied_to(setup)
    assert contradicts_case(edited) is contradicts


@pytest.mark.parametrize(
    ("slug", "setting"),
    [
        ("react", "fact.total_usd=-20"),
        ("react", "fact.status=deliverd"),
        ("react", "fact.days_ago=-1"),
        ("react-wide", "fact.status.5104=fine"),
        ("fifteen-turns", "fact.result.1=ok"),
        ("double-charge", "fact.month.71=Mai"),
    ],
)
def test_the_shipped_worlds_rule_out_what_cannot_be(slug, setting):
    with pytest.raises(BadChange, match="cannot be"):
        read_experiment([setting], [], setup_of(slug))
