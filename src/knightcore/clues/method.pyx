"""What the searches for a puzzle's tours share, so that they can take turns."""

cimport cython
from libc.stdint cimport int32_t, int64_t

from knightcore.exact cimport Graph
from knightcore.model cimport NONE, ends_agree
from knightcore.runtime cimport Budget


cdef enum Outcome:
    PAUSED
    FOUND
    EXHAUSTED  # A proof that there is no tour but those which this method has found.


@cython.internal
cdef class Method:
    # A *complete* method meets each tour once, and is then exhausted. A *local* one may meet a tour
    # twice, or never. After an error, such as a timeout, either kind carries on where it was.
    cdef Budget budget
    cdef int32_t* tour  # After FOUND: the vertex at each step, hubs included.

    cdef int run(self, int64_t until) except -1 nogil:
        """Search until the next tour, or until the budget's work reaches `until`. Returns an Outcome."""
        return EXHAUSTED

    cdef void follow(self, const int32_t* tour) noexcept nogil:
        """Begin again, and head for a known tour, near which others are likely. Only before FOUND."""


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
