"""What the course teaches, found in a real run."""

import heapq
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal

from simulator.engine.trace import Event, ModelCall, Trace
from simulator.metering.bill import MILLION
from simulator.metering.figures import counted, dollars
from simulator.playback.replay import LogFinding

# `import_trace` prints these addresses, and the simulator cannot ask Django for them.
_LESSON = "/lessons/{}/"
WHEN_TO_STOP = _LESSON.format("when-to-stop")
HOW_LOOPS_FAIL = _LESSON.format("how-loops-fail")
WHAT_A_LOOP_COSTS = _LESSON.format("what-a-loop-costs")
_MOST = 3
"""Findings of one kind."""
_LARGE = 100
"""Tokens, below which no observation is worth pointing at."""


def findings(trace: Trace) -> tuple[LogFinding, ...]:
    return (*_repeats(trace), *_streaks(trace), *_largest(trace), *_resent(trace))


def _repeats(trace: Trace) -> Iterator[LogFinding]:
    alike: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    worded = {e.tool for e in trace.events if e.kind == "observe" and e.text}
    for call in trace.tool_calls:
        if call.args == "{}" and call.tool not in worded:
            continue  # telemetry that leaves out the results leaves out the arguments too
        args = json.dumps(json.loads(call.args), sort_keys=True)
        alike[call.agent, call.tool, args].append(min(call.event, len(trace.events) - 1))
    for (agent, tool, _), events in heapq.nlargest(_MOST, alike.items(), lambda e: len(e[1])):
        if len(events) > 1:
            text = f"{agent} called {tool} {len(events):,} times with the same arguments."
            yield LogFinding("repeated_call", "A repeated call", text, events[1], WHEN_TO_STOP)


def _streaks(trace: Trace) -> Iterator[LogFinding]:
    running: dict[str, list[int]] = defaultdict(list)
    streaks = []
    for index, event in enumerate(trace.events):
        if event.kind == "observe" and event.ok:
            running.pop(event.actor, None)
        elif event.kind == "observe":
            running[event.actor].append(index)
            if len(running[event.actor]) == 2:
                streaks.append(running[event.actor])
    for streak in heapq.nlargest(_MOST, streaks, len):
        events = [trace.events[index] for index in streak]
        sources = ", ".join([*dict.fromkeys(event.tool or event.peer for event in events)][:_MOST])
        text = f"{events[0].actor} got {len(streak):,} errors in a row, from {sources}."
        yield LogFinding("error_streak", "A streak of errors", text, streak[0], HOW_LOOPS_FAIL)


def _sizes(trace: Trace) -> Iterator[tuple[int, int, Event]]:
    """Each observation's tokens, with its index."""
    held: dict[str, int] = {}
    for index, event in enumerate(trace.events):
        blocks = event.context.blocks
        if event.kind == "observe" and len(blocks) > 1:
            growth = event.context.tokens - held.get(event.actor, 0)
            yield blocks[-2].tokens if blocks[-2].kind == "observation" else growth, index, event
        held[event.actor] = event.context.tokens


def _largest(trace: Trace) -> Iterator[LogFinding]:
    for tokens, index, event in heapq.nlargest(_MOST, _sizes(trace), lambda size: size[0]):
        if tokens >= _LARGE:
            text = (
                f"{event.tool or event.peer} returned about {counted(tokens, 'token')}, which "
                f"every later call of {event.actor} sends again for as long as it holds them."
            )
            yield LogFinding("large_observation", "A large result", text, index, WHAT_A_LOOP_COSTS)


def _carried_over(before: ModelCall | None, call: ModelCall) -> int:
    """The tokens of the last prompt, if this one starts with it."""
    if before is None or not 1 < len(before.prompt.blocks) <= len(call.prompt.blocks):
        return 0
    place = len(before.prompt.blocks) - 2
    if before.prompt.blocks[place].id != call.prompt.blocks[place].id:
        return 0
    return min(before.charge.input_tokens, call.charge.input_tokens)


def _resent(trace: Trace) -> Iterator[LogFinding]:
    latest: dict[str, ModelCall] = {}
    by_event: Counter[int] = Counter()
    cost = listed = Decimal(0)
    for call in trace.model_calls:
        tokens, charge = _carried_over(latest.get(call.agent), call), call.charge
        by_event[min(call.event, len(trace.events) - 1)] += tokens
        cached = min(tokens, charge.cached_tokens)  # a cache holds the start of a prompt
        cost += (cached * charge.cached.price + (tokens - cached) * charge.fresh.price) / MILLION
        listed += charge.fresh.cost_usd + charge.cached.cost_usd + charge.output.cost_usd
        latest[call.agent] = call
    if not by_event.total() or trace.provenance.tokens == "unknown":
        return
    share = by_event.total() / trace.totals.tokens
    about = "About " if trace.provenance.tokens == "estimated" else ""
    text = (
        f"{'Over 99%' if share > 0.99 else f'{about}{share:.0%}'} of all tokens "
        f"({by_event.total():,} of {trace.totals.tokens:,}) were context that an earlier call "
        "had sent already."
    )
    if cost > 0 and listed > 0:
        text += f" At list prices that is {dollars(cost)}, or {cost / listed:.0%} of the cost."
    event = by_event.most_common(1)[0][0]
    yield LogFinding("resent_context", "Re-sent context", text, event, WHAT_A_LOOP_COSTS)
