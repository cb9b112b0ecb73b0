"""Exactly uniform draws from a list of all tours."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from knightcore.exact cimport FOUND, GAVE_UP, Method
from knightcore.model cimport MOST_MOVES, Problem
from knightcore.runtime cimport Arena, Budget, Buffer, MemoryLimit, exactly_below, reserve, spend

from knightcore.runtime.outcomes import Limit, Stopped

cdef enum:
    # With so many tours, or after so much work, it is worth asking how many there are in all.
    SMALL_POOL = 1 << 10
    SMALL_POOL_WORK = 1 << 25
    POOL_DOUBT = 4  # By how much an estimate of the number of tours may be too high.


@cython.final
@cython.no_gc
@cython.internal
cdef class Pool(Method):
    """It holds each tour as its first square and a byte for each move. It gives up if they do not fit."""

    cdef Problem problem
    cdef Listing listing  # None once all tours are listed.
    cdef MemoryLimit memory
    cdef Buffer buffer
    cdef Arena arena
    cdef int32_t* listed  # Room for one tour.
    cdef int64_t jumps[MOST_MOVES]  # What a move adds to a square.
    cdef int64_t count, length, stride
    cdef int64_t drawn  # The number of the last tour that was.
    cdef int64_t judged_at  # The work after which it asks how many tours there are. 0 once it has.
    cdef bint lacks_memory  # Whether it could have done with more.
    cdef uint64_t rng

    def __init__(self, Problem problem, Budget budget, MemoryLimit memory, uint64_t seed):
        self.problem, self.budget, self.memory, self.rng = problem, budget, memory, seed
        self.listing, self.length = Listing(problem, False, budget), problem.board.length
        self.arena = Arena()
        self.listed = self.arena.ints(self.length)
        self.stride = 1 + (self.length + 2) // sizeof(int32_t)
        self.judged_at = budget.work + SMALL_POOL_WORK if self.length > 1 else 0
        for move, (drow, dcol) in enumerate(problem.board.moves):
            self.jumps[move] = drow * problem.board.cols + dcol

    def __dealloc__(self):
        self.empty()

    cdef void empty(self) noexcept:
        if self.buffer.data != NULL:
            self.memory.release(&self.buffer)

    cdef int run(self, int64_t until) except -1 nogil:
        if self.listing is not None:
            with gil:
                if not self.fill():
                    self.empty()
                    return GAVE_UP
                self.listing, self.is_prompt = None, True
        spend(self.budget, self.length)
        self.drawn = exactly_below(&self.rng, self.count)
        return FOUND

    cdef void write(self, int32_t* path) noexcept nogil:
        cdef const int32_t* entry = <int32_t*>self.buffer.data + self.drawn * self.stride
        cdef const uint8_t* moves = <const uint8_t*>(entry + 1)
        cdef int64_t step
        path[0] = entry[0]
        for step in range(self.length - 1):
            path[step + 1] = <int32_t>(path[step] + self.jumps[moves[step]])

    cdef bint fill(self) except -1:
        """Returns whether all tours fit."""
        self.listing.begin()
        try:
            while not self.add_tours():
                if not self.may_fit():
                    return False
        except Stopped as stopped:
            if stopped.limit is not Limit.MEMORY_RAN_OUT:
                raise
            self.lacks_memory = True
        return not self.lacks_memory

    cdef bint add_tours(self) except -1:
        """Returns whether it has added the last, or else it is time to ask how many there are."""
        with nogil:
            while not self.judged_at or (self.count < SMALL_POOL and self.budget.work < self.judged_at):
                reserve(self.memory, &self.buffer, (self.count + 1) * self.stride * sizeof(int32_t))
                if not self.listing.next_path(self.listed):
                    return True
                self.add(self.listed)
        return False

    cdef bint may_fit(self) except -1:
        cdef double size = estimate_tours(self.problem, self.budget) * self.length
        cdef bint may_fit = size <= POOL_DOUBT * <double>self.memory.limit
        self.judged_at, self.lacks_memory = 0, not may_fit and size < MOST_LISTED
        return may_fit

    cdef void add(self, const int32_t* path) noexcept nogil:
        cdef int32_t* entry = <int32_t*>self.buffer.data + self.count * self.stride
        cdef uint8_t* moves = <uint8_t*>(entry + 1)
        cdef int64_t step
        entry[0] = path[0]
        for step in range(self.length - 1):
            moves[step] = 0
            while self.jumps[moves[step]] != path[step + 1] - path[step]:
                moves[step] += 1
        self.count += 1
