"""Narrow boards, where a search can get lost, but a diagram takes time linear in the length."""

from libc.stdint cimport int32_t, int64_t

from knightcore.model cimport Board, Problem, is_free, is_whole
from knightcore.runtime cimport Arena, MemoryLimit

from knightcore.runtime.system import free_memory

cdef enum:
    WIDEST_FRONTIER = 10  # Squares within a move of the line that a sweep has reached.
    NARROW_FRONTIER = 6
    DIAGRAM_WORK = 1 << 18
    DIAGRAM_WORK_PER_SQUARE = 64  # With a narrow frontier. Each square more multiplies it by 4.
    STRIP_BYTES = 512 << 20
    STRIP_BYTES_PER_SQUARE = 16 << 10


cdef int64_t cost_of_diagram(Problem problem) except -1:
    """The work that a diagram might take, or 0 where the problem does not suit one."""
    cdef int64_t frontier = <int64_t>breadth_of(problem.board) * problem.board.reach
    if frontier > WIDEST_FRONTIER or problem.symmetry:
        return 0
    cdef int64_t per_square = DIAGRAM_WORK_PER_SQUARE << 2 * max(frontier - NARROW_FRONTIER, 0)
    return DIAGRAM_WORK + problem.board.length * per_square


cdef MemoryLimit memory_for_strip(Board board):
    return MemoryLimit(min(STRIP_BYTES + <int64_t>board.length * STRIP_BYTES_PER_SQUARE, free_memory() // 4 * 3))


cdef int32_t breadth_of(Board board) except -1:
    """The most free squares in any line across the board, or some number that is too many for a strip."""
    if is_whole(board):
        return min(board.rows, board.cols)
    cdef Arena arena = Arena()
    cdef int32_t* in_col = arena.ints(board.cols)
    cdef int32_t row, col, in_row, widest_row = 0, widest_col = 0
    for row in range(board.rows):
        in_row = 0
        for col in range(board.cols):
            in_row += is_free(board, row * board.cols + col)
            in_col[col] += is_free(board, row * board.cols + col)
            widest_col = max(widest_col, in_col[col])
        widest_row = max(widest_row, in_row)
        if min(widest_row, widest_col) > WIDEST_FRONTIER:
            break
    return min(widest_row, widest_col)
