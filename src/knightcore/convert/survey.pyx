"""Measures how near some int32 numbers come to a tour, before any board is known."""

from libc.stdint cimport INT32_MIN, int32_t, int64_t
from libc.stdlib cimport llabs

from knightcore.runtime cimport Arena, Budget, spend, squares_of


cdef inline bint is_knight_stride(int64_t down, int64_t right) noexcept nogil:
    return down != 0 and right != 0 and llabs(down) + llabs(right) == 3


def survey_numbers(bytes grid not None, int32_t cols):
    """Of a grid: its knight's moves, its positive numbers, and how many different ones could be steps."""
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
                moves += is_knight_stride(there // cols - here // cols, there % cols - here % cols)
            spend(budget, 2)
    return moves, visited, distinct


def survey_pairs(bytes pairs not None):
    """Of a row and a column for each step: the knight's moves, the highest row and the highest column."""
    cdef const int32_t* numbers = squares_of(pairs)
    cdef Py_ssize_t at, moves = 0
    cdef int64_t row, col, last_row = INT32_MIN, last_col = INT32_MIN
    cdef Budget budget = Budget()
    for at in range(0, len(pairs) // 4 - 1, 2):
        row, col = numbers[at], numbers[at + 1]
        last_row, last_col = max(last_row, row), max(last_col, col)
        moves += at > 0 and is_knight_stride(row - numbers[at - 2], col - numbers[at - 1])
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
