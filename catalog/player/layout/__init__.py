"""Automatic layout of a small graph: once for a wide stage and once for a phone."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from catalog.player.layout.columns import three_columns, two_columns
from catalog.player.layout.geometry import Drawing, Graph
from catalog.player.layout.layers import layered, layers_of
from catalog.player.layout.ring import ring

STAGE = (800, 340)
PHONE = (330, math.inf)
LOW_BOX = 26
ROOMY_SCALE = 0.92
SMALLEST_SCALE = 0.86
"""Below this a label is too small to read, and the drawing scrolls instead of shrinking."""
_SMALLEST_ON_PHONE = 0.82


@lru_cache(maxsize=256)
def wide(graph: Graph) -> Drawing:
    return _first_to_fit(_wide_drawings(graph), STAGE, ROOMY_SCALE).centred_in(640, 270)


@lru_cache(maxsize=256)
def tall(graph: Graph) -> Drawing:
    return _first_to_fit(_tall_drawings(graph), PHONE, _SMALLEST_ON_PHONE).centred_in(PHONE[0], 0)


def _wide_drawings(graph: Graph) -> Iterator[Drawing]:
    """From the truest to its form to the most compact, which for a long chain is a U."""
    if graph.form == "ring":
        yield ring(graph, 118)
        return
    width, height = STAGE
    if graph.form == "tree":
        yield layered(graph, down=True, gap=44, room=height - 14)
    yield layered(graph, room=width - 60)
    yield layered(graph, gap=5, room=width - 60)
    for tucked in (1, 2):
        yield layered(graph, gap=8, room=width - 60, tucked=tucked)
    yield layered(graph, down=True, gap=10)
    yield three_columns(graph, 60)
    layers = layers_of(graph)
    # Folded into a U, branches that meet again at a gate would cross the whole drawing.
    rejoins = any(len(a) > 1 and graph.shape(b[0]).is_gate for a, b in pairwise(layers))
    if max(map(len, layers)) <= 2 and not rejoins:
        order = graph.walk()
        half = (len(order) + 1) // 2
        yield two_columns(graph, order[:half], order[half:][::-1], gutter=170, by_links=False)


def _tall_drawings(graph: Graph) -> Iterator[Drawing]:
    """Downwards; or with what stands side by side in a column of its own; or all in one."""
    if graph.form == "ring":
        yield ring(graph, 56, tucked=True)
        return
    yield layered(graph, down=True, gap=8)
    yield three_columns(graph, 30)
    order = graph.walk()
    beside = {node for nodes in layers_of(graph) if len(nodes) > 1 for node in nodes}
    left = [node for node in order if node not in beside]
    yield two_columns(graph, left, [n for n in order if n in beside], gutter=36, by_links=True)
    yield two_columns(graph, order, [], gutter=36, by_links=False)


def _first_to_fit(drawings: Iterator[Drawing], room: tuple[float, float], scale: float) -> Drawing:
    tried = []
    for drawing in drawings:
        if drawing.scale(*room) >= scale:
            return drawing
        tried.append(drawing)
    return max(tried, key=lambda drawing: drawing.scale(*room))
