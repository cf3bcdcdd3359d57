"""Where the stand-in would part from a real model. It says so by name, and never in silence."""

from collections.abc import Collection, Iterator, Sequence

from simulator.metering.chat import Schema
from simulator.metering.json_text import object_in
from simulator.playback.wording import clipped, listed
from simulator.providers.incoming import ModelRequest, unsupported
from simulator.scenario.problems import quoted
from simulator.scenario.world.facts import stated_in

UNFOLLOWED = "The stand-in did not follow your own instructions, so this run does not test them."
_LONGEST_QUOTATION = 200


def check_tools(request: ModelRequest, known: Sequence[Schema]) -> None:
    """Refuses a request that a real model could work with, and a playbook could only give up on."""
    own = {tool.name: tool for tool in known}
    offered = [tool.name for tool in request.tools]
    called = [call.name for message in request.messages for call in message.calls]
    if own and own.keys().isdisjoint([*offered, *called]):
        given = f"only {_names(offered)}" if offered else "no tool"
        raise unsupported(f"work with {given} on offer: it calls {_names(own)}, by those names")
    for tool in request.tools:
        if tool.name in own and not _takes(tool, written := _parameters(own[tool.name])):
            sent = _names(written) or "no arguments"
            raise unsupported(f"fit your parameters of {quoted(tool.name)}: it sends {sent}")


def about_instructions(request: ModelRequest, system: str, task: str) -> Iterator[str]:
    """`system` and `task` are the run's own, which are all that its playbook was written for."""
    said = (message.text for message in request.messages if message.role == "user")
    for text in (_without(system, request.system), *(_without(task, each) for each in said)):
        if any(map(str.isalpha, text)):
            yield (
                "The stand-in follows a playbook, and cannot follow words of your own as a real "
                f"model would: “{clipped(text, _LONGEST_QUOTATION)}”"
            )


def about_request(request: ModelRequest, system: str, known: Sequence[Schema]) -> Iterator[str]:
    sent = _one_line(" ".join([request.system, *(message.text for message in request.messages)]))
    if _one_line(system) not in sent:
        yield (
            "The request does not hold the run's system prompt. The stand-in keeps to that "
            "prompt's rules all the same, and a real model would not know them."
        )
    own = [tool.name for tool in known]
    if others := [tool.name for tool in request.tools if tool.name not in own]:
        yield f"The stand-in cannot call {_names(others)}: it knows only the run's own tools."
    if request.needs_reasoning_off:
        yield (
            "OpenAI would refuse this request, though the stand-in answers it. In Chat "
            'Completions, a GPT-6 model takes tools only with reasoning_effort="none". One that '
            "always reasons needs the Responses API."
        )


def about_result(tool: str, sent: str, returned: Collection[str]) -> Iterator[str]:
    """`returned` is whatever the run's own tool has given. A program may have its own."""
    found = stated_in(sent)
    losses = ([name for name in stated_in(text) if name not in found] for text in returned)
    if (lost := min(losses, key=len, default=[])) or not (returned or found):
        yield (
            f"The stand-in cannot find {_names(lost) or 'any value'} in the result that you sent "
            f"for {quoted(tool)}. It reads only values that keep the tool's own names, in JSON "
            "or as Python prints a dict or a model."
        )


def _parameters(tool: Schema) -> list[str]:
    return list((object_in(tool.parameters) or {})["properties"])


def _takes(tool: Schema, arguments: list[str]) -> bool:
    schema = object_in(tool.parameters) or {}
    named, required = schema.get("properties"), schema.get("required")
    if isinstance(required, list) and any(name not in arguments for name in required):
        return False
    is_open = not isinstance(named, dict) or schema.get("additionalProperties")
    return bool(is_open) or all(name in schema["properties"] for name in arguments)


def _without(part: str, text: str) -> str:
    return _one_line(text).replace(_one_line(part), "")


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _names(names: Collection[str]) -> str:
    return listed([quoted(name) for name in names])
