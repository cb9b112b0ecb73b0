"""A path in its other forms: the numbered grid, and Python lists."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memset

from knightcore.model cimport Board
from knightcore.runtime cimport POLL_INTERVAL, Budget, new_path, require_memory, spend, squares_of


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* container)


cdef enum:
    # What CPython takes for one item of each list, at most.
    BYTES_PER_NUMBER = 40
    BYTES_PER_PAIR = 128

    MOST_SHARED = 1 << 20  # They are made with no look for Ctrl-C.


def number_squares(Board board not None, bytes path not None):
    """An int32 for each square: its step counted from 1, or 0 on a hole."""
    cdef bytes grid = new_path(board.area)
    cdef int32_t* numbers = squares_of(grid)
    cdef const int32_t* squares = squares_of(path)
    cdef int64_t step, done = 0, length = len(path) // 4
    cdef Budget budget = Budget()
    with nogil:
        if length < board.area:
            memset(numbers, 0, <size_t>board.area * 4)
        while done < length:
            for step in range(done, min(done + POLL_INTERVAL, length)):
                numbers[squares[step]] = <int32_t>(step + 1)
            done += POLL_INTERVAL
            spend(budget, POLL_INTERVAL)
    return grid


# These use append loops: Cython frees an item twice when a list comprehension runs out of memory.

def list_rows(Board board not None, bytes grid not None):
    cdef const int32_t* numbers = squares_of(grid)
    cdef int32_t square
    cdef list rows = [], row = []
    require_memory(<int64_t>board.area * BYTES_PER_NUMBER + <int64_t>board.rows * BYTES_PER_PAIR)
    for square in range(board.area):
        row.append(numbers[square])
        if len(row) == board.cols:
            rows.append(row)
            row = []
        if square % POLL_INTERVAL == 0:
            PyErr_CheckSignals()
    return rows


def list_pairs(int32_t cols, bytes path not None):
    """The (row, col) of each square. Making objects is nearly all the cost, so the pairs share their numbers."""
    cdef const int32_t* squares = squares_of(path)
    cdef Py_ssize_t step, length = len(path) // 4
    cdef int32_t row, col
    cdef list pairs = []
    require_memory(<int64_t>length * BYTES_PER_PAIR)
    cdef list numbers = list(range(min(length, max(cols, length // cols), MOST_SHARED)))
    for step in range(length):
        row, col = squares[step] // cols, squares[step] % cols
        pair = shared(numbers, row), shared(numbers, col)
        # Two numbers can be part of no cycle. The collector would find that out too, but only by looking.
        PyObject_GC_UnTrack(<void*>pair)
        pairs.append(pair)
        if step % POLL_INTERVAL == 0:
            PyErr_CheckSignals()
    return pairs


cdef inline object shared(list numbers, int32_t number):
    return numbers[number] if number < len(numbers) else <object>number
