from libc.stdint cimport int32_t

from knightcore.enumeration cimport Enumeration
from knightcore.memory cimport Arena


cdef struct Decision:
    int32_t arc
    int32_t mark  # The trail before it.


cdef class EdgeListing(Enumeration):
    cdef Arena arena
    cdef Decision* taken  # By depth.
    cdef int32_t depth
    # The *branch* is where the search last turned away from the tours that it has met, by ruling out
    # an arc at some depth. All that lies below it is new, so the search can go back there at any time.
    cdef Decision branch
    cdef int32_t branch_depth
    cdef bint at_tour
    cdef bint finished
