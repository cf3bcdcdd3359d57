"""The JSON Schema agrees with the reader, and the committed copy is current."""

import json

import pytest
import yaml
from django.core.management import CommandError, call_command
from jsonschema import Draft7Validator

from catalog.studio.management.commands import schema as command
from simulator.scenario.schema import json_schema
from tests.support import ROOT, SCENARIOS, SHIPPED, problems

SCHEMA = json_schema()
VALIDATOR = Draft7Validator(SCHEMA)
BASE = "task: Help\nagents: {a: {script: [say: Hi]}}\n"


def accepted(text):
    data = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return VALIDATOR.is_valid(json.loads(json.dumps(data)))  # to an editor, every key is text


def test_the_committed_schema_is_current():
    call_command("schema", "--check")
    Draft7Validator.check_schema(SCHEMA)


def test_a_stale_schema_fails_until_it_is_written(monkeypatch, tmp_path):
    monkeypatch.setattr(command, "FILE", tmp_path / "schema.json")
    command.FILE.write_text("{}")
    with pytest.raises(CommandError, match="is stale"):
        call_command("schema", "--check")
    call_command("schema", "--write")
    assert json.loads(command.FILE.read_text()) == SCHEMA


def test_vs_code_is_pointed_at_it():
    [path] = json.loads((ROOT / ".vscode" / "settings.json").read_text())["yaml.schemas"]
    assert (ROOT / path).samefile(command.FILE)


def test_every_shipped_scenario_is_accepted():
    assert [e.slug for e in SHIPPED.entries() if not accepted(e.path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "text",
    [
        *(f"{BASE}tools: {{t: {{latency: {t}}}}}" for t in ("3 s", "3 Seconds", "0", "'1,500ms'")),
        BASE + "runs: {r: {harness: {token_budget: 4,000, cost_budget: $0.02, compact_at: 80%}}}",
        BASE + "RUNS: {r: {Kind: Failure, faults: {agent: a, error: 500}, harness: null}, s: }",
        BASE + "runs: {r: {harness: {wrap_up: 'yes', failover: gpt-4.1 gpt-4.1-mini}}}",
        BASE + "pattern: {also_known_as: [x, {name: y}], use_when: Always.}",
        BASE + "tools: {t: {parameters: {order: integer}, returns: [1, {a: b}]}, u: }",
        "Task: 12\nAgents: {助手: {script: {repeat: Forever, turns: {say: No, outcome: WRONG}}}}",
        "task: x\ntools: {t: }\nagents: {a: {script: [{call: t, on_error: Continue}, say: ]}}",
    ],
)
def test_what_people_type_passes_both(text):
    assert problems(text, [SCENARIOS]) == []
    assert accepted(text)


@pytest.mark.parametrize(
    "text",
    [
        BASE + "titel: x",
        "task: Help",
        "task: x\nagents: {a: {script: [{say: Hi, thnik: Hm}]}}",
        *(f"{BASE}tools: {{t: {{latency: {t}}}}}" for t in ("3", "soon", "3 parsecs")),
        BASE + "runs: {r: {kind: failur}}",
        BASE + "runs: {r: {harness: {max_turn: 3}}}",
        BASE + "runs: {r: {harness: {tool_retries: 21}}}",
        BASE + "models: {m: {input_price: 1}}",
        BASE + "models: {m: 5}",
    ],
)
def test_a_mistake_fails_both(text):
    assert problems(text, [SCENARIOS])
    assert not accepted(text)
