cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from knightcore.exact cimport ExactSearch
from knightcore.graph cimport Graph
from knightcore.memory cimport Arena


@cython.final
cdef class Drift:
    # Holds a tour that keeps the problem's ends and runs of pins, but may have the pins at wrong steps.
    cdef ExactSearch search
    cdef Graph graph
    cdef Arena arena
    cdef uint64_t chance
    cdef int32_t* kept  # The links of that tour.
    cdef int64_t error  # By how many steps its pins are off, in all.
    cdef int32_t* path  # The tour that was measured last,
    cdef int32_t* step_of  # its step at each vertex,
    cdef bint backwards  # and whether it does better when it is read from the other end.
    cdef int32_t pin_count
    cdef int32_t* pin_steps
    cdef int32_t* pin_vertices

    cdef int wander(self, int64_t until) except -1 nogil
    cdef bytes tour(self)
