"""Exactly uniform draws: the choice of method.

There are two. One draws from a diagram, and may have to try many times for a tour. The other lists
all tours into a *pool*. Whenever the attempts have failed for a while, both methods get a turn to
improve. A tour is uniform whichever method and stage gave it, so changing between them biases nothing.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from knightcore.exact cimport Enumeration
from knightcore.model cimport Board, Problem, is_plain_rectangle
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
    WIDEST_DRAWN = 8  # A wider rectangle has too many states even for its cycle covers.
    DRAWING_BYTES_PER_SQUARE = 1024  # For the graph, the searches and the planning.
    FIRST_DRAWING_TURN = 1 << 18
    FEWEST_ATTEMPTS = 128  # Before a turn to improve.
    SMALL_POOL = 1 << 12  # Tours. Beyond that the diagram has the better prospects, unless there are clues.
    HOPELESS_WORK = 1 << 30  # Without a tour, and with nothing left to improve.
    POOL_DOUBT = 16  # By how much an estimate of the number of tours may be too high.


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
    cdef bint lacks_memory  # Whether more of it could have helped.
    cdef object turn
    cdef int64_t turn_work
    cdef int64_t failing_since  # The work at the last tour or turn.

    def __init__(self, Problem problem not None, uint64_t seed, int64_t max_memory, Budget budget not None):
        self.problem, self.budget, self.memory, self.rng = problem, budget, MemoryLimit(max_memory), scrambled(seed)

    cdef bint begin(self) except -1:
        if self.directions is not None:
            return True
        cdef Board board = self.problem.board
        if not exists(self.problem, self.budget):
            solve(self.problem, self.budget)  # It raises the plainest proof.
        cdef bint is_bare = is_plain_rectangle(board) and len(self.problem.pins) <= 2
        if is_bare and min(board.rows, board.cols) > WIDEST_DRAWN and not self.problem.restricts_moves:
            raise Stopped(Limit.DRAWS_OUT_OF_REACH)
        if <int64_t>board.length * DRAWING_BYTES_PER_SQUARE > self.memory.limit:
            raise Stopped(Limit.DRAWS_NEED_MEMORY, (self.memory.limit,))
        cdef Directions directions = Directions(self.problem)
        self.pool = Pool(directions.enumerated, self.budget, self.memory)
        if board.length > 1:
            self.draws = Draws(directions.enumerated, self.budget, self.memory, scrambled(self.rng))
        self.turn, self.turn_work = Turn(self.budget, FIRST_DRAWING_TURN), FIRST_DRAWING_TURN
        self.memory.charge(<int64_t>board.length * DRAWING_BYTES_PER_SQUARE)
        self.directions = directions
        return True

    cdef int next_path(self, int32_t* path) except -1 nogil:
        while not self.attempt():
            with gil:
                self.improve()
        self.failing_since = self.budget.work
        self.directions.write(self.directions.is_two_way and random_bits(&self.rng) & 1, path)
        return True

    cdef int attempt(self) except -1 nogil:
        """Try for a turn's work. Returns whether a path was drawn."""
        if self.pool is not None and self.pool.is_complete:
            spend(self.budget, self.pool.length)
            self.pool.draw(&self.rng, self.directions.met)
            return True
        cdef int64_t attempts = 0, turn_end = self.budget.work + self.turn_work
        while self.can_draw and (attempts < FEWEST_ATTEMPTS or self.budget.work < turn_end):
            if self.draws.advance():
                self.draws.write(self.directions.met)
                return True
            attempts += 1
        return False

    cdef int improve(self) except -1:
        cdef object draws = self.draws
        cdef bint has_prospects = draws is not None and draws.can_improve
        if has_prospects:
            with self.turn:
                draws.improve()
            self.can_draw = draws.has_begun
            if draws.failure is not None:
                self.lacks_memory |= draws.failure.limit is Limit.MEMORY_RAN_OUT
        if self.pool is not None and not has_prospects:
            self.judge_pool()
        if self.pool is not None:
            if not has_prospects or self.pool.count < SMALL_POOL or self.problem.has_inner_pins():
                self.fill_pool()
        elif not has_prospects:
            if not self.can_draw or self.budget.work - self.failing_since > HOPELESS_WORK:
                self.failing_since = self.budget.work
                raise self.refusal()
            return 0
        self.turn.lengthen(8)
        self.turn_work, self.failing_since = self.turn.work, self.budget.work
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

    cdef int fill_pool(self) except -1:
        try:
            with self.turn:
                self.pool.fill()
                self.draws = None
        except Stopped as stopped:
            if stopped.limit is not Limit.MEMORY_RAN_OUT:
                raise
            self.pool, self.lacks_memory = None, True
        return 0

    cdef object refusal(self):
        if self.lacks_memory:
            return Stopped(Limit.DRAWS_NEED_MEMORY, (self.memory.limit,))
        return Stopped(Limit.DRAWS_OUT_OF_REACH)
