cimport cython
from libc.stdint cimport int32_t

from knightcore.runtime cimport Arena


@cython.final
cdef class Inference:
    # Conclusions that need a look at the whole graph. Both are depth-first searches in Tarjan's manner.
    cdef Cover cover
    cdef Edges edges
    cdef Graph graph
    cdef Arena arena
    cdef int32_t* rank  # By vertex: when the search reached it, from 1.
    cdef int32_t* low  # By vertex: the least rank reached from below it.
    cdef int32_t* cursor  # By vertex: its next arc to look at.
    cdef int32_t* descent  # The vertices from the root down.
    cdef int32_t* unassigned  # The vertices whose component is not yet complete.

    cdef int decide_fixed_edges(self) except -1 nogil
    cdef int holds_together(self) except -1 nogil
