"""The one representation of a board, and of the piece on it, that all methods share."""

cimport cython

from functools import lru_cache
from math import gcd

KNIGHT = ((1, 2),)
MOST_PIECE_MOVES = MOST_MOVES  # For Python.


@lru_cache(maxsize=64)
def moves_of(tuple leaps not None):
    """Every change of sign and of order of the leaps, sorted."""
    moves = set()
    for shorter, longer in leaps:
        for drow, dcol in ((shorter, longer), (longer, shorter)):
            moves.update([(drow, dcol), (drow, -dcol), (-drow, dcol), (-drow, -dcol)])
    return tuple(sorted(moves))


cdef Order order_of(object moves) except *:
    cdef Order order
    cdef int move
    if not 0 < len(moves) <= MOST_MOVES:
        raise ValueError("too many moves, or none")
    order.count = len(moves)
    for move in range(order.count):
        order.drow[move], order.dcol[move] = moves[move]
    return order


cdef int set_piece(Board board, tuple leaps) except -1:
    board.leaps = leaps
    board.ascending = order_of(moves_of(leaps))
    board.max_degree = board.ascending.count
    board.is_knight = leaps == KNIGHT
    board.changes_colour = True
    cdef int64_t shorter, longer
    for shorter, longer in leaps:
        board.reach = max(board.reach, <int>longer)
        board.stride = max(board.stride, shorter + longer)
        board.divisor = gcd(board.divisor, shorter, longer)
        board.changes_colour &= (shorter + longer) % 2
    return 0


@cython.final
cdef class Board:
    def __init__(self, int32_t rows, int32_t cols, holes=(), tuple leaps not None=KNIGHT):
        """`holes` are distinct squares of the board."""
        cdef int32_t hole
        set_piece(self, leaps)
        self.rows, self.cols = rows, cols
        self.area = rows * cols
        self.of_colour[1] = self.area // 2
        self.of_colour[0] = self.area - self.of_colour[1]
        if holes:
            self.arena = Arena()
            self.blocked = self.arena.flags(self.area)
            for hole in holes:
                self.blocked[hole] = True
                self.of_colour[colour_of(self, hole)] -= 1
        self.length = self.of_colour[0] + self.of_colour[1]

    cdef int neighbours(self, int32_t square, int32_t* found) noexcept nogil:
        """Write the free squares a move away, in ascending order, and return their number."""
        cdef int64_t row = square // self.cols, col = square % self.cols
        cdef int move, count = 0
        cdef int32_t target
        for move in range(self.max_degree):
            target = square_at(self, row + self.ascending.drow[move], col + self.ascending.dcol[move])
            if target != NONE:
                found[count] = target
                count += 1
        return count

    cdef int32_t first_free(self) noexcept nogil:
        cdef int32_t square = 0
        while not is_free(self, square):
            square += 1
        return square

    def is_move(self, int32_t one, int32_t other):
        return is_move(self, one, other)

    @property
    def moves(self):
        """Each as (drow, dcol), sorted."""
        return moves_of(self.leaps)
