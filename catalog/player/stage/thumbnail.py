"""A topology as a silhouette: the same flow, with a dot for each node and no words."""

from dataclasses import dataclass
from math import ceil

from catalog.player.layout.geometry import Box, Drawing, Graph, Point, Shape
from catalog.player.layout.layers import layered
from catalog.player.layout.ring import ring
from catalog.player.stage.network import GATE, TOOLBOX
from catalog.player.stage.topology import Topology, at_rest
from catalog.player.stage.tree import TreeBranch, tree
from simulator.playback.replay import Replay

_WIDTH, _HEIGHT = 240, 100
_LARGEST_SCALE = 0.6
_DOT, _GATE, _TOOL = 28, 20, 16
"""The room that each takes, before the drawing is scaled to fit."""
_PITCH, _ROWS = 25, 3
"""In a toolbox."""
_MOST_IN_TRAY, _MOST_IN_TOOLBOX = 4, 9


@dataclass(frozen=True)
class Thumbnail:
    dots: list[tuple[str, int, int]]
    """A role, x and y, in the units of `frame`."""
    wires: list[str]
    """Paths, as are the next three."""
    handoffs: list[str]
    loops: list[str]
    arrowheads: list[str]
    frame: Box


def thumbnail(played: Replay) -> Thumbnail:
    if branches := tree(played):
        return _of_tree(branches, played.trace.actors[1].role)
    network = at_rest(played)
    drawing = _drawing(network)
    dots: list[tuple[str, Point]] = []
    for number, box in drawing.boxes.items():
        role = network.nodes[number].role
        tools = ["tool spare" if network.nodes[n].spare else "tool" for n in _held(network, number)]
        if role == TOOLBOX:
            dots += zip(tools, _in_toolbox(box, len(tools)), strict=True)
            continue
        head = _GATE if role == GATE else _DOT
        dots.append((role, (box.centre, box.y + head / 2)))
        dots += zip((f"{tool} held" for tool in tools), _in_tray(box, len(tools)), strict=True)
    routes = [(edge.move, drawing.routes[pair]) for pair, edge in network.edges.items()]
    scale = min(_LARGEST_SCALE, drawing.scale(_WIDTH, _HEIGHT))
    return Thumbnail(
        [(role, round(x), round(y)) for role, (x, y) in dots],
        [route.path for move, route in routes if move not in ("handoff", "again")],
        [route.path for move, route in routes if move == "handoff"],
        [route.path for move, route in routes if move == "again"],
        [route.arrow for move, route in routes if move == "again"],
        drawing.centred_in(_WIDTH / scale, _HEIGHT / scale).frame,
    )


def _of_tree(branches: list[TreeBranch], root: str) -> Thumbnail:
    """Downwards, with each level centred under the branches that it continues."""
    roles, edges, waiting = [root], [], [(0, branches)]
    for parent, children in waiting:
        for child in children:
            edges.append((parent, len(roles)))
            waiting.append((len(roles), child.children))
            roles.append("agent")
    graph = Graph((_DOT,) * len(roles), _DOT, tuple(edges), frozenset(), form="tree")
    drawing = layered(graph, down=True, gap=50)
    scale = min(_LARGEST_SCALE, drawing.scale(_WIDTH, _HEIGHT))
    dots = [(roles[n], round(box.centre), round(box.middle)) for n, box in drawing.boxes.items()]
    wires = [route.path for route in drawing.routes.values()]
    frame = drawing.centred_in(_WIDTH / scale, _HEIGHT / scale).frame
    return Thumbnail(dots, wires, [], [], [], frame)


def _drawing(network: Topology) -> Drawing:
    graph = network.graph_of(tuple(_shape(network, node) for node in range(network.placed)))
    if graph.form == "ring":
        return ring(graph, 66)
    if graph.form == "tree":
        return layered(graph, down=True, gap=70)
    return layered(graph, gap=18, room=390)


def _held(network: Topology, number: int) -> list[int]:
    most = _MOST_IN_TOOLBOX if network.nodes[number].role == TOOLBOX else _MOST_IN_TRAY
    return network.trays.get(number, [])[:most]


def _shape(network: Topology, number: int) -> Shape:
    role, tools = network.nodes[number].role, len(_held(network, number))
    if role == TOOLBOX:
        return Shape(_PITCH * ceil(tools / _ROWS), _PITCH * min(tools, _ROWS) + 6, 0, 0)
    head = _GATE if role == GATE else _DOT
    return Shape(head, head + (_TOOL if tools else 0), head, head, is_gate=role == GATE)


def _in_tray(box: Box, count: int) -> list[Point]:
    return [(box.centre + 13 * (n - (count - 1) / 2), box.bottom - 6) for n in range(count)]


def _in_toolbox(box: Box, count: int) -> list[Point]:
    cells = (divmod(n, _ROWS) for n in range(count))
    return [(box.x + 16 + _PITCH * across, box.y + 15.5 + _PITCH * down) for across, down in cells]
