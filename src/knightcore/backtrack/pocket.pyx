"""Finds the part of the board that a walk is shut into.

Backtracking spends nearly all its time on the last few steps of a walk, where the knight can reach only a
few squares. Those last steps, with every square that can be reached from them, are a *pocket*. Every move
must change colour, so that no set mixes the colours. A pocket has at most 16 squares of each, and a set is 16 bits.

The number of walks in a pocket grows with its cycle rank, which is edges - squares + 1. It is about
20 * 1.65 ** rank, as measured on boards from 8x8 to 100x100. So a limit on the rank is a limit on the work.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t

from knightcore.model cimport ends_agree
from knightcore.runtime cimport lowest_bit


cdef extern from "backtrack/vectors.h" nogil:
    enum: SET_SIZE
    ctypedef uint16_t Set
    int slot_of(Set square)


cdef enum:
    POCKET_SQUARES = 2 * SET_SIZE


cdef struct Fork:
    # A step of the walk that has moves left to try.
    Set targets  # The squares that its untried moves lead to.
    Set own  # The vacant squares of their colour,
    Set other  # and those of the other.
    uint8_t colour  # Of the targets.


cdef struct Pocket:
    Py_ssize_t first_step  # The pocket holds the walk from this step on.
    int rank
    Set neighbours[2][SET_SIZE]  # By a square's colour and slot: the squares a move away.
    Set tour_ends[2]  # By colour. A walk that fills the pocket, and ends on one of these, is a tour.
    int fork_count
    Fork forks[POCKET_SQUARES]  # Where the search stands.


cdef struct Square:
    uint8_t* cell
    uint8_t was  # What the grid held.
    uint8_t colour  # The knight stands on colour 0.
    Set bit  # Its place in the sets of its colour.
    Set neighbours


cdef struct Flood:
    # A breadth-first search. While it lasts, the grid holds 1 + the number of each square that it has met.
    int size
    int of_colour[2]
    int edges
    Square squares[POCKET_SQUARES]


cdef inline int64_t most_placements(const Pocket* pocket) noexcept nogil:
    """A sure bound. Two walks with the same ends differ by a sum of cycles, and there are 2 ** rank of those."""
    return <int64_t>POCKET_SQUARES << pocket.rank


cdef bint find_pocket(Pocket* pocket, Walk walk, int max_rank) noexcept nogil:
    """Find the pocket that holds most steps of the walk. False if even the last step has too much room."""
    cdef Flood flood
    cdef uint8_t* cell = walk.knight
    cdef int number, rank, size = 0
    flood.size = flood.of_colour[0] = flood.of_colour[1] = flood.edges = 0
    pocket.first_step = walk.depth

    # Each step further back reaches all that the later ones do, so one flood serves for all.
    while spread(&flood, &walk.layout, cell, (walk.depth - pocket.first_step) & 1):
        rank = flood.edges - flood.size + 1
        if rank > max_rank:
            break
        pocket.first_step -= 1
        pocket.rank = rank
        size = flood.size
        if pocket.first_step == 0:
            break
        cell -= walk.layout.jumps[walk.played[pocket.first_step - 1]]

    if size:
        list_forks(pocket, &flood, walk, size)
        list_tour_ends(pocket, &flood, walk, size)
    for number in range(flood.size):
        flood.squares[number].cell[0] = flood.squares[number].was
    return size > 0


cdef bint spread(Flood* flood, const Layout* layout, uint8_t* source, int colour) noexcept nogil:
    """Add a cell, and the vacant ones that it can reach. False if they do not fit."""
    cdef int number = flood.size, move
    cdef Square* square
    cdef Square* earlier
    cdef uint8_t* target
    if not give_number(flood, source, colour):
        return False
    while number < flood.size:
        square = &flood.squares[number]
        for move in range(layout.moves):
            target = square.cell + layout.jumps[move]
            if target[0] == VACANT:
                if not give_number(flood, target, 1 - square.colour):
                    return False
            elif target[0] != TAKEN and number_in(target) < number:  # Each edge is entered from its later end.
                earlier = &flood.squares[number_in(target)]
                square.neighbours |= earlier.bit
                earlier.neighbours |= square.bit
                flood.edges += 1
        number += 1
    return True


cdef inline bint give_number(Flood* flood, uint8_t* cell, int colour) noexcept nogil:
    if flood.of_colour[colour] == SET_SIZE:
        return False
    flood.squares[flood.size] = Square(cell, cell[0], colour, 1 << flood.of_colour[colour], 0)
    flood.of_colour[colour] += 1
    flood.size += 1
    cell[0] = flood.size
    return True


cdef inline int number_in(const uint8_t* cell) noexcept nogil:
    assert 1 <= cell[0] <= POCKET_SQUARES
    return cell[0] - 1


cdef void list_forks(Pocket* pocket, const Flood* flood, Walk walk, int size) noexcept nogil:
    """Say in sets what the first `size` squares of the flood are, and what the walk has yet to try among them."""
    cdef const Py_ssize_t* jumps = walk.layout.jumps
    cdef const uint8_t* cell = walk.knight
    cdef const Square* square
    cdef Set targets
    cdef Set[2] vacant = [0, 0]
    cdef MoveSet moves
    cdef int number, colour
    cdef Py_ssize_t step
    for number in range(size):
        square = &flood.squares[number]
        pocket.neighbours[square.colour][slot_of(square.bit)] = square.neighbours
        vacant[square.colour] |= square.bit
    for step in range(pocket.first_step, walk.depth - 1):
        cell -= jumps[walk.played[step]]

    pocket.fork_count = 0
    for step in range(pocket.first_step, walk.depth):
        if step > pocket.first_step:
            cell += jumps[walk.played[step - 1]]
        square = &flood.squares[number_in(cell)]
        vacant[square.colour] ^= square.bit
        targets = 0
        moves = walk.untried[step]
        while moves:
            targets |= flood.squares[number_in(cell + jumps[lowest_bit(moves)])].bit
            moves &= moves - 1
        if targets:
            colour = 1 - square.colour
            pocket.forks[pocket.fork_count] = Fork(targets, vacant[colour], vacant[1 - colour], colour)
            pocket.fork_count += 1


cdef void list_tour_ends(Pocket* pocket, const Flood* flood, Walk walk, int size) noexcept nogil:
    """The squares on which a tour would be open or closed as asked. None, if a vacant square lies outside."""
    cdef Py_ssize_t length = walk.problem.board.length
    cdef int number, colour = (length - walk.depth) & 1
    cdef const Square* square
    pocket.tour_ends[0] = pocket.tour_ends[1] = 0
    if pocket.first_step + size < length:
        return
    for number in range(size):
        square = &flood.squares[number]
        if square.colour == colour:
            if ends_agree(walk.problem, walk.problem.start, square_of(&walk.layout, square.cell - walk.grid)):
                pocket.tour_ends[colour] |= square.bit
