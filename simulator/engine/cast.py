"""Who is in a run and who can reach whom: what a topology is drawn from."""

from simulator.engine.state import RunState
from simulator.engine.trace import Actor, Link, Role
from simulator.scenario.actors import HUMAN
from simulator.scenario.script import links


def cast(run: RunState) -> tuple[tuple[Actor, ...], tuple[Link, ...]]:
    setup = run.setup
    people = {setup.user: Actor(setup.user, "person")}
    tools: dict[str, Actor] = {}
    found = [Link(setup.user, next(iter(run.agents)), "request")]
    for name, agent in run.agents.items():
        role: Role = "agent" if agent.model else "person" if agent.spec.model == HUMAN else "code"
        people[name] = Actor(name, role, agent.model or "")
        named = dict.fromkeys((move, target) for _, move, target, _ in links(agent.spec.turns))
        named |= {("holds", t): None for t in agent.spec.tools or () if ("call", t) not in named}
        for move, target in named:
            found.append(Link(name, target, move))  # type: ignore[arg-type]
            if move in ("call", "holds"):
                tools[target] = Actor(target, "tool", effect=setup.tools[target].effect)
    return (*people.values(), *tools.values()), tuple(found)
