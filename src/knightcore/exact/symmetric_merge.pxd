cimport cython
from libc.stdint cimport int32_t, uint32_t

from knightcore.runtime cimport Arena


cdef struct Swap:
    # One step of an alternating walk: the cover gains an arc, and then loses one from that arc's head.
    int32_t gained, lost


@cython.final
cdef class SymmetricMerger:
    # Does a Merger's job where the tour must be symmetric.
    cdef Merger whole  # The whole board's, with its cover.
    cdef Quotient quotient  # None where the board does not fold. It is then left to branching.
    cdef Cover cover  # Of the quotient,
    cdef Merger merger  # and so is this.
    cdef Arena arena
    # The state of a breadth-first search. A *node* is twice a vertex, plus the twist of the walk to it.
    cdef int32_t* queue
    cdef Swap* came_by  # By node.
    cdef uint32_t* seen_in  # By node: the search that last reached it.
    cdef uint32_t search

    cdef int merge(self, int patience) except -1 nogil
