"""The turns and mirrors of a board, and what they leave in place."""

from libc.string cimport memchr

NAMED_SYMMETRIES = {
    "half-turn": HALF_TURN,
    "quarter-turn": QUARTER_TURN,
    "mirror-top-bottom": MIRROR_TOP_BOTTOM,
    "mirror-left-right": MIRROR_LEFT_RIGHT,
}


cdef int32_t unmatched_hole(Board board, int symmetry) noexcept nogil:
    """A hole whose image is free, or NONE. The symmetry fits the rectangle."""
    cdef int32_t hole = NONE, _
    for _ in range(board.area - board.length):
        hole = <int32_t>(<uint8_t*>memchr(board.blocked + hole + 1, True, board.area - hole - 1) - board.blocked)
        if is_free(board, image_of(board, symmetry, hole)):
            return hole
    return NONE


cdef int group_of(Board board) noexcept nogil:
    """The symmetries that map the board onto itself, holes included."""
    cdef int symmetry, group = 0
    for symmetry in range(SYMMETRY_COUNT):
        if fits(board, symmetry) and unmatched_hole(board, symmetry) == NONE:
            group |= 1 << symmetry
    return group


cdef int32_t count_fixed_squares(Board board, int symmetry) noexcept nogil:
    """The free squares that are their own images. They lie on a mirror's axis, or at the centre of a turn."""
    cdef int32_t square = board.rows // 2 * board.cols + board.cols // 2, stride = 0, count = 1, fixed = 0, index
    if symmetry == MIRROR_TOP_BOTTOM:
        square, stride, count = board.rows // 2 * board.cols, 1, board.cols
    elif symmetry == MIRROR_LEFT_RIGHT:
        square, stride, count = board.cols // 2, board.cols, board.rows
    elif symmetry == DIAGONAL:
        square, stride, count = 0, board.cols + 1, board.rows
    elif symmetry == ANTIDIAGONAL:
        square, stride, count = board.cols - 1, board.cols - 1, board.rows
    if image_of(board, symmetry, square) != square:
        return 0
    if board.length == board.area:
        return count
    for index in range(count):
        fixed += is_free(board, square + index * stride)
    return fixed


cdef int count_central_moves(Board board, int symmetry, int32_t* ends) noexcept nogil:
    """The moves that lead from a square to its image and back: through a turn's centre, or across a mirror's axis.

    The board has the symmetry. The lower ends of the first two are written to `ends`.
    """
    cdef bint flips_rows = symmetry == MIRROR_TOP_BOTTOM or symmetry == HALF_TURN
    cdef bint flips_cols = symmetry == MIRROR_LEFT_RIGHT or symmetry == HALF_TURN
    if period_of(symmetry) == 4 or (flips_rows != flips_cols and not has_straight_move(board)):
        return 0
    # The lines at each edge that are more than a move from their images.
    cdef int32_t far_rows = max(board.rows - board.reach, 0) // 2 if flips_rows else 0
    cdef int32_t far_cols = max(board.cols - board.reach, 0) // 2 if flips_cols else 0
    cdef int32_t row, square, image
    cdef int count = 0
    for row in range(far_rows, board.rows - far_rows):
        for square in range(row * board.cols + far_cols, (row + 1) * board.cols - far_cols):
            image = image_of(board, symmetry, square)
            if square < image and is_free(board, square) and is_move(board, square, image):
                if count < 2:
                    ends[count] = square
                count += 1
    return count


cdef inline bint has_straight_move(Board board) noexcept nogil:
    return board.ascending.drow[board.max_degree // 2] == 0


cdef bint must_reverse_cycles(Board board, int symmetry) noexcept nogil:
    """Whether a fixed square, or the colours, keep the symmetry from moving a closed tour along."""
    cdef int32_t shift = board.length // period_of(symmetry)
    return count_fixed_squares(board, symmetry) > 0 or (swaps_colours(board, symmetry) and shift % 2 == 0)
