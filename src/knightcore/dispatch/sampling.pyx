"""Exactly uniform draws.

There are two ways. One draws from a diagram, and may have to try many times for a tour, the fewer the more the
diagram is refined. The other lists all tours into a *pool*.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from knightcore.exact cimport FOUND, GAVE_UP
from knightcore.model cimport Problem
from knightcore.runtime cimport Budget, MemoryLimit, random_bits, scrambled

from knightcore.diagram import Draws, Refining
from knightcore.runtime.outcomes import Limit, Stopped

cdef enum:
    DRAWING_BYTES_PER_SQUARE = 1024  # For the graph, the searches and the planning.
    DRAWING_WORK_PER_SQUARE = 256  # With this in a turn, it has room for some dozens of attempts.
    HOPELESS_WORK = 1 << 30  # Without a tour, and with nothing left to improve.


@cython.final
@cython.internal
cdef class RandomTours(Question):
    """Tours without end, each with the same chance. The problem has one."""

    cdef object draws  # None on a board of one square.
    cdef Pool listed

    def __init__(self, Problem problem, Budget budget, MemoryLimit memory, uint64_t seed):
        self.pose("draws", problem, budget)
        self.turn += DRAWING_WORK_PER_SQUARE * <int64_t>problem.board.length
        self.reward = self.turn  # The draws never end, so dear ones must leave refining its turns.
        self.listed = Pool(problem, budget, memory, scrambled(seed + 1))
        if problem.board.length > 1:
            self.draws = Draws(problem, budget, memory, scrambled(seed + 2))

    @property
    def has_stage(self):
        return self.draws is not None and self.draws.has_stage

    def diagram(self):
        return self.draws

    def refining(self):
        return None if self.draws is None else Refining(self.draws)

    def pool(self):
        return self.listed


@cython.final
cdef class Sampling(TourSource):
    """It never ends. With no tour it raises Impossible."""

    cdef MemoryLimit memory
    cdef uint64_t rng
    cdef Directions directions  # None until the sampling has begun.
    cdef RandomTours question
    cdef Schedule schedule

    def __init__(self, Problem problem not None, uint64_t seed, int64_t max_memory, Budget budget not None):
        self.problem, self.budget, self.memory, self.rng = problem, budget, MemoryLimit(max_memory), scrambled(seed)

    cdef bint begin(self) except -1:
        if self.directions is not None:
            return True
        cdef int64_t size = <int64_t>self.problem.board.length * DRAWING_BYTES_PER_SQUARE
        if not exists(self.problem, self.budget):
            solve(self.problem, self.budget)  # It raises the plainest proof.
        if is_plainly_too_wide(self.problem):
            raise Stopped(Limit.DRAWS_OUT_OF_REACH)
        if size > self.memory.limit:
            raise Stopped(Limit.DRAWS_NEED_MEMORY, (self.memory.limit,))
        cdef Directions directions = Directions(self.problem)
        self.question = RandomTours(directions.enumerated, self.budget, self.memory, self.rng)
        self.schedule = Schedule(self.question)
        self.memory.charge(size)
        self.directions = directions
        return True

    cdef int next_path(self, int32_t* path) except -1 nogil:
        cdef int outcome
        cdef bint was_alone
        while True:
            was_alone = self.schedule.turn == ENDLESS
            outcome = self.schedule.run(self.budget.work + (HOPELESS_WORK if was_alone else HOPELESS_WORK // 16))
            if outcome == FOUND:
                break
            if outcome == GAVE_UP or was_alone:
                with gil:
                    raise self.refusal()
        self.schedule.write(self.directions.met)
        self.directions.write(self.directions.is_two_way and random_bits(&self.rng) & 1, path)
        return True

    cdef object refusal(self):
        """A further `next` tries again, if there is anything to try."""
        if self.question.listed.lacks_memory or self.question.draws.lacks_memory:
            return Stopped(Limit.DRAWS_NEED_MEMORY, (self.memory.limit,))
        return Stopped(Limit.DRAWS_OUT_OF_REACH)
