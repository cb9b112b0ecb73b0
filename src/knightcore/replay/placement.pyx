"""One line of a log. Placements pass between Python and this layer as bytes: three int64 for each."""

from libc.stdint cimport int64_t


cdef struct Placement:
    int64_t step
    int64_t row
    int64_t col


# A number that is further from 0 is given as this one, so that no difference overflows.
cdef int64_t LARGEST_NUMBER = 100_000_000_000_000_000
LARGEST = LARGEST_NUMBER
