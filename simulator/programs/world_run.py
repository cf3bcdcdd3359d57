"""A run of any program in a world with `decisions`. Its agents are whoever the program names.

Each request says when it starts, so requests overlap on the run's clock though they are answered
one by one. docs/dev/program-runs.md describes it.
"""

from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any

from simulator.caching import cached_by_text
from simulator.engine import tools
from simulator.engine.calls import canonical
from simulator.engine.chance import Toss
from simulator.engine.clock import Work
from simulator.engine.context import Context, tool_schema
from simulator.engine.faults import fault_cause
from simulator.engine.halt import OFF_SCRIPT
from simulator.engine.model_calls import call_model
from simulator.engine.state import AgentState, Job
from simulator.engine.trace import (
    NOT_JUDGED,
    REAL_REPLY,
    Beliefs,
    Block,
    Conversation,
    Grounds,
    Judgement,
    Lines,
    Measured,
    ModelCall,
    Span,
    Trace,
)
from simulator.metering.chat import Message
from simulator.programs import real_model, stand_in
from simulator.programs.arrivals import Arrivals
from simulator.programs.judge import judge
from simulator.programs.real_turns import RealTurns
from simulator.programs.roster import PERSON, AgentRoster, Talk
from simulator.programs.served import (
    MOST_CAVEATS,
    WAITING,
    ServedRun,
    T,
    http_status,
    without_guards,
)
from simulator.programs.world_prompts import Prompts, with_errors_marked
from simulator.programs.world_state import WorldState
from simulator.programs.world_trace import billed, world_trace
from simulator.providers.incoming import ModelRequest, RequestRefused
from simulator.providers.payload import Json
from simulator.scenario.actors import HUMAN
from simulator.scenario.files import MAX_AGENTS
from simulator.scenario.scenario import Setup
from simulator.scenario.script import Action
from simulator.scenario.teaching import EventKind

PERSON_MS = 4 * 60_000


