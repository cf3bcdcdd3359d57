"""A real model's turns in one run of a program."""

from dataclasses import replace
from typing import NamedTuple

from simulator.engine.clock import Work
from simulator.engine.halt import Halt
from simulator.engine.model_calls import call_model
from simulator.engine.state import Job
from simulator.engine.trace import Block
from simulator.metering.bill import Charge
from simulator.metering.chat import Call, Message, RealReply
from simulator.programs import real_model
from simulator.programs.roster import Talk
from simulator.programs.world_state import WorldState
from simulator.providers.incoming import ModelRequest
from simulator.providers.payload import Json
from simulator.scenario.actors import Model
from simulator.scenario.program import Responder


class RealTurn(NamedTuple):
    written: Block
    reply: Block
    """What the model wrote, or what a fault put in its place."""
    flaws: list[str]
    dropped: str
    """Why some of its calls were not passed on, if any were not."""


class RealTurns:
    def __init__(self, run: WorldState, responder: Responder) -> None:
        self._run, self._responder = run, responder
        self._call_ids: set[str] = set()
        self._flaws: dict[str | None, str] = {}
        """By the text of a reply. None stands for the latest."""

    def take(self, talk: Talk, request: ModelRequest, question: Json) -> Work[RealTurn]:
        run, agent, model = self._run, talk.agent, self._responder.model
        asked: list[tuple[RealReply, Block, Model]] = []

        def ask() -> tuple[Block, Charge]:
            real = self._responder.ask(question)
            if real.stopped:
                raise Halt(real_model.STOPPED, real.stopped)
            calls = tuple(map(self._with_own_id, real_model.allowed_calls(real, request)))
            written = agent.context.block(
                "reply", agent.name, Message("assistant", real.text, calls)
            )
            profile = real_model.profile_of(real, model, run.harness)
            asked.append((real, written, profile))
            return written, real_model.charge_of(real, profile)

        reply = yield from call_model(run, Job(talk.asker, agent, ()), ask)
        [(real, written, profile)], call = asked, run.model_calls[-1]
        provenance = real_model.provenance_of(real, call.charge)
        run.model_calls[-1] = replace(
            call, model=model, profile=profile, provenance=provenance, out_of_room=real.is_cut_off
        )
        flaws = [
            f"{agent.name} {flaw} That is the model's own fault."
            for flaw in real_model.flaws(replace(real, calls=written.message.calls), request)
        ]
        self._flaws.pop(None, None)
        if flaws:
            self._flaws[None] = self._flaws[real.text] = flaws[-1]
        dropped = ""
        if len(written.message.calls) < len(real.calls):
            dropped = (
                f"{agent.name} wrote {len(real.calls)} calls where the program allows one. "
                "Only the first is passed on."
            )
        return RealTurn(written, reply, flaws, dropped)

    def flaw_behind(self, answer: str | None) -> str | None:
        """What was wrong with the reply that became the answer, or else with the latest."""
        return self._flaws.get(answer) or self._flaws.get(None)

    def _with_own_id(self, call: Call) -> Call:
        """A provider may want its ids back as it wrote them, but some servers repeat theirs."""
        while not call.id or call.id in self._call_ids:
            call = self._run.new_call(call.name, call.arguments)
        self._call_ids.add(call.id)
        return call
