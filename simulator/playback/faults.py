"""Faults in words, and why one did not strike."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from simulator.engine.trace import Trace
from simulator.metering import figures
from simulator.playback.wording import clipped
from simulator.scenario.actors import CODE, HUMAN
from simulator.scenario.harness import Fault
from simulator.scenario.scenario import Setup
from simulator.scenario.script import links, walk

_HARMS = {
    "timeout": "times out after {}",
    "latency": "is slow: {}",
    "error": "fails: “{}”",
    "returns": "returns “{}”",
}


@dataclass(frozen=True)
class IdleFault:
    index: int
    """Among the setup's faults."""
    fault: str
    why: str


def describe(fault: Fault) -> str:
    value = getattr(fault, fault.harm)
    shown = clipped(figures.exact_duration(value) if isinstance(value, int) else value)
    return ", ".join([f"{fault.target[1]} {_HARMS[fault.harm].format(shown)}", *_when(fault)])


def _when(fault: Fault) -> Iterator[str]:
    duration = figures.exact_duration
    if fault.times:
        yield figures.counted(fault.times, "time")
    if fault.after:
        quota = f" in {duration(fault.per)}" if fault.per else ""
        yield f"after {figures.counted(fault.after, 'attempt')}{quota}"
    if fault.rate is not None:
        yield f"on {figures.plain(fault.rate * 100)}% of attempts"
    if fault.start or fault.end is not None:
        end = "on" if fault.end is None else f"to {duration(fault.end)}"
        yield f"from {duration(fault.start)} {end}"
    if fault.retry_after:
        yield f"asking for a wait of {duration(fault.retry_after)}"


def idle_faults(setup: Setup, trace: Trace) -> list[IdleFault]:
    """The faults that never struck. A run's own count only if none of them did."""
    own_struck = any(trace.strikes[setup.added_faults :])
    return [
        IdleFault(
            index,
            describe(setup.faults[index]),
            _impossible(setup, index) or _missed(setup, trace, index),
        )
        for index, strikes in enumerate(trace.strikes)
        if not strikes and (index < setup.added_faults or not own_struck)
    ]


def _impossible(setup: Setup, index: int) -> str:
    if setup.program:  # only running it shows what it calls
        return ""
    kind, name = setup.faults[index].target
    turns = {agent: setup.agents[agent].turns for agent in setup.reached()}
    called = {to for each in turns.values() for _, move, to, _ in links(each) if move == "call"}
    if kind == "tool" and name not in called:
        return f"It cannot strike: no agent in this run ever calls {name}."
    if kind == "agent" and name not in turns:
        return f"It cannot strike: no agent in this run can reach {name}."
    moves = {turn.move for _, turn in walk(turns[name])} if kind == "agent" else set()
    if "handoff" in moves and "say" not in moves:
        return f"It cannot strike: {_only_hands_off(setup, name)}"
    return ""


def _missed(setup: Setup, trace: Trace, index: int) -> str:
    fault = setup.faults[index]
    kind, name = fault.target
    moves = Counter(event.kind for event in trace.events if event.actor == name)
    attempts = {
        "tool": sum(call.tool == name for call in trace.tool_calls),
        "model": sum(call.model == name for call in trace.model_calls),
        "agent": moves["respond"],
    }[kind]
    earlier = zip(setup.faults[:index], trace.strikes, strict=False)
    if any(struck and other.target == fault.target for other, struck in earlier):
        return f"It did not strike: another fault on {name} comes first."
    if not attempts and kind == "agent" and moves["handoff"]:
        return f"It did not strike: {_only_hands_off(setup, name)}"
    if not attempts:
        never = "never replied" if kind == "agent" else "was never called"
        return f"It did not strike: {name} {never} in this run."
    verb = "replied" if kind == "agent" else "was called"
    made = f"{name} {verb} {figures.counted(attempts, 'time')}"
    if attempts <= fault.after:
        spared = figures.counted(fault.after, "attempt")
        return f"It did not strike: it lets {spared} pass, and {made}."
    if fault.start or fault.end is not None or fault.per:
        return f"It did not strike: {made}, and no attempt met its conditions."
    if fault.rate is not None:
        return f"It did not strike, by chance: {made}. Another seed gives other luck."
    return f"It did not strike, though {made}."


def _only_hands_off(setup: Setup, name: str) -> str:
    has_model = bool(setup.program) or setup.agents[name].model not in (CODE, HUMAN)
    advice = " Break its model instead." if has_model else ""
    return f"a fault on an agent strikes its reply, and {name} hands off without replying.{advice}"
