"""Work that passes between agents: asking, replying and handing off."""

from collections.abc import Callable
from dataclasses import dataclass

from simulator.engine.clock import Work
from simulator.engine.decisions import Answer, Move
from simulator.engine.faults import fault_cause
from simulator.engine.guards import loops
from simulator.engine.observations import close_calls, observe
from simulator.engine.state import AgentState, Job, Result, RunState, failure
from simulator.engine.trace import Block
from simulator.metering.chat import Message
from simulator.scenario.script import Action


@dataclass(frozen=True)
class Delivery:
    """What an agent is sent."""

    blocks: list[Block]
    fresh: bool = False


AgentLoop = Callable[[RunState, Job], Work[Result | Delivery]]


def run_job(run: RunState, job: Job, delivery: Delivery, loop: AgentLoop) -> Work[Result]:
    """Run the loop of whichever agent holds the job, until one of them replies."""
    if job.asker and waits_on(run, job.holder, job.asker):
        return deadlock(job.holder)
    run.jobs.append(job)
    try:
        while True:
            agent = job.holder
            with agent.queue.request() as free:  # a busy agent takes one job at a time
                yield free
                yield run.clock.wait(0, job.branch)
                if delivery.fresh or agent.spec.fresh:
                    agent.context.replace([])
                agent.context.receive(delivery.blocks)
                agent.requests += 1
                try:
                    ending = yield from loop(run, job)
                except BaseException:  # cancelled, or the run is over
                    close_calls(agent)
                    raise
            if isinstance(ending, Result):
                return ending
            delivery = ending
    finally:
        run.jobs.remove(job)


def respond(run: RunState, job: Job, answer: Answer) -> Work[Result]:
    """Send the reply, unless a fault strikes the agent first."""
    agent, result, gave_up = job.holder, answer.result, answer.gave_up
    rule, detail = (gave_up.rule, gave_up.detail) if gave_up else ("", "")
    if fault := run.fault("agent", agent.name):
        cause = fault_cause(fault, agent.name)
        delay = fault.timeout or fault.latency or 0
        yield from run.spend(delay, agent.name, "failed" if cause else "work", job.branch)
        if fault.latency is None:
            result = failure(cause) if cause else Result(str(fault.returns), outcome="wrong")
            rule, detail = "fault", ""
    asker = job.asker.name if job.asker else run.setup.user
    more = {"ok": result.ok, "rule": rule, "detail": detail, "padding": result.padding}
    run.emit("respond", agent, result.text, peer=asker, **more)
    return result


def brief(run: RunState, sender: AgentState, action: Action) -> Delivery:
    """What an asked agent gets: the message, or else the task and the sender's observations."""
    text, padding = action.message, 0
    if text is None:
        held = sender.context.observations
        text = "\n\n".join([run.task, *(block.message.text for block in held)])
        padding = sum(block.padding for block in held)
    block = sender.context.block("request", sender.name, Message("user", text), padding=padding)
    return Delivery([block], action.fresh)


def hand_off(run: RunState, job: Job, move: Move) -> Delivery | None:
    """Pass the job on. None if that cannot be done, which the agent observes as an error."""
    agent, turn, call = job.holder, move.turn, move.calls[0]
    target = run.agents[str(turn.handoff)]
    if job.asker and waits_on(run, target, job.asker):
        run.emit("act", agent, f"{call.name}({call.arguments})", peer=target.name)
        observe(run, agent, 0, target.name, call, deadlock(target))
        agent.context.settle()
        agent.stand_in.react(turn, failed=[0], guarded=False)
        return None
    loops.count_handoff(run, agent)
    receipt = Message("tool", f"Transferred to {target.name}.", answers=call)
    agent.context.add(agent.context.block("receipt", "harness", receipt))
    whole = turn.message is None
    text = "Hands over the whole transcript." if whole else str(turn.message)
    run.emit("handoff", agent, text, peer=target.name, rule="transcript" if whole else "message")
    job.holder = target
    return Delivery(agent.context.blocks, turn.fresh) if whole else brief(run, agent, turn)


def waits_on(run: RunState, agent: AgentState, other: AgentState) -> bool:
    """Whether the agent is the other, or cannot go on until the other has replied."""
    waiting = [agent]
    for waiter in waiting:
        waiting += {j.holder: 0 for j in run.jobs if j.asker is waiter and j.holder not in waiting}
    return other in waiting


def deadlock(target: AgentState) -> Result:
    return failure(
        f"{target.name} cannot be reached: it is waiting on this very work", refused=True
    )
