"""A program's request to a provider's API: reading it, or refusing what cannot be answered."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Protocol

from simulator.engine.trace import ModelCall
from simulator.metering.chat import Message, Schema
from simulator.metering.requests import ParsedRequest, RequestError, read_request
from simulator.providers.payload import Json

CANNOT_ANSWER = "The stand-in cannot answer, and will not invent a reply."
MAX_MESSAGES = 1000
MAX_TOOLS = 128
_READABLE = (
    "text", "input_text", "output_text", "tool_use", "tool_result", "thinking", "redacted_thinking",
)  # fmt: skip
_CANNOT = {
    "functions": "use functions, which OpenAI has deprecated: send them as tools",
    "stop": "stop at a sequence: leave out stop",
    "stop_sequences": "stop at a sequence: leave out stop_sequences",
    "logprobs": "give probabilities: leave out logprobs",
    "top_logprobs": "give probabilities: leave out top_logprobs",
    "audio": "speak: leave out audio",
    "mcp_servers": "reach other servers: leave out mcp_servers",
    "context_management": "edit your messages: leave out context_management",
}
"""Options that would change a real model's reply."""
_FORCED = "be made to call a tool: leave tool_choice as auto"
_ANY_OBJECT = Schema("json_object", "", "{}")
_WORD = re.compile(r"\s*\S+|\s+")


@dataclass(frozen=True)
class ModelRequest:
    """One request to the model, in no provider's spelling."""

    messages: tuple[Message, ...]
    system: str = ""
    tools: tuple[Schema, ...] = ()
    parallel: bool = True
    """Whether the reply may call several tools."""
    needs_reasoning_off: bool = False
    """The model that it names would refuse its tools, as it leaves reasoning on."""
    model: str = ""
    name: str = ""
    """The agent's. No API has a field for it, so it is the one that names the end user."""
    output: Schema | None = None
    """What the answer must fit. Any JSON object fits one that has no properties."""
    output_is_tool: bool = False
    """The answer is wanted as a call to `output`, which is not among the `tools`."""
    options: str = "{}"
    """For a real model: those such as `temperature`, as a JSON object."""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def size(self) -> int:
        """Roughly its characters."""
        return len(repr(self))

    @cached_property
    def _hash(self) -> int:
        """It is the key to several caches."""
        return hash(tuple(getattr(self, each.name) for each in fields(self)))


class RequestRefused(Exception):
    """The run answers with an error. `code` lets each provider's format word it in its own way."""

    def __init__(self, status: int, code: str, message: str, subject: str = "") -> None:
        super().__init__(message)
        self.status, self.code = status, code
        self.subject = subject
        """The id of the call at fault, if one is."""


def unsupported(what: str) -> RequestRefused:
    return RequestRefused(400, "unsupported", f"{CANNOT_ANSWER} It cannot {what}.")


def invalid(cause: str) -> RequestRefused:
    return RequestRefused(400, "invalid_request", cause)


@dataclass(frozen=True, slots=True)
class Earlier:
    """A request and its reply, from which a later request goes on."""

    request: Json
    reply: Message


class ProviderAPI(Protocol):
    """A module that speaks one provider's API."""

    ID_PREFIX: str

    def continues(self, data: Json) -> object:
        """The id of the reply that the request goes on from, or None."""

    def joined(self, earlier: Earlier | None, data: Json) -> Json:
        """The request as it would be with no stored state. None is an id that is not known."""

    def is_stored(self, data: Json) -> bool: ...
    def read(self, data: Json) -> ModelRequest: ...
    def respond(self, data: Json, call: ModelCall, reply_id: str) -> Json: ...
    def stream(self, data: Json, response: Json) -> Iterable[Json | str]: ...
    def error(self, refusal: RequestRefused) -> Json: ...


def objects(value: object, where: str) -> list[Json]:
    if value is None:
        return []
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise invalid(f"{where} must be a list of objects, which are dicts in Python.")
    return value


