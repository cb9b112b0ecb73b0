"""Backtracking, one placement at a time. This is the classroom program, with arrays in place of recursion.

Put the knight on the first vacant square that a move in the order reaches. Where no move is left to try,
take the knight back. Stop when the walk is a tour, or when no move is left to try from the start.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t

from knightcore.model cimport Board, Order, Problem, ends_agree, order_of
from knightcore.runtime cimport POLL_INTERVAL, Arena, Budget, lowest_bit, new_path, require_memory, spend, squares_of

from knightcore.runtime.outcomes import Impossible, Limit, Proof, Stopped


cdef enum Progress:
    PAUSED  # The next thing to do is a placement.
    FOUND
    EXHAUSTED
    OUT_OF_BACKTRACKS
    RAISED  # An exception.


cdef class Walk:
    cdef Problem problem
    cdef Order order
    cdef Layout layout
    cdef Arena arena
    cdef uint8_t* grid
    cdef uint8_t* knight  # Where it stands in the grid.
    cdef Py_ssize_t depth  # The squares in the walk. Their steps are 0 to depth - 1.
    cdef uint8_t* untried  # By step: the set of legal moves from it that are yet to be tried,
    cdef uint8_t* played  # and the move that left it.
    cdef int64_t placements  # The start is the first.
    cdef int64_t max_backtracks

    def __init__(self, Problem problem not None, moves, Budget budget not None):
        """Put the knight on the problem's start."""
        cdef Board board = problem.board
        self.problem = problem
        self.order = order_of(moves)
        self.layout = layout_of(board, &self.order)
        self.max_backtracks = INT64_MAX

        require_memory(count_cells(board) + 2 * <int64_t>board.length)
        self.arena = Arena()
        self.grid = self.arena.flags(count_cells(board))
        self.untried = self.arena.flags(board.length)
        self.played = self.arena.flags(board.length)
        with nogil:
            mark_free_squares(&self.layout, self.grid, board, budget)
        self.land_on(self.grid + cell_of(&self.layout, problem.start))

    # One step.

    cdef int choose(self, unsigned moves) noexcept nogil:
        """Which of these moves to try next."""
        return lowest_bit(moves)

    @cython.final
    cdef inline void place(self) noexcept nogil:
        cdef Py_ssize_t step = self.depth - 1
        cdef int move = self.choose(self.untried[step])
        self.untried[step] ^= 1U << move
        self.played[step] = move
        self.land_on(self.knight + self.layout.jumps[move])

    @cython.final
    cdef inline void land_on(self, uint8_t* target) noexcept nogil:
        assert target[0] == VACANT
        cdef Py_ssize_t step = self.depth
        self.knight = target
        self.depth += 1
        self.placements += 1
        self.untried[step] = legal_moves(&self.layout, target)
        target[0] = TAKEN

    @cython.final
    cdef inline void take_back(self) noexcept nogil:
        assert self.depth > 1
        cdef uint8_t* left = self.knight
        self.depth -= 1
        self.knight -= self.layout.jumps[self.played[self.depth - 1]]
        left[0] = VACANT

    @cython.final
    cdef inline bint is_stuck(self) noexcept nogil:
        return self.untried[self.depth - 1] == 0

    @cython.final
    cdef inline bint is_tour(self) noexcept nogil:
        return self.depth == self.problem.board.length and ends_agree(self.problem, self.problem.start, self.square())

    @cython.final
    cdef inline int32_t square(self) noexcept nogil:
        return square_of(&self.layout, self.knight - self.grid)

    # The search.

    @cython.final
    cdef Progress walk_until(self, int64_t placements) noexcept nogil:
        """Search on, and pause rather than make more than so many placements in all."""
        while not self.is_tour():
            while self.is_stuck():
                if self.depth == 1:
                    return EXHAUSTED
                if self.placements - self.depth == self.max_backtracks:
                    return OUT_OF_BACKTRACKS
                self.take_back()
            if self.placements == placements:
                return PAUSED
            self.place()
        return FOUND

    cdef Progress advance(self, int64_t max_placements) except RAISED nogil:
        """Search on for about a millisecond at most."""
        return self.walk_until(min(self.placements + POLL_INTERVAL, max_placements))

    @cython.final
    cdef tuple run(self, Budget budget, int64_t max_placements):
        """Return the first tour and the number of placements."""
        cdef Progress progress = PAUSED
        cdef int64_t before
        try:
            with nogil:
                while True:
                    before = self.placements
                    progress = self.advance(max_placements)
                    if progress != PAUSED or self.placements == max_placements:
                        break
                    spend(budget, self.placements - before)
        except Stopped as stopped:
            stopped.path, stopped.placements = self.path(), self.placements
            raise
        if progress == FOUND:
            return self.path(), self.placements
        if progress == EXHAUSTED:
            raise Impossible(Proof.EXHAUSTED, placements=self.placements)
        limit = Limit.MAX_PLACEMENTS if progress == PAUSED else Limit.MAX_BACKTRACKS
        raise Stopped(limit, path=self.path(), placements=self.placements)

    @cython.final
    cdef bytes path(self):
        cdef bytes path = new_path(self.depth)
        cdef int32_t* squares = squares_of(path)
        cdef int64_t cols = self.problem.board.cols, square = self.problem.start
        cdef Py_ssize_t step
        cdef int move
        with nogil:
            squares[0] = <int32_t>square
            for step in range(1, self.depth):
                move = self.played[step - 1]
                square += self.order.drow[move] * cols + self.order.dcol[move]
                squares[step] = <int32_t>square
        return path
