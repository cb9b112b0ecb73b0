"""Symmetric tours of large rectangles, in linear time.

The exact search finds a symmetric tour of a small *core*. The rest of the board is two rectangular *panels*
and their images. One move of the core's tour makes way for a detour through each panel, and the image of that
move for the image of the detour. That keeps the tour in one piece, and keeps its symmetry.

    half turn      quarter turn   mirror, top-bottom   mirror, left-right
    A A A B        A A A a        A B B B              A A a a
    b o o B        a o o a        o B B B              A A a a
    b o o B        a o o a        o b b b              A A a a
    b a a a        a a a a        a b b b              b o o B

The core's sides are the board's modulo 4, so the same quick proofs hold for both, and each panel has an even
number of squares. The tests solve every core. So such a board has a tour whenever the quick proofs allow one.
"""

from libc.stdint cimport int32_t

from knightcore.exact cimport search_path
from knightcore.model cimport (
    CLOSED,
    IDENTITY,
    MIRROR_LEFT_RIGHT,
    MIRROR_TOP_BOTTOM,
    Board,
    Problem,
    composed,
    image_of,
    is_knights_rectangle,
    period_of,
    rotated,
)
from knightcore.runtime cimport Budget, new_path, random_below, spend, squares_of

cdef enum:
    LEAST_CORE_SIDE = 8
    LEAST_SYMMETRIC_SIDE = 36  # From here on, each panel is large enough for build_tour.


cdef struct Rectangle:
    int32_t top, left, rows, cols


cdef struct Panel:
    # A tour of a rectangle that can stand in for one move of the core's tour.
    Rectangle place
    int32_t corner, neighbour  # The move, as squares of the board.
    const int32_t* path  # In the panel's own squares. It leads from beside the corner to beside the neighbour.


cdef bint is_symmetric_rectangle(Problem problem) noexcept:
    """Whether this construction applies."""
    cdef Board board = problem.board
    if not problem.symmetry or problem.using or problem.avoiding or len(problem.pins) > (problem.closure == CLOSED):
        return False
    return is_knights_rectangle(board) and min(board.rows, board.cols) >= LEAST_SYMMETRIC_SIDE


cdef bytes build_symmetric_tour(Problem problem, Budget budget, uint64_t seed):
    """The problem has passed the quick proofs."""
    cdef Board board = problem.board
    cdef bytes path = new_path(board.length)
    cdef Rectangle core
    cdef Panel above, beside
    lay_out_panels(board, problem.symmetry, &core, &above.place, &beside.place)

    # The moves that make way leave the core's two top corners.
    cdef int32_t cols = board.cols, left = core.top * cols + core.left, right = left + core.cols - 1
    above.corner, above.neighbour = left, left + cols + 2
    beside.corner, beside.neighbour = right, right + 2 * cols - 1
    cdef bint has_two_panels = period_of(problem.symmetry) == 2  # A quarter turn makes B out of A.
    cdef list paths = []  # The panels point into these.
    paths.append(solve_panel(&above, cols, left - cols + 2, left - cols + 1, budget, seed))
    cdef list using = [(0, core.cols + 2)]
    if has_two_panels:
        paths.append(solve_panel(&beside, cols, right + 2 * cols + 1, right + cols + 1, budget, seed))
        using.append((core.cols - 1, 3 * core.cols - 2))
    cdef Problem small = Problem(Board(core.rows, core.cols), (), problem.closed, problem.symmetry, using)
    cdef bytes core_path = search_path(small, budget, seed)

    cdef int32_t step, square, following, length = small.board.length
    cdef int32_t* written = squares_of(path)
    for step in range(length):
        square = on_board(&core, cols, squares_of(core_path)[step])
        following = on_board(&core, cols, squares_of(core_path)[(step + 1) % length])
        written[0] = square
        written += 1
        written += write_detour(problem, &above, square, following, written, budget)
        if has_two_panels:
            written += write_detour(problem, &beside, square, following, written, budget)
    assert written == squares_of(path) + board.length
    if problem.closure != CLOSED:
        return path
    step, square = 0, random_below(&seed, board.area) if seed else 0
    if problem.pins:
        step, square = problem.pins[0]
    return rotated(path, square, step, False)


