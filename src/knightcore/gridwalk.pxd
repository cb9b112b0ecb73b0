from libc.stdint cimport int64_t, uint8_t

from knightcore.memory cimport Arena
from knightcore.walk cimport Walk


cdef class GridWalk(Walk):
    # The board lies in a grid with a margin of two cells, so that no move needs a bounds check.
    cdef Arena arena
    cdef uint8_t* vacant  # By cell: 0xFF on a free square not yet visited, else 0.
    cdef uint8_t* untried  # By step: a bit for each move from it that is yet to be tried,
    cdef uint8_t* taken  # and the move that left it.
    cdef Py_ssize_t offsets[8]  # By move: how many cells it goes.
    cdef Py_ssize_t cell  # Where the knight stands.
    cdef bint fewest_first  # Warnsdorff's rule.
    cdef int64_t backtracks_left
