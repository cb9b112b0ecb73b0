cimport cython
from libc.stdint cimport int32_t, uint8_t

from knightcore.model cimport NONE, Problem
from knightcore.runtime cimport Arena


@cython.final
cdef class Graph:
    # A bipartite graph with equal sides, whose Hamiltonian cycles are the problem's tours.
    #
    # The free squares are the first vertices. Unless the problem asks for a bare cycle, one or two
    # *hubs* follow, which close the path: they are adjacent to the squares where it may end.
    # An edge is two arcs, one each way. The arcs of a vertex are sorted by their heads.
    cdef Problem problem
    cdef Arena arena
    cdef int32_t size  # Vertices, hubs included.
    cdef int32_t squares  # Vertices that are squares.
    cdef int32_t* first  # By vertex: its first arc. One more entry ends the last vertex's arcs.
    cdef int32_t* head  # By arc: the vertex it leads to,
    cdef int32_t* twin  # and the arc that leads back.
    cdef uint8_t* side  # By vertex: 0 or 1. For a square, its colour.
    cdef int32_t* square_of  # By vertex.
    cdef int32_t* vertex_of  # By free square.
    cdef int32_t* ties  # By vertex, after `tie`: the XOR of its two neighbours in a set of cycles.

    cdef void tie(self, const int32_t* links) noexcept nogil
    cdef void write_path(self, const int32_t* links, int32_t* path) noexcept nogil


cdef inline int32_t tail(Graph graph, int32_t arc) noexcept nogil:
    return graph.head[graph.twin[arc]]


cdef inline int32_t arc_between(Graph graph, int32_t one, int32_t other) noexcept nogil:
    # The arc from one to the other, or NONE. It searches a square's arcs, never a hub's.
    cdef int32_t arc, low = min(one, other), high = max(one, other)
    if low >= graph.squares:
        return graph.first[one + 1] - 1 if low < high else NONE
    for arc in range(graph.first[low], graph.first[low + 1]):
        if graph.head[arc] == high:
            return arc if low == one else graph.twin[arc]
    return NONE
