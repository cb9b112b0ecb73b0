"""Follows a log with a depth-first search of its own, which lets the log choose each move.

At the first wrong placement the walk stays as it is, for diagnosis.pyx, and only the survey reads on.
A call does no more work than its piece of the log holds, so Ctrl-C gets its turn between two calls.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy

from knightcore.model cimport MOST_MOVES, NONE, Board, is_move, square_after, square_at
from knightcore.runtime cimport Arena, count_bits, lowest_bit, require_memory

cdef enum:  # The marks of a square.
    IN_WALK = 1
    WAS_PLACED = 2  # By a right placement.
    WAS_START = 4

cdef enum:
    LOOK_AHEAD = 100_000  # So many placements are surveyed after the first wrong one.


@cython.final
cdef class Replay:
    cdef Board board
    cdef Arena arena
    cdef readonly Survey survey
    cdef int64_t limit
    cdef readonly int64_t first_step
    cdef readonly int64_t placements  # The right ones.

    cdef readonly int64_t depth
    cdef int32_t* walk
    cdef MoveSet* untried  # For each step of the walk, its legal moves that the log has yet to make.
    cdef uint8_t* marks  # For each square.

    cdef readonly int64_t starts, tours, closed_tours
    cdef readonly int64_t first_tour_at  # The number of the placement that completed it.
    cdef MoveSet put_off[MOST_MOVES]  # For each move, those that were legal and untried when it was chosen.
    cdef readonly bint follows_warnsdorff

    cdef readonly bint is_wrong
    cdef Placement wrong
    cdef bint goes_on  # Whether the placement after the wrong one has a later step.

    def __init__(self, Board board not None, int64_t limit):
        require_memory(2 * <int64_t>board.area + 12 * <int64_t>board.length)
        self.board, self.limit = board, limit
        self.survey = Survey(board)
        self.arena = Arena()
        self.walk = self.arena.ints(board.length)
        self.untried = <MoveSet*>self.arena.zeros(board.length, sizeof(MoveSet))
        self.marks = self.arena.flags(board.area)
        self.follows_warnsdorff = True

    def wanted(self):
        """How many more placements it takes. It ignores any beyond those."""
        return self.limit - self.survey.count

    def feed(self, bytes placements not None):
        cdef const char* packed = placements
        cdef Py_ssize_t index, count = len(placements) // sizeof(Placement)
        cdef Placement placement
        with nogil:
            for index in range(count):
                if self.survey.count == self.limit:
                    break
                memcpy(&placement, packed + index * sizeof(Placement), sizeof(Placement))
                self.take(&placement)

    def accepts(self, int64_t step, int64_t row, int64_t col):
        """Whether this could follow the right placements."""
        cdef Placement placement = Placement(step, row, col)
        return self.is_right(&placement, step - self.first_step if self.depth else 0)

    cdef void take(self, const Placement* placement) noexcept nogil:
        if self.survey.count == 0:
            self.first_step = placement.step
        cdef int64_t index = placement.step - self.first_step
        self.survey.note(placement, index)
        if self.is_wrong:
            if self.survey.count == self.placements + 2:
                self.goes_on = placement.step > self.wrong.step
        elif self.is_right(placement, index):
            self.place(placement, index)
        else:
            self.is_wrong, self.wrong = True, placement[0]
            self.limit = min(self.limit, self.survey.count + LOOK_AHEAD)

    cdef bint is_right(self, const Placement* placement, int64_t index) noexcept nogil:
        cdef int32_t square = square_at(self.board, placement.row, placement.col)
        if square == NONE or not 0 <= index <= self.depth:
            return False
        cdef int64_t given_up
        for given_up in range(index, self.depth):
            if self.untried[given_up]:
                return False
        if index == 0:
            return not self.marks[square] & WAS_START
        return move_to(self.board, self.walk[index - 1], placement) & self.untried[index - 1] != 0

    cdef void place(self, const Placement* placement, int64_t index) noexcept nogil:
        cdef int32_t square = square_at(self.board, placement.row, placement.col)
        while self.depth > index:
            self.depth -= 1
            self.marks[self.walk[self.depth]] &= ~IN_WALK
        if index == 0:
            self.marks[square] |= WAS_START
            self.starts += 1
        else:
            self.choose(move_to(self.board, self.walk[index - 1], placement))
        self.marks[square] |= IN_WALK | WAS_PLACED
        self.walk[index] = square
        self.untried[index] = self.legal_moves(square)
        self.depth += 1
        self.placements += 1
        if self.depth == self.board.length:
            self.count_tour()

    cdef void choose(self, MoveSet chosen) noexcept nogil:
        """Strike out a move from the end of the walk, and learn from its being preferred."""
        cdef MoveSet others = self.untried[self.depth - 1] & ~chosen
        self.untried[self.depth - 1] = others
        self.put_off[lowest_bit(chosen)] |= others
        while others and self.follows_warnsdorff:
            self.follows_warnsdorff = self.onward_moves(lowest_bit(chosen)) <= self.onward_moves(lowest_bit(others))
            others &= others - 1

    cdef int onward_moves(self, int move) noexcept nogil:
        cdef int32_t target = square_after(self.board, self.walk[self.depth - 1], &self.board.ascending, move)
        return count_bits(self.legal_moves(target))

    cdef MoveSet legal_moves(self, int32_t square) noexcept nogil:
        cdef int64_t row = square // self.board.cols, col = square % self.board.cols
        cdef MoveSet moves = 0
        cdef int32_t target
        cdef int move
        for move in range(self.board.max_degree):
            target = square_at(self.board, row + self.board.ascending.drow[move], col + self.board.ascending.dcol[move])
            if target != NONE and not self.marks[target] & IN_WALK:
                moves |= 1U << move
        return moves

    cdef void count_tour(self) noexcept nogil:
        if self.tours == 0:
            self.first_tour_at = self.placements
        self.tours += 1
        self.closed_tours += self.depth >= 3 and is_move(self.board, self.walk[0], self.walk[self.depth - 1])

    def square(self, int64_t index):
        """The (row, col) of a step of the walk, counted from 0."""
        if not 0 <= index < self.depth:
            raise IndexError(index)
        return divmod(self.walk[index], self.board.cols)

    def open_depth(self):
        """The length of the walk from which the next move is due. It is 0 if the search is exhausted."""
        cdef int64_t depth = self.depth
        while depth and not self.untried[depth - 1]:
            depth -= 1
        return depth

    def precedences(self):
        """Each pair of moves of which the log chose the first while the second was open too."""
        cdef int move, other
        moves, pairs = self.board.moves, []
        for move in range(self.board.max_degree):
            for other in range(self.board.max_degree):
                if self.put_off[move] >> other & 1:
                    pairs.append((moves[move], moves[other]))
        return pairs

    def finding(self):
        if not self.is_wrong:
            raise ValueError("the log is right")
        return diagnose(self)
