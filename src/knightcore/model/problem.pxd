cimport cython
from libc.stdint cimport int32_t


cdef enum Closure:
    EITHER
    OPEN
    CLOSED


@cython.final
cdef class Problem:
    # Immutable. A pin is a (step, square) pair: start, end, prefix and clues are all pins.
    cdef readonly Board board
    cdef readonly object closed  # None, False or True,
    cdef Closure closure  # and the same for code without the GIL.
    cdef readonly list pins  # Sorted, with no repeats. They may still contradict each other.
    cdef readonly int32_t start, end  # NONE where not pinned.
    cdef int32_t leading  # The pins that run on from the first step with no gap,
    cdef int32_t trailing  # and the rest that run up to the last step.

    cdef Problem pinning(self, int32_t step, int32_t square)
    cdef bint has_inner_pins(self) noexcept


cdef inline bint closes(Board board, int32_t first, int32_t last) noexcept nogil:
    return board.length >= 4 and is_move(board, first, last)


cdef inline bint ends_agree(Problem problem, int32_t first, int32_t last) noexcept nogil:
    # Whether a tour with these ends is open or closed as asked. An end that is NONE agrees with any.
    if problem.closure == EITHER or first == NONE or last == NONE:
        return True
    return closes(problem.board, first, last) == (problem.closure == CLOSED)
