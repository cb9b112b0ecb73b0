"""Hands what the forced moves leave of a graph to the planning code."""

from libc.stdint cimport int32_t

from knightcore.exact cimport IN, UNDECIDED, Edges, Graph
from knightcore.model cimport Board
from knightcore.runtime cimport spend

from knightcore.counting.graph import SweepGraph

cdef enum:
    WORK_PER_VERTEX = 256


cdef object undecided_graph(Edges edges):
    """The SweepGraph of settled edges. Each fragment shrinks to one forced edge."""
    cdef Graph graph = edges.graph
    cdef int32_t vertex, arc, head, cols = graph.problem.board.cols
    cdef dict neighbours = {}, forced = {}, by_row = {}, by_col = {}, twists = {}
    cdef list others
    cdef bint is_parallel
    for vertex in range(graph.size):
        if not edges.need[vertex]:
            continue
        others = []
        for arc in range(graph.first[vertex], graph.first[vertex + 1]):
            if edges.state[arc] != UNDECIDED:
                continue
            head = graph.head[arc]
            is_parallel = len(others) > 0 and others[len(others) - 1] == head  # Arcs are sorted by their heads.
            if not is_parallel:
                others.append(head)
            if vertex < head and (is_parallel or twist_of(graph, arc)):
                earlier = twists.get((vertex, head), (0,)) if is_parallel else ()
                twists[vertex, head] = earlier + (twist_of(graph, arc),)
        if edges.mate[vertex] != vertex:
            forced[vertex] = edges.mate[vertex]
            others.append(edges.mate[vertex])
        neighbours[vertex] = tuple(others)
        if vertex < graph.squares:
            row, col = divmod(graph.square_of[vertex], cols)
            by_row[vertex], by_col[vertex] = (row, col), (col, row)
        spend(edges.budget, WORK_PER_VERTEX)
    cdef Board board = graph.problem.board
    return SweepGraph(neighbours, forced, by_row, by_col, board.reach, is_staggered(board), twists, wanted_twist(edges))


cdef bint is_staggered(Board board) except -1:
    for shorter, longer in board.leaps:
        if longer == board.reach and shorter % 2 == 0:
            return False
    return True


cdef object wanted_twist(Edges edges):
    """The edges that are in already, and those still to come, must have an odd twist together."""
    cdef Graph graph = edges.graph
    cdef int32_t arc
    cdef int wanted = 1
    if graph.twisted == NULL:
        return None
    for arc in range(graph.first[graph.size]):
        if edges.state[arc] == IN and arc < graph.twin[arc]:
            wanted ^= graph.twisted[arc]
    return wanted


cdef inline int twist_of(Graph graph, int32_t arc) noexcept:
    return graph.twisted != NULL and graph.twisted[arc]
