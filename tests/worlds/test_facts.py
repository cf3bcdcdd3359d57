"""Conditions, texts, rules, and what counts as a stated fact."""

import json

import pytest

from simulator.scenario.world.facts import stated_in
from simulator.scenario.world.reasoner import Reasoner
from tests.support import problems, read
from tests.worlds.building import file

FACTS = {"n": "89", "word": "lost", "flag": "true", "limit": "30", "quote": 'a "b"', "a.b": "dot"}
FACTS["text"] = "A refund of $89.50 is approved."


def rules(written):
    return read(file("say: Hi", world=f"rules: [{written}]")).tables.rules


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ("", True),
        ("word: lost", True), ("word: Lost", False), ("word: [late, lost]", True),
        ("n: 89.00", True), ("n: '89'", True), ("n: 89.5", False), ("flag: true", True),
        ("word: lost, n: 1", False),
        ("word: known", True), ("word: unknown", False), ("word: 'known'", False),
        ("gone: unknown", True), ("gone: known", False), ("gone: {not: x}", False),
        ("gone: {under: 1}", False), ("gone: {not: {has: x}}", False),
        ("n: {over: 88}", True), ("n: {over: 89}", False), ("n: {under: 89}", False),
        ("n: {under: 100}", True), ("n: {over: $limit}", True), ("n: {over: 1, under: 5}", False),
        ("n: {over: $gone}", False), ("n: {not: $gone}", False), ("n: {not: {over: $gone}}", False),
        ("word: {over: 1}", False), ("word: {not: {over: 1}}", False),
        ("n: {not: {over: 89}}", True), ("word: {not: [late, lost]}", False), ("word: {not: late}", True),
        ("text: {has: is approved}", True), ("text: {has: approve}", False), ("text: {has: Refund}", False),
        ("text: {has: $$n}", False), ("text: {has: $89.50}", True), ("text: {has: 50}", False),
        ("text: {has: [declined, refund]}", True), ("text: {not: {has: declined}}", True),
    ],
)  # fmt: skip
def test_a_condition(when, holds):
    [rule] = rules(f"{{when: {{{when}}}, so: {{x: 1}}}}")
    assert Reasoner().holds(rule.when, FACTS) is holds


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("It is $word.", "It is lost."), ("${word}ness", "lostness"), ("$$n", "$89"),
        (r"\$word", "$word"), ("$1 and $89", "$1 and $89"), ("$a.b", "dot"), ("$gone", None),
    ],
)  # fmt: skip
def test_a_text_is_filled(text, filled):
    assert Reasoner().fill(text, FACTS) == filled


def test_a_payload_stays_json_whatever_the_values_hold():
    written = {"n": "$n", "flag": "$flag", "q": "$quote", "in": "<$quote>", "gone": "$gone"}
    filled = Reasoner().fill_payload(json.dumps(written), FACTS, missing="null")
    assert json.loads(filled) == {
        "n": 89,
        "flag": True,
        "q": 'a "b"',
        "in": '<a "b">',
        "gone": None,
    }


@pytest.mark.parametrize(
    ("written", "concluded"),
    [
        ("{so: {x: 1}}, {so: {x: 2, y: 2}}", {"x": "1", "y": "2"}),
        ("{so: {x: 1}}, {when: {x: 1}, so: {y: $x}}", {"x": "1", "y": "1"}),
        ("{when: {x: 1}, so: {y: 1}}, {so: {x: 1}}", {"x": "1"}),
        ("{so: {n: 1}}", {}),
        ("{so: {x: 1, y: $gone}}", {}),
        ("{each: [1, 2], so: {x.$each: no. $each}}", {"x.1": "no. 1", "x.2": "no. 2"}),
    ],
)
def test_rules_give_new_names_in_one_pass(written, concluded):
    assert Reasoner().conclude(rules(written), FACTS) == FACTS | concluded


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ('Here: {"a": 1.50, "b": "x", "c": true}', {"a": "1.50", "b": "x", "c": "true"}),
        ('"a": 1 and then "a": 2', {"a": "2"}),
        ('{"a": null}', {"a": None}),
        ("a: 1, and damaged is true", {}),
        ('{"a": 1, "total": 4…', {"a": "1"}),
        ('{"total": 49.…', {}),
        ('{"status": "deliv…', {}),
        ('{"outer": {"a": 1}, "list": [2]}', {"a": "1"}),
        (json.dumps(json.dumps({"a": "x"})), {"a": "x"}),
        (json.dumps({"m": json.dumps({"a": 1})}), {"m": '{"a": 1}', "a": "1"}),
    ],
)
def test_what_a_text_states(text, stated):
    assert stated_in(text) == stated


def test_facts_beside_a_subject_are_about_it():
    stated = stated_in('[{"order": 1, "ok": true}, {"ok": false, "order": 2}]', "order")
    assert (stated["ok.1"], stated["ok.2"], stated["ok"]) == ("true", "false", "false")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("{when: {$n: 1}, say: Hi}", "write it without the '$'"),
        ("{when: {n: {ovr: 1}}, say: Hi}", "did you mean 'over'?"),
        ("{when: {n: {over: many}}, say: Hi}", "needs a number or a $name"),
        ("{when: {n: []}, say: Hi}", "empty list"),
        ("{when: {n: }, say: Hi}", "has no test"),
        ("{when: {n: {not: known}}, say: Hi}", "after 'not'"),
        ("{when: n > 1, say: Hi}", "needs names with tests"),
        ("{say: Hi, needs: x}", "does not go with 'say' in a playbook"),
        ("{say: Hi, outcome: wrong}", "does not go with 'say' in a playbook"),
        ("{call: look, on_error: retry}", "does not go with 'call' in a playbook"),
        ("{call: look, returns: x}", "does not go with 'call' in a playbook"),
        ("{say: }", "'say' is empty"),
    ],
)
def test_a_row_that_cannot_mean_anything_is_refused(row, cause):
    [problem] = problems(file(row))
    assert cause in problem


def test_a_name_is_read_as_json_escapes_it():
    assert stated_in(json.dumps({"größe": 4, "名前": "タマ"})) == {"größe": "4", "名前": "タマ"}
