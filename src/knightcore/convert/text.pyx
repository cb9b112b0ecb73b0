"""Prints a stretch of a grid or a path, for tours too large to print number by number in Python.

Digits come lowest first, so the text is written from its end backwards.
"""

from cpython.unicode cimport PyUnicode_DecodeASCII
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy

from knightcore.runtime cimport Arena, squares_of

cdef enum:
    MOST_DIGITS = 10
    MOST_LETTERS = 7


def print_cells(
    bytes grid not None, Py_ssize_t start, Py_ssize_t stop, int32_t cols, int first, int width,
    bytes hole not None, bytes comma not None, bytes newline not None,
):
    """Cells `start` to `stop`, padded to `width`. Each but the grid's first follows `comma` or `newline`."""
    cdef const int32_t* numbers = squares_of(grid)
    stop = min(stop, len(grid) // 4)
    cdef Py_ssize_t room = (stop - start) * (max(MOST_DIGITS, width, len(hole)) + max(len(comma), len(newline)))
    cdef Arena arena = Arena()
    cdef char* end = <char*>arena.flags(room) + room
    cdef char* text = end
    cdef char* padded
    cdef Py_ssize_t cell, col = stop % cols
    for cell in reversed(range(start, stop)):
        col = (col or cols) - 1
        padded = text - width
        text = before_number(text, numbers[cell] - 1 + first) if numbers[cell] else before_bytes(text, hole)
        while text > padded:
            text = before_char(text, c" ")
        if col:
            text = before_bytes(text, comma)
        elif cell:
            text = before_bytes(text, newline)
    return PyUnicode_DecodeASCII(text, end - text, NULL)


def print_names(bytes path not None, Py_ssize_t start, Py_ssize_t stop, int32_t rows, int32_t cols):
    """The names of steps `start` to `stop`. Each but the path's first follows a space."""
    cdef const int32_t* squares = squares_of(path)
    stop = min(stop, len(path) // 4)
    cdef Py_ssize_t step, room = (stop - start) * (1 + MOST_LETTERS + MOST_DIGITS)
    cdef Arena arena = Arena()
    cdef char* end = <char*>arena.flags(room) + room
    cdef char* text = end
    cdef int32_t col
    for step in reversed(range(start, stop)):
        col = squares[step] % cols
        text = before_number(text, rows - squares[step] // cols)
        while col >= 0:
            text = before_char(text, c"a" + col % 26)
            col = col // 26 - 1
        if step:
            text = before_char(text, c" ")
    return PyUnicode_DecodeASCII(text, end - text, NULL)


# Each of these puts something before `text`, and returns the new beginning.

cdef inline char* before_char(char* text, char character) noexcept:
    (text - 1)[0] = character
    return text - 1


cdef inline char* before_bytes(char* text, bytes word) noexcept:
    return <char*>memcpy(text - len(word), <const char*>word, len(word))


cdef inline char* before_number(char* text, uint32_t number) noexcept:
    while number >= 10:
        text = before_char(text, c"0" + number % 10)
        number //= 10
    return before_char(text, c"0" + number)
