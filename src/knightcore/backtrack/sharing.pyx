"""The literal search on several threads.

There is still one walk. The threads take turns at it: each walks on until it has set aside a handful of
pockets, and then exhausts those while another has its turn.

A pocket is set aside only if its placements cannot change where the search ends. It must hold no tour, and the
most placements that it could hold must fit under the limit. So the walk never has to be taken back. When a limit
is too near for that, the threads end, and one makes the rest.
"""

cimport cython
from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport INT64_MAX, int64_t

from knightcore.model cimport Problem
from knightcore.runtime cimport POLL_INTERVAL, Budget, Buffer, Job, Workers, atomic_add, spend

cdef enum:
    SHARE_AFTER = 1 << 20  # Placements. They take about as long as starting a thread.
    MOST_THREADS = 32  # More would only wait for their turn.
    HANDFUL = 64  # Pockets. A turn must be long beside the time that it takes to wake a thread.
    WORTH_SETTING_ASIDE = 4  # The rank of a pocket of about WORTH_A_FLOOD placements.


cdef struct Handful:
    int size
    int64_t bound  # On all their placements.
    Pocket pockets[HANDFUL]


@cython.final
@cython.internal
cdef class SharedWalk(LiteralWalk):
    cdef Budget budget
    cdef int threads  # 1, once they have ended.

    def __init__(self, Problem problem not None, moves, Budget budget not None, int vector_bits, int threads):
        LiteralWalk.__init__(self, problem, moves, budget, vector_bits)
        self.budget = budget
        self.threads = min(threads, MOST_THREADS)

    cdef Progress advance(self, int64_t max_placements) except RAISED nogil:
        if self.threads == 1 or self.placements < SHARE_AFTER:
            return LiteralWalk.advance(self, max_placements)
        with gil:
            return self.share(max_placements)

    cdef Progress share(self, int64_t max_placements) except RAISED:
        cdef Turns turns = Turns(self, self.threads, max_placements)
        self.threads = 1
        try:
            Workers(self.budget, turns.parts, INT64_MAX).run(turns, 1)
        finally:
            self.placements += turns.set_aside
        return turns.progress


@cython.final
@cython.internal
cdef class Turns(Job):
    """Each part is one thread's whole work. The parts of threads that could not be started find nothing left."""

    cdef int64_t max_placements
    cdef int64_t set_aside  # Shared: the placements of those pockets, or their bound until they are exhausted.
    cdef int64_t parts_ended  # Shared. The first to end, for whatever reason, ends the rest.
    cdef cython.pymutex turn  # It guards these two:
    cdef LiteralWalk walk
    cdef Progress progress

    def __init__(self, LiteralWalk walk not None, int threads, int64_t max_placements):
        self.walk, self.parts, self.max_placements = walk, threads, max_placements
        self.progress = PAUSED

    cdef int run_part(self, int64_t part, Budget budget, Buffer* scratch) except -1 nogil:
        cdef Batches batches = Batches(self.walk.batches.place, NULL, 0)
        cdef Handful handful
        cdef int64_t walked = 1
        try:
            while walked and not atomic_add(&self.parts_ended, 0):
                with self.turn:
                    walked = self.gather(&handful)
                spend(budget, walked + self.exhaust_all(&handful, &batches))
        finally:
            atomic_add(&self.parts_ended, 1)
            PyMem_RawFree(batches.memory)
        return 0

    cdef int64_t gather(self, Handful* handful) except -1 nogil:
        """Take one turn at the walk. Return the placements made, which are none if the threads should end."""
        cdef int64_t began = self.walk.placements, limit
        cdef Pocket* pocket
        cdef bint flood_paid
        handful.size = handful.bound = 0
        while self.progress == PAUSED and handful.size < HANDFUL and self.walk.placements - began < POLL_INTERVAL:
            limit = self.max_placements - atomic_add(&self.set_aside, 0)
            pocket = &handful.pockets[handful.size]
            if handful.bound >= (limit - self.walk.placements) // self.parts:  # Leave room for the other threads.
                break
            if not find_pocket(pocket, self.walk, self.walk.max_rank()):
                flood_paid = False
            elif most_placements(pocket) > limit - self.walk.placements:
                break
            elif pocket.rank < WORTH_SETTING_ASIDE or holds_a_tour(pocket):
                flood_paid = self.walk.finish(pocket, limit) >= WORTH_A_FLOOD
            else:
                limit = self.max_placements - atomic_add(&self.set_aside, most_placements(pocket))
                self.walk.leave(pocket)
                handful.size += 1
                handful.bound += most_placements(pocket)
                flood_paid = True
            self.progress = self.walk.walk_on(flood_paid, limit)
        return self.walk.placements - began

    cdef int64_t exhaust_all(self, const Handful* handful, Batches* batches) except -1 nogil:
        cdef int64_t placements = 0
        cdef int index
        for index in range(handful.size):
            placements += exhaust(&handful.pockets[index], batches, INT64_MAX)
        assert placements <= handful.bound
        atomic_add(&self.set_aside, placements - handful.bound)
        return placements
