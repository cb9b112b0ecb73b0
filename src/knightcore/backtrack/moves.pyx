"""Looks at the cells that are a move away. A *set of moves* has bit k set for the k-th move of the order.

The searches spend most of their time in these loops. A compiler unrolls a loop only if it knows its length, so
the busiest have a function of their own, which is called with a constant for a piece with the usual eight moves.
"""

from libc.stdint cimport int8_t, uint8_t, uint32_t

from knightcore.model cimport MOST_MOVES
from knightcore.runtime cimport count_bits, lowest_bit

ctypedef uint32_t MoveSet

cdef enum:
    NO_MOVE = MOST_MOVES
    USUAL_MOVES = 8


cdef inline int first_of(MoveSet moves) noexcept nogil:
    return lowest_bit(moves) if moves else NO_MOVE


cdef inline MoveSet legal_moves(const Layout* layout, const uint8_t* here) noexcept nogil:
    """The set of moves that lead from `here` to a vacant square."""
    if layout.moves == USUAL_MOVES:
        return legal_among(USUAL_MOVES, layout, here)
    return legal_among(layout.moves, layout, here)


cdef inline MoveSet legal_among(int count, const Layout* layout, const uint8_t* here) noexcept nogil:
    cdef MoveSet moves = 0
    cdef int move
    for move in range(count):
        moves |= <int8_t>here[layout.jumps[move]] & (1U << move)
    return moves


cdef inline int first_legal_move(const Layout* layout, const uint8_t* here) noexcept nogil:
    """The first of `legal_moves`, found sooner: the processor guesses each of these tests, and runs ahead."""
    if layout.moves == USUAL_MOVES:
        return first_legal_among(USUAL_MOVES, layout, here)
    return first_legal_among(layout.moves, layout, here)


cdef inline int first_legal_among(int count, const Layout* layout, const uint8_t* here) noexcept nogil:
    cdef int move
    for move in range(count):
        if here[layout.jumps[move]] != TAKEN:
            return move
    return NO_MOVE


cdef inline void add_around(const Layout* layout, uint8_t* here, int change) noexcept nogil:
    """Change the cells a move away, in a grid that holds numbers."""
    if layout.moves == USUAL_MOVES:
        add_among(USUAL_MOVES, layout, here, change)
    else:
        add_among(layout.moves, layout, here, change)


cdef inline void add_among(int count, const Layout* layout, uint8_t* here, int change) noexcept nogil:
    cdef int move
    for move in range(count):
        here[layout.jumps[move]] += change


cdef inline int sum_around(const Layout* layout, const uint8_t* here, const int* table) noexcept nogil:
    """Look up the number in each cell a move away, and add up what the table has."""
    if layout.moves == USUAL_MOVES:
        return sum_among(USUAL_MOVES, layout, here, table)
    return sum_among(layout.moves, layout, here, table)


cdef inline int sum_among(int count, const Layout* layout, const uint8_t* here, const int* table) noexcept nogil:
    cdef int move, total = 0
    for move in range(count):
        total += table[here[layout.jumps[move]]]
    return total


cdef inline int count_legal_moves(const Layout* layout, const uint8_t* here) noexcept nogil:
    return count_bits(legal_moves(layout, here))
