"""A local search for puzzles with few clues: change a tour a little, and keep it if the clues fit better.

Filling a long gap step by step finds out too late that its length is wrong. This has no such trouble. It
holds a tour that keeps the puzzle's edges, but may have the clues at wrong steps. Its *error* is the
number of moves by which the gaps are too long or too short, in all.

No small change mends a tour that passes the corridors of a board in the wrong order. So it begins again
from a random tour now and then.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport abs

from knightcore.exact cimport EXHAUSTED, FOUND, PAUSED, ExactSearch
from knightcore.model cimport NONE
from knightcore.runtime cimport Arena, lowest_bit, random_bits, spend

cdef enum:
    ATTEMPT_WORK = 40000  # For each vertex: the shortest interval between new beginnings.


cdef struct Clue:
    int32_t vertex
    int32_t position  # Where it belongs in the cycle.


@cython.final
@cython.internal
cdef class Annealer(StepSearch):
    cdef ExactSearch search
    cdef Rewiring cycle
    cdef Arena arena
    cdef int32_t* known  # By step: the vertex that it must have, or NONE.
    cdef int32_t anchor  # A known step. Its vertex is at position 0 of the cycle.
    cdef Clue* clues  # The ends of the gaps, in order.
    cdef int32_t clue_count
    cdef int64_t error
    cdef int64_t work_left  # Before it begins again.
    cdef int64_t attempts

    def __init__(self, ExactSearch search not None, Numbering numbering not None, uint64_t seed):
        cdef int32_t position, step, size = search.graph.size
        self.search, self.graph, self.budget = search, search.graph, search.edges.budget
        self.cycle = Rewiring(search.edges, seed)
        self.arena = Arena()
        self.known, self.tour = numbering.vertex_at, self.arena.ints(size)
        self.clues = <Clue*>self.arena.zeros(2 * numbering.gap_count, sizeof(Clue))
        self.anchor = size - 1
        while self.known[self.anchor] == NONE:
            self.anchor -= 1
        for position in range(1, size):
            step = around(self.anchor + position, size)
            if is_known(numbering, step) and not (is_known(numbering, step - 1) and is_known(numbering, step + 1)):
                self.clues[self.clue_count] = Clue(self.known[step], position)
                self.clue_count += 1

    cdef int run(self, int64_t until) except -1 nogil:
        while self.budget.work < until:
            pay_for_moves(self)
            if self.work_left <= 0:
                if not begin_again(self):
                    return EXHAUSTED
            elif not try_move(self):
                continue
            if self.error == 0 and write_cycle(self):
                return FOUND
        return PAUSED


cdef inline int pay_for_moves(Annealer annealer) except -1 nogil:
    cdef int64_t work = annealer.cycle.work
    annealer.cycle.work = 0
    annealer.work_left -= work
    return spend(annealer.budget, work)


cdef inline bint try_move(Annealer annealer) noexcept nogil:
    """So as not to get stuck, it makes a move that is worse by d with a chance of about 1 / d**3."""
    if not annealer.cycle.propose():
        return False
    cdef int64_t error = error_of(annealer, True)
    cdef int luck = lowest_bit(random_bits(&annealer.cycle.rng) | 1ULL << 60)  # At least k with chance 1 / 2**k.
    cdef int64_t tolerance = <int64_t>1 << luck // 3
    if error - annealer.error >= tolerance:
        return False
    annealer.cycle.apply()
    annealer.error = error
    return True


cdef inline int64_t error_of(Annealer annealer, bint after_move) noexcept nogil:
    cdef int32_t index, position, offset, previous_offset = 0
    cdef int64_t error = 0
    for index in range(annealer.clue_count):
        position = annealer.cycle.position_of[annealer.clues[index].vertex]
        if after_move:
            position = annealer.cycle.position_after(position)
        offset = position - annealer.clues[index].position
        error += abs(offset - previous_offset)
        previous_offset = offset
    annealer.cycle.work += 2 * annealer.clue_count
    return error + abs(previous_offset)


cdef int begin_again(Annealer annealer) except -1 nogil:
    """Take a new random tour. Returns False where there is none, whatever the clues' steps."""
    if annealer.attempts:
        annealer.search.cover.clear()
        annealer.search.cover.scatter(&annealer.cycle.rng)
    if not annealer.search.can_complete():
        return False
    load_cover(annealer)
    annealer.error = error_of(annealer, False)
    annealer.attempts += 1
    annealer.work_left = luby(annealer.attempts) * ATTEMPT_WORK * annealer.graph.size
    return True


cdef void load_cover(Annealer annealer) noexcept nogil:
    cdef int32_t position, vertex = annealer.known[annealer.anchor], previous = vertex_before_anchor(annealer)
    annealer.graph.tie(annealer.search.cover.links)
    for position in range(annealer.graph.size):
        annealer.cycle.put(position, vertex)
        vertex, previous = annealer.graph.ties[vertex] ^ previous, vertex


cdef int32_t vertex_before_anchor(Annealer annealer) noexcept nogil:
    """This gives the new tour its direction: the one that a known step beside the anchor asks for, or any."""
    cdef int32_t size = annealer.graph.size
    cdef const int32_t* links = annealer.search.cover.links + 2 * annealer.known[annealer.anchor]
    cdef int32_t place = random_bits(&annealer.cycle.rng) & 1
    cdef int32_t one = annealer.graph.head[links[place]], other = annealer.graph.head[links[1 - place]]
    cdef bint is_backwards = (
        one == annealer.known[around(annealer.anchor + 1, size)]
        or other == annealer.known[around(annealer.anchor - 1, size)]
    )
    return other if is_backwards else one


cdef bint write_cycle(Annealer annealer) noexcept nogil:
    """Returns whether the tour is open or closed as asked."""
    cdef int32_t position, size = annealer.graph.size
    for position in range(size):
        annealer.tour[around(annealer.anchor + position, size)] = annealer.cycle.vertex_in[position]
    annealer.cycle.work += size
    return has_fitting_ends(annealer.graph, annealer.tour)
