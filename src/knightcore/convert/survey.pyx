"""Measures how near some int32 numbers come to a tour, before their size is known. A board gives only the move."""

from libc.stdint cimport INT32_MIN, int32_t, int64_t

from knightcore.model cimport Board, is_leap
from knightcore.runtime cimport Arena, Budget, spend, squares_of


def survey_numbers(bytes grid not None, int32_t cols, Board board not None):
    """Of a grid: its legal moves, its positive numbers, and how many different ones could be steps."""
    cdef const int32_t* numbers = squares_of(grid)
    cdef int64_t area = len(grid) // 4
    cdef int64_t last = 2 * area  # The grid may have lost some rows.
    cdef int64_t moves = 0, visited = 0, distinct = 0, cell, step, here, there
    cdef Arena arena = Arena()
    cdef int32_t* cell_of = arena.ints(last + 1)  # From 1, so that 0 is a missing step.
    cdef Budget budget = Budget()
    with nogil:
        for cell in range(area):
            step = numbers[cell]
            visited += step > 0
            if 0 < step <= last and not cell_of[step]:
                cell_of[step] = <int32_t>(cell + 1)
                distinct += 1
            spend(budget, 1)
        for step in range(1, last):
            here, there = cell_of[step] - 1, cell_of[step + 1] - 1
            if here >= 0 and there >= 0:
                moves += is_leap(board, there // cols - here // cols, there % cols - here % cols)
            spend(budget, 2)
    return moves, visited, distinct


def survey_pairs(bytes pairs not None, Board board not None):
    """Of a row and a column for each step: the legal moves, the highest row and the highest column."""
    cdef const int32_t* numbers = squares_of(pairs)
    cdef Py_ssize_t at, moves = 0
    cdef int64_t row, col, last_row = INT32_MIN, last_col = INT32_MIN
    cdef Budget budget = Budget()
    for at in range(0, len(pairs) // 4 - 1, 2):
        row, col = numbers[at], numbers[at + 1]
        last_row, last_col = max(last_row, row), max(last_col, col)
        moves += at > 0 and is_leap(board, row - numbers[at - 2], col - numbers[at - 1])
        spend(budget, 1)
    return moves, last_row, last_col


def places_of(bytes numbers not None, int32_t value):
    cdef const int32_t* items = squares_of(numbers)
    cdef Py_ssize_t at
    cdef list places = []
    for at in range(len(numbers) // 4):
        if items[at] == value:
            places.append(at)
    return places
