"""One attempt at a tool: its answer, faults, stores, side effects and loaded schemas."""

from dataclasses import replace

from simulator.engine.calls import canonical
from simulator.engine.chance import draw, spread
from simulator.engine.clock import Branch, Work
from simulator.engine.faults import fault_cause, timeout_cause
from simulator.engine.state import AgentState, Result, RunState, failure
from simulator.engine.trace import ToolCall
from simulator.engine.truth import ToolAnswer
from simulator.scenario.harness import Fault
from simulator.scenario.script import Action
from simulator.scenario.world.facts import fields_in


def attempt(
    run: RunState, agent: AgentState, action: Action, branch: Branch, cause: int
) -> Work[Result]:
    """`cause` is the event that led to it."""
    name, start = str(action.call), run.clock.ms
    tool, fault = run.setup.tools[name], run.fault("tool", name, agent.name, action.args)
    # The effect happens as the request arrives. A timeout loses the answer, not the deed.
    answer, acted = (ToolAnswer(), False) if fault and fault.error else _answer(run, name, action)
    junk = fault.returns if fault else None
    error = fault_cause(fault, name) or (answer.error if junk is None else None)
    stored = f"[{', '.join(run.stores[tool.reads])}]" if tool.reads else None
    texts = (junk, action.returns, stored, answer.text, "ok")
    text = next(text for text in texts if text is not None)
    delay, patience = _delay(run, agent, name, fault), run.harness.tool_timeout
    if patience is not None and delay > patience:
        delay, error = patience, timeout_cause(name, patience)

    event = cause if run.events[cause].at_ms == start else len(run.events)
    index, ok = len(run.tool_calls), False
    run.tool_calls.append(ToolCall(agent.name, name, action.args, start, start, ok, acted, event))
    try:
        yield from run.spend(delay, name, "failed" if error else "tool", branch, on_tool=True)
        ok = not error
    finally:
        run.tool_calls[index] = replace(run.tool_calls[index], end_ms=run.clock.ms, ok=ok)
        if tool.writes and (acted if tool.effect else ok):
            run.stores[tool.writes].append(action.args)
    if error:
        return failure(error)
    if tool.effect and not acted and not answer.error:
        note = f"{name} has had this very request before, so it does not act again."
        run.emit("guard", agent, note, rule="idempotency")
    for loaded in tool.loads:
        agent.load(loaded)
    return Result(text, padding=tool.result_padding if junk is None else 0)


def _delay(run: RunState, agent: AgentState, name: str, fault: Fault | None) -> int:
    if fault and (forced := fault.timeout if fault.latency is None else fault.latency) is not None:
        return forced
    tool, seed = run.setup.tools[name], run.harness.seed
    if seed is None or tool.p95 is None:
        return tool.latency
    luck = draw(seed, "latency", name, agent.name, run.faults.attempts["tool", name, agent.name])
    return spread(tool.latency, tool.p95, luck)


def _answer(run: RunState, name: str, action: Action) -> tuple[ToolAnswer, bool]:
    """What the tool does with a request that reaches it, and whether it had a side effect."""
    tool = run.setup.tools[name]
    deed = (name, canonical(action.args) if tool.effect else "")
    key = fields_in(action.args).get(tool.idempotency_key) if tool.idempotency_key else None
    if key:
        deed = (name, f"key {key}")
    if (key or run.harness.idempotency) and deed in run.receipts:
        return run.receipts[deed], False
    answer = run.truth.answer(name, tool, action.args)
    if answer.error:
        return answer, False
    run.truth.change(answer.sets)
    if tool.effect:
        run.effects[deed] += 1
        run.receipts[deed] = answer
    return answer, tool.effect