cdef void lay_out_panels(Board board, int symmetry, Rectangle* core, Rectangle* above, Rectangle* beside) noexcept:
    cdef int32_t rows = LEAST_CORE_SIDE + board.rows % 4, cols = LEAST_CORE_SIDE + board.cols % 4
    cdef int32_t top = (board.rows - rows) // 2, left = (board.cols - cols) // 2
    if symmetry == MIRROR_TOP_BOTTOM:
        core[0] = Rectangle(top, 0, rows, cols)
        above[0] = Rectangle(0, 0, top, cols)
        beside[0] = Rectangle(0, cols, board.rows // 2, 2 * left)
    elif symmetry == MIRROR_LEFT_RIGHT:
        core[0] = Rectangle(2 * top, left, rows, cols)
        above[0] = Rectangle(0, 0, 2 * top, board.cols // 2)
        beside[0] = Rectangle(2 * top, left + cols, rows, left)
    else:
        core[0] = Rectangle(top, left, rows, cols)
        above[0] = Rectangle(0, 0, top, left + cols)
        beside[0] = Rectangle(0, left + cols, top + rows, left)


cdef bytes solve_panel(Panel* panel, int32_t board_cols, int32_t start, int32_t end, Budget budget, uint64_t seed):
    """Returns what `panel.path` points into. The ends lie side by side, so their colours differ as they must."""
    cdef Board board = Board(panel.place.rows, panel.place.cols)
    start, end = in_rectangle(&panel.place, board_cols, start), in_rectangle(&panel.place, board_cols, end)
    cdef bytes path = build_tour(Problem(board, [(0, start), (board.length - 1, end)], None), budget, seed)
    panel.path = squares_of(path)
    return path


cdef int32_t write_detour(
    Problem problem, const Panel* panel, int32_t one, int32_t other, int32_t* path, Budget budget
) except -1:
    """If a move is the panel's or an image of it, write the squares that replace it. Returns their number."""
    cdef Board board = problem.board
    cdef int32_t corner, neighbour
    cdef int symmetry = IDENTITY, _
    for _ in range(period_of(problem.symmetry)):
        corner, neighbour = image_of(board, symmetry, panel.corner), image_of(board, symmetry, panel.neighbour)
        if (one == corner and other == neighbour) or (one == neighbour and other == corner):
            return write_image(board, symmetry, panel, one == neighbour, path, budget)
        symmetry = composed(symmetry, problem.symmetry)
    return 0


cdef int32_t write_image(
    Board board, int symmetry, const Panel* panel, bint backwards, int32_t* path, Budget budget
) except -1:
    cdef int32_t step, square, cols = panel.place.cols, length = panel.place.rows * cols
    # A symmetry takes rows and columns to straight lines, so three squares tell where all go.
    cdef int32_t first = on_board(&panel.place, board.cols, 0), origin = image_of(board, symmetry, first)
    cdef int32_t row_stride = image_of(board, symmetry, first + board.cols) - origin
    cdef int32_t col_stride = image_of(board, symmetry, first + 1) - origin
    with nogil:
        for step in range(length):
            square = panel.path[length - 1 - step if backwards else step]
            path[step] = origin + square // cols * row_stride + square % cols * col_stride
            spend(budget, 1)
    return length


cdef inline int32_t on_board(const Rectangle* place, int32_t board_cols, int32_t square) noexcept:
    return (place.top + square // place.cols) * board_cols + place.left + square % place.cols


cdef inline int32_t in_rectangle(const Rectangle* place, int32_t board_cols, int32_t square) noexcept:
    return (square // board_cols - place.top) * place.cols + square % board_cols - place.left
