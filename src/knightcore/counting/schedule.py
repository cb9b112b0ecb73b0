"""Plans a count by halves: which edges each half takes, and in which order.

As many middle lines as a move can span separate a top half from a bottom half, and each half is swept from
the far edge of the board towards them. The bottom is planned as a mirror image, so on a symmetric board the
two plans come out equal, and only one has to be run. For the knight:

    top       . . . . . . . .     |  finished vertex by vertex
              . . . . . . . .     v
    middle    o o o o o o o o     the halves share out the edges
              o o o o o o o o     between these two lines
    bottom    . . . . . . . .     ^
              . . . . . . . .     |
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from knightcore.counting.graph import SweepGraph
from knightcore.counting.steps import TWIST, Place, Planner, TooWide, sweep_order

Edge = tuple[int, int]


class Schedule(NamedTuple):
    halves: tuple[Planner, Planner]  # The top and the bottom.
    facing: dict[int, int]  # For each slot of the top's last frontier, the bottom's slot of that vertex.
    # Where the two plans are equal: for each vertex, the one that plays its part in the other half.
    mirror: dict[int, int] | None


def plan(graph: SweepGraph, places: Mapping[int, Place], check: Callable[[], None]) -> Schedule | None:
    """A schedule, or None where the graph is too dense to halve or too wide to sweep.

    `places` is the graph's `by_row` or `by_col`. `check` is called now and then.
    """
    lines = [line for line, _ in places.values()]
    if not lines:
        return None
    upper = (min(lines) + max(lines) - graph.reach) // 2 + 1  # The first of the middle lines,
    lower = upper + graph.reach - 1  # and the last.
    top_vertices = {vertex for vertex, (line, _) in places.items() if line < upper}
    # An edge that skips the middle, such as a long fragment, pulls its lower end into the middle.
    bottom_vertices = {
        vertex
        for vertex, (line, _) in places.items()
        if line > lower and top_vertices.isdisjoint(graph.neighbours[vertex])
    }
    if not top_vertices or not bottom_vertices:
        top_vertices, bottom_vertices = _far_ends(graph, places, check)
    if not top_vertices or not bottom_vertices:
        return None  # A cycle could then close within one half.
    middle = graph.neighbours.keys() - top_vertices - bottom_vertices
    mirrored = {vertex: (upper + lower - line, position) for vertex, (line, position) in places.items()}
    top_edges, bottom_edges = _share_middle_edges(graph, places, middle, (upper + lower) // 2)

    top = Planner(graph.neighbours, graph.forced, check, graph.twists)
    bottom = Planner(graph.neighbours, graph.forced, check, graph.twists)
    if graph.wanted_twist is not None:
        # The halves meet where the degrees add up to 2, which for this slot means an odd total.
        top.slot(TWIST)
        bottom.slot(TWIST)
        if graph.wanted_twist == 0:
            top.add_twist()
    try:
        _plan_half(top, graph, places, top_vertices, middle, top_edges)
        _plan_half(bottom, graph, mirrored, bottom_vertices, middle, bottom_edges)
    except TooWide:
        return None
    assert top.slot_of.keys() == bottom.slot_of.keys(), "both halves end at the middle"
    facing = {slot: bottom.slot_of[vertex] for vertex, slot in top.slot_of.items()}
    return Schedule((top, bottom), facing, _mirror(top, bottom, facing))


def _far_ends(
    graph: SweepGraph, places: Mapping[int, Place], check: Callable[[], None]
) -> tuple[set[int], set[int]]:
    """A top and a bottom with no edge between them, for a board that is hardly longer than a move.

    The top takes each vertex in turn that leaves the bottom at least as large as the top was before.
    """
    top: set[int] = set()
    bottom = set(places)
    for vertex in sorted(places, key=places.__getitem__):
        check()
        lost = bottom.intersection([vertex, *graph.neighbours[vertex]])
        if len(bottom) - len(lost) >= max(len(top), 1):
            top.add(vertex)
            bottom -= lost
    return top, bottom


def _share_middle_edges(
    graph: SweepGraph, places: Mapping[int, Place], middle: set[int], upper: int
) -> tuple[list[Edge], list[Edge]]:
    """The top's and the bottom's, such that a mirror swaps the shares."""
    top: list[Edge] = []
    bottom: list[Edge] = []
    for one in middle:
        for other in graph.neighbours[one]:
            if one < other and other in middle:
                ends = sorted([places[end] for end in (one, other) if end in places])
                (top if _is_tops(ends, upper) else bottom).append((one, other))
    return top, bottom


def _is_tops(ends: list[Place], upper: int) -> bool:
    """The top takes edges that run down and to the right, and those to a hub as far as line `upper`."""
    if len(ends) == 2:
        return ends[0][1] <= ends[1][1]
    return not ends or ends[0][0] <= upper


def _plan_half(
    half: Planner,
    graph: SweepGraph,
    places: Mapping[int, Place],
    own: set[int],
    middle: set[int],
    middle_edges: list[Edge],
) -> None:
    order = sweep_order(own | middle, places, graph.is_staggered)
    turn = {vertex: index for index, vertex in enumerate(order)}
    finished = set()
    for vertex in order:
        if vertex in own:
            finished.add(vertex)
            onward = [other for other in graph.neighbours[vertex] if other not in finished]
            half.finish_vertex(vertex, sorted(onward, key=turn.__getitem__))
    for vertex in order:
        if vertex in middle:
            half.slot(vertex)
    # The highest slots go first, while the layers are small: a step there frees its old layer late.
    for edge in sorted(middle_edges, key=lambda edge: sorted([-half.slot(end) for end in edge])):
        half.decide_edge(*edge)


def _mirror(top: Planner, bottom: Planner, facing: dict[int, int]) -> dict[int, int] | None:
    if top.steps != bottom.steps or any(facing.get(opposite) != own for own, opposite in facing.items()):
        return None
    # Equal plans give their vertices slots in the same order.
    pairs = list(zip(top.history, bottom.history, strict=True))
    return dict(pairs) | {below: above for above, below in pairs}