def read_conversation(data: Json) -> ModelRequest:
    """From `messages`, `system` and `tools`, in OpenAI's spelling or Anthropic's."""
    messages, tools = (objects(data.get(key), key) for key in ("messages", "tools"))
    if not data.get("model"):
        raise invalid("The request needs a model.")
    if not 0 < len(messages) <= MAX_MESSAGES or len(tools) > MAX_TOOLS:
        raise invalid(f"Send from 1 to {MAX_MESSAGES:,} messages, and at most {MAX_TOOLS} tools.")
    _check_answerable(data, messages, tools)
    try:
        read = read_request(data | {"params": None})
    except RequestError as error:
        raise invalid(f"{error}.") from None
    offered = _allowed(read.tools, data.get("tool_choice"))
    output = _output_tool(read) if read.extras.forced else read.extras.response_schema
    if output is None and (data.get("response_format") or {}).get("type") == "json_object":
        output = _ANY_OBJECT
    return ModelRequest(
        read.messages,
        "\n\n".join(read.systems),
        () if read.extras.forced_name else tuple(tool for tool in offered if tool is not output),
        allows_parallel(data),
        model=read.model,
        name=_end_user(data),
        output=output,
        output_is_tool=read.extras.forced,
    )


def check_plain(request: ModelRequest) -> None:
    """For a model that follows a playbook, whose replies are written out."""
    if request.output_is_tool:
        raise unsupported(_FORCED)
    if request.output:
        raise unsupported("write JSON to order: ask for plain text")


def allows_parallel(data: Json) -> bool:
    choice = data.get("tool_choice")
    disabled = isinstance(choice, dict) and choice.get("disable_parallel_tool_use")
    return not disabled and data.get("parallel_tool_calls") is not False


def pieces(text: str) -> list[str]:
    """The text as a stream delivers it, a word at a time."""
    return _WORD.findall(text)


def _end_user(data: Json) -> str:
    metadata = data.get("metadata")
    anthropics = metadata.get("user_id") if isinstance(metadata, dict) else None
    given = (data.get("user"), data.get("safety_identifier"), anthropics)
    return next((name for name in given if name and isinstance(name, str)), "")


def _output_tool(read: ParsedRequest) -> Schema:
    """Agent libraries get structured output by forcing a call, and offer the schema as a tool.

    Pydantic AI calls that tool `final_result`, and LangChain gives it the name of its class.
    """
    if name := read.extras.forced_name:
        found = [tool for tool in read.tools if tool.name == name]
    else:
        found = [t for t in read.tools if t.name == "final_result" or t.name[:1].isupper()]
    if len(found) != 1:
        raise unsupported(_FORCED)
    return found[0]


def _allowed(tools: tuple[Schema, ...], choice: Any) -> tuple[Schema, ...]:
    """Those that `tool_choice` lets the model call."""
    kind = choice.get("type") if isinstance(choice, dict) else choice
    if kind != "allowed_tools":
        return () if kind == "none" else tools
    match choice if isinstance(choice, str) else choice.get("allowed_tools", choice):
        case {"mode": "required"}:
            raise unsupported(_FORCED)
        case {"tools": listed}:
            named = objects(listed, "tool_choice.tools")
            inner = objects([each.get("function", each) for each in named], "tool_choice.tools")
            return tuple(t for t in tools if any(t.name == each.get("name") for each in inner))
    raise invalid("A tool_choice of the type allowed_tools needs a list of tools.")


def _check_answerable(data: Json, messages: list[Json], tools: list[Json]) -> None:
    for message in messages:
        for kind in _kinds(message.get("content")):
            if kind not in _READABLE:
                raise unsupported(f"read content of the type {kind!r}: send text")
    for tool in tools:
        if tool.get("type") not in (None, "function", "custom"):
            raise unsupported(f"use a provider's own tool, such as {tool['type']!r}")
    if data.get("n") not in (None, 1):
        raise unsupported("give several choices: leave out n")
    match data.get("response_format"):
        case None | {"type": "text" | "json_object" | "json_schema"}:
            pass
        case _:
            raise unsupported("write in that format: ask for text, json_object or json_schema")
    if data.get("web_search_options") is not None:
        raise unsupported("search the web: leave out web_search_options")
    for key, what in _CANNOT.items():
        if data.get(key):
            raise unsupported(what)


def _kinds(content: Any) -> Iterator[object]:
    for part in content if isinstance(content, list) else ():
        if isinstance(part, dict):
            yield part.get("type")
            inner = part.get("content")
            if isinstance(inner, list):
                yield from (each.get("type") for each in inner if isinstance(each, dict))
