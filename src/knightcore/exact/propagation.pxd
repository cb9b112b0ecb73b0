cimport cython
from libc.stdint cimport int32_t, uint8_t

from knightcore.runtime cimport Arena, Budget


cdef enum State:
    UNDECIDED
    IN
    OUT


@cython.final
cdef class Edges:
    # Which edges are in the tour, which are out, and the way back.
    #
    # The edges that are in form disjoint paths, the *fragments*; a vertex with none is a fragment by
    # itself. They form a cycle only when it is a whole tour.
    cdef Graph graph
    cdef Budget budget
    cdef Arena arena
    cdef uint8_t* state  # By arc; twins agree.
    cdef uint8_t* need  # By vertex: how many more edges it must take,
    cdef int32_t* options  # and how many of its edges are undecided.
    cdef int32_t* links  # Two for each vertex: its arcs that are in, the first 2 - need of them.
    cdef int32_t* mate  # For an end of a fragment: its other end.
    cdef int32_t missing  # How many more edges make a tour.
    cdef int32_t* trail  # An arc of each decided edge, in order.
    cdef int32_t top  # The length of the trail. As a mark, it names a state to come back to.
    cdef int32_t settled  # How much of the trail has had its consequences drawn,
    cdef int32_t obeyed  # and how much of it the cover is known to keep to.
    cdef int32_t culprit  # The vertex where the decisions contradict each other, or NONE.
    # After `list_open`: the *open* vertices, which need an edge. A pass over the graph can leave out all others.
    cdef int32_t* open_ones
    cdef int32_t open_count

    cdef void take(self, int32_t arc) noexcept nogil
    cdef void rule_out(self, int32_t arc) noexcept nogil
    cdef int settle(self) except -1 nogil
    cdef int settle_everywhere(self) except -1 nogil
    cdef void undo(self, int32_t mark) noexcept nogil
    cdef int list_open(self) except -1 nogil
