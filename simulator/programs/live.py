"""A run whose loop is somebody else's program, and whose model follows a playbook.

The world, its faults and its judge are the engine's. Time is virtual, so nothing here waits. The
same requests in the same order give the same run, so a run can be stored as its requests.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import blake2b
from typing import Any

from simulator.engine import tools
from simulator.engine.clock import Work
from simulator.engine.context import Context, tool_schema
from simulator.engine.decisions import Answer
from simulator.engine.guards import window
from simulator.engine.halt import Halt
from simulator.engine.loop import ask_model
from simulator.engine.stand_ins.playbook import PlaybookModel
from simulator.engine.start import traced
from simulator.engine.state import Job, RunState
from simulator.engine.trace import NOT_JUDGED, Block, ModelCall, Trace
from simulator.metering.chat import Call, Message
from simulator.programs import caveats
from simulator.programs.conversation import check_pairs, reads_as_error, with_their_calls
from simulator.programs.python_text import as_read
from simulator.programs.served import (
    BLOCK_KINDS,
    MOST_CAVEATS,
    WAITING,
    ServedRun,
    T,
    without_guards,
)
from simulator.programs.world_prompts import opening
from simulator.providers.incoming import ModelRequest, RequestRefused, check_plain
from simulator.scenario.scenario import Setup
from simulator.scenario.script import Action, links
from simulator.scenario.teaching import EventKind


class Unsuitable(ValueError):
    """The scenario has no agent whose loop a student could write."""


class _LiveState(RunState):
    """Its model writes calls for another program to read."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._allowed = None  # it outlives the page that built it, and cannot be played again
        self._malformed_calls = {malformed.tool: malformed for malformed in setup.malformed_calls}

    def new_call(self, name: str, arguments: str) -> Call:
        """With a seed, the call's id is as hard to guess as a real provider's."""
        if malformed := self._malformed_calls.pop(name, None):
            name, arguments = malformed.applied_to(arguments)
        call = super().new_call(name, arguments)
        if self.harness.seed is None:
            return call
        digest = blake2b(f"{self.harness.seed} {call.id}".encode(), digest_size=5)
        return Call(f"call_{digest.hexdigest()}", name, arguments)


class LiveRun(ServedRun):
    def __init__(self, setup: Setup, own_agent: bool = False) -> None:
        """Only an `own_agent` run gets caveats on its requests. In an exercise, marks say that."""
        super().__init__(run := _LiveState(for_a_student(setup)), own_agent)
        agent = self._agent
        self._job = Job(None, agent, ())
        assert isinstance(agent.stand_in, PlaybookModel)
        self._stand_in = agent.stand_in
        self.model = str(agent.model)
        self.system = agent.context.system
        self.tools = tuple(
            tool_schema(name, setup.tools[name], setup.true_facts())
            for name in agent.spec.tools or ()
        )
        agent.context = Context(agent.name, None, "", 0, run.ids)  # nothing has been sent yet
        self._blocks: defaultdict[Message, list[Block]] = defaultdict(list)
        self._returned: defaultdict[str, dict[str, None]] = defaultdict(dict)
        """The results that each tool has given, in order."""
        self._caveats: set[str] = set()
        self._has_instructions = False

    @property
    def step_count(self) -> int:
        """The events of `trace`, which adds a stop to a run that ended with no reply."""
        return self.event_count + (self._ending() != "replied" and not self._is_waiting)

    def complete(self, request: ModelRequest) -> ModelCall:
        check_plain(request)
        self._count_model_call()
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
        check_plain(request)
        return super().count(request)

    def call_tool(self, name: str, arguments: str | bytes) -> str:
        args, first = self._arguments(name, arguments), self.event_count
        self._emit("act", f"{name}({'' if args == '{}' else args})", tool=name)
        action = Action.model_construct(call=name, args=args)
        result = self._pass(tools.attempt(self._run, self._agent, action, (), first))
        self._emit("observe", result.text, tool=name, ok=result.ok, padding=result.padding)
        if not result.ok:
            raise self._tool_error(result)
        self._returned[name][result.text] = None
        return result.text

    def trace(self) -> Trace:
        trace = traced(self._run, self._reply, self._ending())
        if self._is_waiting:  # a wrong deed stays wrong, whatever comes next
            is_open = trace.outcome != "wrong"
            return _because(replace(trace, outcome=NOT_JUDGED), WAITING) if is_open else trace
        if self._reply and not self._halt:
            if self._has_instructions and trace.judgement:
                return _because(trace, f"{trace.judgement.why} {caveats.UNFOLLOWED}")
            return trace
        return replace(trace, events=(*trace.events, self._stop(self.now_ms)))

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
        run, agent = self._run, self._agent
        family = run.profile(self.model).family
        padding = (agent.spec.system_padding or 0) + (run.harness.system_padding or 0)
        return opening(agent.name, family, padding, request, run.ids)

    def _block(self, message: Message, repeat: int) -> Block:
        """A message that is sent again keeps its block, so the player can show what is new."""
        known = self._blocks[message]
        if repeat == len(known):
            self.weight += 1000 + 2 * len(repr(message))
            if message.answers:
                known.append(self._result(message.answers.name or "no call", message))
            else:
                source = self.setup.user if message.role == "user" else self._agent.name
                known.append(self._agent.context.block(BLOCK_KINDS[message.role], source, message))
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
            if len(self._caveats) == MOST_CAVEATS:
                return
            if text not in self._caveats:
                self._caveats.add(text)
                self._emit("guard", text, rule="ignored")

    def _take_answer(self, text: str) -> None:
        """The model's last reply, with or without its thought, is in the transcript already."""
        calls = self._run.model_calls
        last_words = calls[-1].reply.message.text if calls else ""
        if self._reply is None or text not in (self._reply.text, last_words):
            self._respond(text, rule="program")

    def _emit(self, kind: EventKind, text: str, **more: Any) -> None:
        self.weight += 24 * len(self._blocks)
        super()._emit(kind, text, **more)

    def _work(self, work: Work[T]) -> T:
        def caught() -> Work[T | Halt]:
            try:
                return (yield from work)
            except Halt as halt:
                return halt

        clock = self._run.clock
        done: Any = clock.run(until=clock.process(caught()))
        if isinstance(done, Halt):
            raise done
        return done  # type: ignore[no-any-return]


def for_a_student(setup: Setup) -> Setup:
    """The setup without its guards, or Unsuitable."""
    name, agent = next(iter(setup.agents.items()))
    alone = all(move == "call" for _, move, _, _ in links(agent.turns))
    if not (agent.playbook and alone and agent.model in setup.models):
        raise Unsuitable(
            "your own loop needs a scenario whose first agent is a model with a playbook, and "
            f"which calls only tools; '{name}' is not. Try react"
        )
    return without_guards(setup)


def _because(trace: Trace, why: str) -> Trace:
    return replace(trace, judgement=trace.judgement and replace(trace.judgement, why=why))
