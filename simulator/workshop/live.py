"""A run whose loop is somebody else's program: it answers one request at a time.

The world, its faults and its judge are the engine's. Time is virtual, so nothing here waits. The
same requests in the same order give the same run, so a run can be stored as its requests.
"""

import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from simulator.engine import tools
from simulator.engine.calls import may_pass, status_of, timed_out
from simulator.engine.clock import Work
from simulator.engine.context import Context, tool_schema
from simulator.engine.decisions import Answer
from simulator.engine.halt import OFF_SCRIPT, Halt
from simulator.engine.loop import ask_model
from simulator.engine.models.playbook import PlaybookModel
from simulator.engine.start import traced
from simulator.engine.state import Job, Result
from simulator.metering.chat import Call, Message, Schema
from simulator.metering.figures import exact_duration
from simulator.scenario.harness import Harness
from simulator.scenario.problems import unknown
from simulator.scenario.scenario import Setup
from simulator.scenario.script import Action, links
from simulator.trace import UNFINISHED, Block, BlockKind, Event, ModelCall, Trace
from simulator.workshop.conversation import (
    ModelRequest,
    RequestRefused,
    check_pairs,
    reads_as_error,
    with_their_calls,
)
from simulator.workshop.state import LiveState

MAX_MODEL_CALLS = 250
LONGEST_REFUSAL = 2000
MAX_SLEEP_MS = 24 * 3_600_000
CANNOT_ANSWER = "The stand-in cannot answer, and will not invent a reply."
NOT_GUARDS = (
    "case", "seed", "slip_rate", "model", "context_window", "prompt_cache", "system_padding",
    "reasoning_tokens",
    "drop_thoughts", "input_price", "cached_price", "output_price",
)  # fmt: skip
"""The settings that still apply. Every other is a guard, and guards are the student's to write."""
_NO_ANSWER_YET = "The program has given no answer so far."
_FAILED = "The program failed: "
_KINDS: dict[str, BlockKind] = {"user": "request", "assistant": "reply", "tool": "observation"}

T = TypeVar("T")


class Unsuitable(ValueError):
    """The scenario has no agent whose loop a student could write."""


