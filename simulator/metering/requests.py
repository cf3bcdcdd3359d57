"""Counts a real API request, OpenAI's or Anthropic's, with the recipes that the simulator uses."""

from dataclasses import dataclass
from typing import Any, Literal

from simulator.metering.chat import Call, Message, Schema
from simulator.metering.json_text import compact
from simulator.metering.recipe import Extras
from simulator.metering.tokens import counter, family_of


class RequestError(ValueError):
    """A request that cannot be counted. The message names the field."""


@dataclass(frozen=True, slots=True)
class ParsedRequest:
    model: str
    systems: tuple[str, ...]
    tools: tuple[Schema, ...]
    messages: tuple[Message, ...]
    extras: Extras


def count_request(data: object) -> int:
    """The input tokens that the provider would bill for this parsed JSON request."""
    request = read_request(data)
    tokens = counter(family_of(request.model))
    with_system = bool(request.systems)
    return (
        tokens.framing()
        + sum(map(tokens.system, request.systems))
        + tokens.tools(request.tools, with_system=with_system)
        + sum(map(tokens.message, request.messages))
        + tokens.extras(request.extras, with_system=with_system, with_tools=bool(request.tools))
    )


def read_request(data: object) -> ParsedRequest:
    """Options may be under `params` or, as in a raw request body, beside `messages`."""
    body = _object(data, "the request")
    if body.get("messages") is None:
        raise RequestError('the request has no "messages"')
    chat = _Chat()
    chat.systems.append(_text(body.get("system"), "system"))
    for i, message in enumerate(_list(body["messages"], "messages")):
        chat.read(_object(message, f"messages[{i}]"), f"messages[{i}]")
    tools = _list(body.get("tools"), "tools")
    options = body | _object(body.get("params"), "params", optional=True)
    return ParsedRequest(
        model=_string(body.get("model"), "model"),
        systems=tuple(filter(None, chat.systems)),
        tools=tuple(_tool(tool, f"tools[{i}]") for i, tool in enumerate(tools)),
        messages=tuple(chat.messages),
        extras=_extras(options, tuple(chat.speakers)),
    )


class _Chat:
    """Collects messages in either provider's spelling."""

    def __init__(self) -> None:
        self.systems: list[str] = []
        self.messages: list[Message] = []
        self.speakers: list[str] = []
        self._calls: dict[str, Call] = {}

    def read(self, message: dict[str, Any], where: str) -> None:
        role = _string(message.get("role"), f"{where}.role")
        name = _string(message.get("name"), f"{where}.name")
        text = _text(message.get("content"), f"{where}.content")
        if role in ("tool", "function"):
            self._result(_string(message.get("tool_call_id"), f"{where}.tool_call_id"), name, text)
            return
        if name:
            self.speakers.append(name)
        if role in ("system", "developer"):
            self.systems.append(text)
        elif role == "user":
            self._turn("user", text, message, where)
        elif role == "assistant":
            self._turn("assistant", text, message, where)
        else:
            raise RequestError(
                f"{where}.role must be system, developer, user, assistant or tool, not {role!r}"
            )

    def _turn(
        self, role: Literal["user", "assistant"], text: str, message: dict[str, Any], where: str
    ) -> None:
        listed = _list(message.get("tool_calls"), f"{where}.tool_calls")
        calls = [_call(call, f"{where}.tool_calls[{i}]") for i, call in enumerate(listed)]
        content = message.get("content")
        has_results = False
        for i, block in enumerate(content if isinstance(content, list) else []):
            at = f"{where}.content[{i}]"
            kind = block.get("type") if isinstance(block, dict) else None
            if kind == "tool_use":
                calls.append(_call(block, at))
            elif kind == "tool_result":
                has_results = True
                call_id = _string(block.get("tool_use_id"), f"{at}.tool_use_id")
                result = _text(block.get("content"), f"{at}.content")
                self._result(call_id, "", result, error=block.get("is_error") is True)
        self._calls.update((call.id, call) for call in calls)
        if text or calls or not has_results:
            self.messages.append(Message(role, text, tuple(calls)))

    def _result(self, call_id: str, name: str, text: str, *, error: bool = False) -> None:
        call = self._calls.get(call_id) or Call(call_id, name, "")
        self.messages.append(Message("tool", text, answers=call, error=error))


def _call(value: object, where: str) -> Call:
    call = _object(value, where)
    inner = _object(call.get("function", call), f"{where}.function")
    arguments = inner.get("arguments", inner.get("input", {}))
    return Call(
        _string(call.get("id"), f"{where}.id"),
        _string(inner.get("name"), f"{where}.name"),
        arguments if isinstance(arguments, str) else compact(arguments),
    )


def _tool(value: object, where: str) -> Schema:
    tool = _object(value, where)
    return _schema(_object(tool.get("function", tool), f"{where}.function"), where)


def _schema(holder: dict[str, Any], where: str) -> Schema:
    key = next((key for key in ("input_schema", "schema") if key in holder), "parameters")
    return Schema(
        _string(holder.get("name"), f"{where}.name"),
        _string(holder.get("description"), f"{where}.description"),
        compact(_object(holder.get(key), f"{where}.{key}", optional=True)),
    )


def _extras(options: dict[str, Any], speakers: tuple[str, ...]) -> Extras:
    choice = options.get("tool_choice")
    if isinstance(choice, str):
        choice = {"type": choice}
    choice = _object(choice, "tool_choice", optional=True)
    named = _object(choice.get("function", choice), "tool_choice.function")
    thinking = _object(options.get("thinking"), "thinking", optional=True)
    return Extras(
        forced=choice.get("type") in ("required", "function", "any", "tool"),
        forced_name=_string(named.get("name"), "tool_choice.name"),
        thinking=_string(thinking.get("type"), "thinking.type"),
        response_schema=_response_schema(options),
        speakers=speakers,
    )


def _response_schema(options: dict[str, Any]) -> Schema | None:
    config = _object(options.get("output_config"), "output_config", optional=True)
    for where, value in (
        ("response_format", options.get("response_format")),
        ("output_format", options.get("output_format")),
        ("output_config.format", config.get("format")),
    ):
        form = _object(value, where, optional=True)
        if form.get("type") == "json_schema":
            return _schema(_object(form.get("json_schema", form), f"{where}.json_schema"), where)
    return None


def _text(content: object, where: str) -> str:
    """The words of a string or of a list of blocks. Images, files and past thinking have none."""
    if content is None or isinstance(content, str):
        return content or ""
    if not isinstance(content, list):
        raise _wrong(where, "text or a list of blocks", content)
    texts = (
        block
        if isinstance(block, str)
        else _string(_object(block, f"{where}[{i}]").get("text"), f"{where}[{i}].text")
        for i, block in enumerate(content)
    )
    return "\n".join(filter(None, texts))


def _object(value: object, where: str, *, optional: bool = False) -> dict[str, Any]:
    if value is None and optional:
        return {}
    if not isinstance(value, dict):
        raise _wrong(where, "an object", value)
    return value


def _list(value: object, where: str) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise _wrong(where, "a list", value)
    return value or []


def _string(value: object, where: str) -> str:
    if value is not None and not isinstance(value, str):
        raise _wrong(where, "text", value)
    return value or ""


def _wrong(where: str, wanted: str, value: object) -> RequestError:
    kinds = {dict: "an object", list: "a list", str: "text", int: "a number", float: "a number"}
    return RequestError(f"{where} must be {wanted}, not {kinds.get(type(value)) or compact(value)}")
