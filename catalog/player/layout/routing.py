"""Edges between placed nodes. They keep to the gutters and the margins, so none crosses a node."""

from dataclasses import dataclass

from catalog.player.layout.geometry import (
    Box,
    Graph,
    Pair,
    Point,
    Route,
    across,
    rounded,
    straight,
    within_column,
)

_CLEARANCE = 30
_LANE = 12
_IN_GUTTER = 12


@dataclass(frozen=True)
class NodeSlot:
    """Where a node stands, in layers that run from left to right."""

    layer: int
    row: int
    left: float
    right: float
    """The edges of its layer."""
    whole: Box
    head: Box
    down: bool

    @property
    def front(self) -> Point:
        return self.head.x, self.head.middle

    @property
    def back(self) -> Point:
        return (self.whole if self.down else self.head).right, self.head.middle


def routes(graph: Graph, slots: dict[int, NodeSlot]) -> dict[Pair, Route]:
    drawn: dict[Pair, Route] = {}
    lanes: list[tuple[int, int, float]] = []
    # Short detours go first, so that longer ones pass outside them.
    for a, b in sorted(graph.edges, key=lambda e: abs(slots[e[0]].layer - slots[e[1]].layer)):
        first, last = sorted((slots[a], slots[b]), key=lambda slot: (slot.layer, slot.row))
        is_detour = (a, b) in graph.detours
        if first.layer == last.layer:
            route = _in_layer(first, last, direct=last.row - first.row == 1 and not is_detour)
        elif last.layer - first.layer == 1 and not is_detour:
            route = _spoke(first, last) if graph.form == "hub" else _onward(first, last)
        else:
            span = range(first.layer, last.layer + 1)
            top = min(slot.whole.y for slot in slots.values() if slot.layer in span)
            taken = [y - _LANE for start, end, y in lanes if start <= span[-1] and span[0] <= end]
            lane = min([top - _CLEARANCE, *taken])
            lanes.append((first.layer, last.layer, lane))
            route = _over_the_top(first, last, lane)
        drawn[a, b] = route if first is slots[a] else route.reversed()
    return drawn


def _onward(first: NodeSlot, last: NodeSlot) -> Route:
    """A curve in the gutter, which straightens in time for its arrowhead."""
    (_, y), (_, to_y) = first.back, last.front
    if abs(y - to_y) < 0.5:
        return straight(first.back, last.front)
    return across(first.back, (first.right, y), (last.left - 5, to_y), last.front)


def _spoke(first: NodeSlot, last: NodeSlot) -> Route:
    """A straight line, whose ends lean towards each other so that spokes do not share a point."""
    reach = min(first.head.height, last.head.height) / 3
    lean = max(-reach, min(reach, (last.head.middle - first.head.middle) / 4))
    (x, y), (to_x, to_y) = first.back, last.front
    y, to_y = y + lean, to_y - lean
    return straight((x, y), (first.right, y), (last.left, to_y), (to_x, to_y))


def _in_layer(upper: NodeSlot, lower: NodeSlot, direct: bool) -> Route:
    if direct and upper.down:
        depth = min(upper.head.width, lower.head.width)
        a, b = (Box(s.head.x, s.head.y, depth, s.head.height) for s in (upper, lower))
        return within_column(a, b, 1, 0, 0)
    if direct:
        return within_column(upper.whole, lower.whole, 1, 0, 0)
    reach = min(8 + 4 * (lower.row - upper.row), 18)
    if upper.layer == 0:
        x, ends = upper.left - reach - 6, (upper.front, lower.front)
    else:
        x, ends = upper.right + reach, (upper.back, lower.back)
    return rounded([ends[0], (x, ends[0][1]), (x, ends[1][1]), ends[1]], 10)


def _over_the_top(first: NodeSlot, last: NodeSlot, lane: float) -> Route:
    """Straight up from a node that has nothing above it, and by the gutter from any other."""

    def climb(slot: NodeSlot, port: Point, gutter: float) -> list[Point]:
        if slot.row == 0:
            return [(slot.head.centre, slot.head.y), (slot.head.centre, lane)]
        return [port, (gutter, port[1]), (gutter, lane)]

    up = climb(first, first.front, first.left - _IN_GUTTER)
    down = climb(last, last.back, last.right + _IN_GUTTER)
    return rounded(up + down[::-1], 24)
