cimport cython
from libc.stdint cimport int32_t

from knightcore.runtime cimport Arena


@cython.final
cdef class Quotient:
    # A board folded by its symmetry. Its Hamiltonian cycles, if their twist is odd, are the symmetric tours.
    cdef Edges whole  # The decisions on the whole board.
    cdef Graph graph  # It may have odd cycles, and a few parallel edges.
    cdef Edges edges  # The same decisions here, after `follow`.
    cdef bint is_shifted  # Whether its tours are those that the symmetry moves along.
    cdef Arena arena
    cdef int32_t* origin  # By arc: an arc of the whole board that it stands for, or NONE if it is always in.
    cdef int32_t* whole_links  # Room for a tour of the whole board.

    cdef int follow(self) except -1 nogil
    cdef bint lifts_in_one_piece(self, const int32_t* links) noexcept nogil
    cdef void lift(self, const int32_t* links, int32_t* whole_links) noexcept nogil
    cdef bint write_path(self, const int32_t* links, int32_t* path) noexcept nogil


cdef Quotient quotient_of(Edges whole)
cdef list quotients_of(Edges whole)
