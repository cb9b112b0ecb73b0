"""Tours of whole rectangles by construction, between any two ends that pass the quick proofs.

1. Choose the ends that are free (ends.pyx).
2. Cut the board into blocks, away from both ends (bands.pyx).
3. Solve each kind of block once (templates.pyx).
4. Write the blocks' tours, joined into one (block_tree.pyx).
"""

from libc.stdint cimport int32_t, uint64_t

from knightcore.model cimport NONE, Board, Problem, is_knights_rectangle
from knightcore.runtime cimport Budget, new_path, random_below, squares_of


cdef bint is_large_rectangle(Board board) noexcept:
    """Whether the construction applies. Then there is a tour whenever the quick proofs allow one."""
    cdef int32_t narrow = min(board.rows, board.cols), wide = max(board.rows, board.cols)
    cdef Spacing spacing = WIDE if narrow >= WIDE.least else STRIP
    return is_knights_rectangle(board) and narrow >= 3 and wide >= 2 * spacing.least


cdef bytes build_tour(Problem problem, Budget budget, uint64_t seed):
    """A tour of a large rectangle, with both ends pinned."""
    cdef Board board = problem.board
    cdef bytes path = new_path(board.length)
    cdef int32_t* squares = squares_of(path)
    cdef bint upright = board.cols < WIDE.least  # A strip is always built lying down.
    cdef Shape whole = Shape(board.cols, board.rows, WHOLE) if upright else Shape(board.rows, board.cols, WHOLE)
    cdef int32_t row_stride = 1 if upright else board.cols
    cdef int32_t col_stride = board.cols if upright else 1
    cdef Templates templates = Templates(row_stride, col_stride, seed, budget)
    cdef Cell start = cell_of(problem.start, board, upright)
    cdef Cell end = cell_of(problem.end, board, upright)
    assert problem.start != NONE and problem.end != NONE
    if whole.rows != 4:
        BlockTree(whole, start, end, templates).write(squares)
        return path

    # With four rows, a tour covers one half, crosses between two inner squares, and covers the other.
    cdef int32_t bridge = random_below(&seed, whole.cols - 2) if seed else 0
    whole.half = half_of(start)
    BlockTree(whole, start, cell_at(whole, LEFT, 2, bridge), templates).write(squares)
    whole.half = half_of(end)
    BlockTree(whole, cell_at(whole, LEFT, 2, bridge + 2), end, templates).write(squares + board.length // 2)
    return path


cdef Cell cell_of(int32_t square, Board board, bint upright) noexcept:
    cdef int32_t row = square // board.cols, col = square % board.cols
    return Cell(col, row) if upright else Cell(row, col)
