"""Trims a shape until it has a closed tour, by building that tour and leaving out what does not fit.

1. Cover the shape with cycles, dropping squares where there is no cover (trim_cover.pyx, trim_drops.pyx).
2. Join two cycles wherever two moves can be swapped for two others.
3. Give each cycle that is still apart a move out of it, mend the cover, and go back to 2. The longer a
   cycle resists, the more that may cost: first nothing, then the squares in the way, at last the cycle.

It is a heuristic: the tour is certain, but another might leave out fewer squares.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memset

from knightcore.exact cimport search_path
from knightcore.model cimport NONE, Board, Problem
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Arena, Budget, lowest_bit, random_below, spend

from knightcore.runtime.outcomes import Limit, Stopped

cdef enum:
    ROUNDS_BEFORE_FORCING = 16
    ROUNDS_BEFORE_DROPPING = 32
    MOST_ROUNDS = 200
    REACH_FOR_A_ROUND = 64  # How much further a cycle's way out is searched for, with each round that it resists.
    MOST_ATTEMPTS = 24  # A small shape is trimmed several times,
    SQUARES_OF_ALL_ATTEMPTS = 30000  # and the best result kept.
    WORK_FOR_WHOLE_SHAPE = 1 << 24  # What the exact search may spend on showing that nothing need go.


def trimmed(Board board not None, Budget budget not None):
    """The free squares to remove, so that the rest have a closed tour. It may be all of them."""
    cdef TrimmedCover best = None, cover
    cdef CycleJoiner joiner
    cdef int32_t attempt, square
    for attempt in range(max(1, min(MOST_ATTEMPTS, SQUARES_OF_ALL_ATTEMPTS // board.area))):
        cover = TrimmedCover(board, budget, attempt)
        joiner = CycleJoiner(cover)
        with nogil:
            joiner.join_all()
        if best is None or cover.size > best.size:
            best = cover
        if best.size == board.length - abs(board.of_colour[0] - board.of_colour[1]):
            break
    cdef list removed = []
    if best.size < board.length and not is_soon_toured(board, budget):
        for square in range(board.area):
            if best.in_shape[best.cell_of(square)] and not best.kept[best.cell_of(square)]:
                removed.append(square)
    return removed


cdef bint is_soon_toured(Board board, Budget budget) except -1:
    cdef Problem problem = Problem(board, (), True)
    try:
        return seems_possible(problem) and search_path(problem, budget.portion(WORK_FOR_WHOLE_SHAPE), 0) is not None
    except Stopped as stopped:
        if stopped.limit is not Limit.WORK:
            raise
    return False


cdef struct CycleOfCover:
    int32_t parent  # Cycles that were joined form a union-find set.
    int32_t length
    int32_t ways_out  # The spare moves that leave it,
    int32_t exit_cell, exit_move  # and a random one of them.


@cython.final
@cython.internal
cdef class CycleJoiner:
    cdef TrimmedCover cover
    cdef Arena arena
    cdef CycleOfCover* cycles
    cdef int32_t labels  # How many cycles there were when they were last labelled.
    cdef int32_t* label_of  # By cell.
    cdef uint8_t* resisted  # By cell: the rounds in which it had a move out of a cycle that stayed apart.

    def __init__(self, TrimmedCover cover not None):
        self.cover = cover
        self.arena = Arena()
        # A knight's cycle has at least four squares.
        self.cycles = <CycleOfCover*>self.arena.zeros(cover.size // 4 + 1, sizeof(CycleOfCover))
        self.label_of = self.arena.ints(cover.cells)
        self.resisted = self.arena.flags(cover.cells)

    cdef int join_all(self) except -1 nogil:
        """Leaves the cover with one cycle, or with no squares."""
        cdef int32_t turn, label, longest
        for turn in range(MOST_ROUNDS + 1):
            complete_cover(self.cover)
            memset(self.cover.pinned, 0, self.cover.cells)
            self.label_cycles()
            self.swap_pairs(self.longest())
            longest = self.longest()
            if longest == NONE or self.cycles[longest].length == self.cover.size:
                break
            self.find_ways_out(longest)
            self.drop_hopeless(longest, turn == MOST_ROUNDS)
            for label in range(self.labels):
                if self.cycles[label].ways_out and turn < MOST_ROUNDS:
                    self.break_out(&self.cycles[label])
        return 0

    cdef int label_cycles(self) except -1 nogil:
        cdef int32_t first, cell, length
        cdef int move
        memset(self.label_of, NONE, sizeof(int32_t) * self.cover.cells)
        self.labels = 0
        for first in range(self.cover.cells):
            if not self.cover.kept[first] or self.label_of[first] != NONE:
                continue
            cell, move, length = first, lowest_bit(self.cover.links[first]), 0
            while self.label_of[cell] == NONE:
                assert not self.cover.shortage(cell)
                self.label_of[cell] = self.labels
                cell += self.cover.offsets[move]
                move = lowest_bit(self.cover.links[cell] & ~(1 << (7 - move)))
                length += 1
            self.cycles[self.labels] = CycleOfCover(self.labels, length, 0, NONE, NONE)
            self.labels += 1
        return spend(self.cover.budget, 4 * <int64_t>self.cover.cells)

    cdef inline int32_t cycle_at(self, int32_t cell) noexcept nogil:
        cdef int32_t label = self.label_of[cell]
        while self.cycles[label].parent != label:
            self.cycles[label].parent = self.cycles[self.cycles[label].parent].parent
            label = self.cycles[label].parent
        return label

    cdef int32_t longest(self) noexcept nogil:
        """A set's root has the length of the whole set, so this is a root."""
        cdef int32_t label, longest = NONE
        for label in range(self.labels):
            if longest == NONE or self.cycles[label].length > self.cycles[longest].length:
                longest = label
        return longest

    cdef int swap_pairs(self, int32_t longest) except -1 nogil:
        cdef int32_t cell
        cdef int move
        for cell in range(self.cover.cells):
            if self.cover.kept[cell] and self.label_of[cell] != longest:
                for move in range(8):
                    if self.leaves_cycle(cell, move):
                        self.swap_pair(cell, move)
                spend(self.cover.budget, 16)
        return 0

    cdef inline bint leaves_cycle(self, int32_t cell, int move) noexcept nogil:
        if not self.cover.exits[cell] >> move & 1:
            return False
        return self.cycle_at(cell) != self.cycle_at(cell + self.cover.offsets[move])

    cdef void swap_pair(self, int32_t cell, int move) noexcept nogil:
        """Four moves in a ring are a rhombus. If both cycles have one of its sides, use the other two instead."""
        cdef int32_t across = cell + self.cover.offsets[move], one = self.cycle_at(cell), other = self.cycle_at(across)
        cdef unsigned parallel = self.cover.links[cell] & self.cover.links[across]
        if not parallel:
            return
        cdef int side = lowest_bit(parallel)
        self.cover.toggle(self.cover.links, cell, side)
        self.cover.toggle(self.cover.links, across, side)
        self.cover.toggle(self.cover.links, cell, move)
        self.cover.toggle(self.cover.links, cell + self.cover.offsets[side], move)
        self.cycles[one].parent = other
        self.cycles[other].length += self.cycles[one].length

    cdef inline bint is_apart(self, int32_t cell, int32_t longest) noexcept nogil:
        return self.cover.kept[cell] and self.cycle_at(cell) != longest

    cdef int find_ways_out(self, int32_t longest) except -1 nogil:
        cdef CycleOfCover* cycle
        cdef int32_t cell, ways_before
        cdef int move
        for cell in range(self.cover.cells):
            if not self.is_apart(cell, longest):
                continue
            cycle = &self.cycles[self.cycle_at(cell)]
            ways_before = cycle.ways_out
            for move in range(8):
                if self.leaves_cycle(cell, move):
                    cycle.ways_out += 1
                    if random_below(&self.cover.rng, cycle.ways_out) == 0:
                        cycle.exit_cell, cycle.exit_move = cell, move
            self.resisted[cell] += cycle.ways_out > ways_before
        return spend(self.cover.budget, 4 * <int64_t>self.cover.cells)

    cdef int drop_hopeless(self, int32_t longest, bint all_apart) except -1 nogil:
        """Drop the cycles that have no way out, or all but the longest."""
        cdef int32_t cell
        for cell in range(self.cover.cells):
            if self.is_apart(cell, longest) and (all_apart or not self.cycles[self.cycle_at(cell)].ways_out):
                self.cover.set_kept(cell, False)
        return spend(self.cover.budget, self.cover.cells)

    cdef int break_out(self, const CycleOfCover* cycle) except -1 nogil:
        """Link the cycle's way out in place of a link at each end, and mend the two squares that those left."""
        cdef uint8_t* links = self.cover.links
        cdef int32_t inner = cycle.exit_cell, outer = inner + self.cover.offsets[cycle.exit_move]
        cdef int move = cycle.exit_move, resisted = self.resisted[inner]
        if not self.is_settled(inner) or not self.is_settled(outer) or links[inner] >> move & 1:
            return 0  # Another cycle's turn has changed things here.
        if resisted >= ROUNDS_BEFORE_DROPPING and resisted % 4 == 0:
            self.cover.set_kept(inner, False)
            return 0
        cdef int inner_link = self.random_link(inner)
        cdef int outer_link = self.random_link(outer)
        self.exchange(inner, move, inner_link, outer_link)
        self.cover.note_short(inner + self.cover.offsets[inner_link])
        self.cover.note_short(outer + self.cover.offsets[outer_link])
        if self.cover.mend(inner + self.cover.offsets[inner_link], REACH_FOR_A_ROUND * resisted):
            self.cover.toggle(self.cover.pinned, inner, move)
        elif resisted < ROUNDS_BEFORE_FORCING:
            self.exchange(inner, move, inner_link, outer_link)
        return 0

    cdef inline bint is_settled(self, int32_t cell) noexcept nogil:
        return self.cover.kept[cell] and not self.cover.shortage(cell) and not self.cover.pinned[cell]

    cdef int random_link(self, int32_t cell) noexcept nogil:
        cdef unsigned links = self.cover.links[cell]
        return lowest_bit(links & (links - 1) if random_below(&self.cover.rng, 2) else links)

    cdef void exchange(self, int32_t inner, int move, int inner_link, int outer_link) noexcept nogil:
        """Doing this twice undoes it."""
        self.cover.toggle(self.cover.links, inner, inner_link)
        self.cover.toggle(self.cover.links, inner + self.cover.offsets[move], outer_link)
        self.cover.toggle(self.cover.links, inner, move)
        self.cover.toggle(self.cover.pinned, inner, move)
