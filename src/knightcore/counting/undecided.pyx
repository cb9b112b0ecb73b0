"""Hands what the forced moves leave of a graph to the planning code."""

from libc.stdint cimport int32_t

from knightcore.exact cimport UNDECIDED, Edges, Graph
from knightcore.runtime cimport spend

from knightcore.counting.graph import SweepGraph

cdef enum:
    WORK_PER_VERTEX = 256


cdef object undecided_graph(Edges edges):
    """The SweepGraph of settled edges. Each fragment shrinks to one forced edge."""
    cdef Graph graph = edges.graph
    cdef int32_t vertex, arc, cols = graph.problem.board.cols
    cdef dict neighbours = {}, forced = {}, by_row = {}, by_col = {}
    cdef list others
    for vertex in range(graph.size):
        if not edges.need[vertex]:
            continue
        others = neighbours[vertex] = []
        for arc in range(graph.first[vertex], graph.first[vertex + 1]):
            if edges.state[arc] == UNDECIDED:
                others.append(graph.head[arc])
        if edges.mate[vertex] != vertex:
            forced[vertex] = edges.mate[vertex]
            others.append(edges.mate[vertex])
        if vertex < graph.squares:
            row, col = divmod(graph.square_of[vertex], cols)
            by_row[vertex], by_col[vertex] = (row, col), (col, row)
        spend(edges.budget, WORK_PER_VERTEX)
    return SweepGraph(neighbours, forced, by_row, by_col)
