"""What a reader needs to be told to understand a bill: prices that differ, and assumptions."""

from collections.abc import Iterator, Sequence

from simulator.engine.trace import ModelCall
from simulator.metering import figures
from simulator.scenario.actors import Model


def label(name: str, profile: Model) -> str:
    """A model's name, marked if it is retired."""
    return f"{name} ({profile.retirement})" if profile.retirement else name


def retirements(calls: Sequence[ModelCall]) -> list[str]:
    models = _models(calls).items()
    return [f"{name} is {model.retirement}." for name, model in models if model.retirement]


def notes(calls: Sequence[ModelCall]) -> list[str]:
    """All that is to be said of those calls' bill."""
    return [*price_notes(calls), *_reasoning(calls), *_unchecked(calls), *retirements(calls)]


def price_notes(calls: Sequence[ModelCall]) -> list[str]:
    """Why a token was not billed at its model's usual price."""
    found = []
    for name, model in _models(calls).items():
        own = [call for call in calls if call.model == name]
        found += [*_cache_writes(name, model, own), *_long_prompts(name, model, own)]
    return found


def _models(calls: Sequence[ModelCall]) -> dict[str, Model]:
    return {call.model: call.profile for call in calls}


def _cache_writes(name: str, model: Model, calls: list[ModelCall]) -> Iterator[str]:
    written = sum(call.charge.written_tokens for call in calls)
    if not written or model.cache_write_price == model.input_price:
        return
    text = f"{figures.counted(written, 'token')} of fresh input went into the cache"
    text += f", at {name}'s cache-write price"
    # A log's calls may have had other rates, and a download does not hold the profile.
    if model.cache_write_price is None or any(
        call.provenance.cost != "simulated" for call in calls
    ):
        yield f"{text}."
    else:
        write, usual = figures.plain(model.cache_write_price), figures.plain(model.input_price)
        yield f"{text}: ${write} a million, in place of ${usual}."


def _long_prompts(name: str, model: Model, calls: list[ModelCall]) -> Iterator[str]:
    if long := sum(model.is_long(call.charge.input_tokens) for call in calls):
        yield (
            f"{figures.counted(long, 'call')} had a prompt of over {model.long_prompt_above:,} "
            f"tokens. For those, {name} charges {figures.plain(model.long_input_factor)} times its "
            f"input prices and {figures.plain(model.long_output_factor)} times its output price."
        )


def _reasoning(calls: Sequence[ModelCall]) -> Iterator[str]:
    models = _models(calls)
    if hidden := sum(call.charge.reasoning_tokens for call in calls):
        yield (
            f"The output includes {figures.counted(hidden, 'token')} of hidden reasoning. "
            "That is an assumption, not a measurement."
        )
    elif always := [name for name, model in models.items() if model.always_reasons]:
        yield (
            f"No hidden reasoning is assumed. It cannot be turned off on {' or '.join(always)}, "
            "so a real call is likely to cost more and take longer."
        )
    elif any(model.reasoning_off for model in models.values()):
        yield "Hidden reasoning is taken to be off. Left on, it adds cost and time."


def _unchecked(calls: Sequence[ModelCall]) -> Iterator[str]:
    if names := [name for name, model in _models(calls).items() if not model.counts_checked]:
        yield (
            f"Token counts for {' and '.join(names)} are unchecked: "
            "they follow rules measured on other models."
        )
