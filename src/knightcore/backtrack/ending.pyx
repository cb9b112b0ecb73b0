"""Says whether the search will end in a pocket, because it holds a tour.

Batches keep no order, so they could not tell which tour is the first. This test keeps such a pocket from them.
It saves no placement: the pocket is searched in full either way. It is a small search of its own, which gives up
at once on a square that no tour could pass through.
"""

from knightcore.runtime cimport count_bits


cdef bint holds_a_tour(const Pocket* pocket) noexcept nogil:
    cdef const Fork* fork
    cdef int index
    if not pocket.tour_ends[0] and not pocket.tour_ends[1]:
        return False
    for index in range(pocket.fork_count):
        fork = &pocket.forks[index]
        if 0 <= count_bits(fork.own) - count_bits(fork.other) <= 1 and leads_to_a_tour(pocket, fork[0]):
            return True
    return False


cdef bint leads_to_a_tour(const Pocket* pocket, Fork fork) noexcept nogil:
    """It recurses once for each square of the pocket, at most."""
    cdef Set target, onward
    cdef int next_colour = 1 - fork.colour
    if not fork.other:  # The colours are in balance, so one square is left.
        return fork.targets & pocket.tour_ends[fork.colour] != 0
    if not could_be_last(dead_ends(pocket, fork.own, fork.other, next_colour, fork.targets), pocket, fork.colour):
        return False
    if not could_be_last(dead_ends(pocket, fork.other, fork.own, fork.colour, 0), pocket, next_colour):
        return False
    while fork.targets:
        target = fork.targets & -fork.targets
        fork.targets ^= target
        onward = pocket.neighbours[fork.colour][slot_of(target)] & fork.other
        if onward and leads_to_a_tour(pocket, Fork(onward, fork.other, fork.own ^ target, next_colour)):
            return True
    return False


cdef inline Set dead_ends(const Pocket* pocket, Set squares, Set sources, int colour, Set linked) noexcept nogil:
    """The squares with fewer than two links to `sources`, of that colour. Those in `linked` have one already."""
    cdef Set neighbours, linked_twice = 0
    while sources:
        neighbours = pocket.neighbours[colour][slot_of(sources & -sources)]
        linked_twice |= linked & neighbours
        linked |= neighbours
        sources &= sources - 1
    return squares & ~linked_twice


cdef inline bint could_be_last(Set squares, const Pocket* pocket, int colour) noexcept nogil:
    """Whether there is at most one of them, and a tour may end there."""
    return squares & (squares - 1) == 0 and squares & ~pocket.tour_ends[colour] == 0
