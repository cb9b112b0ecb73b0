cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from knightcore.model cimport NONE, Problem
from knightcore.runtime cimport Arena, Budget


cdef struct Edge:
    int32_t low, high  # Its two vertices.


@cython.final
cdef class Graph:
    # A graph whose Hamiltonian cycles are a problem's tours.
    #
    # Squares are the first vertices. Unless the cycle is itself the tour, one or two *hubs* follow,
    # which close the path: they are adjacent to the squares where it may end.
    # An edge is two arcs, one each way. The arcs of a vertex are sorted by their heads.
    cdef Problem problem
    cdef Arena arena
    cdef int32_t size  # Vertices, hubs included.
    cdef int32_t squares  # Vertices that are squares.
    cdef int32_t* first  # By vertex: its first arc. One more entry ends the last vertex's arcs.
    cdef int32_t* head  # By arc: the vertex it leads to,
    cdef int32_t* twin  # and the arc that leads back.
    cdef int32_t* square_of  # By vertex.
    cdef int32_t* ties  # By vertex, after `tie`: the XOR of its two neighbours in a set of cycles.

    # The colouring, or NULL: a quotient has none, nor has the board of a piece that can keep its colour.
    cdef uint8_t* side  # By vertex: 0 or 1. Each edge joins the two sides, which are equal.

    # Only on the graph of a whole board. Otherwise NULL.
    cdef int32_t* vertex_of  # By free square.
    cdef int32_t* image  # By arc, with a symmetry: an arc that a tour has exactly when it has this one.
    # Where a cycle with no hubs has pins: the vertices that `write_path` puts second and last, or NONE.
    cdef int32_t second, last

    # Only on some quotients. By arc: a flag. A cycle is a tour if it has an odd number of twisted edges.
    cdef uint8_t* twisted

    cdef int connect(self, const Edge* edges, int32_t count, int32_t* arcs, Budget budget) except -1 nogil
    cdef void tie(self, const int32_t* links) noexcept nogil
    cdef void write_path(self, const int32_t* links, int32_t* path) noexcept nogil


cdef Graph new_graph(Problem problem, int32_t squares, int hubs, int64_t most_arcs)
cdef Graph board_graph(Problem problem, Budget budget)
cdef int32_t image_of_vertex(Graph graph, int32_t vertex) noexcept nogil


cdef inline int32_t tail(Graph graph, int32_t arc) noexcept nogil:
    return graph.head[graph.twin[arc]]


cdef inline bint may_be_adjacent(Graph graph, int32_t one, int32_t other) noexcept nogil:
    return graph.side == NULL or graph.side[one] != graph.side[other]


cdef inline int32_t step_of_hub(Graph graph, int32_t hub, int32_t vertex, int32_t step) noexcept nogil:
    # Hubs follow the last step. The order of two follows from the step of any vertex, since the sides take turns.
    if graph.size == graph.squares + 1:
        return hub
    return graph.squares + (graph.side[hub] ^ graph.side[vertex] ^ step & 1)


cdef inline int32_t arc_between(Graph graph, int32_t one, int32_t other) noexcept nogil:
    # The first arc from one to the other, or NONE. It searches a square's arcs, never a hub's.
    cdef int32_t arc, low = min(one, other), high = max(one, other)
    if low >= graph.squares:
        return graph.first[one + 1] - 1 if low < high else NONE
    for arc in range(graph.first[low], graph.first[low + 1]):
        if graph.head[arc] == high:
            return arc if low == one else graph.twin[arc]
    return NONE
