cimport cython
from libc.stdint cimport int32_t, uint8_t

from knightcore.edges cimport Edges
from knightcore.graph cimport Graph
from knightcore.memory cimport Arena


cdef struct Frontier:
    # A numbered vertex whose next step in one direction is still unknown.
    int32_t vertex
    int32_t step  # The unknown step.
    int32_t length  # The moves from the vertex to the far end of its gap.
    int32_t count
    int32_t arcs[8]  # Those that may lead to the unknown step.


cdef struct Distances:
    # Moves from one end of a gap, through unnumbered vertices. A vertex has two *ports*, one for each
    # of its edges in the tour: a walk that comes in by one leaves by the other.
    int32_t* to_leave  # By port: the fewest moves after which a walk can leave by it, or FAR.
    int32_t* reached  # The ports that are not FAR.
    int32_t count


@cython.final
cdef class Numbering:
    # Which vertex has which step. Steps go round the whole cycle, and the hubs have the last ones.
    # A *gap* is a run of unknown steps between two known ones.
    cdef Edges edges
    cdef Graph graph
    cdef Arena arena
    cdef int32_t* step_of  # By vertex, or NONE.
    cdef int32_t* vertex_at  # By step, or NONE.
    cdef int32_t* trail  # The numbered vertices, in order.
    cdef int32_t top
    cdef Distances forward, backward
    cdef uint8_t* supported  # By arc: whether some gap can use it.
    cdef Frontier* frontiers  # After `settle`: the ends of all gaps, except hubs.
    cdef int32_t frontier_count
    cdef int32_t gap_count
    cdef bint has_slack  # Whether some gap was too long to be worth measuring.
    cdef int32_t culprit  # After a failure: a step that could not be placed, or NONE.

    cdef bint assign(self, int32_t vertex, int32_t step) noexcept nogil
    cdef int settle(self) except -1 nogil
    cdef void undo(self, int32_t mark) noexcept nogil
