"""List prices from genai-prices, for whatever name a log gives a model."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from simulator.caching import cached_by_text
from simulator.metering.bill import MILLION, UNKNOWN, Charge, Line
from simulator.metering.tokens import family_of
from simulator.recordings.record import Usage
from simulator.scenario.actors import Model

_PROVIDERS = {
    "bedrock": "aws", "vertex_ai": "google", "gemini": "google", "az": "azure", "gcp": "google",
    "x_ai": "x-ai", "fireworks_ai": "fireworks", "togetherai": "together",
}  # fmt: skip
_LOCAL = ("ollama", "hosted_vllm", "vllm", "lmstudio", "lm_studio", "llama.cpp", "llamacpp")
_ON_BEDROCK = re.compile(r"(?:[a-z]+\.)?(?:anthropic|amazon|meta|mistral|cohere)\.")
_LATEST_MS = 4_102_488_000_000
"""Noon in the year 2100. Some providers charge less at night."""
_EARLIEST_MS = 1_577_836_800_000
"""2020. An earlier time counts from the start of the run, and is no date."""


def _provider_id(name: str) -> str:
    """Telemetry adds the API to the name, as in `azure.ai.openai` and `groq.chat`."""
    first = name.lower().partition(".")[0]
    return "azure" if first.startswith("azure") else _PROVIDERS.get(first, first)


@cached_by_text(lambda model, provider: len(model) + len(provider))
def _listing(model: str, provider: str) -> Any:
    """The provider and the model's entry, or None."""
    # A model on the user's own machine does not cost what a host charges for the same weights.
    if model.lower().startswith(_LOCAL) or provider.lower().startswith(_LOCAL):
        return None
    prefix, _, rest = model.lower().replace(":", "/", model.count("/") == 0).partition("/")
    bare = model.rpartition("/")[2]
    tries = [(bare, "aws")] if _ON_BEDROCK.match(bare) else []
    tries += [(model, _provider_id(provider))] if provider else []
    tries += [(rest, _provider_id(prefix))] if rest else []
    found = (_find(name, seller) for name, seller in (*tries, (model, ""), (bare, "")))
    return next(filter(None, found), None)


def _find(model: str, provider: str) -> Any:
    # Importing the package takes about a second, and a log that names no model does not need it.
    from genai_prices.data_snapshot import get_snapshot

    try:
        return get_snapshot().find_provider_model(model, None, provider or None, None)
    except LookupError:
        return None


def provider_at(url: str) -> str:
    """The id of the provider whose API has that address, or nothing."""
    if not url.startswith("https:"):  # a local model need not wait for the list
        return ""
    from genai_prices.data_snapshot import get_snapshot

    return next((p.id for p in get_snapshot().providers if re.match(p.api_pattern, url)), "")


def _on_tier(listing: Any, tier: str) -> Any:
    """The list has no tiers, but it has Anthropic's fast mode as models that OpenRouter sells."""
    if tier != "fast" or listing[0].id != "anthropic":
        return None
    name = "anthropic/" + re.sub(r"(?<=\d)-(?=\d)", ".", listing[1].id) + "-fast"
    fast = _find(name, "openrouter")
    return (listing[0], fast[1]) if fast and fast[1].id == name else None


class Tariff:
    """One model's prices at the time of a call, or else its latest."""

    def __init__(self, model: str, at_ms: float | None, provider: str = "", tier: str = "") -> None:
        listing = _listing(model, provider) if model else None
        if listing and tier:
            listing = _on_tier(listing, tier)
        moment = at_ms if at_ms and _EARLIEST_MS < at_ms < _LATEST_MS else _LATEST_MS
        day = datetime.fromtimestamp(moment / 1000, UTC)
        self._prices = listing[1].get_prices(day) if listing else None
        self.profile = Model.model_construct(
            input_price=self._price("input_mtok", 0, UNKNOWN),
            output_price=self._price("output_mtok", 0, UNKNOWN),
            cached_price=self._price("cache_read_mtok", 0, None),
            cache_write_price=self._price("cache_write_mtok", 0, None),
            family=family_of(model),
            provider=listing[0].id if listing else "",
            context_window=(listing and listing[1].context_window) or 128_000,
        )

    def charge(self, usage: Usage, tokens_in: int, tokens_out: int, duration_ms: int) -> Charge:
        cached = min(usage.cached or 0, tokens_in)
        fresh = tokens_in - cached
        written = min(usage.written, fresh)
        for_an_hour = min(usage.written_for_an_hour, written)
        plain = self._price("input_mtok", tokens_in, UNKNOWN)
        write = self._price("cache_write_mtok", tokens_in, plain)
        line = Line(fresh, plain)
        if written and not plain.is_nan():
            long_write = self._price("cache_write_1h_mtok", tokens_in, write)
            cost = (fresh - written) * plain + (written - for_an_hour) * write
            cost += for_an_hour * long_write
            line = Line(fresh, round(cost / fresh, 6), cost / MILLION)
        charge = Charge(
            line,
            Line(cached, self._price("cache_read_mtok", tokens_in, plain)),
            Line(tokens_out, self._price("output_mtok", tokens_in, UNKNOWN)),
            duration_ms,
            written,
            usage.cost,
        )
        if usage.cost or not (usage.searches or usage.file_searches):
            return charge
        return replace(charge, billed_usd=charge.cost_usd + self._fees(usage))

    def _fees(self, usage: Usage) -> Decimal:
        made = {
            "web_searches_kcount": usage.searches,
            "storage_searches_kcount": usage.file_searches,
        }
        fees = (self._price(name, 0, UNKNOWN) * number for name, number in made.items() if number)
        return sum(fees, Decimal(0)) / 1000

    def _price(self, name: str, tokens_in: int, otherwise: Any) -> Any:
        price = getattr(self._prices, name, None)
        if price is None:
            return otherwise
        if not hasattr(price, "tiers"):
            return Decimal(price)
        # A long prompt moves every token of the call to a dearer tier.
        return Decimal([price.base, *(t.price for t in price.tiers if tokens_in > t.start)][-1])