class LiveRun:
    def __init__(self, setup: Setup) -> None:
        self.setup = for_a_student(setup)
        self._run = run = LiveState(self.setup)
        self._agent = agent = next(iter(run.agents.values()))
        self._job = Job(None, agent, ())
        assert isinstance(agent.stand_in, PlaybookModel)
        self._stand_in = agent.stand_in
        self.task, self.model = run.task, str(agent.model)
        self.system = agent.context.system
        self.tools: tuple[Schema, ...] = tuple(
            tool_schema(name, setup.tools[name], setup.true_facts())
            for name in agent.spec.tools or ()
        )
        agent.context = Context(agent.name, None, "", 0, run.ids)  # nothing has been sent yet
        self._blocks: defaultdict[Message, list[Block]] = defaultdict(list)
        self._errors: dict[str, None] = {}
        self._unanswered: list[Call] = []
        self._reply: Result | None = None
        self._halt: Halt | None = None
        self._requests = 0
        self.weight = 0
        """Roughly the bytes that its events and messages keep alive."""
        self._unfinished = _NO_ANSWER_YET
        run.events.append(Event("request", setup.user, 0, run.task, agent.name))

    @property
    def now_ms(self) -> int:
        return self._run.clock.ms

    @property
    def event_count(self) -> int:
        return len(self._run.events)

    @property
    def step_count(self) -> int:
        """The events of `trace`, which adds a stop to a run that has no reply."""
        return self.event_count + (self._ending() != "replied")

    @property
    def crashed(self) -> bool:
        return self._unfinished.startswith(_FAILED)

    def complete(self, request: ModelRequest) -> ModelCall:
        """The model's reply with its bill, or RequestRefused."""
        self._open()
        if (requests := self._requests + 1) > MAX_MODEL_CALLS:
            limit = f"Stopped at the limit of {MAX_MODEL_CALLS} model calls in one run."
            raise self._stopped(Halt("step_limit", limit))
        self._requests, self._reply, self._unfinished = requests, None, _NO_ANSWER_YET
        try:
            self._take_in(request)
            decision = self._pass(ask_model(self._run, self._job))
        except RequestRefused as refusal:
            self.record_refusal(refusal)
            raise
        call = self._run.model_calls[-1]
        self._unanswered = list(call.reply.message.calls)
        if isinstance(decision, Answer):
            self._respond(decision.result.text)
        return call

    def call_tool(self, name: str, arguments: str | bytes) -> str:
        """The tool's result, or RequestRefused with its error. `arguments` is JSON text."""
        self._open()
        args, first = _as_object(arguments), len(self._run.events)
        if name not in (held := [tool.name for tool in self.tools]):
            raise RequestRefused(
                404, "unknown_tool", f"404 Not Found: {unknown('tool', name, held)}"
            )
        self._emit("act", f"{name}({'' if args == '{}' else args})", tool=name)
        action = Action.model_construct(call=name, args=args)
        result = self._pass(tools.attempt(self._run, self._agent, action, (), first))
        self._hold_until_told(name, result)
        self._emit("observe", result.text, tool=name, ok=result.ok, padding=result.padding)
        if result.ok:
            return result.text
        error = result.text.removeprefix("Error: ")
        self._errors[error] = None
        raise RequestRefused(_status(error, 504), "tool_error", error)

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
        elif self._reply is None or text not in (self._reply.text, self._last_words()):
            self._respond(text, rule="program")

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
            self.answer(None)

    def record_refusal(self, refusal: RequestRefused) -> None:
        """Put a refused request in the transcript."""
        if self._halt:
            return
        if refusal.code == "unsupported":
            self._reply = None
        with suppress(RequestRefused):  # the run is full, and the next request is told so
            text = str(refusal)[:LONGEST_REFUSAL]
            self._emit("guard", text, rule="refused", ok=False, detail=refusal.code)

    def trace(self, ending: str = "") -> Trace:
        """The run so far. If it has no reply, `ending` says why in a sentence."""
        trace = traced(self._run, self._reply, self._ending())
        if self._reply and not self._halt:
            return trace
        text = self._halt.text if self._halt else ending or self._unfinished
        stop = Event("stop", self._agent.name, self.now_ms, text, ok=False, rule=trace.ending)
        return replace(trace, events=(*trace.events, stop))

    def _ending(self) -> str:
        if self._halt:
            return self._halt.ending
        return "replied" if self._reply else UNFINISHED

    def _take_in(self, request: ModelRequest) -> None:
        """The model keeps nothing, so the agent's context becomes whatever was sent."""
        check_pairs(request.messages)
        if not any(m.role == "user" and self.task in m.text for m in request.messages):
            raise RequestRefused(
                400,
                "no_task",
                "This model is a stand-in that knows one task, and no user message holds it. "
                f"Send this text: {self.task}",
            )
        run, agent = self._run, self._agent
        family = run.profile(self.model).family
        padding = (agent.spec.system_padding or 0) + (run.harness.system_padding or 0)
        agent.context = Context(agent.name, family, request.system, padding, run.ids)
        for schema in request.tools:
            agent.context.offer(schema)
        self.weight += 2 * (len(request.system) + len(repr(request.tools)))
        used: Counter[Message] = Counter()
        for message in with_their_calls(request.messages):
            agent.context.add(self._block(message, used[message]))
            used[message] += 1
        agent.withheld = frozenset(self.setup.tools) - {schema.name for schema in request.tools}
        self._stand_in.parallel = request.parallel

    def _block(self, message: Message, repeat: int) -> Block:
        """A message that is sent again keeps its block, so the player can show what is new."""
        known = self._blocks[message]
        if repeat == len(known):
            source = self.setup.user if message.role == "user" else self._agent.name
            read = message
            if message.answers:
                source = message.answers.name
                read = replace(message, error=reads_as_error(message, self._errors))
            self.weight += 1000 + 2 * len(repr(message))
            known.append(self._agent.context.block(_KINDS[message.role], source, read))
        return known[repeat]

    def _hold_until_told(self, tool: str, result: Result) -> None:
        """Draw a result in the context, until the next request shows what was really sent."""
        if call := next((call for call in self._unanswered if call.name == tool), None):
            self._unanswered.remove(call)
            message = Message("tool", result.text, answers=call, error=not result.ok)
            self._agent.context.add(self._agent.context.block("observation", tool, message))

    def _respond(self, text: str, rule: str = "") -> None:
        self._emit("respond", text, peer=self.setup.user, rule=rule)
        self._reply = Result(text, outcome="not_judged")

    def _last_words(self) -> str:
        """The model's whole last message, with its thought."""
        calls = self._run.model_calls
        return calls[-1].reply.message.text if calls else ""

    def _emit(self, kind: Any, text: str, **more: Any) -> None:
        self.weight += 2000 + 4 * len(text) + 24 * len(self._blocks)
        try:
            self._run.emit(kind, self._agent, text, **more)
        except Halt as halt:
            raise self._stopped(halt) from None

    def _pass(self, work: Work[T]) -> T:
        """Run the clock until the work is done."""

        def caught() -> Work[T | Halt]:
            try:
                return (yield from work)
            except Halt as halt:
                return halt

        clock = self._run.clock
        done: Any = clock.run(until=clock.process(caught()))
        if not isinstance(done, Halt):
            return done  # type: ignore[no-any-return]
        if done.ending == "context_window":
            raise RequestRefused(400, "context_length_exceeded", done.text)
        if done.ending == "model_error":
            raise RequestRefused(_status(done.cause, 408), "model_error", done.cause)
        raise self._stopped(done)

    def _stopped(self, halt: Halt) -> RequestRefused:
        self._halt, self._reply = halt, None
        text = f"{CANNOT_ANSWER} {halt.text}" if halt.ending == OFF_SCRIPT else halt.text
        return RequestRefused(400, halt.ending, text)

    def _open(self) -> None:
        if self._halt:
            raise RequestRefused(400, "run_over", f"This run is over. {self._halt.text}")


def for_a_student(setup: Setup) -> Setup:
    """The setup without its guards, or Unsuitable."""
    name, agent = next(iter(setup.agents.items()))
    alone = all(move == "call" for _, move, _, _ in links(agent.turns))
    if not (agent.playbook and alone and agent.model in setup.models):
        raise Unsuitable(
            "your own loop needs a scenario whose first agent is a model with a playbook, and "
            f"which calls only tools; '{name}' is not. Try react"
        )
    harness = Harness().model_copy(update={key: getattr(setup.harness, key) for key in NOT_GUARDS})
    return replace(setup, harness=harness)


def _as_object(arguments: str | bytes) -> str:
    """As the engine writes arguments."""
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


def _status(error: str, for_a_timeout: int) -> int:
    if timed_out(error):
        return for_a_timeout
    return status_of(error) or (503 if may_pass(error) else 400)
