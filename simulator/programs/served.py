"""What every run that a program drives has in common: its limits, its waits and its endings."""

import json
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from simulator.caching import cached_by_text
from simulator.engine.calls import may_pass, status_of, timed_out
from simulator.engine.clock import Work
from simulator.engine.context import Context
from simulator.engine.halt import OFF_SCRIPT, Halt
from simulator.engine.state import Result, RunState
from simulator.engine.trace import UNFINISHED, BlockKind, Event, ModelCall, Trace
from simulator.metering.chat import Schema
from simulator.metering.figures import exact_duration
from simulator.playback.relevance import NOT_GUARDS
from simulator.programs.conversation import with_their_calls
from simulator.providers.incoming import CANNOT_ANSWER, ModelRequest, RequestRefused
from simulator.scenario.harness import Harness
from simulator.scenario.problems import unknown
from simulator.scenario.scenario import Setup
from simulator.scenario.teaching import EventKind

MAX_MODEL_CALLS = 250
MAX_SLEEP_MS = 24 * 3_600_000
LONGEST_REFUSAL = 2000
MOST_CAVEATS = 20
"""A prompt that changes at every call would fill the transcript with them."""
BLOCK_KINDS: dict[str, BlockKind] = {"user": "request", "assistant": "reply", "tool": "observation"}
WAITING = "Waiting for your program's next request, or for its answer."
_NO_ANSWER_YET = "The program has given no answer so far."
_FAILED = "The program failed: "
_FOR_BROWSERS = (407, 421, 425)
"""At these statuses, as at 408, a browser fails the request or sends it again by itself."""

_NO_SETTINGS = Harness()

T = TypeVar("T")


