"""The order in which a diagram takes the vertices. A count sweeps two halves; a diagram sweeps one way."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from knightcore.counting.graph import SweepGraph
from knightcore.counting.steps import Place, Planner, Step, TooWide, sweep_order


class Order(NamedTuple):
    vertices: list[int]  # By level: the vertex whose edges are chosen there,
    steps: list[Step]  # and the ways to choose them.
    slot_of: dict[int, int]
    patterns: list[int]  # By level: an upper bound on the patterns of the frontier after it.


def best_order(graph: SweepGraph, is_tall: bool, check: Callable[[], None]) -> Order:
    """The narrower of the sweeps by rows and by columns. Raises TooWide if neither fits."""
    best = None
    for places in (graph.by_row, graph.by_col) if is_tall else (graph.by_col, graph.by_row):
        try:
            best = _order(graph, places, check, max(best.patterns) if best else float("inf"))
        except TooWide:
            continue
    if best is None:
        raise TooWide
    return best


def _order(
    graph: SweepGraph, places: Mapping[int, Place], check: Callable[[], None], to_beat: float
) -> Order:
    planner = Planner(graph.neighbours, graph.forced, check)
    vertices = sweep_order(graph.neighbours, places, graph.is_staggered)
    hubs = [vertex for vertex in vertices[-2:] if vertex not in places]
    # Two hubs are joined before all else, so that no state has to remember which paths lead to them.
    joined = hubs if len(hubs) == 2 and graph.forced.get(hubs[0]) == hubs[1] else []
    if joined:
        planner.decide_edge(*joined)
    slot_of: dict[int, int] = {}
    for vertex in vertices:
        slot_of[vertex] = planner.slot(vertex)
        onward = {other for other in graph.neighbours[vertex] if other not in slot_of}
        planner.finish_vertex(vertex, [] if vertex in joined else sorted(onward))
        if planner.patterns_after[-1] >= to_beat:
            raise TooWide
    return Order(joined[:1] + vertices, planner.steps, slot_of, planner.patterns_after)
