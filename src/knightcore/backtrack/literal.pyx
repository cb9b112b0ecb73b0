"""The literal search: the placements of walk.pyx, most of them made in batches.

Two phases alternate.

1. Find the pocket that the walk is shut into (pocket.pyx), and make all the placements left in it
   (batches.pyx). If none completes a tour, the walk has nothing more to try there.
2. Walk on plainly for a stretch. That leads out of the pocket, and into the next.

Batches do not keep to the move order, so they cannot tell which tour is the first, or which placement is the
last one allowed. A pocket that holds either does not count: the walk goes on inside it, with smaller and
smaller pockets, and makes the last placements plainly. So the tour, the count, and the walk at a limit are
exactly those of the plain search.
"""

cimport cython
from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int64_t
from libc.string cimport memset

from knightcore.model cimport Problem
from knightcore.runtime cimport Budget

cdef enum:
    FIRST_BATCH_AFTER = 256  # Placements. A shorter search is not worth a pocket.
    SHORTEST_STRETCH = 64  # Placements. It takes a few dozen to get deep into the next pocket.
    LONGEST_STRETCH = 4096
    WORTH_A_FLOOD = 128  # Placements in a pocket.
    FIRST_RANK = 8  # About a thousand placements.
    LAST_RANK = 20  # About half a million, which is well under a millisecond.
    RANK_DROP = 3  # About a fifth of the placements.


@cython.internal
cdef class LiteralWalk(Walk):
    cdef Batches batches
    cdef int64_t stretch  # The placements of the next plain phase.
    cdef int rank_ceiling  # Lowered by each pocket that does not count, since the search will end in that one.

    def __init__(self, Problem problem not None, moves, Budget budget not None, int vector_bits):
        Walk.__init__(self, problem, moves, budget)
        self.batches.place = method_for(vector_bits)
        self.stretch = SHORTEST_STRETCH
        self.rank_ceiling = LAST_RANK

    def __dealloc__(self):
        PyMem_RawFree(self.batches.memory)

    cdef Progress advance(self, int64_t max_placements) except RAISED nogil:
        cdef Pocket pocket
        cdef int64_t placements = 0
        if self.placements < FIRST_BATCH_AFTER:
            return self.walk_until(min(FIRST_BATCH_AFTER, max_placements))
        if find_pocket(&pocket, self, self.max_rank()):
            placements = self.finish(&pocket, max_placements)
        return self.walk_on(placements >= WORTH_A_FLOOD, max_placements)

    @cython.final
    cdef int64_t finish(self, const Pocket* pocket, int64_t max_placements) except -1 nogil:
        """Make the placements left in the walk's pocket, and return how many count."""
        cdef int64_t allowed = max_placements - self.placements
        cdef int64_t placements = UNFINISHED if holds_a_tour(pocket) else exhaust(pocket, &self.batches, allowed)
        if placements == UNFINISHED:
            self.rank_ceiling = pocket.rank - RANK_DROP
            return 0
        self.placements += placements
        self.leave(pocket)
        return placements

    @cython.final
    cdef void leave(self, const Pocket* pocket) noexcept nogil:
        memset(self.untried + pocket.first_step, 0, (self.depth - pocket.first_step) * sizeof(MoveSet))

    @cython.final
    cdef Progress walk_on(self, bint flood_paid, int64_t max_placements) noexcept nogil:
        """The plain phase. On a long and narrow board pockets can be rare, so look less often while none pays."""
        self.stretch = SHORTEST_STRETCH if flood_paid else min(2 * self.stretch, LONGEST_STRETCH)
        return self.walk_until(min(self.placements + self.stretch, max_placements))

    @cython.final
    cdef int max_rank(self) noexcept nogil:
        """One more each time the search has doubled, so that a pocket tried in vain is a small part of it."""
        cdef int rank = FIRST_RANK
        while rank < LAST_RANK and self.placements >> (rank - FIRST_RANK) >= FIRST_BATCH_AFTER:
            rank += 1
        return min(rank, self.rank_ceiling)
