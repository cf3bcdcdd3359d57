"""Asks an OpenAI-compatible endpoint, within a limit on tokens. Only this module holds the key.

It uses httpx and not the openai package, which takes a key, an address, an organisation and
headers from the environment, follows redirects, and retries calls that may have been billed.
"""

import json
import re
import threading
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from functools import cached_property
from time import monotonic  # by name, since a running program replaces time.monotonic
from typing import Any

import httpx
from pydantic import AliasChoices, BaseModel, Field, ValidationError

from simulator.metering import figures
from simulator.metering.chat import Call, Message, RealReply
from simulator.metering.json_text import object_in
from simulator.metering.requests import count_request
from simulator.metering.tokens import counter, family_of
from simulator.playback.wording import clipped
from simulator.programs.real_model import INTERRUPTED
from simulator.providers.payload import Json
from simulator.recordings.pricing import Tariff, provider_at
from simulator.scenario.problems import printable

SECONDS = 300
"""For one call. A laptop may have to load the model first."""
LONGEST_REPLY = 8192
"""In tokens, unless the program sets its own."""
_SHORTEST_REPLY = 16
_CONNECT_SECONDS = 10
_MOST_BYTES = 400_000
_SHORTEST_SECRET = 8
"""A shorter key, such as `ollama`, is a placeholder, and a model may well write that word."""
_UNPARSED = re.compile(r"error parsing tool call|Failed to parse (?:input at pos|tool call)")
"""How Ollama and llama.cpp report, as an error 500, that a model's output is broken."""


class _Function(BaseModel):
    name: str
    arguments: Any = None


class _ToolCall(BaseModel):
    id: str | None = None
    function: _Function


class _Part(BaseModel):
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    tool_calls: list[_ToolCall] | None = None
    reasoning: Any = Field(None, validation_alias=AliasChoices("reasoning", "reasoning_content"))
    """As Ollama and llama.cpp name it."""


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Details(BaseModel):
    cached_tokens: int | None = Field(None, ge=0)


class _Usage(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0, lt=10**9)
    completion_tokens: int | None = Field(None, ge=0, lt=10**9)
    total_tokens: int | None = Field(None, ge=0, lt=10**9)
    prompt_tokens_details: _Details | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class _Stopped(Exception):
    def __init__(self, cause: str, may_be_billed: bool = False) -> None:
        super().__init__(cause)
        self.may_be_billed = may_be_billed


