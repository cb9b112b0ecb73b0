from libc.stdint cimport int32_t, uint64_t

from knightcore.edges cimport Edges
from knightcore.exact cimport ExactSearch
from knightcore.graph cimport Graph


cdef class Enumeration:
    # Meets each Hamiltonian cycle of a problem's graph that keeps the pins, once.
    # After an error, such as a timeout, `advance` carries on where it was.
    cdef ExactSearch search
    cdef Edges edges
    cdef Graph graph

    cdef int advance(self) except -1 nogil
    cdef void write(self, int32_t* path) noexcept nogil
    cdef double probe(self, uint64_t* chance) except -1 nogil
