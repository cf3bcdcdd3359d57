"""repeat_nudge, repeat_stop, repeat_similarity and max_handoffs."""

import json
from decimal import Decimal
from itertools import islice, pairwise

from simulator.engine.calls import canonical
from simulator.engine.halt import Halt
from simulator.engine.state import AgentState, Result, RunState
from simulator.metering.chat import Call
from simulator.metering.figures import counted

_MOST_COMPARED = 20


def review(run: RunState, agent: AgentState, call: Call, result: Result) -> bool:
    """Count identical or similar calls with identical results. True if the agent was nudged."""
    nudge, stop = run.harness.repeat_nudge, run.harness.repeat_stop
    if not (nudge or stop):
        return False
    seen, arguments = run.repeats[agent.name, call.name, result.text], canonical(call.arguments)
    seen[arguments] += 1
    alike = {arguments}
    if least := run.harness.repeat_similarity:
        own = _letter_pairs(arguments)
        recent = islice(reversed(seen), _MOST_COMPARED)
        alike.update(each for each in recent if _similarity(own, _letter_pairs(each)) >= least)
    count = sum(seen[each] for each in alike)
    calls = "similar calls" if len(alike) > 1 else "the same call"
    fact = f"{call.name} has given the same result to {calls} {counted(count, 'time')}."
    if stop and count >= stop:
        raise Halt("repeat_stop", fact, agent.name)
    if nudge and count >= nudge:
        text = f"{fact} Try something else."
        agent.context.tell(text, warns_of=call.name)
        run.emit("guard", agent, text, rule="repeat_nudge")
        return True
    return False


def _letter_pairs(arguments: str) -> set[tuple[str, str]]:
    """Of the values alone, since every call of one tool has the same names."""
    try:
        text = " ".join(map(str, json.loads(arguments).values()))
    except (ValueError, AttributeError, RecursionError):
        text = arguments
    return set(pairwise(text.casefold()))


def _similarity(one: set[tuple[str, str]], other: set[tuple[str, str]]) -> Decimal:
    return Decimal(2 * len(one & other)) / max(len(one) + len(other), 1)


def count_handoff(run: RunState, agent: AgentState) -> None:
    limit = run.harness.max_handoffs
    if limit is not None and run.handoffs >= limit:
        raise Halt(
            "max_handoffs", f"The limit of {counted(limit, 'handoff')} is reached.", agent.name
        )
    run.handoffs += 1
