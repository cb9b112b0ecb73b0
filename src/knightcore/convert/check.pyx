"""Judges a path, a grid or coordinates that come from outside. Any int32 may stand in them."""

from libc.stdint cimport int32_t, int64_t, uint8_t

from knightcore.model cimport NONE, Board, is_free, is_move, square_at
from knightcore.runtime cimport Arena, Budget, new_path, spend, squares_of


def first_bad_step(Board board not None, bytes path not None):
    """The first step that is off the board, on a hole, a repeat or no move; -1 if there is none."""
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


def first_unvisited(Board board not None, bytes path not None):
    """The first free square that a legal walk leaves out; -1 if there is none."""
    cdef const int32_t* squares = squares_of(path)
    cdef Arena arena = Arena()
    cdef uint8_t* visited = arena.flags(board.area)
    cdef Py_ssize_t step, length = len(path) // 4
    cdef int32_t square, found = NONE
    cdef Budget budget = Budget()
    with nogil:
        for step in range(length):
            visited[squares[step]] = True
            spend(budget, 1)
        for square in range(board.area):
            if is_free(board, square) and not visited[square]:
                found = square
                break
            spend(budget, 1)
    return found


def trace_grid(Board board not None, bytes grid not None, int32_t first):
    """Follow the numbers of a grid that counts from `first`. A hole may hold any number up to 0.

    Returns the path, with -1 for each missing number; the second square of the lowest number that
    stands twice; and the first square whose number is no step. Either square is -1 if there is none.
    """
    if len(grid) != 4 * <int64_t>board.area:
        raise ValueError("the grid must have a number for each square of the board")
    cdef const int32_t* numbers = squares_of(grid)
    cdef bytes path = new_path(board.length)
    cdef int32_t* squares = squares_of(path)
    cdef int32_t square, repeat = NONE, stray = NONE
    cdef int64_t step
    cdef Budget budget = Budget()
    with nogil:
        for step in range(board.length):
            squares[step] = NONE
            spend(budget, 1)
        for square in range(board.area):
            spend(budget, 1)
            if numbers[square] <= 0 and not is_free(board, square):
                continue
            step = <int64_t>numbers[square] - first
            if not 0 <= step < board.length:
                if stray == NONE:
                    stray = square
            elif squares[step] == NONE:
                squares[step] = square
            elif repeat == NONE or numbers[square] < numbers[repeat]:
                repeat = square
    return path, repeat, stray


def trace_pairs(Board board not None, bytes pairs not None, bint upwards, int32_t origin=0):
    """The path of int32 (row, col) pairs that count from `origin`, with -1 off the board and on a hole.

    With `upwards`, rows count from 1 at the bottom.
    """
    cdef const int32_t* numbers = squares_of(pairs)
    cdef Py_ssize_t step, length = len(pairs) // 8
    cdef bytes path = new_path(length)
    cdef int32_t* squares = squares_of(path)
    cdef int64_t row, col
    cdef Budget budget = Budget()
    with nogil:
        for step in range(length):
            row = <int64_t>numbers[2 * step] - origin
            col = <int64_t>numbers[2 * step + 1] - origin
            squares[step] = square_at(board, board.rows - row if upwards else row, col)
            spend(budget, 1)
    return path
