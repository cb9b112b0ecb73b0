from libc.stdint cimport int32_t, int64_t

from knightcore.board cimport Order
from knightcore.problem cimport Problem


cdef enum Progress:
    GOING
    FOUND
    EXHAUSTED
    OUT_OF_BACKTRACKS


cdef class Walk:
    # A depth-first search that places the knight square by square, and can pause between placements.
    cdef Problem problem
    cdef Order order
    cdef int64_t placements
    cdef int32_t depth  # The squares in the walk: all of them, or those that the next placement extends.

    cdef Progress advance(self, int64_t until) noexcept nogil
    cdef void write(self, int32_t* path) noexcept nogil
