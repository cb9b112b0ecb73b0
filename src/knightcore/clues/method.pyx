"""What the searches for a puzzle's tours share."""

cimport cython
from libc.stdint cimport int32_t, int64_t

from knightcore.exact cimport Graph, Method
from knightcore.model cimport NONE, ends_agree


@cython.internal
cdef class StepSearch(Method):
    """A method that gives each step a vertex."""

    cdef Graph graph
    cdef int32_t* tour  # After FOUND: the vertex at each step, hubs included.

    cdef void write(self, int32_t* path) noexcept nogil:
        cdef int32_t step
        for step in range(self.graph.squares):
            path[step] = self.graph.square_of[self.tour[step]]


cdef inline int32_t around(int32_t step, int32_t size) noexcept nogil:
    """Steps go round the graph's cycle. This brings back one that is less than a lap outside."""
    return step + size * ((step < 0) - (step >= size))


cdef inline int32_t gap_after(const int32_t* vertex_at, int32_t step, int32_t size) noexcept nogil:
    """The moves from a known step to the next known one. More than 1 means a *gap* of unknown steps."""
    cdef int32_t moves = 1
    while vertex_at[around(step + moves, size)] == NONE:
        moves += 1
    return moves


cdef inline bint has_fitting_ends(Graph graph, const int32_t* tour) noexcept nogil:
    """Whether a tour is open or closed as asked. The graph alone cannot keep two free ends apart."""
    return ends_agree(graph.problem, graph.square_of[tour[0]], graph.square_of[tour[graph.squares - 1]])


cdef int64_t luby(int64_t index) noexcept nogil:
    """Intervals between restarts, from index 1: 1, 1, 2, 1, 1, 2, 4, ... (Luby, Sinclair and Zuckerman 1993)."""
    cdef int64_t power
    while True:
        power = 1
        while 2 * power - 1 < index:
            power *= 2
        if index == 2 * power - 1:
            return power
        index -= power - 1
