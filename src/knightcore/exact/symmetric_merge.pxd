cimport cython


@cython.final
cdef class SymmetricMerger:
    # Does a Merger's job where the tour must be symmetric.
    cdef Merger whole  # The whole board's, with its cover.
    cdef Quotient quotient  # None where the board does not fold. It is then left to branching.
    cdef Cover cover  # Of the quotient,
    cdef Merger merger  # and so is this.
    cdef SymmetricMerger second  # For the other quotient, where there are two. Otherwise None.

    cdef int merge(self, int patience) except -1 nogil
