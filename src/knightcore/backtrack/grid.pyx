"""The board as the square-by-square searches see it: a byte for each square, inside a margin.

    . . . . . . .      The margin is as wide as a knight's move is long, and is never vacant.
    . . . . . . .      So a move is one addition, and needs no test of the board's edges.
    . . v v v . .
    . . v v v . .      A *cell* is an index into this grid.
    . . . . . . .      A *square* is row * cols + col, as everywhere else.
    . . . . . . .      A *set of moves* has bit k set for the k-th move of the order.
"""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t
from libc.string cimport memset

from knightcore.model cimport Board, Order
from knightcore.runtime cimport POLL_INTERVAL, Budget, lowest_bit, spend

cdef enum:
    MOVES = 8
    NO_MOVE = MOVES
    MARGIN = 2
    TAKEN = 0  # A visited square, a hole, or the margin.
    VACANT = 0xFF  # Every bit is set, so that any move's bit can be masked out of it.


cdef struct Layout:
    Py_ssize_t width  # The cells in a row.
    Py_ssize_t jumps[MOVES]  # By move: how many cells it goes.


cdef inline int64_t count_cells(Board board) noexcept nogil:
    return (<int64_t>board.rows + 2 * MARGIN) * (<int64_t>board.cols + 2 * MARGIN)


cdef Layout layout_of(Board board, const Order* order) noexcept nogil:
    cdef Layout layout
    cdef int move
    layout.width = <Py_ssize_t>board.cols + 2 * MARGIN
    for move in range(MOVES):
        layout.jumps[move] = order.drow[move] * layout.width + order.dcol[move]
    return layout


cdef inline Py_ssize_t cell_at(const Layout* layout, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return (row + MARGIN) * layout.width + col + MARGIN


cdef inline Py_ssize_t cell_of(const Layout* layout, int32_t square) noexcept nogil:
    cdef Py_ssize_t cols = layout.width - 2 * MARGIN
    return cell_at(layout, square // cols, square % cols)


cdef inline int32_t square_of(const Layout* layout, Py_ssize_t cell) noexcept nogil:
    cdef Py_ssize_t row = cell // layout.width - MARGIN, col = cell % layout.width - MARGIN
    return <int32_t>(row * (layout.width - 2 * MARGIN) + col)


cdef inline unsigned legal_moves(const Layout* layout, const uint8_t* here) noexcept nogil:
    """The set of moves that lead from `here` to a vacant square."""
    cdef unsigned moves = 0
    cdef int move
    for move in range(MOVES):
        moves |= here[layout.jumps[move]] & (1U << move)
    return moves


cdef inline int first_legal_move(const Layout* layout, const uint8_t* here) noexcept nogil:
    """The first of `legal_moves`, found sooner: the processor guesses each of these tests, and runs ahead."""
    cdef int move
    for move in range(MOVES):
        if here[layout.jumps[move]] != TAKEN:
            return move
    return NO_MOVE


cdef inline int first_of(unsigned moves) noexcept nogil:
    return lowest_bit(moves) if moves else NO_MOVE


cdef inline int count_legal_moves(const Layout* layout, const uint8_t* here) noexcept nogil:
    cdef int move, count = 0
    for move in range(MOVES):
        count -= <int8_t>here[layout.jumps[move]]  # As a signed byte, VACANT is -1.
    return count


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
