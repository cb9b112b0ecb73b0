from libc.stdint cimport int32_t


# The eight symmetries of a square. Each first swaps rows with columns if it has the bit of DIAGONAL,
# and then applies the mirrors whose bits it has. A *group* is a set of them, with the bit 1 << symmetry for each.
cdef enum:
    IDENTITY = 0
    MIRROR_TOP_BOTTOM = 1
    MIRROR_LEFT_RIGHT = 2
    HALF_TURN = 3
    DIAGONAL = 4
    QUARTER_TURN_BACK = 5
    QUARTER_TURN = 6  # Clockwise.
    ANTIDIAGONAL = 7
    SYMMETRY_COUNT = 8


cdef int32_t unmatched_hole(Board board, int symmetry) noexcept nogil
cdef int group_of(Board board) noexcept nogil
cdef int32_t count_fixed_squares(Board board, int symmetry) noexcept nogil
cdef int count_central_moves(Board board, int symmetry, int32_t* ends) noexcept nogil
cdef bint must_reverse_cycles(Board board, int symmetry) noexcept nogil


cdef inline bint fits(Board board, int symmetry) noexcept nogil:
    # Whether the symmetry maps the rectangle onto itself, holes aside.
    return board.rows == board.cols or not symmetry & DIAGONAL


cdef inline int32_t image_of(Board board, int symmetry, int32_t square) noexcept nogil:
    cdef int32_t row = square // board.cols, col = square % board.cols
    if symmetry & DIAGONAL:
        row, col = col, row
    if symmetry & MIRROR_TOP_BOTTOM:
        row = board.rows - 1 - row
    if symmetry & MIRROR_LEFT_RIGHT:
        col = board.cols - 1 - col
    return row * board.cols + col


cdef inline int composed(int first, int second) noexcept nogil:
    cdef bint has_one_mirror = (first ^ first >> 1) & 1
    if second & DIAGONAL and has_one_mirror:
        first ^= HALF_TURN  # Swapping rows with columns turns each mirror into the other.
    return first ^ second


cdef inline int period_of(int symmetry) noexcept nogil:
    # How often a symmetry other than the identity is applied to get back.
    return 4 if symmetry == QUARTER_TURN or symmetry == QUARTER_TURN_BACK else 2


cdef inline int inverse_of(int symmetry) noexcept nogil:
    return symmetry ^ HALF_TURN if period_of(symmetry) == 4 else symmetry


cdef inline int conjugate_of(int symmetry, int by) noexcept nogil:
    # What a tour's symmetry becomes when the tour is moved by another.
    return composed(composed(inverse_of(by), symmetry), by)


cdef inline bint swaps_colours(Board board, int symmetry) noexcept nogil:
    # Never where the piece can keep its colour, since the colours then say nothing.
    return board.changes_colour and colour_of(board, image_of(board, symmetry, 0))
