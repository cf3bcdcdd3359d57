"""What each node and edge of a topology is doing at each step."""

from collections import Counter

from catalog.player.layout.geometry import Pair
from catalog.player.stage.flow import Stage
from catalog.player.stage.network import GATE, Leg, Network, Node
from simulator.engine.trace import Event
from simulator.metering.figures import counted


class ActivityTracker:
    """Follows the events, and notes how things stand at the end of each step."""

    def __init__(self, drawn: Network) -> None:
        self.drawn = drawn
        self.lit: dict[int, tuple[str, str]] = {}
        self.moving: dict[Pair, str] = {}
        self.answering: set[int] = set()
        self.met: set[int] = set()
        self.relieved: set[int] = set()
        self.used: set[Pair] = set()
        self.awaited: Counter[Pair] = Counter()
        self.results: Counter[tuple[int, bool]] = Counter()
        self.broken: dict[int, str] = {}
        self.heard: dict[str, Stage] = {}
        """For each piece of code, the stage that it last heard from."""

    def play(self, event: Event) -> None:
        key = event.tool or event.peer, bool(event.tool)
        actor, other = self.drawn.number(event.actor), self.drawn.number(event.actor, key)
        self.met |= {actor, other}
        self.lit.pop(other, None)
        if event.kind in ("request", "act", "handoff"):
            self.relieved.discard(other)
            self.lit.pop(actor, None)
            self._send(self.drawn.way_out(event.actor, key, self.heard.get(event.actor)), "act")
            self.heard.pop(event.peer, None)
        match event.kind:
            case "request" | "act":
                self.awaited[actor, other] += 1
                self.lit[other] = ("active", "running" if event.tool else "asked")
            case "handoff":
                self.relieved.add(actor)
                self.lit[other] = ("active", "in charge")
            case "think":
                self.lit = {actor: ("active", "thinking")}
            case "observe":
                self.awaited[actor, other] -= 1
                self.results[other, event.ok] += 1
                self.lit[actor] = ("active", "reading")
                self.answering.add(other)
                self._settle(other, event.ok)
                self._send(
                    self.drawn.way_back(event.actor, key), "observe" if event.ok else "error"
                )
                if stage := self.drawn.flow.stage_of.get((event.actor, key)):
                    self.heard[event.actor] = stage
            case "respond":
                self.lit = {actor: ("active", "replies")}
                self._settle(actor, event.ok)
                way = self.drawn.way_back(event.peer or event.actor, (event.actor, False))
                self._send(way, "respond" if event.ok else "error")
                if other == 0:
                    self.awaited.clear()
            case "guard" if event.rule != "ignored":
                self.lit = {} if event.tool else {actor: ("active", "guarded")}
                if event.tool:
                    self.broken[other] = "retrying" if event.rule == "tool_retries" else "closed"
            case "stop":
                self.lit, self.moving, self.broken[actor] = {}, {}, "stopped"
                self.awaited.clear()

    def _settle(self, node: int, ok: bool) -> None:
        if ok:
            self.broken.pop(node, None)
        elif self.broken.get(node) != "closed":
            failures = self.results[node, False]
            self.broken[node] = f"failed ×{failures}" if failures > 1 else "failed"

    def _send(self, way: list[Leg], kind: str) -> None:
        for pair, direction in way:
            self.used.add(pair)
            self.met.update(pair)
            self.moving[pair] = f"{direction} {kind}"

    def show(self, step: int) -> None:
        awaited = list(+self.awaited)
        at_work = {
            self.drawn.gates.get(stage)
            for code, stage in self.heard.items()
            if self.drawn.number(code) in self.lit
        }
        for number, node in enumerate(self.drawn.nodes):
            state, status = self._standing(number, node, awaited)
            if node.role == GATE and number in at_work:
                state = "active"
            elif node.role == "tool" and number in self.answering and state == "past":
                state = "answers"
            node.state.set(step, state if step else "past")
            node.status.set(step, status)
        for pair, edge in self.drawn.edges.items():
            resting = "past" if pair in self.used or not step else "future"
            edge.state.set(step, self.moving.get(pair, resting))
        self.lit, self.moving, self.answering = {}, {}, set()

    def _standing(self, number: int, node: Node, awaited: list[Pair]) -> tuple[str, str]:
        if number in self.lit and (number not in self.broken or self.lit[number][1] != "replies"):
            return self.lit[number]
        if number in self.broken:
            return "failed", self.broken[number]
        if any(asker == number for asker, _ in awaited):
            return "past", "waiting"
        if any(asked == number for _, asked in awaited) and number not in self.relieved:
            return "past", "running" if node.role == "tool" else "working"
        if node.role == "tool" and self.results[number, True]:
            return "past", counted(self.results[number, True], "result")
        return "past" if number in self.met else "future", node.resting
