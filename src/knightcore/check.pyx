"""Judges a path that comes from outside."""

from libc.stdint cimport int32_t, uint8_t

from knightcore.board cimport NONE, Board, is_free, is_move
from knightcore.budget cimport Budget, spend
from knightcore.memory cimport Arena, squares_of


def first_bad_step(Board board not None, bytes path not None):
    """The first step that is off the board, on a hole, a repeat or no knight's move; -1 if there is none."""
    cdef const int32_t* squares = squares_of(path)
    cdef Arena arena = Arena()
    cdef uint8_t* visited = arena.flags(board.area)
    cdef Py_ssize_t step, bad = NONE, length = len(path) // 4
    cdef int32_t square
    cdef Budget budget = Budget()
    with nogil:
        for step in range(length):
            square = squares[step]
            if (
                not 0 <= square < board.area
                or not is_free(board, square)
                or visited[square]
                or (step and not is_move(board, squares[step - 1], square))
            ):
                bad = step
                break
            visited[square] = True
            spend(budget, 1)
    return bad
