"""Coordinates for nodes that have been sorted into layers.

Everything here is worked out as if the layers ran from left to right. A drawing that runs
downwards is the same thing with x and y swapped, on the way in and on the way out.
"""

from collections import defaultdict
from itertools import pairwise

from catalog.player.layout.geometry import Box, Drawing, Graph, Pair, Shape, mean, spread
from catalog.player.layout.routing import NodeSlot, routes

_SWEEPS = 3
_LEAST_GUTTER = 22
_ARROWHEAD = 8
_MOST_SLACK = 34
_LINKED_GAP = 30
"""Between neighbours in a layer, where an edge needs the room."""


def placed(
    graph: Graph,
    layers: list[list[int]],
    *,
    down: bool = False,
    gap: float = 14,
    room: float = 0,
    gutter: float | None = None,
    stacked: int = 0,
) -> Drawing:
    """Gutters widen to fill `room`. The first `stacked` layers are packed, and do not move."""
    layer = {node: depth for depth, nodes in enumerate(layers) for node in nodes}
    onward = [
        (a, b) if layer[a] < layer[b] else (b, a)
        for a, b in graph.edges
        if abs(layer[a] - layer[b]) == 1 and (a, b) not in graph.detours
    ]
    shapes = {node: shape for nodes in layers for node, shape in _shapes(graph, nodes, down)}
    outlines = {node: _outline(shape, down) for node, shape in shapes.items()}
    levels = _levels(graph, layers, onward, outlines, gap, stacked)

    widths = [max(outlines[node][0].width for node in nodes) for nodes in layers]
    gutters = [gutter or _LEAST_GUTTER] * (len(layers) - 1)
    for depth in range(0 if gutter else len(gutters)):
        # An edge that climbs far needs a longer run-up.
        climbs = [abs(levels[a] - levels[b]) for a, b in onward if layer[a] == depth]
        gutters[depth] += min(14 if down else 26, max(climbs, default=0) / 4)
        if len(layers[depth]) == 1 and all(shapes[node].is_gate for node in layers[depth + 1]):
            gutters[depth] -= _ARROWHEAD
    slack = min(_MOST_SLACK, max(0, room - sum(widths) - sum(gutters)) / max(len(gutters), 1))

    slots, x = {}, 0.0
    for depth, nodes in enumerate(layers):
        for row, node in enumerate(nodes):
            inset = 0 if down else (widths[depth] - shapes[node].width) / 2
            whole, head = (_moved(box, x + inset, levels[node]) for box in outlines[node])
            slots[node] = NodeSlot(depth, row, x, x + widths[depth], whole, head, down)
        x += widths[depth] + slack + sum(gutters[depth : depth + 1])

    boxes, drawn = {node: slots[node].whole for node in sorted(slots)}, routes(graph, slots)
    if down:
        boxes = {node: Box(b.y, b.x, b.height, b.width) for node, b in boxes.items()}
        drawn = {edge: route.transposed() for edge, route in drawn.items()}
    return Drawing.around(boxes, drawn)


def _shapes(graph: Graph, nodes: list[int], down: bool) -> list[tuple[int, Shape]]:
    """In a column, all but the gates take the width of the widest."""
    shapes = [(node, graph.shape(node)) for node in nodes]
    if down:
        return shapes
    width = max(shape.width for _, shape in shapes)
    return [
        (node, s if s.is_gate else Shape(width, s.height, width, s.head_height))
        for node, s in shapes
    ]


def _outline(shape: Shape, down: bool) -> tuple[Box, Box]:
    """The whole node and its head, around the level y = 0 at which edges meet it."""
    if down:
        whole = Box(0, -shape.width / 2, shape.height, shape.width)
        return whole, Box(0, -shape.head_width / 2, shape.head_height, shape.head_width)
    inset, top = (shape.width - shape.head_width) / 2, -shape.head_height / 2
    whole = Box(0, top, shape.width, shape.height)
    return whole, Box(inset, top, shape.head_width, shape.head_height)


def _moved(box: Box, x: float, y: float) -> Box:
    return Box(box.x + x, box.y + y, box.width, box.height)


def _levels(
    graph: Graph,
    layers: list[list[int]],
    onward: list[Pair],
    outlines: dict[int, tuple[Box, Box]],
    gap: float,
    stacked: int,
) -> dict[int, float]:
    """Each node as level with its neighbours as the others in its layer allow."""
    linked = {frozenset(edge) for edge in graph.edges}

    def pitch(a: int, b: int) -> float:
        clear = max(gap, _LINKED_GAP if {a, b} in linked else 0)
        return outlines[a][0].bottom + clear - outlines[b][0].y

    pitches = [[pitch(a, b) for a, b in pairwise(nodes)] for nodes in layers]
    levels: dict[int, float] = {}
    for nodes, gaps in zip(layers, pitches, strict=True):
        levels |= zip(nodes, spread([0.0] * len(nodes), gaps), strict=True)
    movable = list(zip(layers, pitches, strict=True))[stacked:]
    for side in (1, -1) * _SWEEPS + (() if stacked else (1,)):
        for nodes, gaps in movable[::-side]:
            pull = pulls(nodes, onward, side, levels)
            levels |= zip(nodes, spread([pull[node] for node in nodes], gaps), strict=True)
    return levels


def pulls(
    nodes: list[int], onward: list[Pair], side: int, places: dict[int, float]
) -> dict[int, float]:
    """For each node, the mean place of its neighbours on the left (-1) or right (1)."""
    near = defaultdict(list)
    for left, right in onward:
        node, other = (right, left) if side < 0 else (left, right)
        near[node].append(places[other])
    return {node: mean(near[node] or [places[node]]) for node in nodes}
