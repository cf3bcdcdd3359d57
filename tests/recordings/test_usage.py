from decimal import Decimal

import pytest

from simulator.recordings import load
from simulator.recordings.usage import usage
from tests.recordings import logs
from tests.recordings.logs import saved

MILLION = {"prompt_tokens": 1_000_000, "completion_tokens": 0}
# Each is 100 tokens in, 60 of them from the cache, and 30 out, reasoning included.
SPELLINGS = {
    "OpenAI": {
        "prompt_tokens": 100,
        "completion_tokens": 30,
        "total_tokens": 130,
        "prompt_tokens_details": {"cached_tokens": 60},
        "completion_tokens_details": {"reasoning_tokens": 20},
    },
    "Anthropic": {"input_tokens": 40, "output_tokens": 30, "cache_read_input_tokens": 60},
    "LiteLLM": {"prompt_tokens": 100, "completion_tokens": 30, "cache_read_input_tokens": 60},
    "Bedrock": {"inputTokens": 40, "outputTokens": 30, "cacheReadInputTokens": 60},
    "DeepSeek": {"prompt_tokens": 100, "completion_tokens": 30, "prompt_cache_hit_tokens": 60},
    "Gemini": {
        "promptTokenCount": 100,
        "candidatesTokenCount": 10,
        "thoughtsTokenCount": 20,
        "cachedContentTokenCount": 60,
        "totalTokenCount": 130,
    },
    "AI SDK": {
        "inputTokens": 100,
        "outputTokens": 10,
        "reasoningTokens": 20,
        "cachedInputTokens": 60,
        "totalTokens": 130,
    },
    "pydantic-ai": {"input_tokens": 100, "output_tokens": 30, "cache_read_tokens": 60},
    "pi": {"input": 40, "output": 30, "cacheRead": 60, "totalTokens": 130},
    "a gateway that adds the cache in": {
        "input_tokens": 100,
        "output_tokens": 30,
        "cache_read_input_tokens": 60,
        "total_tokens": 130,
    },
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_usage(name):
    found = usage(SPELLINGS[name])
    assert (found.input, found.cached, found.output, found.rough) == (100, 60, 30, False)


def test_tokens_that_only_the_total_shows_are_output_but_not_recorded():
    found = usage({"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 130})
    assert (found.output, found.rough) == (30, True)


def test_a_usage_of_zeros_is_no_usage():
    assert usage({"input_tokens": 0, "output_tokens": 0}).input is None


def test_langfuse_buckets_add_up():
    download = logs.langfuse()
    buckets = {"input": 40, "input_cached_tokens": 60, "output": 10, "output_reasoning_tokens": 20}
    for each in download["observations"]:
        each["usageDetails"] = buckets | {"total": 130}
    totals = load(saved(download)).trace.totals
    assert (totals.input_tokens, totals.cached_tokens, totals.output_tokens) == (300, 180, 90)


def cost(model, **more):
    response = {"model": model, "usage": MILLION, "choices": [{"message": logs.chat()[-1]}]}
    return load(saved({"request": {"messages": logs.chat()[:2]}, "response": response | more}))


@pytest.mark.parametrize(
    ("model", "more", "dollars"),
    [
        ("o3", {"created": 1_746_057_600}, "10"),  # May 2025, before its price was cut
        ("o3", {"created": 1_756_684_800}, "2"),
        ("llama-3.3-70b-versatile", {"provider": "groq"}, "0.59"),
        # OpenAI's client, and another's model, at noon on a day in May 2025
        ("deepseek-chat", {"provider": "openai", "created": 1_746_100_800}, "0.27"),
    ],
)
def test_the_provider_and_the_date_choose_the_price(model, more, dollars):
    assert cost(model, **more).trace.totals.cost_usd == Decimal(dollars)


@pytest.mark.parametrize(
    ("more", "said"), [({"provider": "ollama"}, "o3."), ({"service_tier": "flex"}, "the flex tier")]
)
def test_a_local_model_or_another_tier_has_no_list_price(more, said):
    played = cost("o3", **more)
    assert played.trace.provenance.cost == "unknown"
    assert said in played.origin.notes[-1]


def test_openais_hosted_search_has_a_fee_and_the_reply_after_it_is_the_answer():
    search = {"type": "web_search_call", "id": "w", "action": {"type": "search"}}
    spent = {"input_tokens": 1000, "output_tokens": 0}
    log = {"model": "gpt-4.1", "input": "?", "output": [search, logs.responses()[-1]]}
    trace = load(saved(log | {"usage": spent})).trace
    assert (trace.totals.cost_usd, trace.ending) == (Decimal("0.012"), "replied")
