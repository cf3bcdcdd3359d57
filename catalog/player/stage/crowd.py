"""A real run can have more agents and tools than a picture has room for."""

from collections import Counter
from dataclasses import replace
from itertools import count

from simulator.engine.trace import Actor, Link, Trace
from simulator.playback.captions import shortened

_LONGEST_NAME = 24


def folded(trace: Trace, most_agents: int, most_tools: int) -> Trace:
    """For drawing only: the least busy of each kind share one name, and long names are short."""
    busy = Counter((event.tool, "tool") for event in trace.events)
    busy.update((event.actor, "agent") for event in trace.events)
    agents = _drawn_names(trace, "agent", most_agents, busy)
    tools = _drawn_names(trace, "tool", most_tools, busy)
    if not agents and not tools:
        return trace

    def name(old: str, is_tool: bool = False) -> str:
        return (tools if is_tool else agents).get(old, old)

    members = Counter((name(a.name, a.role == "tool"), a.role) for a in trace.actors)
    renamed = (replace(a, name=name(a.name, a.role == "tool")) for a in trace.actors)
    actors = (a if members[a.name, a.role] == 1 else Actor(a.name, a.role) for a in renamed)
    links = (
        Link(name(link.source), name(link.target, link.move in ("call", "holds")), link.move)
        for link in trace.links
    )
    return replace(
        trace,
        actors=tuple(dict.fromkeys(actors)),
        links=tuple(dict.fromkeys(links)),
        events=tuple(
            replace(e, actor=name(e.actor), peer=name(e.peer), tool=name(e.tool, True))
            for e in trace.events
        ),
        model_calls=tuple(replace(call, agent=name(call.agent)) for call in trace.model_calls),
        spans=tuple(replace(span, actor=name(span.actor, span.on_tool)) for span in trace.spans),
    )


def _drawn_names(
    trace: Trace, role: str, most: int, busy: Counter[tuple[str, str]]
) -> dict[str, str]:
    names = [actor.name for actor in trace.actors if actor.role == role]
    drawn: dict[str, str] = {}
    if len(names) > most:
        # The first agent takes the request, however little it does after that.
        names.sort(key=lambda name: (name != trace.events[0].peer, -busy[name, role]))
        names, rest = names[: most - 1], names[most - 1 :]
        drawn = dict.fromkeys(rest, f"{len(rest):,} more {role}s")
    taken = set(names)
    for name in names:
        if (short := shortened(name, _LONGEST_NAME)) != name:
            spellings = (short if n == 1 else f"{short} {n}" for n in count(1))
            drawn[name] = next(each for each in spellings if each not in taken)
            taken.add(drawn[name])
    return drawn
