"""What a run shows of the order of its work, which links alone do not say."""

from itertools import groupby, pairwise

from simulator.engine.trace import Actor, Event, Trace


def _batches(trace: Trace) -> list[list[Event]]:
    """The actions of each turn."""
    runs = groupby(trace.events, key=lambda event: (event.kind, event.actor))
    return [list(events) for (kind, _), events in runs if kind == "act"]


def set_going(trace: Trace) -> list[tuple[str, tuple[tuple[str, bool], ...]]]:
    """Each group of tools or agents that one turn set going together, after whose turn it was."""
    groups = (
        (batch[0].actor, tuple(sorted({(e.tool or e.peer, bool(e.tool)) for e in batch})))
        for batch in _batches(trace)
    )
    return [(actor, group) for actor, group in dict.fromkeys(groups) if len(group) > 1]


def in_turn(trace: Trace) -> list[tuple[str, str]]:
    """Pairs of agents that program code asked one straight after the other."""
    pairs, batches = [], _batches(trace)
    for code in (actor.name for actor in trace.actors if actor.role == "code"):
        for first, second in pairwise(batch for batch in batches if batch[0].actor == code):
            if len(first) == len(second) == 1 and first[0].peer and second[0].peer:
                pairs.append((first[0].peer, second[0].peer))
    return list(dict.fromkeys(pairs))


def after_a_person(trace: Trace) -> list[tuple[str, str, str]]:
    """Each (agent, person, tool) where a program acts for the agent once the person answers."""
    people = {actor.name for actor in trace.actors if actor.role == "person"}
    effects = {actor.name for actor in trace.actors if actor.effect}
    return [
        (call.actor, heard.peer, call.tool)
        for heard, call in pairwise(trace.events if trace.conversations else ())
        if (heard.kind, call.kind, heard.actor) == ("observe", "act", call.actor)
        if heard.peer in people and call.tool in effects and heard.at_ms == call.at_ms
    ]


def own_tools(trace: Trace) -> dict[str, str]:
    """For each agent that a program names after a tool that it calls, that tool."""
    links = trace.links if trace.conversations else ()
    calls = (link for link in links if link.move == "call")
    return {call.source: call.target for call in calls if call.source.startswith(f"{call.target}_")}


def lanes(trace: Trace) -> list[Actor]:
    """The actors in their own order, except that such a tool comes straight after its agent."""
    tools = {actor.name: actor for actor in trace.actors if actor.role == "tool"}
    own = {agent: [tools[tool]] for agent, tool in own_tools(trace).items()}
    return list(dict.fromkeys(each for a in trace.actors for each in (a, *own.get(a.name, ()))))
