"""Backtracking, one placement at a time. This is the classroom program, with arrays in place of recursion.

Put the knight on the first vacant square that a move in the order reaches. Where no move is left to try,
take the knight back. Stop when the walk is a tour, or when no move is left to try from the start.

`walk_until` is the search. The arrays let it go to any depth, and pause at any placement. `run` calls it for
a stretch at a time, and sees to the timeout and Ctrl-C in between. grid.pyx has the board, and moves.pyx
the moves. Throughout this folder, "the knight" is whichever piece the board has.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from knightcore.model cimport Board, Order, Problem, ends_agree, order_of
from knightcore.runtime cimport POLL_INTERVAL, Arena, Budget, new_path, require_memory, spend, squares_of

from knightcore.runtime.outcomes import Impossible, Limit, Proof, Stopped

cdef enum:
    BYTES_PER_STEP = 5  # In `untried` and `played`.


cdef enum Progress:
    PAUSED  # The next thing to do is a placement.
    FOUND
    EXHAUSTED
    OUT_OF_BACKTRACKS
    RAISED  # An exception.


@cython.internal
cdef class Walk:
    cdef Problem problem
    cdef Order order
    cdef Layout layout
    cdef Arena arena  # It owns the arrays.
    cdef uint8_t* grid
    cdef uint8_t* knight  # Where it stands in the grid.
    cdef Py_ssize_t depth  # The squares in the walk. Their steps are 0 to depth - 1.
    cdef MoveSet* untried  # By step: the set of legal moves from it that are yet to be tried,
    cdef uint8_t* played  # and the move that left it.
    cdef int64_t placements  # The start is the first.

    def __init__(self, Problem problem not None, moves, Budget budget not None):
        """Put the knight on the problem's start."""
        cdef Board board = problem.board
        self.problem = problem
        self.order = order_of(moves)
        self.layout = layout_of(board, &self.order)

        require_memory(self.layout.cells + BYTES_PER_STEP * <int64_t>board.length)
        self.arena = Arena()
        self.grid = self.arena.flags(self.layout.cells)
        self.untried = <MoveSet*>self.arena.zeros(board.length, sizeof(MoveSet))
        self.played = self.arena.flags(board.length)
        with nogil:
            mark_free_squares(&self.layout, self.grid, board, budget)

        self.knight = self.grid + cell_of(&self.layout, problem.start)
        self.knight[0] = TAKEN
        self.untried[0] = legal_moves(&self.layout, self.knight)
        self.depth = self.placements = 1

    @cython.final
    cdef Progress walk_until(self, int64_t max_placements) noexcept nogil:
        """Search on, and pause rather than make more than so many placements in all."""
        # The compiler keeps local variables in registers, but would read the fields again after every write.
        cdef Layout layout = self.layout
        cdef uint8_t* knight = self.knight
        cdef MoveSet* untried = self.untried
        cdef uint8_t* played = self.played
        cdef int64_t placements = self.placements
        cdef Py_ssize_t step = self.depth - 1, last_step = self.problem.board.length - 1
        cdef int move = first_of(untried[step])

        try:
            while not (step == last_step and self.may_end_on(knight)):
                while move == NO_MOVE:
                    if step == 0:
                        return EXHAUSTED
                    # Take the knight back, and go on with the moves of the square before.
                    knight[0] = VACANT
                    step -= 1
                    knight -= layout.jumps[played[step]]
                    move = first_of(untried[step])

                if placements == max_placements:
                    return PAUSED

                # Make the move.
                untried[step] ^= 1U << move
                played[step] = move
                step += 1
                placements += 1
                knight += layout.jumps[move]
                assert knight[0] == VACANT
                knight[0] = TAKEN

                # Look around the new square.
                move = first_legal_move(&layout, knight)
                untried[step] = 0 if move == NO_MOVE else legal_moves(&layout, knight)
            return FOUND
        finally:
            self.knight, self.depth, self.placements = knight, step + 1, placements

    @cython.final
    cdef inline bint may_end_on(self, const uint8_t* cell) noexcept nogil:
        """Whether a tour that ends there is open or closed as asked."""
        return ends_agree(self.problem, self.problem.start, square_of(&self.layout, cell - self.grid))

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
