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
    """The moves that are their own images: at most two, through the centre of a half turn.

    The board has the symmetry. The lower end of each move is written to `ends`.
    """
    cdef int32_t row, col, square, image
    cdef int count = 0
    for row in range(board.rows // 2 - 1, board.rows // 2 + 1):
        for col in range(board.cols // 2 - 1, board.cols // 2 + 2):
            square = square_at(board, row, col)
            if symmetry == HALF_TURN and square != NONE:
                image = image_of(board, symmetry, square)
                if square < image and is_move(board, square, image):
                    ends[count] = square
                    count += 1
    return count
