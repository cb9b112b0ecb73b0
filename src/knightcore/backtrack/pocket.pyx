"""Finds the part of the board that a walk is shut into.

Backtracking spends nearly all its time on the last few steps of a walk, where the knight can reach only a
few squares. Those last steps, with every square that can be reached from them, are a *pocket*. The squares
of a pocket get the numbers 0 to 31, so that a set of them is one machine word.

The number of walks in a pocket grows with its cycle rank, which is edges - squares + 1. It is about
20 * 1.65 ** rank, as measured on boards from 8x8 to 100x100. So a limit on the rank is a limit on the work.
"""

from libc.stdint cimport uint8_t, uint32_t

from knightcore.model cimport ends_agree
from knightcore.runtime cimport lowest_bit

cdef enum:
    POCKET_SQUARES = 32


cdef struct Pocket:
    Py_ssize_t first_step  # The pocket holds the walk from this step on.
    int rank
    uint32_t neighbours[POCKET_SQUARES]  # By square: the set of those a move away.
    uint32_t tour_ends  # A walk that fills the pocket, and ends on one of these, is a tour.
    # Where the search stands: for each step that has moves left to try,
    int positions
    uint32_t targets[POCKET_SQUARES]  # the set of squares that they lead to,
    uint32_t vacant[POCKET_SQUARES]  # and the set that was vacant at that step.


cdef struct Flood:
    # A breadth-first search. While it lasts, the grid holds 1 + the number of each square that it has met.
    int squares
    int edges
    uint8_t* cells[POCKET_SQUARES]  # By square.
    uint8_t was[POCKET_SQUARES]  # By square: what the grid held.


cdef bint find_pocket(Pocket* pocket, Walk walk, int max_rank) noexcept nogil:
    """Find the pocket that holds most steps of the walk. False if even the last step has too much room."""
    cdef Flood flood
    cdef uint8_t* cell = walk.knight
    cdef int square, rank, squares = 0
    flood.squares = flood.edges = 0
    pocket.first_step = walk.depth

    # Each step further back reaches all that the later ones do, so one flood serves for all.
    while spread(&flood, pocket, &walk.layout, cell):
        rank = flood.edges - flood.squares + 1
        if rank > max_rank:
            break
        pocket.first_step -= 1
        pocket.rank = rank
        squares = flood.squares
        if pocket.first_step == 0:
            break
        cell -= walk.layout.jumps[walk.played[pocket.first_step - 1]]

    if squares:
        list_positions(pocket, walk, squares)
        pocket.tour_ends = tour_ends(&flood, walk, squares) if is_all_that_is_left(pocket, walk, squares) else 0
    for square in range(flood.squares):
        flood.cells[square][0] = flood.was[square]
    return squares > 0


cdef bint spread(Flood* flood, Pocket* pocket, const Layout* layout, uint8_t* source) noexcept nogil:
    """Add a cell, and the vacant ones that it can reach. False if they do not fit."""
    cdef int square = flood.squares, other, move
    cdef uint8_t* target
    if not give_number(flood, pocket, source):
        return False
    while square < flood.squares:
        for move in range(MOVES):
            target = flood.cells[square] + layout.jumps[move]
            if target[0] == VACANT:
                if not give_number(flood, pocket, target):
                    return False
            elif target[0] != TAKEN and number_in(target) < square:  # Each edge is entered from its later end.
                other = number_in(target)
                pocket.neighbours[square] |= 1U << other
                pocket.neighbours[other] |= 1U << square
                flood.edges += 1
        square += 1
    return True


cdef inline bint give_number(Flood* flood, Pocket* pocket, uint8_t* cell) noexcept nogil:
    cdef int square = flood.squares
    if square == POCKET_SQUARES:
        return False
    flood.squares += 1
    flood.cells[square] = cell
    flood.was[square] = cell[0]
    pocket.neighbours[square] = 0
    cell[0] = 1 + square
    return True


cdef inline int number_in(const uint8_t* cell) noexcept nogil:
    assert 1 <= cell[0] <= POCKET_SQUARES
    return cell[0] - 1


cdef void list_positions(Pocket* pocket, Walk walk, int squares) noexcept nogil:
    """Say in the pocket's numbers what the walk has yet to try."""
    cdef const Py_ssize_t* jumps = walk.layout.jumps
    cdef const uint8_t* cell = walk.knight
    cdef uint32_t targets, vacant = 0xFFFFFFFFU >> (POCKET_SQUARES - squares)
    cdef unsigned moves
    cdef Py_ssize_t step
    for step in range(pocket.first_step, walk.depth - 1):
        cell -= jumps[walk.played[step]]

    pocket.positions = 0
    for step in range(pocket.first_step, walk.depth):
        if step > pocket.first_step:
            cell += jumps[walk.played[step - 1]]
        vacant ^= 1U << number_in(cell)
        targets = 0
        moves = walk.untried[step]
        while moves:
            targets |= 1U << number_in(cell + jumps[lowest_bit(moves)])
            moves &= moves - 1
        if targets:
            pocket.targets[pocket.positions] = targets
            pocket.vacant[pocket.positions] = vacant
            pocket.positions += 1


cdef inline bint is_all_that_is_left(const Pocket* pocket, Walk walk, int squares) noexcept nogil:
    return pocket.first_step + squares == walk.problem.board.length


cdef uint32_t tour_ends(const Flood* flood, Walk walk, int squares) noexcept nogil:
    """The squares on which a tour would be open or closed as asked."""
    cdef uint32_t ends = 0
    cdef int square
    for square in range(squares):
        if ends_agree(walk.problem, walk.problem.start, square_of(&walk.layout, flood.cells[square] - walk.grid)):
            ends |= 1U << square
    return ends
