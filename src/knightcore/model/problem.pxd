cimport cython
from libc.stdint cimport int32_t


cdef enum Closure:
    EITHER
    OPEN
    CLOSED


@cython.final
cdef class Problem:
    # Immutable. A pin is a (step, square) pair: start, end, prefix and clues are all pins.
    # A move is a (lower square, higher square) pair. The closing move is one of a tour's only with CLOSED.
    cdef readonly Board board
    cdef readonly object closed  # None, False or True,
    cdef Closure closure  # and the same for code without the GIL.
    cdef readonly list pins  # Sorted, with no repeats. They may still contradict each other.
    cdef readonly int32_t start, end  # NONE where not pinned.
    cdef int32_t leading  # The pins that run on from the first step with no gap,
    cdef int32_t trailing  # and the rest that run up to the last step.
    cdef readonly int symmetry  # It maps the tour's moves onto themselves. IDENTITY where none is asked for.
    cdef readonly list using, avoiding  # Moves, sorted, with no repeats.
    cdef readonly bint restricts_moves  # Whether any of those three is set. A short cut must then stand aside.

    # Each of these changes one thing, and keeps all the rest.
    cpdef Problem repinned(self, pins)
    cpdef Problem with_closed(self, closed)
    cpdef Problem with_moves(self, using, avoiding)
    cdef Problem with_symmetry(self, int symmetry)
    cdef Problem pinning(self, int32_t step, int32_t square)

    cdef bint has_inner_pins(self) noexcept
    cdef list implied_pins(self)
    cdef Problem with_implied_pins(self)
    cpdef int32_t image(self, int32_t square) noexcept


cdef inline bint closes(Board board, int32_t first, int32_t last) noexcept nogil:
    return board.length >= 3 and is_move(board, first, last)


cdef inline bint ends_agree(Problem problem, int32_t first, int32_t last) noexcept nogil:
    # Whether a tour with these ends is open or closed as asked. An end that is NONE agrees with any.
    if problem.closure == EITHER or first == NONE or last == NONE:
        return True
    return closes(problem.board, first, last) == (problem.closure == CLOSED)
