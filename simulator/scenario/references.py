"""Checks that every name in a scenario names something."""

from collections.abc import Iterator

from simulator.scenario.actors import CODE, HUMAN, Agent
from simulator.scenario.codes import Cause, Code
from simulator.scenario.files import MAX_AGENTS
from simulator.scenario.harness import Fault, Harness
from simulator.scenario.listing import read_listing
from simulator.scenario.problems import Mistake, Path, unknown
from simulator.scenario.scenario import Scenario, Setup
from simulator.scenario.script import Turn, links, walk
from simulator.scenario.world.playbook import PlaybookRow


def check_references(scenario: Scenario) -> Iterator[Mistake]:
    for name, tool in scenario.tools.items():
        if tool.p95 is not None and not 0 < tool.latency <= tool.p95:
            cause = "'p95' needs a 'latency' above 0, and cannot be shorter than that"
            yield ("tools", name, "p95"), cause
        for index, loaded in enumerate(tool.loads):
            if loaded not in scenario.tools:
                yield ("tools", name, "loads", index), unknown("tool", loaded, scenario.tools)
    if scenario.pattern == scenario.slug and not scenario.card:
        cause = "a cycle: this file names itself; name another pattern, or write a card"
        yield ("pattern",), Cause(cause, Code.CYCLE)
    agents = set(scenario.agents)
    for name in scenario.runs:
        setup = scenario.setup(name)
        agents |= set(setup.agents)
        yield from _run(scenario, name, setup)
        for agent in setup.agents:
            yield from _agent(scenario, name, setup, agent)
    yield from _listing(scenario, sorted(agents))


def check_harness(harness: Harness, setup: Setup) -> Iterator[Mistake]:
    if harness.model and harness.model not in setup.models:
        yield ("model",), _unpriced(harness.model, setup)
    if harness.case and harness.case not in setup.world.cases:
        yield ("case",), unknown("case", harness.case, setup.world.cases)
    for index, name in enumerate(harness.failover or ()):
        if name not in setup.models:
            yield ("failover", index), _unpriced(name, setup)


def check_fault(fault: Fault, setup: Setup) -> Iterator[Mistake]:
    kind, name = fault.target
    known = list(getattr(setup, f"{kind}s"))
    if name not in known:
        yield (kind,), unknown(kind, name, known)


def _unpriced(name: str, setup: Setup) -> str:
    return unknown("model", name, setup.models).with_advice(
        "a model needs a profile with its prices"
    )


def _under(path: Path, findings: Iterator[Mistake]) -> Iterator[Mistake]:
    return (((*path, *rest), cause) for rest, cause in findings)


def _run(scenario: Scenario, name: str, setup: Setup) -> Iterator[Mistake]:
    run, path = scenario.runs[name], ("runs", name)
    lineage = scenario.lineage(name)
    if run.extends and run.extends not in scenario.runs:
        yield (*path, "extends"), unknown("run", run.extends, scenario.runs)
    elif scenario.runs[lineage[-1]].extends == name:
        ring = " > ".join([*lineage, name])
        cause = f"runs extend each other in a cycle: {ring}; remove one 'extends'"
        yield (*path, "extends"), Cause(cause, Code.CYCLE)
    yield from _under((*path, "harness"), check_harness(run.harness or Harness(), setup))
    for index, fault in enumerate(run.faults or ()):
        yield from _under((*path, "faults", index), check_fault(fault, setup))
    reached = setup.reached()
    inherited = [agent for parent in lineage[1:] for agent in scenario.runs[parent].agents or ()]
    for agent, override in (run.agents or {}).items():
        if override is None and agent not in (*scenario.agents, *inherited):
            yield (*path, "agents", agent), unknown("agent", agent, [*scenario.agents, *inherited])
        new = agent not in scenario.agents and override is not None
        if new and (agent not in reached or not setup.agents[agent].turns):
            advice = "a new agent needs a script, and a turn that reaches it"
            cause = unknown("agent", agent, scenario.agents).with_advice(advice, Code.UNUSED_AGENT)
            yield (*path, "agents", agent), cause
    if len(setup.agents) > MAX_AGENTS:
        yield (
            (*path, "agents"),
            f"this run has {len(setup.agents)} agents; the limit is {MAX_AGENTS}",
        )
    actors = [*setup.agents, *setup.tools, setup.user]
    for index, step in enumerate(run.steps):
        if step.actor and step.actor not in actors:
            yield (*path, "steps", index, "actor"), unknown("actor", step.actor, actors)


def _agent(scenario: Scenario, run: str, setup: Setup, name: str) -> Iterator[Mistake]:
    agent = setup.agents[name]
    if agent.model not in (CODE, HUMAN, *setup.models):
        yield scenario.where(run, name, "model"), _unpriced(str(agent.model), setup)
    for path, turn in _turns(scenario, run, name, agent):
        if isinstance(turn, PlaybookRow) and turn.use:
            yield (*path, "use"), unknown("shared rows", turn.use, setup.world.shared)
        if turn.model and agent.model in (CODE, HUMAN):
            yield (*path, "model"), f"'{name}' is not a model, so its turns cannot name one"
        elif turn.model and turn.model not in setup.models:
            yield (*path, "model"), _unpriced(turn.model, setup)
    held = list(agent.tools or ())
    written = scenario.where(run, name, "tools")
    inferred = written[0] == "agents" and (
        name not in scenario.agents or scenario.agents[name].tools is None
    )
    for index, tool in enumerate(held):
        if tool not in setup.tools and not inferred:
            yield (*written, index), unknown("tool", tool, setup.tools)
    for tool in held:  # grows as it goes, so that a loaded tool's own loads count too
        held += [
            t for t in (setup.tools[tool].loads if tool in setup.tools else ()) if t not in held
        ]
    for path, move, target in _links(scenario, run, name, agent):
        if move != "call":
            if target not in setup.agents:
                yield path, unknown("agent", target, setup.agents)
        elif target not in setup.tools:
            yield path, unknown("tool", target, setup.tools)
        elif target not in held:
            yield path, f"agent '{name}' calls '{target}', which is not among its tools"


def _turns(scenario: Scenario, run: str, name: str, agent: Agent) -> Iterator[tuple[Path, Turn]]:
    if agent.playbook:
        return ((origin.path, row) for origin, row in scenario.playbook(run, name))
    return walk(agent.turns, scenario.where(run, name, "script"))


def _links(
    scenario: Scenario, run: str, name: str, agent: Agent
) -> Iterator[tuple[Path, str, str]]:
    """Each tool and agent that it names, at the place where that was written."""
    if not agent.playbook:
        yield from (link[:3] for link in links(agent.turns, scenario.where(run, name, "script")))
        return
    for origin, row in scenario.playbook(run, name):
        for index, (_, move, target, _) in enumerate(links((row,))):
            branch = ("parallel", origin.of_branch(index)) if row.parallel else ()
            yield (*origin.path, *branch, move), move, target


def _listing(scenario: Scenario, agents: list[str]) -> Iterator[Mistake]:
    path = ("pattern", "listing")
    actors = [*agents, *scenario.tools, scenario.user]
    try:
        lines = read_listing(scenario.card.listing if scenario.card else "")
    except ValueError as error:
        yield path, Cause.of(error)
        return
    for annotation in (annotation for line in lines for annotation in line.annotations):
        for name in (annotation.actor, annotation.target):
            if name and name not in actors:
                yield path, unknown("actor in the listing", name, actors)
