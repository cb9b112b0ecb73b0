cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from knightcore.model cimport Problem
from knightcore.runtime cimport Arena, Budget


@cython.final
cdef class ExactSearch(Method):
    # Answers one question, again and again: can the decisions in `edges` be completed to a tour?
    # As a method, it finds one tour.
    cdef Edges edges
    cdef Graph graph
    cdef Cover cover  # After a yes, the tour. It is also where the next question starts from.
    cdef Merger merger
    cdef SymmetricMerger symmetric_merger  # None with no symmetry.
    cdef Inference inference
    cdef Arena arena
    cdef int32_t* taken  # By depth: the arc that the search took,
    cdef int32_t* marks  # and the trail before it.
    cdef int64_t* blame  # By vertex: how often the search failed there.

    cdef int can_complete(self) except -1 nogil


cdef bytes search_path(Problem problem, Budget budget, uint64_t seed)