class ServedRun(ABC):
    """It answers one request at a time. Time is virtual, so nothing here waits."""

    model: str
    system: str
    tools: tuple[Schema, ...]

    def __init__(self, run: RunState, own_agent: bool) -> None:
        self.setup, self.task, self.own_agent = run.setup, run.task, own_agent
        self.weight = 0
        """Roughly the bytes that its events and messages keep alive."""
        self._run = run
        self._first = self._agent = next(iter(run.agents.values()))
        self._errors: dict[str, None] = {}
        self._reply: Result | None = None
        self._halt: Halt | None = None
        self._model_calls = 0
        self._unfinished = _NO_ANSWER_YET
        run.events.append(Event("request", run.setup.user, 0, run.task, self._first.name))

    @property
    def now_ms(self) -> int:
        return self._run.clock.ms

    @property
    def event_count(self) -> int:
        return len(self._run.events)

    @property
    def crashed(self) -> bool:
        return self._unfinished.startswith(_FAILED)

    @abstractmethod
    def complete(self, request: ModelRequest) -> ModelCall:
        """The model's reply with its bill, or RequestRefused."""

    @abstractmethod
    def call_tool(self, name: str, arguments: str | bytes) -> str:
        """The tool's result, or RequestRefused with its error. `arguments` is JSON text."""

    @abstractmethod
    def trace(self) -> Trace:
        """The run so far."""

    @property
    def is_over(self) -> bool:
        return self._halt is not None

    def count(self, request: ModelRequest) -> int:
        """The input tokens that `complete` would bill."""
        context = self._opening(request)
        for message in with_their_calls(request.messages):
            context.add(context.block(BLOCK_KINDS[message.role], "", message))
        return context.prompt().tokens

    def sleep(self, ms: int) -> None:
        self._open()
        if not 0 <= ms <= MAX_SLEEP_MS:
            raise RequestRefused(400, "bad_sleep", "A sleep takes from 0 seconds to 24 hours.")
        if ms:
            self._emit("guard", f"The program waits for {exact_duration(ms)}.", rule="sleep")
            self._pass(self._run.spend(ms, self._agent.name, "wait", ()))

    def answer(self, text: str | None) -> None:
        """What the program itself tells the user. Without this, it is the model's last reply."""
        if self._halt:
            return
        self._unfinished = _NO_ANSWER_YET
        if text is None:
            self._reply, self._unfinished = None, "The program ended with no answer."
        else:
            self._take_answer(text)

    def crash(self, cause: str) -> None:
        """The program has ended with an error, whatever the model last said."""
        self._reply, self._unfinished = None, _FAILED + cause

    def finish(self, failure: str = "") -> None:
        """The program's process has ended. What it said of its own ending is kept."""
        if self._unfinished != _NO_ANSWER_YET:
            return
        if failure:
            self.crash(failure)
        elif self._reply is None:
            self.answer(self._presumed_answer())

    def record_refusal(self, refusal: RequestRefused) -> None:
        """Put a refused request in the transcript."""
        if self._halt:
            return
        if refusal.code == "unsupported":
            self._reply = None
        with suppress(RequestRefused):  # the run is full, and the next request is told so
            text = str(refusal)[:LONGEST_REFUSAL]
            self._emit("guard", text, rule="refused", ok=False, detail=refusal.code)

    @abstractmethod
    def _opening(self, request: ModelRequest) -> Context:
        """A context with the request's system prompt and tools."""

    @abstractmethod
    def _take_answer(self, text: str) -> None: ...

    @abstractmethod
    def _work(self, work: Work[T]) -> T:
        """Run the clock until the work is done, or raises Halt."""

    def _presumed_answer(self) -> str | None:
        """The answer to assume for a program that has exited without stating one."""
        return None

    @property
    def _is_waiting(self) -> bool:
        """Whether the program may still be running. An exercise's run is seen only once it ends."""
        return self.own_agent and (self._ending(), self._unfinished) == (UNFINISHED, _NO_ANSWER_YET)

    def _ending(self) -> str:
        if self._halt:
            return self._halt.ending
        return "replied" if self._reply else UNFINISHED

    def _stop(self, at_ms: int) -> Event:
        """The last event of a run that has no reply."""
        text = self._halt.text if self._halt else self._unfinished
        return Event("stop", self._first.name, at_ms, text, ok=False, rule=self._ending())

    def _count_model_call(self) -> None:
        self._open()
        if self._model_calls == MAX_MODEL_CALLS:
            limit = f"Stopped at the limit of {MAX_MODEL_CALLS} model calls in one run."
            raise self._stopped(Halt("step_limit", limit))
        self._model_calls += 1
        self._reply, self._unfinished = None, _NO_ANSWER_YET

    def _arguments(self, tool: str, sent: str | bytes) -> str:
        """The arguments as the engine writes them. It refuses a call that cannot be made."""
        self._open()
        args = _as_object(sent)
        if tool not in (held := [each.name for each in self.tools]):
            cause = f"404 Not Found: {unknown('tool', tool, held)}"
            raise RequestRefused(404, "unknown_tool", cause)
        return args

    def _tool_error(self, result: Result) -> RequestRefused:
        error = result.text.removeprefix("Error: ")
        self._errors[error] = None
        status = http_status(error, 504)
        return RequestRefused(400 if status in _FOR_BROWSERS else status, "tool_error", error)

    def _respond(self, text: str, rule: str = "") -> None:
        self._emit("respond", text, peer=self.setup.user, rule=rule)
        self._reply = Result(text, outcome="not_judged")

    def _emit(self, kind: EventKind, text: str, **more: Any) -> None:
        self.weight += 2000 + 4 * len(text)
        try:
            self._run.emit(kind, self._agent, text, **more)
        except Halt as halt:
            raise self._stopped(halt) from None

    def _pass(self, work: Work[T]) -> T:
        """The work's result, or RequestRefused with what cut it short."""
        try:
            return self._work(work)
        except Halt as halt:
            if halt.ending == "context_window":
                raise RequestRefused(400, "context_length_exceeded", halt.text) from None
            if halt.ending == "model_error":
                status = http_status(halt.cause, 408)
                raise RequestRefused(status, "model_error", halt.cause) from None
            raise self._stopped(halt) from None

    def _stopped(self, halt: Halt) -> RequestRefused:
        self._halt, self._reply = halt, None
        text = f"{CANNOT_ANSWER} {halt.text}" if halt.ending == OFF_SCRIPT else halt.text
        return RequestRefused(400, halt.ending, text)

    def _open(self) -> None:
        if self._halt:
            raise RequestRefused(400, "run_over", f"This run is over. {self._halt.text}")


def without_guards(setup: Setup) -> Setup:
    """Guards are the program's to write."""
    settings = {key: getattr(setup.harness, key) for key in NOT_GUARDS}
    return replace(setup, harness=_NO_SETTINGS.model_copy(update=settings))


def http_status(error: str, for_a_timeout: int) -> int:
    if timed_out(error):
        return for_a_timeout
    return status_of(error) or (503 if may_pass(error) else 400)


@cached_by_text(len)
def _as_object(arguments: str | bytes) -> str:
    try:
        parsed = json.loads(arguments or "{}", parse_constant=float)
        text = json.dumps(parsed, ensure_ascii=False, allow_nan=False)
        text.encode()
    except (ValueError, RecursionError) as error:
        cause = f"400 Bad Request: the arguments are not JSON ({error})"
        raise RequestRefused(400, "bad_arguments", cause) from None
    if not isinstance(parsed, dict):
        raise RequestRefused(400, "bad_arguments", "400 Bad Request: send one JSON object")
    return text
