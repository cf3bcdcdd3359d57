from decimal import Decimal

import pytest
from django.template.loader import render_to_string

from catalog.content.library import library
from catalog.player import page
from catalog.player.lab.query import LabQuery
from catalog.player.url import PlayerURL
from simulator.engine.trace import Provenance
from simulator.metering import figures
from simulator.playback import export
from simulator.playback.replay import replay
from simulator.recordings import RUN, load
from simulator.recordings.pricing import Tariff
from simulator.recordings.secrets import find_secrets
from tests.recordings import logs
from tests.recordings.logs import ALL, saved


def test_usage_is_counted_once_a_message_and_each_kind_of_token_has_its_price():
    trace = load(saved(ALL["claude_code"])).trace
    totals = trace.totals
    assert (totals.input_tokens, totals.cached_tokens, totals.output_tokens) == (3330, 3000, 15)
    assert totals.cost_usd == 3 * Decimal(10 * 3 + 1000 * 0.3 + 100 * 3.75 + 5 * 15) / 10**6
    assert trace.provenance == Provenance("recorded", "recorded", "recorded", "estimated")
    assert [(call.start_ms, call.end_ms) for call in trace.model_calls][:2] == [
        (0, 2000),
        (3000, 4000),
    ]


def test_nested_spans_count_once_and_the_run_lasts_to_its_last_span():
    totals = load(saved(ALL["otlp_genai"])).trace.totals
    assert (totals.input_tokens, totals.output_tokens, totals.wall_ms) == (300, 30, 9000)


def test_what_nothing_can_estimate_is_null_and_never_free():
    played = load(saved({"model": "home-made-7b", "messages": logs.chat()}))
    data = export.as_data(played)
    assert played.trace.provenance == Provenance("unknown", "estimated", "unknown", "unknown")
    assert data["totals"]["tokens"] > 0
    assert data["outcome"] is data["totals"]["wall_ms"] is data["totals"]["cost_usd"] is None
    assert {call["cost_usd"] for call in data["model_calls"]} == {None}
    assert "0" not in figures.dollars(played.trace.totals.cost_usd * 1000 + 1)


def test_one_unpriced_call_makes_the_total_unknown_and_a_recorded_cost_stands():
    run = logs.atif()
    run["steps"][2]["metrics"] = {"prompt_tokens": 9, "completion_tokens": 1, "cost_usd": 0.25}
    run["steps"][3]["metrics"] = {"prompt_tokens": 9, "completion_tokens": 1, "cost_usd": 0}
    data = export.as_data(load(saved(run)))
    assert [call["cost_usd"] for call in data["model_calls"]] == ["0.25", None, None]
    assert [c["marks"]["tokens"] for c in data["model_calls"]] == ["recorded"] * 2 + ["estimated"]
    assert (data["totals"]["cost_usd"], data["marks"]["tokens"]) == (None, "estimated")


@pytest.mark.parametrize(
    "name",
    ["openai/gpt-4o", "openai:gpt-4o", "us.anthropic.claude-sonnet-4-5-20250929-v1:0", "gpt-4.1"],
)
def test_a_model_is_priced_under_a_gateways_name(name):
    assert Tariff(name, None).profile.input_price > 0


def test_sub_agents_get_lanes_and_their_time_is_not_summed():
    trace = load(saved(logs.sub_agents())).trace
    asked = [(e.peer, e.text) for e in trace.events if e.kind == "act"]
    assert asked == [("sub-agent-2", "Try a."), ("sub-agent-1", "Try b.")]
    assert sum(call.end_ms - call.start_ms for call in trace.model_calls) == 18_000
    assert (trace.totals.wall_ms, trace.totals.tool_calls) == (13_000, 2)


def test_an_embedded_atif_sub_agent_is_counted():
    run = logs.atif() | {"subagent_trajectories": [logs.atif() | {"trajectory_id": "x"}]}
    seen = {"source_call_id": "c", "subagent_trajectory_ref": [{"trajectory_id": "x"}]}
    run["steps"][2]["observation"]["results"] = [seen]
    agents = [call.agent for call in load(saved(run)).trace.model_calls]
    assert agents == ["tracker", *["tracker-2"] * 3, "tracker", "tracker"]


def test_prompts_share_their_blocks_and_add_up():
    first, *_, last = (c.prompt for c in load(saved(logs.chat(["x"] * 50))).trace.model_calls)
    assert first.blocks.shared is last.blocks.shared
    assert [block.kind for block in first.blocks] == ["system", "request", "framing"]
    assert sum(block.tokens for block in last.blocks) == last.tokens


def test_findings_point_at_their_event_and_lesson():
    played = load(saved(logs.chat(["Error: down", "Error: down", "many words " * 400])))
    found = {each.kind: (each.event, each.lesson) for each in played.origin.findings}
    assert found == {
        "repeated_call": (3, "/lessons/when-to-stop/"),
        "error_streak": (2, "/lessons/how-loops-fail/"),
        "large_observation": (6, "/lessons/what-a-loop-costs/"),
        "resent_context": (7, "/lessons/what-a-loop-costs/"),
    }
    resent = sum(call.charge.input_tokens for call in played.trace.model_calls[:-1])
    assert f"({resent:,} of" in played.origin.findings[-1].text


def test_a_clean_run_has_no_findings():
    assert load(saved(logs.chat([]))).origin.findings == ()


def test_secrets_are_named_but_not_repeated():
    key = "sk-" + "a1B2" * 8
    text = (
        f"a task-oriented-dialogue-system\n{key} {key}\nmail\\nann@example.org password=hunter2222"
    )
    found = find_secrets(text)
    assert [(s.kind, s.line, s.times) for s in found] == [
        ("an API key", 2, 2),
        ("an email address", 3, 1),
        ("a key or password", 3, 1),
    ]
    assert found[1].hint == "a...@example.org"
    assert key not in str(found[0])


@pytest.mark.parametrize("write", [export.as_json, export.as_jsonl])
def test_every_download_comes_back_with_the_same_figures(write):
    runs = [replay(scenario, run) for scenario in library().scenarios() for run in scenario.runs]
    for played in (*runs, *(load(saved(log)) for log in ALL.values())):
        before, after = export.as_data(played), export.as_data(load(write(played).encode()))
        for key in ("totals", "outcome", "ending", "marks", "model_calls", "tool_calls", "events"):
            assert after[key] == before[key], (played.scenario.slug, played.name, key)


CHATTY = logs.chat([])[1:] * 3
DOWNLOAD = export.as_jsonl(load(saved(logs.sub_agents())))


@pytest.mark.parametrize(
    "log", [logs.atif(), logs.otlp(), logs.sub_agents(), CHATTY, DOWNLOAD], ids=range(5)
)
def test_the_player_draws_a_recording_and_its_text_stays_text(log):
    played = load(saved(log).replace(b"Leeds", b"<script>Leeds"))
    address = PlayerURL("recording", RUN, len(played.steps), side="prompt", lab="open")
    html = render_to_string("player/player.html", page.player(played, address, LabQuery(), "own"))
    assert "&lt;script&gt;Leeds" in html
    assert "<script>Leeds" not in html
