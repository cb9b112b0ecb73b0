"""Guesses how many walks lie ahead of a position, so that population.pyx can follow those that matter.

In a graph where every vertex has d neighbours, each vertex multiplies the number of walks by about

    g(d) = (d + 1) * ((d - 1) / (d + 1)) ** (d / 2)          (the Bethe approximation)

A position's *outlook* is the product of g over its vacant squares, each by its own vacant neighbours. It is
kept on a logarithmic scale, as a whole number of *points*. A poor guess costs precision, and never adds a bias.

So that a move's effect is quick to find, a cell of these grids holds its number of vacant neighbours. One that
is not vacant itself holds OCCUPIED or more.
"""

from libc.stdint cimport int64_t, uint8_t

from knightcore.model cimport MOST_MOVES
from knightcore.runtime cimport Budget, spend

cdef enum:
    OCCUPIED = 2 * MOST_MOVES
    CELL_VALUES = 2 * OCCUPIED
    POINTS_TOLD_APART = 2048  # To be further behind the best position than this costs nothing more.

# By the value of a cell. Occupied cells count for nothing.
cdef int POINTS[CELL_VALUES]
cdef int LOSS[CELL_VALUES]  # The points that it loses when a neighbour is visited.
cdef int WORTH[CELL_VALUES]  # Of a move to it, in any unit.

cdef double DISCOUNT[POINTS_TOLD_APART]  # By the points that a position is behind the best.


cdef void fill_tables() noexcept:
    # The points are 50 * ln g(d), from d = 2. The other figures were tuned on boards from 8x8 to 30x30.
    cdef int[MOST_MOVES + 1] points = [
        0, -4, 0, 18, 30, 39, 47, 54, 60, 65, 70, 74, 78, 82, 85, 89, 92,
        94, 97, 100, 102, 105, 107, 109, 111, 113, 115, 117, 118, 120, 122, 123, 125,
    ]
    cdef int[9] worth = [0, 2, 20, 20, 18, 16, 15, 14, 13]  # The last also serves for more neighbours.
    cdef double factor_per_point = 1.018
    cdef int neighbours, behind
    for neighbours in range(1, MOST_MOVES + 1):
        POINTS[neighbours] = points[neighbours]
        LOSS[neighbours] = points[neighbours] - points[neighbours - 1]
        WORTH[neighbours] = worth[min(neighbours, 8)]
    DISCOUNT[0] = 1
    for behind in range(1, POINTS_TOLD_APART):
        DISCOUNT[behind] = DISCOUNT[behind - 1] / factor_per_point


fill_tables()


cdef int count_neighbours(const Layout* layout, const uint8_t* plain, uint8_t* grid, Budget budget) except -1 nogil:
    """Fill a grid of this kind from one of the kind in grid.pyx."""
    cdef Py_ssize_t cell
    for cell in range(layout.cells):
        # No cell loses more than MOST_MOVES neighbours, so one that is never vacant stays OCCUPIED.
        grid[cell] = count_legal_moves(layout, plain + cell) if plain[cell] == VACANT else OCCUPIED + MOST_MOVES
        spend(budget, 1)
    return 0


cdef inline void occupy(const Layout* layout, uint8_t* cell) noexcept nogil:
    assert cell[0] <= layout.moves
    cell[0] += OCCUPIED
    add_around(layout, cell, -1)


cdef inline MoveSet moves_to_vacant(const Layout* layout, const uint8_t* here) noexcept nogil:
    if layout.moves == USUAL_MOVES:
        return vacant_among(USUAL_MOVES, layout, here)
    return vacant_among(layout.moves, layout, here)


cdef inline MoveSet vacant_among(int count, const Layout* layout, const uint8_t* here) noexcept nogil:
    cdef MoveSet moves = 0
    cdef int move
    for move in range(count):
        moves |= <MoveSet>(here[layout.jumps[move]] < OCCUPIED) << move
    return moves


cdef inline int points_lost(const Layout* layout, const uint8_t* target) noexcept nogil:
    """What a visit to the target takes from the outlook."""
    return POINTS[target[0]] + sum_around(layout, target, LOSS)


cdef inline int onward_worth(const Layout* layout, const uint8_t* target) noexcept nogil:
    """The moves onward from the target, each by its worth. A dead end is worth least, but never nothing."""
    return sum_around(layout, target, WORTH)


cdef inline double discount(int64_t points_behind) noexcept nogil:
    return DISCOUNT[min(points_behind, POINTS_TOLD_APART - 1)]
