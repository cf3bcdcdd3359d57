"""A real model in the stand-in's place: what it is sent, and what is made of its reply."""

import json
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from simulator.engine.chance import draw
from simulator.engine.trace import Basis, Provenance, Trace
from simulator.metering.bill import UNKNOWN, Charge, Line
from simulator.metering.chat import Call, Message, RealReply
from simulator.metering.json_text import object_in
from simulator.metering.tokens import family_of
from simulator.providers.incoming import ModelRequest
from simulator.providers.openai_chat import chat_message
from simulator.providers.payload import Json, arguments, declaration
from simulator.scenario.actors import Model
from simulator.scenario.harness import Harness
from simulator.scenario.problems import quoted

STOPPED = "measuring_stopped"
"""The ending of a run that the endpoint or the spending limit cut short."""
INTERRUPTED = "You interrupted it."
NOT_COUNTED = "That is not the model's fault, so this run is not judged."
CANNOT_FORWARD = "Loopwalk cannot pass this request on to a real model."
_PASSED_ON = ("temperature", "top_p", "seed", "stop", "reasoning_effort", "response_format")
_RENAMED = {
    "stop_sequences": "stop",
    "max_tokens": "max_tokens",
    "max_completion_tokens": "max_tokens",
    "max_output_tokens": "max_tokens",
}
_WEAKEST_FIRST: tuple[Basis, ...] = ("unknown", "estimated", "recorded")


def options_in(data: Json) -> Json:
    """Those of a request, in any provider's spelling, that steer a real model."""
    names = {name: name for name in _PASSED_ON} | _RENAMED
    return {names[key]: value for key, value in data.items() if key in names and value is not None}


def chat_request(request: ModelRequest, seed: int | None, number: int) -> Json:
    """For the Chat Completions API, but with no model named. `number` is the call's in its run."""
    system = [{"role": "system", "content": request.system}] if request.system else []
    body: Json = {"messages": [*system, *(chat_message(_mended(m)) for m in request.messages)]}
    tools, output = request.tools, request.output
    if output and request.output_is_tool:
        tools, body["tool_choice"] = (*tools, output), "required"
    elif output and output.parameters == "{}":
        body["response_format"] = {"type": "json_object"}
    elif output:
        schema = {"name": output.name or "answer", "schema": json.loads(output.parameters)}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    if tools:
        body["tools"] = [
            {"type": "function", "function": declaration(tool, "parameters")} for tool in tools
        ]
        if not request.parallel:
            body["parallel_tool_calls"] = False
    if seed is not None:  # with one seed for all calls, three voters would be one
        body["seed"] = int(draw(seed, "real model", attempt=number) * 2**31)
    options: Json = json.loads(request.options)
    return body | options


def _mended(message: Message) -> Message:
    """Ollama refuses a history that holds broken arguments, though the model itself wrote them."""
    calls = tuple(
        call
        if object_in(call.arguments) is not None
        else replace(call, arguments=json.dumps(arguments(call)))
        for call in message.calls
    )
    return replace(message, calls=calls)


def flaws(reply: RealReply, request: ModelRequest) -> Iterator[str]:
    """What the model did wrong in the form of its reply. Each follows an agent's name."""
    offered = {tool.name for tool in (*request.tools, request.output) if tool}
    if reply.is_unreadable:
        yield "wrote a reply so broken that the endpoint could not read it."
    elif reply.is_cut_off:
        yield "ran out of room, so its reply is cut off."
    elif not reply.calls and not reply.text.strip():
        yield "wrote nothing."
    elif not reply.calls and request.output and object_in(reply.text) is None:
        yield "was asked for a JSON object, and wrote something else."
    for call in reply.calls:
        if call.name not in offered:
            yield f"called {quoted(call.name)}, a tool that it was not offered."
        elif object_in(call.arguments) is None:
            yield f"called {call.name} with arguments that are not a JSON object."


def allowed_calls(reply: RealReply, request: ModelRequest) -> tuple[Call, ...]:
    """Ollama ignores `parallel_tool_calls`, and a program that set it expects only one."""
    return reply.calls if request.parallel else reply.calls[:1]


def profile_of(reply: RealReply, model: str, harness: Harness) -> Model:
    """With the user's own prices, or else the provider's."""

    def price(*choices: Decimal | None) -> Decimal:
        return next((each for each in choices if each is not None), UNKNOWN)

    fresh, cached, output = reply.prices or (None, None, None)
    return Model.model_construct(
        input_price=price(harness.input_price, fresh),
        cached_price=price(harness.cached_price, harness.input_price, cached),
        output_price=price(harness.output_price, output),
        family=family_of(model),
    )


def charge_of(reply: RealReply, profile: Model) -> Charge:
    cached = min(reply.cached_tokens or 0, reply.input_tokens)
    assert profile.cached_price is not None
    return Charge(
        Line(reply.input_tokens - cached, profile.input_price),
        Line(cached, profile.cached_price),
        Line(reply.output_tokens, profile.output_price),
        reply.duration_ms,
    )


def provenance_of(reply: RealReply, charge: Charge) -> Provenance:
    return Provenance(
        time="recorded",
        tokens="estimated" if reply.is_estimated else "recorded",
        cache="unknown" if reply.cached_tokens is None else "recorded",
        cost="unknown" if charge.cost_usd.is_nan() else "estimated",
    )


def answered_by(trace: Trace, model: str) -> Trace:
    def weakest(figure: str) -> Basis:
        bases = (getattr(call.provenance, figure) for call in trace.model_calls)
        return min(bases, key=_WEAKEST_FIRST.index, default="recorded")

    # The tools' time is simulated, so a total that holds some is no measurement.
    is_all_model = all(span.kind in ("model", "wait") for span in trace.spans)
    time: Basis = "recorded" if is_all_model else "estimated"
    return replace(
        trace,
        real_model=model,
        actors=tuple(replace(each, model=model) if each.model else each for each in trace.actors),
        provenance=Provenance(time, *map(weakest, ("tokens", "cache", "cost"))),
    )
