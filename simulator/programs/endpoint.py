"""A run's HTTP API, with no server in it. docs/own-agent.md is its contract."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import unquote

from simulator.caching import cached_by_text
from simulator.engine.trace import ModelCall
from simulator.metering.chat import Message
from simulator.programs import mcp, real_model
from simulator.programs.served import ServedRun
from simulator.programs.transport import (
    MAX_BODY_BYTES,
    Request,
    Response,
    event_stream,
    json_object,
    json_response,
    packed,
    read_stamp,
    retry_headers,
    text_response,
    too_large,
    unpacked,
)
from simulator.programs.world_run import WorldRun
from simulator.providers import anthropic, model_list, openai_chat, openai_responses
from simulator.providers.incoming import (
    CANNOT_ANSWER,
    Earlier,
    ModelRequest,
    ProviderAPI,
    RequestRefused,
    invalid,
    unsupported,
)
from simulator.providers.payload import Json
from simulator.scenario.problems import quoted

MAX_REQUESTS = 2000
MAX_JOURNAL_BYTES = 20_000_000
LONGEST_PATH = 600
LONGEST_ANSWER = 20_000
APIS: dict[str, ProviderAPI] = {
    "v1/chat/completions": openai_chat,
    "v1/responses": openai_responses,
    "v1/messages": anthropic,
}
COUNTERS: dict[str, ProviderAPI] = {
    "v1/responses/input_tokens": openai_responses,
    "v1/messages/count_tokens": anthropic,
}
"""The paths that count a request's tokens without answering it."""
_LENGTH_KEYS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
_POSTED = (*APIS, *COUNTERS, "mcp", "sleep", "answer", "restart")
_IN_A_WORLD = (*_POSTED, "person")


@dataclass(frozen=True, slots=True)
class _Stored:
    packed_request: bytes
    reply: Message
    size: int
    """The bytes of all the requests that it is made of."""


