"""What follows from a world with decisions."""

import itertools
import random

import pytest

from simulator.scenario.loader import load_world, read_file
from simulator.scenario.yaml import document
from tests.support import SCENARIOS
from tests.worlds.test_general_mistakes import WORLD


def shipped(name):
    return load_world(read_file(SCENARIOS / "worlds" / f"{name}.yaml"), name, [SCENARIOS])


def written(text):
    return load_world(document.read(text, "w.yaml"), "w", [SCENARIOS])


def wanted(outline, **facts):
    return [
        source.name for source in outline.wanted(outline.policy(outline.world.facts)[1] | facts)
    ]


@pytest.mark.parametrize(
    ("name", "waves", "down"),
    [
        ("refund-desk", [0, 1, 2], "get_damage_report"),
        ("loan", [0, 0, 0, 0, 0], "read_accounts"),
        ("pharmacy", [0, 1, 1], "check_interactions"),
        ("helpdesk", [0, 1, 1, 2], "read_auth_log"),
    ],
)
def test_each_shipped_world_has_its_shape_and_three_conditions(name, waves, down):
    scenario, outline = shipped(name)
    assert [source.wave for source in outline.sources] == waves
    flaky, outage, slips = scenario.conditions.values()
    assert [fault.tool for fault in flaky.faults] == [source.name for source in outline.sources]
    assert [(fault.tool, fault.rate) for fault in outage.faults] == [(down, None)]
    assert slips.harness.slip_rate * 5 == 1
    assert all(case.title and case.expect for case in outline.world.cases.values())


def test_a_source_is_wanted_only_while_it_could_matter():
    _, outline = shipped("helpdesk")
    caller = {"login": "u", "laptop": "l"}
    assert wanted(outline, **caller, problem="locked") == ["read_auth_log"]
    assert wanted(outline, **caller, problem="certificate") == ["get_device"]
    assert wanted(outline, **caller, problem="timeout") == ["get_device", "probe_gateway"]
    assert wanted(outline, **caller, problem="locked", abroad="true") == []
    assert shipped("pharmacy")[1].kinds["balance"] == ["get_prescription"]


def test_a_rule_waits_for_earlier_rivals_and_not_for_allies():
    _, outline = shipped("loan")
    assert "decision" not in outline.conclude({"flagged": "true"})
    facts = {"verified": "true", "product": "loan", "missed": "1"}
    assert outline.conclude(facts)["decision"] == "refuse"


def test_a_general_rule_waits_for_its_exception_so_that_its_reason_is_true():
    _, outline = written(WORLD.replace("decision: refuse, reason", "decision: renew, reason"))
    assert wanted(outline, book="B-1", member="12", fines="0") == ["get_loan"]


def test_the_first_decision_slips_to_the_second_and_the_others_to_the_first():
    slips = {rule.when[0].values[0]: rule.so["decision"] for rule in written(WORLD)[1].slips}
    assert slips == {"renew": "refuse", "refuse": "renew", "refer": "renew"}


def test_a_worlds_own_condition_is_added_or_takes_the_usual_ones_place():
    own = "conditions: {slips: {harness: {slip_rate: 50%}}, dear: {facts: {fines: 99}}}\n"
    conditions = written(WORLD + own)[0].conditions
    assert list(conditions) == ["flaky", "outage", "slips", "dear"]
    assert conditions["slips"].harness.slip_rate * 2 == 1


def test_an_escalations_receipt_never_replaces_a_fact():
    text = WORLD.replace("$ticket", "$escalation").replace("book", "ticket")
    assert written(text)[1].receipts["escalate"] == ["escalation"]


@pytest.mark.parametrize("seed", range(15))
def test_no_part_of_the_facts_gives_another_decision_than_the_first_matching_rule(seed):
    chance, names = random.Random(seed), "abcd"

    def tests(among):
        return {name: chance.choice("xy") for name in chance.sample(among, chance.randint(1, 2))}

    def first(rows, facts):
        return next((so for when, so in rows if when.items() <= facts.items()), None)

    risks = [(tests(names), chance.choice("xy")) for _ in range(2)]  # neither may match
    rows = [(tests([*names, "risk"]), chance.choice("pqr")) for _ in range(4)] + [({}, "p")]
    rules = [{"when": when, "so": {"risk": so}} for when, so in risks]
    rules += [{"when": when, "so": {"decision": so, "reason": "so"}} for when, so in rows]
    tools = {f"get_{name}": {"returns": {name: f"${name}"}} for name in names}
    _, outline = written(
        f"task: T\npolicy: P\nfacts: {dict.fromkeys(names, 'x')}\nrules: {rules}\ntools: {tools}\n"
        "decisions: {p: {say: P}, q: {say: Q}, r: {say: R}}"
    )
    for values in itertools.product("xy", repeat=4):
        truth = dict(zip(names, values, strict=True))
        due = first(rows, truth | {"risk": first(risks, truth)})
        for kept in itertools.product([True, False], repeat=4):
            part = dict(itertools.compress(truth.items(), kept))
            assert outline.conclude(part).get("decision", due) == due
            asked = {fact: truth[fact] for each in outline.wanted(part) for fact in each.gives}
            assert outline.conclude(part | asked)["decision"] == due
