from libc.stdint cimport int32_t, uint64_t


cdef class Enumeration:
    # Meets each Hamiltonian cycle of a problem's graph that keeps the pins, once.
    # After an error, such as a timeout, `advance` carries on where it was.
    cdef ExactSearch search
    cdef Edges edges
    cdef Graph graph

    cdef int advance(self) except -1 nogil
    cdef void write(self, int32_t* path) noexcept nogil
    cdef double probe(self, uint64_t* rng) except -1 nogil
