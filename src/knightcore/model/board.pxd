cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport abs

from knightcore.runtime cimport Arena

cdef enum:
    NONE = -1  # No square, vertex, arc or step.
    MOST_MOVES = 32  # Of any piece. An array for the neighbours of a square needs this size.


cdef struct Order:
    # The piece's moves, in some order.
    int count
    int drow[MOST_MOVES]
    int dcol[MOST_MOVES]


@cython.final
cdef class Board:
    # Immutable. Nothing else in the core knows how the piece moves.
    cdef readonly int32_t rows, cols
    cdef readonly int32_t area
    cdef readonly int32_t length  # The number of free squares.
    cdef uint8_t* blocked  # A flag for each square, or NULL on a whole rectangle.
    cdef Arena arena

    cdef readonly tuple leaps  # Sorted, each as (shorter, longer).
    cdef Order ascending  # In this order, the squares that the piece reaches come in ascending order.
    cdef readonly int max_degree  # The number of moves.
    cdef readonly int reach  # A move covers at most so many rows or columns,
    cdef int64_t stride  # and so many of both together.
    cdef int divisor  # The greatest that all its leaps have in common.
    cdef readonly bint is_knight

    cdef readonly bint changes_colour  # Whether every move does. Only then may a method rely on `colour_of`.
    cdef int32_t of_colour[2]  # The free squares of each colour.

    cdef int neighbours(self, int32_t square, int32_t* found) noexcept nogil
    cdef int32_t first_free(self) noexcept nogil


cdef Order order_of(object moves) except *


cdef inline bint is_knights_rectangle(Board board) noexcept nogil:
    # The one guard of all that holds only for a knight: the theorems, the construction and the kept tours.
    return board.is_knight and board.blocked == NULL


cdef inline bint is_whole(Board board) noexcept nogil:
    return board.blocked == NULL


cdef inline bint is_free(Board board, int32_t square) noexcept nogil:
    return board.blocked == NULL or not board.blocked[square]


cdef inline int32_t square_at(Board board, int64_t row, int64_t col) noexcept nogil:
    # NONE off the board and on a hole.
    if 0 <= row < board.rows and 0 <= col < board.cols and is_free(board, <int32_t>(row * board.cols + col)):
        return <int32_t>(row * board.cols + col)
    return NONE


cdef inline int32_t square_after(Board board, int32_t square, const Order* order, int move) noexcept nogil:
    return square_at(
        board, <int64_t>(square // board.cols) + order.drow[move], <int64_t>(square % board.cols) + order.dcol[move]
    )


cdef inline int colour_of(Board board, int32_t square) noexcept nogil:
    # The top left square has colour 0.
    return (square // board.cols ^ square % board.cols) & 1


cdef inline bint is_leap(Board board, int64_t drow, int64_t dcol) noexcept nogil:
    cdef int move
    for move in range(board.max_degree // 2, board.max_degree):  # Those that lead down, or to the right.
        if board.ascending.drow[move] == abs(drow) and board.ascending.dcol[move] == abs(dcol):
            return True
    return False


cdef inline bint is_move(Board board, int32_t one, int32_t other) noexcept nogil:
    return is_leap(board, one // board.cols - other // board.cols, one % board.cols - other % board.cols)


cdef inline int64_t fewest_moves(Board board, int32_t one, int32_t other) noexcept nogil:
    # A lower bound on the distance between two squares.
    cdef int64_t down = abs(one // board.cols - other // board.cols)
    cdef int64_t across = abs(one % board.cols - other % board.cols)
    cdef int64_t by_lines = (max(down, across) + board.reach - 1) // board.reach
    return max(by_lines, (down + across + board.stride - 1) // board.stride)


cdef inline bint sweeps_by_rows(Board board) noexcept nogil:
    # A sweep along the board's length has the fewest squares within a move of its frontier.
    return board.rows >= board.cols
