"""What a log does and never does, whether it is right or not. This evidence tells one bug from another."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from knightcore.model cimport NONE, Board, square_at
from knightcore.runtime cimport Arena

ctypedef uint32_t MoveSet  # Bit k stands for the k-th move of the board's `ascending`.

cdef enum:
    TOP = 1
    BOTTOM = 2
    LEFT = 4
    RIGHT = 8


@cython.final
cdef class Survey:
    cdef Board board
    cdef Arena arena
    cdef readonly int64_t count
    cdef readonly bint has_gone_back  # Whether a step was ever at or below the one before,
    cdef bint has_fallen  # and whether below it.
    cdef readonly bint reuses_a_square
    cdef readonly bint begins_again  # Whether it comes back to its first step.
    cdef int64_t last_step
    cdef int64_t top, bottom, left, right  # The extremes of its rows and columns.
    cdef int edges  # The outer rows and columns that it moves into. A start passes no test of the bounds.
    cdef MoveSet moves  # Those that it makes.
    cdef uint8_t* entered  # A flag for each square.
    cdef int32_t* trail  # The walk as the log tells it, with NONE for a square off the board.
    cdef int64_t depth

    def __init__(self, Board board not None):
        self.board, self.arena = board, Arena()
        self.entered = self.arena.flags(board.area)
        self.trail = self.arena.ints(board.length)
        self.top = self.left = LARGEST_NUMBER
        self.bottom = self.right = self.last_step = -LARGEST_NUMBER - 1

    @property
    def extent(self):
        """The least and the greatest row, and the same of the columns."""
        return (self.top, self.bottom), (self.left, self.right)

    def enters(self, int64_t row, int64_t col):
        cdef int32_t square = square_at(self.board, row, col)
        return square != NONE and self.entered[square] != 0

    def enters_row(self, int64_t row):
        """For an outer row."""
        return self.edges & edges_at(self.board, row, NONE) != 0

    cdef void note(self, const Placement* placement, int64_t index) noexcept nogil:
        """`index` is the placement's step, counted from 0."""
        self.begins_again |= index == 0 and self.count > 0
        self.count += 1
        self.has_gone_back |= placement.step <= self.last_step
        self.has_fallen |= placement.step < self.last_step
        self.last_step = placement.step
        self.top, self.bottom = min(self.top, placement.row), max(self.bottom, placement.row)
        self.left, self.right = min(self.left, placement.col), max(self.right, placement.col)
        if index:
            self.edges |= edges_at(self.board, placement.row, placement.col)

        cdef int32_t square = square_at(self.board, placement.row, placement.col)
        if square != NONE:
            self.reuses_a_square |= self.entered[square]
            self.entered[square] = True
        if not 0 <= index <= self.depth:
            return
        if index and self.trail[index - 1] != NONE:
            self.moves |= move_to(self.board, self.trail[index - 1], placement)
        if index < self.board.length:
            self.trail[index] = square
            self.depth = index + 1


cdef inline int edges_at(Board board, int64_t row, int64_t col) noexcept nogil:
    return TOP * (row == 0) | BOTTOM * (row == board.rows - 1) | LEFT * (col == 0) | RIGHT * (col == board.cols - 1)


cdef inline MoveSet move_to(Board board, int32_t square, const Placement* placement) noexcept nogil:
    """The set of the one move that leads there, on the board or off it. It is empty if there is none."""
    cdef int64_t drow = placement.row - square // board.cols
    cdef int64_t dcol = placement.col - square % board.cols
    cdef int move
    for move in range(board.max_degree):
        if board.ascending.drow[move] == drow and board.ascending.dcol[move] == dcol:
            return 1U << move
    return 0