class Endpoint:
    def __init__(self, live: ServedRun) -> None:
        self.live = live
        self._requests = self._received_bytes = self._packed_bytes = 0
        self._stored: dict[str, _Stored] = {}

    def handle(self, request: Request) -> Response:
        return self.screen(request) or self.apply(request)

    def screen(self, request: Request) -> Response | None:
        """The response to a request that leaves the run as it is. Any other is for `apply`."""
        if request.method == "GET" and request.route == "task":
            return self._task()
        if request.method == "GET" and request.route.split("/")[:2] == ["v1", "models"]:
            name = unquote(request.route.removeprefix("v1/models").removeprefix("/"))
            return json_response(
                model_list.model(name) if name else model_list.listing(self.live.model)
            )
        if refusal := self._obstacle(request):
            return error_response(request, refusal)
        return mcp.screen(self.live, request.body) if request.route == "mcp" else None

    def question(self, request: Request) -> Json | None:
        """What applying the request would ask a real model, for a server that asks beforehand."""
        live, spoken = self.live, APIS.get(request.route)
        is_open = live.setup.responder and not (live.is_over or self.screen(request))
        if spoken and is_open and isinstance(live, WorldRun):
            with suppress(RequestRefused):
                read_stamp(request.path)
                return live.question(self._read(spoken, request.body)[1])
        return None

    def apply(self, request: Request) -> Response:
        live, event = self.live, self.live.event_count
        self._requests += 1
        self._received_bytes += len(request.body)
        try:
            if isinstance(live, WorldRun):
                live.begin(*read_stamp(request.path))
            response = self._route(request)
        except RequestRefused as refusal:
            if live.event_count == event:
                live.record_refusal(refusal)
            response = error_response(request, refusal)
        if not isinstance(live, WorldRun):
            return response
        done = ("Loopwalk-Done", str(self.live.now_ms))
        return Response(response.status, (*response.headers, done), response.body)

    def _obstacle(self, request: Request) -> RequestRefused | None:
        route = request.route
        routes = _IN_A_WORLD if isinstance(self.live, WorldRun) else _POSTED
        known = route in routes or route.startswith("tools/")
        if request.method != "POST" or not known or len(request.path) > LONGEST_PATH:
            asked, posted = quoted(f"{request.method} {route}"), ", ".join(routes)
            offered = f"GET task or v1/models, or POST to tools/NAME, {posted}."
            text = f"A run does not answer {asked}. {offered}"
            return RequestRefused(405 if known or route == "task" else 404, "unknown_url", text)
        if len(request.body) > MAX_BODY_BYTES:
            return too_large()
        if self._requests >= MAX_REQUESTS:
            limit = f"{MAX_REQUESTS:,} requests"
        elif self._received_bytes + len(request.body) > MAX_JOURNAL_BYTES:
            limit = f"{MAX_JOURNAL_BYTES:,} bytes of requests"
        else:
            return None
        return RequestRefused(400, "run_limit", f"This run has reached its limit of {limit}.")

    def _route(self, request: Request) -> Response:
        route = request.route
        if route in APIS:
            return self._complete(APIS[route], request.body)
        if spoken := COUNTERS.get(route):
            data, _ = self._whole(spoken, request.body)
            # A count asks for no reply, so it needs no cap on one.
            tokens = self.live.count(spoken.read({"max_tokens": 1} | data))
            named = {"object": "response.input_tokens"} if spoken is openai_responses else {}
            return json_response({"input_tokens": tokens, **named})
        if route == "mcp":
            return mcp.call_tool(self.live, request.body)
        if route == "person" and isinstance(self.live, WorldRun):
            return text_response(self.live.ask_person(_question(request.body)))
        if route == "sleep":
            self._sleep(json_object(request.body).get("seconds"))
        elif route == "answer":
            self._answer(request.body)
        elif route == "restart":
            self._restart()
        else:
            name = unquote(route.removeprefix("tools/"))
            return text_response(self.live.call_tool(name, request.body))
        return json_response({"now_ms": self.live.now_ms})

    def _task(self) -> Response:
        live = self.live
        tools = [
            {"name": t.name, "description": t.description, "parameters": json.loads(t.parameters)}
            for t in live.tools
        ]
        data = {"task": live.task, "system": live.system, "model": live.model, "tools": tools}
        return json_response(data | {"world": live.world} if isinstance(live, WorldRun) else data)

    def _whole(self, spoken: ProviderAPI, body: bytes) -> tuple[Json, int]:
        """The request with any stored conversation that it continues, and the bytes of it all."""
        data, size = json_object(body), len(body)
        if (earlier_id := spoken.continues(data)) is not None:
            is_ours = str(earlier_id).startswith(spoken.ID_PREFIX)
            stored = self._stored.get(str(earlier_id)) if is_ours else None
            earlier = (
                Earlier(json.loads(unpacked(stored.packed_request)), stored.reply)
                if stored
                else None
            )
            data, size = spoken.joined(earlier, data), size + (stored.size if stored else 0)
        if size > MAX_BODY_BYTES:
            raise too_large()
        return data, size

    def _read(self, spoken: ProviderAPI, body: bytes) -> tuple[Json, ModelRequest, int]:
        live, is_real = self.live, bool(self.live.setup.responder)
        if spoken is openai_chat and isinstance(live, WorldRun) and not (live.own_agent or is_real):
            return *_read_chat(body), len(body)
        data, size = self._whole(spoken, body)
        if spoken is openai_chat and live.own_agent:
            openai_chat.check_empty_lists(data)
        return data, _for_a_real_model(spoken, data) if is_real else spoken.read(data), size

    def _complete(self, spoken: ProviderAPI, body: bytes) -> Response:
        data, request, size = self._read(spoken, body)
        call = self.live.complete(request)
        if not self.live.setup.responder:
            self._check_length(data, call)
        reply_id = f"{spoken.ID_PREFIX}{self._requests}"
        if spoken.is_stored(data):
            whole = packed(json.dumps(data).encode())
            self._packed_bytes += len(whole)
            self._stored[reply_id] = _Stored(whole, call.reply.message, size)
        response = spoken.respond(data, call, reply_id)
        if data.get("stream"):
            return event_stream(spoken.stream(data, response))
        return json_response(response)

    def _check_length(self, data: Json, call: ModelCall) -> None:
        """A real model would stop in mid-sentence, and what it would have written is not known."""
        length = call.charge.output_tokens
        for key in _LENGTH_KEYS:
            if isinstance(most := data.get(key), int) and most < length:
                refusal = unsupported(f"cut its reply short: it takes {length} tokens, over {key}")
                self.live.record_refusal(refusal)
                raise refusal

    def _restart(self) -> None:
        raise invalid("This run cannot be restarted. Open another.")

    def _sleep(self, seconds: object) -> None:
        if isinstance(seconds, bool) or not isinstance(seconds, int | float):
            raise invalid('Send the length of the sleep as a number: {"seconds": 1.5}.')
        self.live.sleep(round(max(-1, min(seconds, 10**9)) * 1000))

    def _answer(self, body: bytes) -> None:
        data = json_object(body)
        text, error = data.get("text"), data.get("error")
        if isinstance(error, str):
            self.live.crash(error[-LONGEST_ANSWER:])
        elif "text" not in data or not isinstance(text, str | None):
            raise invalid('Send {"text": "the answer"}, {"text": null} or {"error": "the cause"}.')
        elif len(text or "") > LONGEST_ANSWER:
            raise invalid(f"An answer may hold at most {LONGEST_ANSWER:,} characters.")
        else:
            self.live.answer(text)


@cached_by_text(lambda body: 4 * len(body))
def _read_chat(body: bytes) -> tuple[Json, ModelRequest]:
    """The trials of a program send the same few requests many times."""
    data = json_object(body)
    return data, openai_chat.read(data)


def _for_a_real_model(spoken: ProviderAPI, data: Json) -> ModelRequest:
    try:
        request = spoken.read(data | {"stop": None, "stop_sequences": None})
    except RequestRefused as refusal:
        text = str(refusal).replace(CANNOT_ANSWER, real_model.CANNOT_FORWARD)
        raise RequestRefused(refusal.status, refusal.code, text, refusal.subject) from None
    options = real_model.options_in(data)
    if type(most := options.get("max_tokens", 1)) is not int or most < 1:
        raise invalid("The most tokens of a reply must be a whole number above 0.")
    return replace(request, options=json.dumps(options))


def _question(body: bytes) -> str:
    text = json_object(body).get("text")
    if not isinstance(text, str) or not text.strip():
        raise invalid('Send what the person is to read: {"text": "May I?"}.')
    return text


def error_response(request: Request, refusal: RequestRefused) -> Response:
    """In the provider's shape under v1/, where an SDK reads it, and elsewhere as text."""
    headers = retry_headers(refusal)
    if not request.route.startswith("v1/"):
        return text_response(str(refusal), refusal.status, headers)
    spoken = next((f for route, f in APIS.items() if request.route.startswith(route)), openai_chat)
    return json_response(spoken.error(refusal), refusal.status, headers)
