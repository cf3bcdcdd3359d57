"""A run whose loop is somebody else's program: it answers one request at a time.

The world, its faults and its judge are the engine's. Time is virtual, so nothing here waits. The
same requests in the same order give the same run, so a run can be stored as its requests.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from simulator.engine import tools
from simulator.engine.calls import may_pass, status_of, timed_out
from simulator.engine.clock import Work
from simulator.engine.context import Context, tool_schema
from simulator.engine.decisions import Answer
from simulator.engine.guards import window
from simulator.engine.halt import OFF_SCRIPT, Halt
from simulator.engine.loop import ask_model
from simulator.engine.stand_ins.playbook import PlaybookModel
from simulator.engine.start import traced
from simulator.engine.state import Job, Result
from simulator.metering.chat import Message, Schema
from simulator.metering.figures import exact_duration
from simulator.programs import caveats
from simulator.programs.conversation import check_pairs, reads_as_error, with_their_calls
from simulator.programs.python_text import as_read
from simulator.programs.state import LiveState
from simulator.providers.incoming import CANNOT_ANSWER, ModelRequest, RequestRefused
from simulator.scenario.harness import Harness
from simulator.scenario.problems import unknown
from simulator.scenario.scenario import Setup
from simulator.scenario.script import Action, links
from simulator.trace import NOT_JUDGED, UNFINISHED, Block, BlockKind, Event, ModelCall, Trace

MAX_MODEL_CALLS = 250
LONGEST_REFUSAL = 2000
_MOST_CAVEATS = 20
"""A prompt that changes at every call would fill the transcript with them."""
MAX_SLEEP_MS = 24 * 3_600_000
NOT_GUARDS = (
    "case", "seed", "slip_rate", "model", "context_window", "prompt_cache", "system_padding",
    "reasoning_tokens",
    "drop_thoughts", "input_price", "cached_price", "output_price",
)  # fmt: skip
"""The settings that still apply. Every other is a guard, and guards are the student's to write."""
_NO_ANSWER_YET = "The program has given no answer so far."
_WAITING = "Waiting for your program's next request, or for its answer."
_FOR_BROWSERS = (407, 421, 425)
"""At these statuses, as at 408, a browser fails the request or sends it again by itself."""
_FAILED = "The program failed: "
_KINDS: dict[str, BlockKind] = {"user": "request", "assistant": "reply", "tool": "observation"}

T = TypeVar("T")


class Unsuitable(ValueError):
    """The scenario has no agent whose loop a student could write."""


