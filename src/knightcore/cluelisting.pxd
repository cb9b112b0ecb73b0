from libc.stdint cimport int32_t, int64_t, uint64_t

from knightcore.enumeration cimport Enumeration
from knightcore.memory cimport Arena
from knightcore.numbering cimport Frontier, Numbering


cdef struct Level:
    Frontier frontier  # Its arcs are those not yet tried, the next one last.
    int32_t edges_mark
    int32_t numbering_mark


cdef class ClueListing(Enumeration):
    cdef Numbering numbering
    cdef Arena arena
    cdef Level* levels  # Level 0 has the given clues, and no frontier.
    cdef int32_t depth  # The level to try next, or -1 when all are done.
    cdef int64_t* blame  # By step: how often the search failed there.
    cdef int32_t* last_at  # By step: the vertex that last held it, plus 1. A restart tries that one first.
    cdef int64_t failures, allowed_failures
    cdef bint may_restart  # Only until the first tour, so that none is met twice.
    cdef bint has_witness  # Whether the search's cover is a tour, clues aside, that fits all levels so far.
    cdef int64_t pause_at  # With the budget's work this high, `advance` returns False though `depth` is not -1.
    cdef uint64_t chance
