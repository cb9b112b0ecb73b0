"""A piece that cannot reach the whole rectangle, shown on a small copy of it.

A side that is long against the piece's leaps is wrapped round, with a period of twice their common divisor. Each
move on the board is then a move on the copy, so squares that cannot reach each other there cannot on the board.
For a single leap that finds every case of Knuth's theorem ("Leaper graphs", 1994).
"""

from libc.stdint cimport int32_t, int64_t, uint8_t

from knightcore.model cimport NONE, Board, is_free
from knightcore.runtime cimport Arena

from knightcore.runtime.outcomes import Impossible, Proof

cdef enum:
    LARGEST_COPY = 1 << 20  # Squares.


cdef struct Side:
    int32_t lines  # On the copy.
    bint wraps


cdef int check_reach(Board board) except -1:
    cdef Side down = side_of(board, board.rows), across = side_of(board, board.cols)
    cdef int32_t cell, cells = down.lines * across.lines, square, first = board.first_free()
    if cells > LARGEST_COPY or not (down.wraps or across.wraps):
        return 0
    cdef Arena arena = Arena()
    cdef uint8_t* reached = arena.flags(cells)
    cell = first // board.cols % down.lines * across.lines + first % board.cols % across.lines
    flood_copy(board, down, across, cell, reached, arena.ints(cells))
    for cell in range(cells):
        square = NONE if reached[cell] else free_square_in(board, down, across, cell)
        if square != NONE:
            raise Impossible(Proof.PIECES, (first, square))
    return 0


cdef Side side_of(Board board, int32_t lines) noexcept:
    if lines < 2 * <int64_t>board.reach:
        return Side(lines, False)
    return Side(2 * board.divisor, True)


cdef inline int32_t line_after(Side side, int64_t line, int64_t change) noexcept:
    if side.wraps:
        return <int32_t>((line + change % side.lines + side.lines) % side.lines)
    return <int32_t>(line + change) if 0 <= line + change < side.lines else NONE


cdef void flood_copy(Board board, Side down, Side across, int32_t origin, uint8_t* reached, int32_t* queue) noexcept:
    cdef int32_t row, col, cell, done = 0, queued = 1
    cdef int move
    queue[0], reached[origin] = origin, True
    while done < queued:
        for move in range(board.max_degree):
            row = line_after(down, queue[done] // across.lines, board.ascending.drow[move])
            col = line_after(across, queue[done] % across.lines, board.ascending.dcol[move])
            cell = row * across.lines + col
            if row != NONE and col != NONE and not reached[cell]:
                queue[queued], reached[cell] = cell, True
                queued += 1
        done += 1


cdef int32_t free_square_in(Board board, Side down, Side across, int32_t cell) noexcept:
    """One that falls on this cell of the copy, or NONE."""
    cdef int64_t row = cell // across.lines, col
    while row < board.rows:
        col = cell % across.lines
        while col < board.cols:
            if is_free(board, <int32_t>(row * board.cols + col)):
                return <int32_t>(row * board.cols + col)
            col += across.lines
        row += down.lines
    return NONE
