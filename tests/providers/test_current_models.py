"""What current models need on the wire, as the player shows it."""

import json

import pytest

from catalog.player.inspector import inspect
from simulator.playback.experiment import read_experiment
from simulator.playback.replay import replay
from simulator.providers.gemini import UNSIGNED
from simulator.providers.payload import SEALED
from tests.providers.sdk import check
from tests.support import SHIPPED


def third_call(wire, *settings, slug="react", run="normal"):
    """Its request and reply, which the provider's SDK must accept, and its charge."""
    scenario = SHIPPED.get(slug).scenario
    played = replay(scenario, run, read_experiment(settings, [], scenario.setup(run)))
    seen = next(each for each in inspect(played, 3, wire) if each.number == 3)
    check(wire, *seen.wire)
    return *map(json.loads, seen.wire), seen.call.charge


@pytest.mark.parametrize("wire", ["openai", "anthropic", "gemini"])
@pytest.mark.parametrize("model", SHIPPED.models()[0])
def test_every_model_reasoning_and_caching_in_every_format(model, wire):
    settings = ("reasoning_tokens=77", "system_padding=5000", "prompt_cache=on")
    _, reply, _ = third_call(wire, f"model={model}", *settings)
    usage = reply.get("usage") or reply["usageMetadata"]
    reported = usage.get("output_tokens_details") or {"": usage["thoughtsTokenCount"]}
    assert list(reported.values()) == [77]


def test_gpt_6_takes_tools_in_a_chat_only_with_reasoning_off():
    request, _, _ = third_call("openai")
    assert request["reasoning_effort"] == "none" and "messages" in request
    for setting in ("reasoning_tokens=50", "model=gpt-6.2-sol"):
        assert "input" in third_call("openai", setting)[0]


def test_openai_is_told_only_when_not_to_cache():
    assert "prompt_cache_options" not in third_call("openai")[0]
    request, _, _ = third_call("openai", "prompt_cache=off")
    assert request["prompt_cache_options"] == {"mode": "explicit"}


def test_anthropic_caches_when_asked_and_reports_writes_apart():
    long = ("model=claude-sonnet-5-5", "system_padding=2000")
    request, reply, charge = third_call("anthropic", *long)
    assert "cache_control" not in request and request["thinking"] == {"type": "between_tools"}
    assert reply["usage"]["input_tokens"] == charge.input_tokens
    request, reply, charge = third_call("anthropic", *long, "prompt_cache=on")
    assert request["cache_control"] == {"type": "ephemeral"}
    assert reply["usage"] == {
        "input_tokens": 0,
        "cache_creation_input_tokens": charge.fresh.tokens,
        "cache_read_input_tokens": charge.cached.tokens,
        "output_tokens": charge.output_tokens,
    }


def signatures(request):
    parts = (part for content in request["contents"] for part in content["parts"])
    return [part["thoughtSignature"] for part in parts if "functionCall" in part]


def test_gemini_gets_its_own_signatures_back_and_a_placeholder_for_other_models_calls():
    assert signatures(third_call("gemini", "model=gemini-3.8-flash")[0]) == [SEALED] * 2
    request, _, _ = third_call("gemini", slug="provider-swap", run="three-providers")
    assert signatures(request) == [UNSIGNED] * 2
