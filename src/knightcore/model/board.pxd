cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport abs

from knightcore.runtime cimport Arena

cdef enum:
    NONE = -1  # No square, vertex, arc or step.


@cython.final
cdef class Board:
    # Immutable. A square's colour is (row + col) % 2, so the top left square has colour 0.
    cdef readonly int32_t rows, cols
    cdef readonly int32_t area
    cdef readonly int32_t length  # The number of free squares.
    cdef int32_t of_colour[2]  # The free squares of each colour.
    cdef uint8_t* blocked  # A flag for each square, or NULL on a whole rectangle.
    cdef Arena arena

    cdef int neighbours(self, int32_t square, int32_t* found) noexcept nogil
    cdef int32_t first_free(self) noexcept nogil


cdef struct Order:
    int drow[8]
    int dcol[8]


cdef Order order_of(object moves) except *


cdef inline bint is_plain_rectangle(Board board) noexcept nogil:
    # A knight on a flat rectangle with no holes. The theorems, the construction and the kept tours need that.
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
    return (square // board.cols ^ square % board.cols) & 1


cdef inline bint is_move(Board board, int32_t one, int32_t other) noexcept nogil:
    cdef int64_t rows_apart = abs(one // board.cols - other // board.cols)
    return rows_apart * abs(one % board.cols - other % board.cols) == 2
