"""The board as the square-by-square searches see it: a byte for each square, inside a margin.

    . . . . . . .      The margin is as wide as a move is long, and is never vacant.
    . . . . . . .      So a move is one addition, and needs no test of the board's edges.
    . . v v v . .
    . . v v v . .      A *cell* is an index into this grid.
    . . . . . . .      A *square* is row * cols + col, as everywhere else.
    . . . . . . .
"""

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memset

from knightcore.model cimport MOST_MOVES, Board, Order
from knightcore.runtime cimport POLL_INTERVAL, Budget, spend

cdef enum:
    TAKEN = 0  # A visited square, a hole, or the margin.
    VACANT = 0xFF  # As a signed byte it is -1, so any move's bit can be masked out of it.


cdef struct Layout:
    Py_ssize_t top, side  # The margin, in rows and in columns.
    Py_ssize_t width  # The cells in a row.
    int64_t cells
    int moves  # Their number.
    Py_ssize_t jumps[MOST_MOVES]  # By move: how many cells it goes.


cdef Layout layout_of(Board board, const Order* order) noexcept nogil:
    """A move that is longer than the board is cut short. It still ends in the margin, which can stay small."""
    cdef Layout layout
    cdef int move
    layout.top, layout.side = min(board.reach, board.rows), min(board.reach, board.cols)
    layout.width = board.cols + 2 * layout.side
    layout.cells = (<int64_t>board.rows + 2 * layout.top) * layout.width
    layout.moves = order.count
    for move in range(order.count):
        layout.jumps[move] = cut(order.drow[move], layout.top) * layout.width + cut(order.dcol[move], layout.side)
    return layout


cdef inline Py_ssize_t cut(Py_ssize_t distance, Py_ssize_t most) noexcept nogil:
    return max(-most, min(distance, most))


cdef inline Py_ssize_t cell_at(const Layout* layout, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return (row + layout.top) * layout.width + col + layout.side


cdef inline Py_ssize_t cell_of(const Layout* layout, int32_t square) noexcept nogil:
    cdef Py_ssize_t cols = layout.width - 2 * layout.side
    return cell_at(layout, square // cols, square % cols)


cdef inline int32_t square_of(const Layout* layout, Py_ssize_t cell) noexcept nogil:
    cdef Py_ssize_t row = cell // layout.width - layout.top, col = cell % layout.width - layout.side
    return <int32_t>(row * (layout.width - 2 * layout.side) + col)


cdef int mark_free_squares(const Layout* layout, uint8_t* grid, Board board, Budget budget) except -1 nogil:
    """Fill a grid that is all TAKEN. One row can be long enough to need the budget."""
    cdef Py_ssize_t row, col, run, index
    cdef uint8_t* cells
    for row in range(board.rows):
        cells = grid + cell_at(layout, row, 0)
        col = 0
        while col < board.cols:
            run = min(board.cols - col, POLL_INTERVAL)
            memset(cells + col, VACANT, run)
            if board.blocked != NULL:
                for index in range(col, col + run):
                    cells[index] = TAKEN if board.blocked[row * board.cols + index] else VACANT
            col += run
            spend(budget, run)
    return 0
