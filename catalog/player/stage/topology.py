"""The topology: the way that work flows between actors, as a picture for each size of stage."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from catalog.content.library import library
from catalog.player import layout
from catalog.player.layout.geometry import Box, Drawing, Graph, Route, Shape, text_width
from catalog.player.stage import order
from catalog.player.stage.activity import ActivityTracker
from catalog.player.stage.network import GATE, TOOLBOX, Edge, Network, Node
from simulator.engine.trace import Trace
from simulator.playback.relevance import good_days
from simulator.playback.replay import Replay, replay
from simulator.scenario.scene import Diagram

_WIDE, _TALL = (14, 43, 44), (12.5, 16, 36)
"""A name's font size, the room beside it, and its box's height. drawings.css has the same."""
_GATE_SIZE = 22
_ROW = 22
_ROW_GAP = 2
_PADDING = 4
"""Inside a tray."""
_MOST_FULL_ROWS = 6
"""In a toolbox. More than these lose their second line, as the tools in any other tray do."""
_MOST_ABREAST = 5
_STATUS_LETTER = 5.9
_VERBS = {"call": "calls", "holds": "may call", "handoff": "hands off to"}


@dataclass(frozen=True)
class Picture:
    shape: str
    frame: Box
    nodes: list[tuple[Node, Box]]
    edges: list[tuple[Edge, Route]]
    groups: list[Box]
    """Behind nodes that work at once."""
    trays: list[Box] = field(default_factory=list)
    scrolls: bool = False
    """It would be unreadable if it shrank to fit."""


class Topology(Network):
    def __init__(self, trace: Trace, others: Sequence[Trace] = (), hint: Diagram = "flow") -> None:
        super().__init__(trace, others, hint)
        self._trace = trace

    def graph(self, font: float, margins: float, height: float) -> Graph:
        shapes = tuple(self._shape(node, font, margins, height) for node in range(self.placed))
        return self.graph_of(shapes)

    def graph_of(self, shapes: tuple[Shape, ...]) -> Graph:
        return Graph(
            widths=tuple(shape.width for shape in shapes),
            height=shapes[0].head_height,
            edges=tuple(self.edges),
            tools=frozenset(n for n in range(self.placed) if self.nodes[n].role == "tool"),
            shapes=shapes,
            detours=frozenset(self.detours),
            form=self.form,
        )

    def wide(self) -> Picture:
        graph = self.graph(*_WIDE)
        if layout.wide(graph).scale(*layout.STAGE) < layout.SMALLEST_SCALE:
            low = self.graph(*_WIDE[:2], layout.LOW_BOX)
            graph = max(graph, low, key=lambda each: layout.wide(each).scale(*layout.STAGE))
        drawing = layout.wide(graph)
        scrolls = drawing.scale(*layout.STAGE) < layout.SMALLEST_SCALE
        return self._picture("wide", graph, drawing, scrolls)

    def tall(self) -> Picture:
        graph = self.graph(*_TALL)
        return self._picture("tall", graph, layout.tall(graph), scrolls=False)

    @property
    def roles(self) -> set[str]:
        """All that its legend has to explain."""
        moves = {edge.move for edge in self.edges.values() if not edge.label}
        effects = {"effect" for node in self.nodes if node.effect}
        return {node.role for node in self.nodes} | moves | effects

    @property
    def description(self) -> str:
        links = (f"{a.source} {_VERBS.get(a.move, 'asks')} {a.target}" for a in self._trace.links)
        turns = (f"{a} is followed by {b}" for a, b in order.in_turn(self._trace) if a != b)
        return "; ".join((*links, *turns))

    @cached_property
    def _is_crowded(self) -> bool:
        """So many stand side by side that a lone tool goes beside its holder, not under it."""
        return max(Counter(source for source, _ in self.edges).values()) > _MOST_ABREAST

    def _shape(self, number: int, font: float, margins: float, height: float) -> Shape:
        node, tools = self.nodes[number], [self.nodes[n] for n in self.trays.get(number, ())]
        full_rows = node.role == TOOLBOX and len(tools) <= _MOST_FULL_ROWS

        def full_width(node: Node) -> float:
            status = _STATUS_LETTER * len(node.resting) if height > layout.LOW_BOX else 0
            curve = 5 if node.role == "person" else 0
            return margins + curve + max(text_width(node.label or node.name, font), status, 54)

        rows = (full_width(t) if full_rows else _row_width(t, font, margins) for t in tools)
        tray_width = max(rows, default=0) + 2 * _PADDING
        pitch = (height if full_rows else _ROW) + _ROW_GAP
        tray_height = len(tools) * pitch - _ROW_GAP + 2 * _PADDING if tools else 0
        if node.role == TOOLBOX:
            return Shape(tray_width, tray_height, 0, 0)
        if node.role == GATE:
            width = max(tray_width, _GATE_SIZE)
            return Shape(width, _GATE_SIZE + tray_height, _GATE_SIZE, _GATE_SIZE, is_gate=True)
        if len(tools) == 1 and height == layout.LOW_BOX and self._is_crowded:
            width = full_width(node) + tray_width
            return Shape(width, height, width, height)
        width = max(tray_width, full_width(node))
        return Shape(width, height + tray_height, width, height)

    def _picture(self, shape: str, graph: Graph, drawing: Drawing, scrolls: bool) -> Picture:
        boxes, trays = {}, []
        for number, whole in drawing.boxes.items():
            role, head = self.nodes[number].role, graph.shape(number).head_height
            width = head if role == GATE else whole.width
            if role != TOOLBOX:
                boxes[number] = Box(whole.centre - width / 2, whole.y, width, head)
            tools = self.trays.get(number, [])
            if tools and whole.height == head:
                width = _row_width(self.nodes[tools[0]], *_WIDE[:2])
                boxes[number] = replace(whole, width=whole.width - width - 2 * _PADDING)
                x, y = whole.right - width - _PADDING, whole.middle - _ROW / 2
                boxes[tools[0]] = Box(x, y, width, _ROW)
                trays.append(whole)
            elif tools:
                boxes |= zip(tools, _rows(whole, head, len(tools)), strict=True)
                top = whole.y + (head if role == GATE else 0)
                trays.append(Box(whole.x, top, whole.width, whole.bottom - top))
        nodes = [(self.nodes[number], boxes[number]) for number in sorted(boxes)]
        edges = [(edge, drawing.routes[pair]) for pair, edge in self.edges.items()]
        return Picture(shape, drawing.frame, nodes, edges, self._groups(drawing), trays, scrolls)

    def _groups(self, drawing: Drawing) -> list[Box]:
        together = {
            frozenset(n for key in keys if (n := self.number(actor, key)) in drawing.boxes)
            for actor, keys in order.set_going(self._trace)
        }
        largest = (g for g in together if len(g) > 1 and not any(g < other for other in together))
        return list(filter(None, (drawing.enclosure(set(g)) for g in sorted(largest, key=sorted))))


def _row_width(tool: Node, font: float, margins: float) -> float:
    return 0.74 * margins + text_width(tool.name, font - 1)


def _rows(whole: Box, head: float, count: int) -> list[Box]:
    pitch = (whole.height - head - 2 * _PADDING + _ROW_GAP) / count
    x, y, width = whole.x + _PADDING, whole.y + head + _PADDING, whole.width - 2 * _PADDING
    return [Box(x, y + row * pitch, width, pitch - _ROW_GAP) for row in range(count)]


def at_rest(played: Replay) -> Topology:
    """Without what happens at each step."""
    scenario = played.scenario
    if played.origin or (played.own_loop and played.setup.program):
        return Topology(played.trace, (), scenario.diagram)
    if not played.setup.program:
        usual = replay(scenario, scenario.default_run).trace
        return Topology(played.trace, [usual], scenario.diagram)
    others, entry = _other_ways(played), library().get(scenario.pattern or "")
    narrated = entry.scenario if entry and entry.scenario else scenario
    return Topology(_with_cast_of(played, others), others, narrated.diagram)


def _other_ways(played: Replay) -> list[Trace]:
    """A program's other cases and its bad day, which show the branches and loops not taken here."""
    scenario, program = played.scenario, played.setup.program
    runs = (replay(scenario, run) for run, each in scenario.programs.items() if each is program)
    traces = (*good_days(played.setup), *(run.trace for run in runs))
    return [trace for trace in traces if trace.links[0] == played.trace.links[0]]


def _with_cast_of(played: Replay, others: list[Trace]) -> Trace:
    """For drawing only. The order is the same in every case, with tools as the world lists them."""
    traces, places = (*others, played.trace), {name: n for n, name in enumerate(played.setup.tools)}
    actors = {(actor.name, actor.role): actor for trace in traces for actor in trace.actors}
    links = dict.fromkeys(link for trace in traces for link in trace.links)
    ordered = sorted(
        links, key=lambda link: places.get(link.target, 0) if link.move == "call" else -1
    )
    return replace(played.trace, actors=tuple(actors.values()), links=tuple(ordered))


def topology(played: Replay) -> Topology:
    drawn = at_rest(played)
    activity = ActivityTracker(drawn)
    activity.show(0)
    for number, step in enumerate(played.steps, start=1):
        for event in played.trace.events[step.start : step.end]:
            activity.play(event)
        activity.show(number)
    return drawn
