"""Exactly uniform draws: the choice of method.

There are two. One draws from a diagram, and may have to try many times for a tour. The other lists
all tours into a *pool*. Both improve by turns, for about as long as attempts have been wasted.
A tour is uniform whichever method and stage gave it, so changing between them biases nothing.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from knightcore.exact cimport Enumeration
from knightcore.model cimport Board, Problem
from knightcore.runtime cimport (
    Budget,
    Buffer,
    MemoryLimit,
    exactly_below,
    new_path,
    random_bits,
    reserve,
    scrambled,
    spend,
    squares_of,
)

from knightcore.listing import Draws, Turn
from knightcore.runtime.outcomes import Limit, Stopped

cdef enum:
    DRAWING_BYTES_PER_SQUARE = 1024  # For the graph, the searches and the planning.
    FIRST_DRAWING_TURN = 1 << 18
    FREE_ATTEMPTS = 64  # For each tour. Only further ones count as wasted.
    MINOR_SHARE = 4  # Until the first tour, the attempts and the pool get so many times less work than the diagram.
    SMALL_POOL = 1 << 10  # Tours. With so many, it is worth asking how many there are in all.
    HOPELESS_WORK = 1 << 30  # Without a tour, and with nothing left to improve.
    POOL_DOUBT = 4  # By how much an estimate of the number of tours may be too high.


@cython.final
@cython.no_gc
@cython.internal
cdef class Pool:
    """All tours, each as its first square and a byte for each move."""

    cdef Listing listing
    cdef MemoryLimit memory
    cdef Buffer buffer
    cdef bytes path  # Room for one.
    cdef int32_t jumps[8]  # What a move adds to a square.
    cdef int64_t count, length, stride
    cdef bint is_complete

    def __init__(self, Problem problem not None, Budget budget not None, MemoryLimit memory not None):
        self.listing, self.memory = Listing(problem, False, budget), memory
        self.length, self.path = problem.board.length, new_path(problem.board.length)
        self.stride = 1 + (self.length + 2) // sizeof(int32_t)
        cdef int32_t move, down
        for move in range(8):
            down = 1 + (move & 1)
            self.jumps[move] = (1 - (move & 2)) * down * problem.board.cols + (1 - (move & 4) // 2) * (3 - down)

    def __dealloc__(self):
        if self.buffer.data != NULL:
            self.memory.release(&self.buffer)

    cdef int fill(self) except -1:
        cdef int32_t* path = squares_of(self.path)
        self.listing.begin()
        with nogil:
            while not self.is_complete:
                reserve(self.memory, &self.buffer, (self.count + 1) * self.stride * sizeof(int32_t))
                self.is_complete = not self.listing.next_path(path)
                if not self.is_complete:
                    self.add(path)
        return 0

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

    cdef void draw(self, uint64_t* rng, int32_t* path) noexcept nogil:
        cdef const int32_t* entry = <int32_t*>self.buffer.data + exactly_below(rng, self.count) * self.stride
        cdef const uint8_t* moves = <const uint8_t*>(entry + 1)
        cdef int64_t step
        path[0] = entry[0]
        for step in range(self.length - 1):
            path[step + 1] = path[step] + self.jumps[moves[step]]


@cython.final
cdef class Sampling(TourSource):
    """It never ends. With no tour it raises Impossible."""

    cdef MemoryLimit memory
    cdef uint64_t rng
    cdef Directions directions  # None until the sampling has begun.
    cdef Enumeration draws  # A Draws. None once the pool is complete.
    cdef bint can_draw
    cdef Pool pool  # None once it is known not to fit.
    cdef bint is_pool_judged
    cdef bint lacks_memory  # Whether the pool could have done with more.
    cdef int64_t turn_work
    cdef int64_t wasted  # The work of attempts since the last turn.
    cdef int64_t failures  # Attempts since the last tour,
    cdef int64_t failing_since  # and the work at that tour, or at the last turn.

    def __init__(self, Problem problem not None, uint64_t seed, int64_t max_memory, Budget budget not None):
        self.problem, self.budget, self.memory, self.rng = problem, budget, MemoryLimit(max_memory), scrambled(seed)

    cdef bint begin(self) except -1:
        if self.directions is not None:
            return True
        cdef Board board = self.problem.board
        if not exists(self.problem, self.budget):
            solve(self.problem, self.budget)  # It raises the plainest proof.
        if is_plainly_too_wide(self.problem):
            raise Stopped(Limit.DRAWS_OUT_OF_REACH)
        if <int64_t>board.length * DRAWING_BYTES_PER_SQUARE > self.memory.limit:
            raise Stopped(Limit.DRAWS_NEED_MEMORY, (self.memory.limit,))
        cdef Directions directions = Directions(self.problem)
        self.pool = Pool(directions.enumerated, self.budget, self.memory)
        if board.length > 1:
            self.draws = Draws(directions.enumerated, self.budget, self.memory, scrambled(self.rng))
        self.turn_work = FIRST_DRAWING_TURN
        self.memory.charge(<int64_t>board.length * DRAWING_BYTES_PER_SQUARE)
        self.directions = directions
        return True

    cdef int next_path(self, int32_t* path) except -1 nogil:
        while not self.attempt():
            with gil:
                self.improve()
        self.failures, self.failing_since = 0, self.budget.work
        self.directions.write(self.directions.is_two_way and random_bits(&self.rng) & 1, path)
        return True

    cdef int attempt(self) except -1 nogil:
        """Try until a turn is due. Returns whether a path was drawn."""
        if self.pool is not None and self.pool.is_complete:
            spend(self.budget, self.pool.length)
            self.pool.draw(&self.rng, self.directions.met)
            return True
        cdef int64_t began, patience = self.turn_work // (1 if self.given else MINOR_SHARE)
        while self.can_draw and self.wasted < patience:
            began = self.budget.work
            if self.draws.advance():
                self.draws.write(self.directions.met)
                return True
            self.failures += 1
            self.wasted += (self.budget.work - began) * (self.failures > FREE_ATTEMPTS)
        return False

    cdef int improve(self) except -1:
        cdef object draws = self.draws
        cdef bint has_prospects = draws is not None and draws.can_improve
        if self.pool is None and not has_prospects:
            return self.refuse_if_hopeless()
        if has_prospects:
            with Turn(self.budget, self.turn_work):
                draws.improve()
            self.can_draw = draws.has_begun
        if self.pool is not None and (self.pool.count >= SMALL_POOL or not has_prospects):
            self.judge_pool()
        if self.pool is not None:
            self.fill_pool(self.turn_work // (MINOR_SHARE if has_prospects else 1))
        self.turn_work += self.turn_work // 8  # A search that starts afresh at each turn must still end.
        self.wasted, self.failing_since = 0, self.budget.work
        return 0

    cdef int judge_pool(self) except -1:
        """Give it up at once if it would clearly not fit."""
        if self.is_pool_judged or self.problem.board.length == 1:
            return 0
        cdef double size = estimate_tours(self.directions.enumerated, self.budget) * self.pool.length
        self.is_pool_judged = True
        if size > POOL_DOUBT * <double>self.memory.limit:
            self.pool = None
            self.lacks_memory |= size < MOST_LISTED
        return 0

    cdef int fill_pool(self, int64_t work) except -1:
        try:
            with Turn(self.budget, work):
                self.pool.fill()
                self.draws = None
        except Stopped as stopped:
            if stopped.limit is not Limit.MEMORY_RAN_OUT:
                raise
            self.pool, self.lacks_memory = None, True
        return 0

    cdef int refuse_if_hopeless(self) except -1:
        """Nothing is left to improve. A further `next` tries again, if there is anything to try."""
        cdef object draws = self.draws
        self.wasted = 0
        if self.can_draw and self.budget.work - self.failing_since < HOPELESS_WORK:
            return 0
        self.failing_since = self.budget.work
        if self.lacks_memory or (draws is not None and draws.lacks_memory):
            raise Stopped(Limit.DRAWS_NEED_MEMORY, (self.memory.limit,))
        raise Stopped(Limit.DRAWS_OUT_OF_REACH)
