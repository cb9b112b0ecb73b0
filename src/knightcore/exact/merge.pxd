cimport cython
from libc.stdint cimport int32_t, uint64_t

from knightcore.runtime cimport Arena


@cython.final
cdef class Merger:
    # Joins the cycles of a cover. Cycles that were joined form a union-find set.
    cdef Cover cover
    cdef Edges edges
    cdef Graph graph
    cdef Arena arena
    cdef uint64_t rng
    cdef int32_t cycles  # How many the cover has now.
    cdef int32_t labels  # How many it had when they were last labelled.
    cdef int32_t largest  # The label of the longest of those.
    cdef int32_t* label_of  # By open vertex.
    cdef int32_t* parent  # By label.
    cdef int32_t* length  # By label: its open vertices, and those of the cycles below it in the set.
    cdef int32_t* way_out  # By label: a random arc that leaves the cycle,
    cdef int32_t* ways_seen  # and the number that it was drawn from.

    cdef int merge(self, int patience) except -1 nogil
    cdef int join_cycles(self) except -1 nogil
    cdef int find_ways_out(self, int32_t passed_over) except -1 nogil


cdef inline int32_t cycle_of(Merger merger, int32_t vertex) noexcept nogil:
    cdef int32_t label = merger.label_of[vertex]
    while merger.parent[label] != label:
        merger.parent[label] = merger.parent[merger.parent[label]]
        label = merger.parent[label]
    return label
