"""What a model decides in one turn, and the message in which it says so."""

from dataclasses import dataclass

from simulator.engine.calls import signature
from simulator.engine.guards import window
from simulator.engine.stand_ins.base import OUT_OF_TURNS, GiveUp
from simulator.engine.state import AgentState, Result, RunState
from simulator.engine.trace import NOT_JUDGED, Block
from simulator.metering.chat import Call, Message
from simulator.scenario.actors import CODE
from simulator.scenario.script import Turn


@dataclass(frozen=True)
class Answer:
    """A decision to reply."""

    result: Result
    gave_up: GiveUp | None = None


@dataclass(frozen=True)
class Move:
    """A decision to call, ask or hand off."""

    turn: Turn
    calls: tuple[Call, ...]


def read_turn(run: RunState, agent: AgentState, turn: Turn | GiveUp) -> Answer | Move:
    if isinstance(turn, GiveUp):
        text = turn.text if agent.spec.model != CODE else turn.code_text
        return Answer(Result(text, ok=False, outcome="no_answer"), turn)
    if turn.move != "say":
        return Move(
            turn, tuple(run.new_call(*signature(action)) for action in turn.actions or (turn,))
        )
    if turn.say:
        label = NOT_JUDGED if agent.spec.playbook else turn.outcome or "correct"
        return Answer(Result(turn.say, outcome=label))
    if not (held := agent.context.observations):
        return read_turn(run, agent, OUT_OF_TURNS)
    last = window.in_full(run, held[-1])
    ok = bool(turn.outcome) or not last.message.error
    return Answer(Result(last.message.text, ok, turn.outcome or last.outcome, last.padding))


def as_message(agent: AgentState, thought: str, decision: Answer | Move) -> Block:
    """The model's reply as it will stand in the context."""
    if isinstance(decision, Move):
        message = Message("assistant", thought, decision.calls)
        return agent.context.block("reply", agent.name, message)
    message = Message("assistant", "\n\n".join(filter(None, (thought, decision.result.text))))
    return agent.context.block("reply", agent.name, message, padding=decision.result.padding)
