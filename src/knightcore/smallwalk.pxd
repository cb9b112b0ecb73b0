from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from knightcore.board cimport Board
from knightcore.walk cimport Walk

cdef enum:
    PER_COLOUR = 32
    LABELS = 2 * PER_COLOUR
    WORDS = 4  # PER_COLOUR bytes.


cdef union Exits:
    # For each square of one colour, a bit for each move that leads to a square not yet visited.
    uint8_t of_square[PER_COLOUR]
    uint64_t words[WORDS]


cdef class SmallWalk(Walk):
    # A square's label is its rank within its colour, plus PER_COLOUR if the start has the other colour.
    # A choice packs the moves not yet tried (bits 0-7), the label they leave (8-15) and the depth (16-23).
    cdef int32_t square_of[LABELS]
    cdef uint8_t reached[LABELS << 8]  # By the low 16 bits of a choice: where its first move leads.
    cdef Exits without[LABELS]  # Masks that remove the moves which lead to a label.
    cdef Exits exits[LABELS + 1]  # By step: the exits of that step's colour, given the steps before it.
    cdef uint8_t path[LABELS]
    cdef uint32_t choices[LABELS + 2]  # A stack of those with moves left, above one 0.
    cdef int top


cdef bint fits_small_walk(Board board) noexcept