class LiveRun:
    def __init__(self, setup: Setup, own_agent: bool = False) -> None:
        """Without `own_agent` it is an exercise's, whose marks say what a request lacked."""
        self.setup, self.own_agent = for_a_student(setup), own_agent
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
        self._returned: defaultdict[str, dict[str, None]] = defaultdict(dict)
        """The results that each tool has given, in order."""
        self._caveats: set[str] = set()
        self._has_instructions = False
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
        """The events of `trace`, which adds a stop to a run that ended with no reply."""
        return self.event_count + (self._ending() != "replied" and not self._is_waiting)

    @property
    def _is_waiting(self) -> bool:
        """Nothing says that the program has ended. An exercise's run is seen only afterwards."""
        return self.own_agent and (self._ending(), self._unfinished) == (UNFINISHED, _NO_ANSWER_YET)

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
        if isinstance(decision, Answer):
            self._respond(decision.result.text)
        return self._run.model_calls[-1]

    def count(self, request: ModelRequest) -> int:
        """The input tokens that `complete` would bill."""
        context = self._opening(request)
        for message in with_their_calls(request.messages):
            context.add(context.block(_KINDS[message.role], "", message))
        return context.prompt().tokens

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
        self._emit("observe", result.text, tool=name, ok=result.ok, padding=result.padding)
        if result.ok:
            self._returned[name][result.text] = None
            return result.text
        error = result.text.removeprefix("Error: ")
        self._errors[error] = None
        status = _status(error, 504)
        raise RequestRefused(400 if status in _FOR_BROWSERS else status, "tool_error", error)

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

    def trace(self) -> Trace:
        """The run so far."""
        trace = traced(self._run, self._reply, self._ending())
        if self._is_waiting:  # a wrong deed stays wrong, whatever comes next
            is_open = trace.outcome != "wrong"
            return _because(replace(trace, outcome=NOT_JUDGED), _WAITING) if is_open else trace
        if self._reply and not self._halt:
            if self._has_instructions and trace.judgement:
                return _because(trace, f"{trace.judgement.why} {caveats.UNFOLLOWED}")
            return trace
        text = self._halt.text if self._halt else self._unfinished
        stop = Event("stop", self._agent.name, self.now_ms, text, ok=False, rule=trace.ending)
        return replace(trace, events=(*trace.events, stop))

    def _ending(self) -> str:
        if self._halt:
            return self._halt.ending
        return "replied" if self._reply else UNFINISHED

    def _take_in(self, request: ModelRequest) -> None:
        """The model keeps nothing, so the context becomes what was sent, even if it is refused."""
        agent = self._agent
        agent.context = self._opening(request)
        self.weight += 2 * (len(request.system) + len(repr(request.tools)))
        used: Counter[Message] = Counter()
        for message in with_their_calls(request.messages):
            agent.context.add(self._block(message, used[message]))
            used[message] += 1
        check_pairs(request.messages)
        if not any(m.role == "user" and self.task in m.text for m in request.messages):
            raise RequestRefused(
                400,
                "no_task",
                "This model is a stand-in that knows one task, and no user message holds it. "
                f"Send this text: {self.task}",
            )
        if self.own_agent:
            caveats.check_tools(request, self.tools)
            self._own_up(caveats.about_request(request, self.system, self.tools))
            self._own_up(self._about_latest_results())
        unfollowed = list(caveats.about_instructions(request, self.system, self.task))
        self._has_instructions |= bool(unfollowed)
        self._own_up(unfollowed)
        agent.withheld = frozenset(self.setup.tools) - {schema.name for schema in request.tools}
        self._stand_in.parallel = request.parallel

    def _opening(self, request: ModelRequest) -> Context:
        """A context with the request's system prompt and tools."""
        run, agent = self._run, self._agent
        family = run.profile(self.model).family
        padding = (agent.spec.system_padding or 0) + (run.harness.system_padding or 0)
        context = Context(agent.name, family, request.system, padding, run.ids)
        for schema in request.tools:
            context.offer(schema)
        return context

    def _block(self, message: Message, repeat: int) -> Block:
        """A message that is sent again keeps its block, so the player can show what is new."""
        known = self._blocks[message]
        if repeat == len(known):
            self.weight += 1000 + 2 * len(repr(message))
            if message.answers:
                known.append(self._result(message.answers.name or "no call", message))
            else:
                source = self.setup.user if message.role == "user" else self._agent.name
                known.append(self._agent.context.block(_KINDS[message.role], source, message))
        return known[repeat]

    def _result(self, tool: str, sent: Message) -> Block:
        """It is billed and shown as it was sent, however the stand-in reads it."""
        read = replace(sent, text=as_read(sent.text, self._returned[tool]))
        failed = any(reads_as_error(each, self._errors) for each in (sent, read))
        block = self._agent.context.block("observation", tool, replace(sent, error=failed))
        if read != sent and not failed:
            self.weight += 2 * len(read.text)
            self._run.pointers[block.id] = replace(block, message=read)
        return block

    def _about_latest_results(self) -> Iterator[str]:
        for block in reversed(self._agent.context.blocks):
            if block.kind == "reply":
                return
            tool, read = block.source, window.in_full(self._run, block).message
            if read.answers and not read.error and tool in self.setup.tools:
                yield from caveats.about_result(tool, read.text, self._returned[tool])

    def _own_up(self, sentences: Iterable[str]) -> None:
        """Put each caveat in the transcript, once in a run."""
        for text in sentences:
            if len(self._caveats) == _MOST_CAVEATS:
                return
            if text not in self._caveats:
                self._caveats.add(text)
                self._emit("guard", text, rule="ignored")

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


def _because(trace: Trace, why: str) -> Trace:
    return replace(trace, judgement=trace.judgement and replace(trace.judgement, why=why))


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