class WorldRun(ServedRun):
    _run: WorldState

    def __init__(
        self,
        setup: Setup,
        snapshots: bool = True,
        *,
        own_agent: bool = False,
        shipped: bool = True,
    ) -> None:
        """A program that is not `shipped` is told wherever the stand-in leaves its words unread."""
        setup = without_guards(setup)
        assert setup.program
        super().__init__(WorldState(setup, snapshots=snapshots), own_agent)
        self.setup, self._shipped = setup, shipped
        self._outline, self._facts = setup.program.outline, self._run.truth.at_start
        self.model = setup.harness.model or setup.program.model
        self._policy = self._outline.policy(self._facts)[0]
        self.system = f"{self._policy} {stand_in.ending(self._outline)}"
        self.tools = tuple(tool_schema(n, tool, self._facts) for n, tool in setup.tools.items())
        self._roster = AgentRoster(setup.tools, (setup.user, self._first.name, PERSON))
        self._prompts = Prompts(self._run)
        self._caveats: dict[stand_in.Caveat, None] = {}
        self._arrivals = Arrivals(self._outline)
        self._lines: Lines = ()
        self.crashed_at: Lines = ()
        self._earliest_ms = self._latest_ms = self._coins = 0
        self._was_timed = False
        self._ended_ms: int | None = None
        self._real = RealTurns(self._run, setup.responder) if setup.responder else None

    @property
    def world(self) -> Json:
        """What a program is told of its world, in the response to `GET task`."""
        outline = self._outline
        return {
            "policy": self._policy,
            "ending": stand_in.ending(outline),
            "facts": list(outline.facts),
            "decisions": list(outline.decisions),
            "kinds": outline.kinds,
            "actions": list(outline.receipts),
            "sources": [
                {
                    "name": source.name,
                    "takes": source.takes,
                    "gives": [fact for fact in source.gives if fact in outline.facts],
                    "wave": source.wave,
                }
                for source in outline.sources
            ],
        }

    @property
    def conversations(self) -> tuple[Conversation, ...]:
        end = self._end_ms
        begun = (talk for talk in self._roster.talks if talk.start_ms <= end)
        return tuple(talk.record(end) for talk in sorted(begun, key=lambda talk: talk.start_ms))

    def begin(self, at_ms: int | None = None, lines: Lines = (), agent: str = "") -> None:
        """Set the clock for the next request, and note who sends it from which lines.

        A request that states no time starts when all before it have ended. Its program cannot have
        counted the time that it took either, so no later request may start before its end.
        """
        self._latest_ms = max(self._latest_ms, self.now_ms)
        if not self._was_timed:
            self._earliest_ms = self.now_ms
        self._was_timed = at_ms is not None
        self._run.clock.time = self._latest_ms if at_ms is None else max(at_ms, self._earliest_ms)
        self._agent, self._lines = self._first, lines
        self._roster.sender = agent

    def complete(self, request: ModelRequest) -> ModelCall:
        self._count_model_call()
        self._ended_ms = None
        if self._roster.sender and not request.name:
            request = replace(request, name=self._roster.sender)
        request = with_errors_marked(request, tuple(self._errors))
        talk = self._talk_of(request)
        self._take_in(talk, request)
        if not self._shipped and (caveat := self._arrivals.too_soon(request, self.now_ms)):
            self._own_up(caveat)
        try:
            return self._turn(talk, request)
        except RequestRefused as refusal:
            if refusal.code == "unsupported":
                self._caveats[stand_in.Caveat(str(refusal), "gave_up")] = None
            if not self._halt:
                self._close(talk, str(refusal), failure=refusal.code)
            raise

    def question(self, request: ModelRequest) -> Json:
        """What a real model would be asked, if this request came next."""
        number = len(self._run.model_calls) + 1
        request = with_errors_marked(request, ())
        return real_model.chat_request(request, self.setup.harness.seed, number)

    def call_tool(self, name: str, arguments: str | bytes) -> str:
        args, run = self._arguments(name, arguments), self._run
        talk = self._roster.caller(name, args)
        self._go_on_in(talk)
        first, start = self.event_count, self.now_ms
        about = {"tool": name, "call": f"t{len(run.tool_calls) + 1}"}
        held = talk.beliefs if talk else None
        self._emit("act", f"{name}({'' if args == '{}' else args})", beliefs=held, **about)
        # The luck is the program's, whoever asked, so that an agent's name changes nothing.
        result = self._pass(tools.attempt(run, self._first, _action(name, args), (), first))
        if run.snapshots:
            run.tool_calls[-1] = replace(run.tool_calls[-1], agent=self._agent.name)
            run.spans.append(Span(self._agent.name, "wait", start, self.now_ms))
        if self.setup.responder:  # padding stands for text that nobody could send it
            result = replace(result, padding=0)
        self._emit("observe", result.text, ok=result.ok, padding=result.padding, **about)
        if not result.ok:
            raise self._tool_error(result)
        self._prompts.returned(result)
        if not self._shipped:
            self._arrivals.note(result.text, self.now_ms, name)
        return result.text

    def ask_person(self, text: str) -> str:
        self._open()
        talk = self._start(self._run.agent(PERSON, HUMAN), self._roster.held_up(), text)
        self._agent = talk.agent
        self._pass(self._run.spend(PERSON_MS, PERSON, "work", ()))
        try:
            forced = self._suffer_fault(talk)
        except RequestRefused as refusal:
            self._close(talk, str(refusal), failure=refusal.code)
            raise
        reply = stand_in.approval(self._outline, self._facts, text) if forced is None else forced
        self._close(talk, reply, is_forced=forced is not None)
        return reply

    def sleep(self, ms: int) -> None:
        self._go_on_in(self._roster.waiting())
        super().sleep(ms)

    def answer(self, text: str | None) -> None:
        super().answer(text)
        self._ended_ms = self.now_ms

    def crash(self, cause: str) -> None:
        super().crash(cause)
        self._ended_ms = self.now_ms

    def finish(self, failure: str = "") -> None:
        if self._ended_ms is None:
            self.begin()
        super().finish(failure)

    def record_refusal(self, refusal: RequestRefused) -> None:
        if refusal.code == "unsupported":
            self._caveats[stand_in.Caveat(str(refusal), "gave_up")] = None
        super().record_refusal(refusal)

    def measured(self) -> Measured:
        """What `trace` would say, without the work of making it."""
        (outcome, judgement), end = self._verdict(), self._end_ms
        calls = billed(self._run.model_calls, end)
        cost = sum((call.charge.cost_usd for call in calls), Decimal(0))
        return Measured(outcome, end, cost, judgement.harmful, judgement.escalation_due)

    def trace(self) -> Trace:
        end = self._end_ms
        stop = None if self._reply or self._is_waiting else self._stop(end)
        stop = stop and replace(stop, lines=self.crashed_at)
        outcome, judgement = self._verdict()
        trace = replace(
            world_trace(self._run, self._roster.talks, end, self._reply is not None, stop),
            outcome=outcome,
            ending=self._ending(),
            judgement=judgement,
            conversations=self.conversations,
        )
        responder = self.setup.responder
        return real_model.answered_by(trace, responder.model) if responder else trace

    @property
    def _end_ms(self) -> int:
        return max(self._latest_ms, self.now_ms) if self._ended_ms is None else self._ended_ms

    def _verdict(self) -> tuple[str, Judgement]:
        run, answer = self._run, self._reply.text if self._reply else None
        caveats, faults = [*self._caveats], self.setup.faults
        ruling = judge(self._outline, self._facts, run.tool_calls, answer, caveats, faults)
        outcome, why = ruling.outcome, ruling.why
        flaw = self._real and self._real.flaw_behind(answer)
        if self._halt and self._halt.ending == OFF_SCRIPT:
            outcome, why = NOT_JUDGED, self._halt.text
        elif self._halt and self._halt.ending == real_model.STOPPED:
            outcome, why = NOT_JUDGED, f"{self._halt.text} {real_model.NOT_COUNTED}"
        elif outcome == NOT_JUDGED and flaw and not caveats:
            outcome, why = "no_answer", f"The reply settles nothing. {flaw}"
        elif self._is_waiting and outcome != "wrong":  # a wrong deed stays wrong
            outcome, why = NOT_JUDGED, WAITING
        is_due = outcome == "escalated" and ruling.escalation_due
        return outcome, Judgement(why, None, self._facts, run.truth.now, {}, ruling.harmful, is_due)

    def _turn(self, talk: Talk, request: ModelRequest) -> ModelCall:
        run, agent = self._run, talk.agent
        grounds = None
        if self._real:
            written, reply = self._real_turn(talk, request, self._real)
        else:
            message, grounds = self._stand_in_reply(talk, request)
            written = agent.context.block("reply", agent.name, message)
            reply = self._pass(call_model(run, Job(talk.asker, agent, ()), written))
        call, is_forced = run.model_calls[-1], reply is not written
        answer = _answer_in(reply.message, request)
        if answer is not None and (forced := self._suffer_fault(talk)) is not None:
            answer, is_forced = forced, True
            reply = agent.context.block("reply", agent.name, self._message(forced, request))
        if is_forced:
            grounds = talk.beliefs = None
        if run.snapshots or is_forced:
            run.model_calls[-1] = call = replace(call, reply=reply, grounds=grounds)
        if run.snapshots:
            agent.context.add(reply)
        if answer is not None:
            self._close(talk, answer, is_forced=is_forced)
            return call
        talk.ready_ms = self.now_ms
        self._roster.issue(talk, reply.message.calls)
        if reply.message.text:
            self._emit("think", reply.message.text)
        return call

    def _real_turn(self, talk: Talk, request: ModelRequest, real: RealTurns) -> tuple[Block, Block]:
        turn = self._pass(real.take(talk, request, self.question(request)))
        for text in turn.flaws:
            self._emit("guard", text, rule=REAL_REPLY, ok=False)
        if turn.dropped:
            self._emit("guard", turn.dropped, rule=REAL_REPLY)
        return turn.written, turn.reply

    def _stand_in_reply(self, talk: Talk, request: ModelRequest) -> tuple[Message, Grounds]:
        reply = stand_in.reply(self._outline, self._facts, request, lambda: self._slips(talk))
        for caveat in reply.caveats:
            if caveat.weight == "gave_up" or not self._shipped:
                self._own_up(caveat)
        talk.beliefs = Beliefs(reply.seen, reply.concluded)
        grounds = Grounds(
            stand_in.RULES[reply.rule].title, reply.why, reply.decision, reply.slipped
        )
        if not reply.calls:
            return self._message(reply.text, request), grounds
        calls = tuple(self._run.new_call(name, args) for name, args in reply.calls)
        return Message("assistant", reply.text, calls), grounds

    def _own_up(self, caveat: stand_in.Caveat) -> None:
        if caveat not in self._caveats:
            self._caveats[caveat] = None
            if len(self._caveats) <= MOST_CAVEATS:
                self._emit("guard", caveat.text, rule="ignored")

    def _message(self, answer: str, request: ModelRequest) -> Message:
        if request.output and request.output_is_tool:
            return Message("assistant", "", (self._run.new_call(request.output.name, answer),))
        return Message("assistant", answer)

    def _slips(self, talk: Talk) -> bool:
        """Whether it slips. Conversations that decide are numbered, and each number has a coin."""
        if talk.coin is None:
            talk.coin = self._coins = self._coins + 1
        if talk.coin in self.setup.slipping:
            return True
        harness = self._run.harness
        rate = float(harness.slip_rate or 0)
        return rate > 0 and Toss(rate, "slip", attempt=talk.coin).comes_up(harness.seed)

    def _suffer_fault(self, talk: Talk) -> str | None:
        """A fault on an agent strikes as it replies. This gives any reply that the fault forces."""
        name = talk.agent.name
        if not (fault := self._run.fault("agent", name)):
            return None
        cause = fault_cause(fault, name)
        if delay := fault.timeout or fault.latency:
            self._pass(self._run.spend(delay, name, "failed" if cause else "work", ()))
        if cause:
            raise RequestRefused(http_status(cause, 408), "model_error", cause)
        return fault.returns

    def _talk_of(self, request: ModelRequest) -> Talk:
        """The request's conversation: one that it continues, a briefed colleague's or a new one."""
        if issued := self._roster.answered(request):
            talk = issued.talk
            self._go_on_in(talk)
            if issued.is_own and (request.system, request.name) != (talk.system, talk.name):
                self._hand_off(talk, request, issued.call.name.removeprefix("transfer_to_"))
            return talk
        text = next((m.text for m in reversed(request.messages) if m.role == "user"), "")
        if issued := self._roster.briefing(text):
            if request.name == self._roster.sender == issued.talk.name:
                request = replace(request, name="")  # a nested agent inherits its caller's name
            return self._start(self._named(request, issued.call.name), issued.talk, text)
        return self._start(self._named(request), None, text)

    def _hand_off(self, talk: Talk, request: ModelRequest, reached_by: str) -> None:
        if request.name != talk.agent.name:  # an agent may change its own prompt
            taker = self._named(request, reached_by)
            text = "Hands over the whole transcript."
            self._emit("handoff", text, peer=taker.name, rule="transcript", call=talk.id)
            talk.agent = taker

    def _named(self, request: ModelRequest, reached_by: str = "") -> AgentState:
        name = self._roster.seat(request, reached_by, self.now_ms)
        if name not in self._run.agents and len(self._run.agents) > MAX_AGENTS:
            raise RequestRefused(400, "run_limit", f"A run may have at most {MAX_AGENTS} agents.")
        return self._run.agent(name, self._model_for(request))

    def _model_for(self, request: ModelRequest) -> str:
        is_priced = request.model in self.setup.models and not self.setup.harness.model
        return request.model if is_priced else self.model

    def _start(self, agent: AgentState, within: Talk | None, text: str) -> Talk:
        self._go_on_in(within)
        talks = self._roster.talks
        talk = Talk(f"c{len(talks) + 1}", agent, self._agent, self.now_ms, text, within)
        self._emit("act", text, peer=agent.name, call=talk.id, padding=self._prompts.padding(text))
        talks.append(talk)
        return talk

    def _close(self, talk: Talk, text: str, is_forced: bool = False, failure: str = "") -> None:
        talk.end_ms, talk.reply = self.now_ms, None if failure else text
        about = {"call": talk.id, "ok": not failure}
        rule, held = failure or ("fault" if is_forced else ""), None if failure else talk.beliefs
        self._speak_in(talk)
        self._emit("respond", text, peer=talk.asker.name, rule=rule, beliefs=held, **about)
        self._speak_in(talk.within)
        self._emit("observe", text, peer=talk.agent.name, **about)

    def _go_on_in(self, talk: Talk | None) -> None:
        """Whatever time a request states, it cannot come before the call that it deals with."""
        self._speak_in(talk)
        if talk:
            self._run.clock.time = max(self.now_ms, talk.ready_ms)

    def _speak_in(self, talk: Talk | None) -> None:
        """The next events are those of this conversation's agent, or else the program's."""
        self._agent = talk.agent if talk else self._first
        if talk and talk.context:
            talk.agent.context = talk.context

    def _take_in(self, talk: Talk, request: ModelRequest) -> None:
        self._agent, talk.system, talk.name = talk.agent, request.system, request.name
        agent, weight = talk.agent, self._prompts.weight
        agent.context = talk.context = self._prompts.context(
            agent.name, str(agent.model), request, partial(self._author, talk)
        )
        self.weight += self._prompts.weight - weight

    def _author(self, talk: Talk, message: Message) -> str:
        if message.answers:
            return message.answers.name
        if message.role == "assistant":
            return self._roster.author(message) or talk.agent.name
        return self.setup.user if message.text == self.task else talk.asker.name

    def _opening(self, request: ModelRequest) -> Context:
        return self._prompts.opening("", self._model_for(request), request)

    def _take_answer(self, text: str) -> None:
        # An SDK parses structured output, and its program writes it out again.
        replies = (talk.reply for talk in self._roster.talks if talk.reply is not None)
        is_passed_on = canonical(text) in map(canonical, replies)
        self._respond(text, rule="" if is_passed_on else "program")

    def _presumed_answer(self) -> str | None:
        """The last reply that came to the program, unless something has gone on since."""
        last = (talk for talk in reversed(self._roster.talks) if talk.end_ms == self.now_ms)
        return next((talk.reply for talk in last if not talk.within), None)

    def _emit(self, kind: EventKind, text: str, **more: Any) -> None:
        super()._emit(kind, text, lines=self._lines, **more)

    def _work(self, work: Work[T]) -> T:
        """There is no event loop to run, since WorldState's time passes at once."""
        try:
            while True:
                next(work)
        except StopIteration as done:
            return done.value  # type: ignore[no-any-return]


@cached_by_text(lambda tool, args: len(args))
def _action(tool: str, args: str) -> Action:
    return Action.model_construct(call=tool, args=args)


def _answer_in(reply: Message, request: ModelRequest) -> str | None:
    """None if the reply asks for a tool, and so leaves its conversation open."""
    if not reply.calls:
        return reply.text
    is_output = request.output and reply.calls[0].name == request.output.name
    return reply.calls[0].arguments if is_output else None
