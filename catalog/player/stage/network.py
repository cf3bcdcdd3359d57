"""What a topology is made of: nodes, the trays of tools under them, and edges.

A tool is drawn under each actor that holds it. Program code that works in stages is drawn once by
name, and again as a gate after each stage, so that its work reads from one end to the other.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from catalog.player.layout.geometry import Form, Pair
from catalog.player.stage import order
from catalog.player.stage.cues import Cue
from catalog.player.stage.flow import Flow, Key, Stage
from simulator.engine.trace import Actor, Link, Trace
from simulator.scenario.scene import Diagram

MOST_NODES = 12
GATE, TOOLBOX = "gate", "toolbox"
"""Roles of the nodes that are not actors. A toolbox is a tray with nobody over it."""
Leg = tuple[Pair, str]
"""An edge, and whether a message goes `out` along it or `back`."""


@dataclass
class Node:
    name: str
    role: str
    resting: str
    """The second line of its label while it has nothing to report."""
    state: Cue = field(default_factory=Cue)
    status: Cue = field(default_factory=Cue)
    effect: bool = False
    held: bool = False
    """A tool in a tray."""
    spare: bool = False
    """A tool that its holder has no turn for."""
    label: str = ""
    """What is written on it, if that is not its name."""


@dataclass
class Edge:
    move: str
    both_ways: bool = False
    state: Cue = field(default_factory=Cue)
    label: str = ""


class Network:
    """The first `placed` nodes are laid out. The rest are tools in their trays.

    `others`, such as the normal run, fill in the stages and loops that this one does not reach.
    """

    def __init__(self, trace: Trace, others: Sequence[Trace] = (), hint: Diagram = "flow") -> None:
        self.nodes: list[Node] = []
        self.edges: dict[Pair, Edge] = {}
        self.detours: set[Pair] = set()
        self.trays: defaultdict[int, list[int]] = defaultdict(list)
        self.gates: dict[Stage, int] = {}
        self.form = _form(trace, hint)
        self.flow = Flow(trace, of_tools=hint == "steps")
        if self.form == "flow":
            # A program's good days give it its shape, and a bad one is a way through that.
            for each in (*others, trace) if trace.conversations else (trace, *others):
                self.flow.follow(each, only_loops=each is not trace)
        self._tools = {actor.name: actor for actor in trace.actors if actor.role == "tool"}
        self._actors = {a.name: self._add(_node(a)) for a in trace.actors if a.role != "tool"}
        self._held: dict[tuple[str, str], int] = {}
        for stage in self.flow.stages:
            self._add_stage(stage)
        self._released = self._add_approvals([trace, *others])
        if self.form == "ring" and len(self.nodes) == 2:
            self._add(Node("", TOOLBOX, ""))
        self.placed = len(self.nodes)
        self._fill_trays(trace)
        for agent, tool in order.own_tools(trace).items():
            # The tray below it says the rest of its name.
            self.nodes[self._actors[agent]].label = agent.removeprefix(f"{tool}_")
        self._join_stages()
        for link in trace.links:
            if link.move not in ("call", "holds"):
                self._join_actors(link)
        if self.form == "ring":
            self.edges[1, 2] = Edge("again", label="acts")
            self.edges[2, 1] = Edge("again", label="observes")

    def number(self, actor: str, key: Key | None = None) -> int:
        """The actor's node, or that of what it reaches. A tool that is not drawn is the actor."""
        name, is_tool = key or (actor, False)
        found = self._held.get((actor, name)) if is_tool else self._actors.get(name)
        return self._actors[actor] if found is None else found

    def way_out(self, actor: str, key: Key, last: Stage | None) -> list[Leg]:
        """How an action travels, if `last` is the stage that the actor has just heard from."""
        if stage := self.flow.stage_of.get((actor, key)):
            legs = [(self._fork(actor, stage.after), self.number(actor, key))]
            if (last, stage) in self.flow.jumps:
                jump = self._fork(actor, last), self._entry(stage)
                legs = [jump, *legs] if len(stage.members) > 1 else [jump]
            return [leg for pair in legs for leg in self._between(*pair)]
        source, target = self.number(actor), self.number(actor, key)
        if self.form == "ring" and target in self.trays.get(2, ()) and source == 1:
            target = 2
        if gate := self._released.get((actor, key[0])):
            return [(pair, "out") for pair in self.edges if pair[1] == gate]
        exit_gate = self._fork(actor, self.flow.hands_off_after.get(actor))
        return self._between(source, target) or self._between(exit_gate, target)

    def way_back(self, actor: str, key: Key) -> list[Leg]:
        """How the answer to one of the actor's actions travels."""
        source, target = self.number(actor, key), self.number(actor)
        if stage := self.flow.stage_of.get((actor, key)):
            target = self.gates.get(stage, self._fork(actor, stage.after))
        elif self.form == "ring" and source in self.trays.get(2, ()) and target == 1:
            source = 2
        return self._between(source, target)

    def _between(self, source: int, target: int) -> list[Leg]:
        if (source, target) in self.edges:
            return [((source, target), "out")]
        return [((target, source), "back")] if (target, source) in self.edges else []

    def _add(self, node: Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def _add_stage(self, stage: Stage) -> None:
        for name, is_tool in stage.members:
            if is_tool:
                self._held[stage.code, name] = self._add(_node(self._tools[name]))
        if self.flow.has_gate(stage):
            self.gates[stage] = self._add(Node(stage.code, GATE, ""))

    def _add_approvals(self, traces: list[Trace]) -> dict[tuple[str, str], int]:
        """Each call that code holds until a person has answered hangs from a gate after them."""
        gates: dict[str, int] = {}
        released = {}
        for actor, person, tool in (call for each in traces for call in order.after_a_person(each)):
            if (actor, (person, False)) in self.flow.stage_of:
                continue
            if person not in gates:
                gates[person] = self._add(Node("program", GATE, ""))
                self._join(self._actors[person], gates[person], "reply")
            released[actor, tool] = gates[person]
        return released

    def _fork(self, code: str, after: Stage | None) -> int:
        """Where the code stands after that stage."""
        return self.gates[after] if after else self._actors[code]

    def _entry(self, stage: Stage) -> int:
        if len(stage.members) == 1:
            return self.number(stage.code, stage.members[0])
        return self._fork(stage.code, stage.after)

    def _fill_trays(self, trace: Trace) -> None:
        spare: defaultdict[str, list[str]] = defaultdict(list)
        for link in trace.links:
            if link.move == "holds" and len(trace.actors) > MOST_NODES:
                spare[link.source].append(link.target)
        crowds = {actor: names for actor, names in spare.items() if len(names) > 1}
        for link in trace.links:
            actor, name = link.source, link.target
            if link.move in ("call", "holds") and name not in crowds.get(actor, ()):
                node = _node(self._tools[name])
                self._hold(actor, [name], replace(node, spare=link.move == "holds"))
        for actor, names in crowds.items():
            self._hold(actor, names, Node(f"{len(names)} more", "tool", "never called", spare=True))

    def _hold(self, actor: str, names: list[str], node: Node) -> None:
        if (actor, names[0]) in self._held:
            return
        owner = self._fork(actor, self.flow.calls_after.get((actor, names[0])))
        owner = self._released.get((actor, names[0]), owner)
        if self.nodes[self.placed - 1].role == TOOLBOX:
            owner = self.placed - 1
        self.trays[owner].append(number := self._add(replace(node, held=True)))
        self._held |= {(actor, name): number for name in names}

    def _join_stages(self) -> None:
        for stage in self.flow.stages:
            for key in stage.members:
                member = self.number(stage.code, key)
                self._join(self._fork(stage.code, stage.after), member, "call" if key[1] else "ask")
                if stage in self.gates:
                    self._join(member, self.gates[stage], "reply")
        for (last, stage), is_loop in self.flow.jumps.items():
            pair = self._fork(stage.code, last), self._entry(stage)
            if pair[0] != pair[1] and pair not in self.edges:
                self.edges[pair] = Edge("again" if is_loop else "ask")
                self.detours.add(pair)

    def _join_actors(self, link: Link) -> None:
        source, target = self._actors[link.source], self._actors[link.target]
        if link.move == "handoff":
            source = self._fork(link.source, self.flow.hands_off_after.get(link.source))
        elif (link.source, (link.target, False)) in self.flow.stage_of:
            return
        self._join(source, target, link.move)

    def _join(self, source: int, target: int, move: str) -> None:
        if (target, source) in self.edges:
            self.edges[target, source].both_ways = True
        elif source != target:
            self.edges.setdefault((source, target), Edge(move))


def _form(trace: Trace, hint: Diagram) -> Form:
    roles = {actor.name: actor.role for actor in trace.actors if actor.role != "tool"}
    names, kinds = list(roles), list(roles.values())[1:]
    talk = [(link.source, link.target, link.move) for link in trace.links[1:]]
    talk = [link for link in talk if link[2] in ("ask", "handoff")]
    if len(kinds) == 1 and len(trace.actors) > 2 and hint != "steps":
        return "ring"
    # Code that only runs what a model writes is that model's tool.
    if kinds == ["agent", "code"] and talk == [(names[1], names[2], "ask")]:
        return "ring"
    if hint == "hub" and kinds:
        return "hub"
    asks = [target for _, target, move in talk if move == "ask"]
    return "tree" if set(kinds) == {"agent"} and len(talk) == len(asks) > 1 else "flow"


def _node(actor: Actor) -> Node:
    if actor.role == "tool":
        resting = "has an effect" if actor.effect else "tool"
        return Node(actor.name, actor.role, resting, effect=actor.effect)
    return Node(actor.name, actor.role, actor.model or actor.role)