class RealModel:
    """Threads may share it. Their calls go one at a time, so each is checked against the last."""

    def __init__(self, url: str, model: str, key: str, most_tokens: int) -> None:
        self.model, self.most_tokens, self.seconds = model, most_tokens, SECONDS
        self.spent_tokens = self._calls = 0
        self._url, self._key = url, key
        self._is_estimated = False
        self._spent_usd = Decimal(0)
        self._refused: set[str] = set()
        """The options that this endpoint has turned down."""
        self._turn = threading.Lock()

    @property
    def spending(self) -> str:
        about = "about " if self._is_estimated else ""
        spent = f"Spent {about}{self.spent_tokens:,} of {self.most_tokens:,} tokens"
        spent += f" in {figures.counted(self._calls, 'call')}"
        if not self._calls:
            return f"{spent}."
        if not self._prices:
            return f"{spent}. The provider's price is unknown."
        return f"{spent}, which is about {figures.dollars(self._spent_usd)} at list prices."

    def ask(self, request: Json) -> RealReply:
        request = request | {"model": self.model}
        prompt, wanted = count_request(request), request.get("max_tokens", LONGEST_REPLY)
        with self._turn:
            room = self.most_tokens - self.spent_tokens - prompt
            if room < min(wanted, _SHORTEST_REPLY):
                return self._at_the_limit()
            try:
                reply = self._reply(request | {"max_tokens": min(wanted, room)}, prompt)
            except _Stopped as stop:
                if stop.may_be_billed:
                    self._spend(RealReply(input_tokens=prompt, is_estimated=True))
                return RealReply(stopped=str(stop))
            self._spend(reply)
        if (
            reply.is_cut_off
            and room < wanted
            and (reply.is_estimated or reply.output_tokens >= room)
        ):
            return self._at_the_limit()
        return replace(reply, prices=self._prices)

    def _at_the_limit(self) -> RealReply:
        limit = f"The limit of {figures.counted(self.most_tokens, 'token')}"
        return RealReply(stopped=f"{limit} leaves no room for this call. Raise --spend-tokens.")

    def _spend(self, reply: RealReply) -> None:
        self._calls += 1
        self.spent_tokens += reply.input_tokens + reply.output_tokens
        self._is_estimated |= reply.is_estimated
        if self._prices:
            cached = min(reply.cached_tokens or 0, reply.input_tokens)
            counts = (reply.input_tokens - cached, cached, reply.output_tokens)
            self._spent_usd += sum(
                n * usd for n, usd in zip(counts, self._prices, strict=True)
            ) / Decimal(10**6)

    @cached_property
    def _prices(self) -> tuple[Decimal, Decimal, Decimal] | None:
        """Only at a provider's own address: the same name elsewhere may cost anything."""
        if not (provider := provider_at(self._url)):
            return None
        listed = Tariff(self.model, datetime.now(UTC).timestamp() * 1000, provider).profile
        if listed.provider != provider or (listed.input_price + listed.output_price).is_nan():
            return None
        return listed.input_price, listed.cached_price or listed.input_price, listed.output_price

    @cached_property
    def _http(self) -> httpx.Client:
        return httpx.Client(
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=httpx.Timeout(SECONDS, connect=_CONNECT_SECONDS),
            follow_redirects=False,
            trust_env=False,
        )

    def _reply(self, request: Json, prompt: int) -> RealReply:
        start = monotonic()
        sent, text = self._post(_adapted(request, self._refused), start + SECONDS)
        ms = max(1, round((monotonic() - start) * 1000))
        if (status := sent.status_code) == 200:
            return self._read(text, prompt, ms)
        if status in (400, 422) and (option := _option_named(text, self._refused)):
            self._refused.add(option)
            return self._reply(request, prompt)
        said = self._error_in(text)
        if status == 500 and _UNPARSED.search(said):
            written = counter(family_of(self.model)).output(Message("assistant", said))
            return RealReply(
                "", (), prompt, written, None, ms, is_estimated=True, is_unreadable=True
            )
        raise _Stopped(_refusal(sent, clipped(said, 300), bool(self._key)))

    def _post(self, request: Json, deadline: float) -> tuple[httpx.Response, str]:
        too_slow = _Stopped(f"The endpoint gave no whole reply in {SECONDS} seconds.", True)
        body = bytearray()
        try:
            with self._http.stream("POST", f"{self._url}/chat/completions", json=request) as sent:
                for chunk in sent.iter_bytes():
                    body += chunk
                    if monotonic() > deadline:
                        raise too_slow
                    if len(body) > _MOST_BYTES:
                        raise _Stopped(f"The endpoint's reply is over {_MOST_BYTES:,} bytes.", True)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise _Stopped(f"The endpoint could not be reached ({error}).") from None
        except httpx.TimeoutException:
            raise too_slow from None
        except httpx.HTTPError as error:  # its text may quote the endpoint
            raise _Stopped(
                f"The endpoint's reply broke off ({type(error).__name__}).", True
            ) from None
        except KeyboardInterrupt:
            raise _Stopped(INTERRUPTED, True) from None
        return sent, body.decode(errors="replace")

    def _read(self, text: str, prompt: int, ms: int) -> RealReply:
        try:
            completion = _Completion.model_validate(object_in(text))
        except ValidationError:
            said = clipped(self._error_in(text), 200)
            cause = f"The endpoint's reply is malformed: “{said}” is no chat completion."
            raise _Stopped(cause, True) from None
        choice, usage = completion.choices[0], completion.usage or _Usage()
        if choice.finish_reason in ("error", "abort"):
            raise _Stopped("The endpoint failed in the middle of its reply.", True)
        message = self._message(choice.message)
        written = usage.completion_tokens
        if written is None or not usage.prompt_tokens:
            whole = replace(message, text=f"{choice.message.reasoning or ''}{message.text}")
            written = written or counter(family_of(self.model)).output(whole)
        else:  # some providers count hidden reasoning only in the total
            written = max(written, (usage.total_tokens or 0) - usage.prompt_tokens)
        return RealReply(
            message.text,
            message.calls,
            usage.prompt_tokens or prompt,
            written,
            (usage.prompt_tokens_details or _Details()).cached_tokens,
            ms,
            is_estimated=not usage.prompt_tokens or usage.completion_tokens is None,
            is_cut_off=choice.finish_reason == "length",
        )

    def _message(self, sent: _Message) -> Message:
        def safe(text: str) -> str:
            return self._scrubbed(text) if len(self._key) >= _SHORTEST_SECRET else text

        content = sent.content or sent.refusal or ""
        text = content if isinstance(content, str) else "".join(part.text for part in content)
        calls = (
            Call(
                safe(call.id or ""),
                safe(call.function.name),
                safe(_as_text(call.function.arguments)),
            )
            for call in sent.tool_calls or ()
        )
        return Message("assistant", safe(text), tuple(calls))

    def _error_in(self, text: str) -> str:
        match data := object_in(text):
            case {"error": {"message": str(said)}} | {"error": str(said)}:
                text = said
            case dict():  # written again, since JSON has many ways to spell a key
                text = json.dumps(data, ensure_ascii=False)
        return printable(" ".join(self._scrubbed(text).split()))

    def _scrubbed(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text


def _as_text(arguments: object) -> str:
    """Some servers send an object, or nothing for a tool that takes nothing."""
    if arguments in (None, ""):
        return "{}"
    return arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)


def _option_named(error: str, refused: set[str]) -> str | None:
    """No one spelling suits all: Ollama reads only max_tokens, which OpenAI's newest refuse."""
    options = ("max_completion_tokens", "seed", "parallel_tool_calls", "reasoning_effort")
    return next((name for name in options if name in error and name not in refused), None)


def _adapted(request: Json, refused: set[str]) -> Json:
    dropped = refused & {"seed", "parallel_tool_calls"}
    request = {name: value for name, value in request.items() if name not in dropped}
    if "max_completion_tokens" in refused:
        request["max_completion_tokens"] = request.pop("max_tokens")
    if "reasoning_effort" in refused and "tools" in request:
        request.setdefault("reasoning_effort", "none")
    return request


def _refusal(sent: httpx.Response, said: str, has_key: bool) -> str:
    if 300 <= (status := sent.status_code) < 400:
        return f"The endpoint redirects ({status}), and no redirect is followed. Check its address."
    if status in (401, 403):  # such a message may quote a part of the key
        advice = "Check the key." if has_key else "No key was sent. Name one with --key-from."
        return f"The endpoint refused access ({status}). {advice}"
    what = "is rate-limited" if status == 429 else "failed" if status >= 500 else "refused the call"
    cause = f"The endpoint {what} ({status})"
    if re.fullmatch("[0-9]{1,6}", wait := sent.headers.get("Retry-After", "")):
        cause += f" and asks for a pause of {figures.counted(int(wait), 'second')}"
    if sent.headers.get("Content-Type", "").startswith("text/html"):
        return f"{cause}. It sent a web page, so check its address, and any proxy before it."
    return f"{cause}: “{said.removesuffix('.')}”." if said else f"{cause}."
