"""Warnsdorff's rule (1823): of the moves left to try, take the one that leaves the fewest onward moves.

Ties are frequent, and how they are broken decides whether the rule gets stuck. Whatever is still tied after
the chosen way goes by the move order.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint64_t

from knightcore.model cimport MOST_MOVES, NONE, Problem
from knightcore.runtime cimport POLL_INTERVAL, Budget, count_bits, lowest_bit, random_below, require_memory, spend

from knightcore.backtrack.ties import Ties, squirrel_cull_stages


cdef enum TieRule:
    BY_ORDER
    BY_POHL
    BY_ROTH
    BY_SQUIRREL_CULL
    BY_CHANCE


cdef dict TIE_RULES = {
    Ties.ORDER: BY_ORDER,
    Ties.POHL: BY_POHL,
    Ties.ROTH: BY_ROTH,
    Ties.SQUIRREL_CULL: BY_SQUIRREL_CULL,
    Ties.RANDOM: BY_CHANCE,
}

cdef enum:
    MOST_STAGES = 6


cdef struct Stage:
    # A part of the walk in which Squirrel and Cull break ties by one order.
    int place_of[MOST_MOVES]  # By move: its place in that order.
    Py_ssize_t switch_cell  # The next stage begins when the knight stands here. NONE if it never does.
    Py_ssize_t first_depth  # The depth at which this one began.


@cython.final
@cython.internal
cdef class WarnsdorffWalk(SteppedWalk):
    cdef int64_t max_backtracks
    cdef uint8_t* exits  # By cell on the board: how many of its neighbours are vacant, or under the knight.
    cdef TieRule rule
    cdef uint64_t rng
    cdef Stage stages[MOST_STAGES]
    cdef int stage

    def __init__(self, Problem problem not None, moves, Budget budget not None, ties, uint64_t seed):
        Walk.__init__(self, problem, moves, budget)
        self.max_backtracks = INT64_MAX
        # The walk's two arrays by step take no memory until they are written, so they count again.
        require_memory(self.layout.cells + BYTES_PER_STEP * <int64_t>problem.board.length)
        self.exits = self.arena.flags(self.layout.cells)
        with nogil:
            self.count_exits(budget)
        self.rule = TIE_RULES[ties]
        self.rng = seed
        if self.rule == BY_SQUIRREL_CULL:
            self.read_stages(squirrel_cull_stages(problem.board.rows), moves)

    cdef int count_exits(self, Budget budget) except -1 nogil:
        cdef Layout layout = self.layout
        cdef const uint8_t* grid = self.grid
        cdef uint8_t* exits = self.exits
        cdef Py_ssize_t cell, run, first = cell_at(&layout, 0, 0), end = layout.cells - first
        cdef int move
        while first < end:
            run = min(end - first, POLL_INTERVAL)
            for move in range(layout.moves):
                for cell in range(first, first + run):
                    exits[cell] += grid[cell + layout.jumps[move]] == VACANT
            first += run
            spend(budget, run)
        self.add_to_neighbours(1)
        return 0

    cdef int read_stages(self, list stages, moves) except -1:
        cdef int index, move
        for index in range(len(stages)):
            order, switch = stages[index]
            for move in range(self.layout.moves):
                self.stages[index].place_of[move] = order.index(moves[move])
            self.stages[index].switch_cell = NONE if switch is None else cell_at(&self.layout, switch[0], switch[1])
        return 0

    cdef Progress advance(self, int64_t max_placements) except RAISED nogil:
        cdef int64_t pause = min(self.placements + POLL_INTERVAL, max_placements)
        while not self.is_tour():
            while self.is_stuck():
                if self.depth == 1:
                    return EXHAUSTED
                if self.placements - self.depth == self.max_backtracks:
                    return OUT_OF_BACKTRACKS
                self.take_back()
            if self.placements == pause:
                return PAUSED
            self.place(self.choose())
        return FOUND

    cdef inline void place(self, int move) noexcept nogil:
        self.add_to_neighbours(-1)
        self.move_knight(move)

    cdef inline void take_back(self) noexcept nogil:
        SteppedWalk.take_back(self)
        self.add_to_neighbours(1)

    cdef inline void add_to_neighbours(self, int change) noexcept nogil:
        add_around(&self.layout, self.exits + (self.knight - self.grid), change)

    cdef inline int choose(self) noexcept nogil:
        cdef MoveSet tied = self.most_constrained(self.untried[self.depth - 1])
        return lowest_bit(tied) if self.rule == BY_ORDER else self.break_tie(tied)

    cdef int break_tie(self, MoveSet tied) noexcept nogil:
        if self.rule == BY_SQUIRREL_CULL:
            self.update_stage()
        if tied & (tied - 1) == 0:
            return lowest_bit(tied)
        return self.any_of(tied) if self.rule == BY_CHANCE else self.cheapest_of(tied)

    cdef inline MoveSet most_constrained(self, MoveSet moves) noexcept nogil:
        """Those of the moves that leave the fewest onward moves."""
        if self.layout.moves == USUAL_MOVES:
            return self.most_constrained_of_eight(moves)
        cdef MoveSet tied = 0
        cdef int move, exits, fewest = MOST_MOVES
        for move in range(self.layout.moves):
            if moves & (1U << move):
                exits = self.exits_of(self.knight + self.layout.jumps[move])
                if exits < fewest:
                    fewest, tied = exits, 0
                tied |= <MoveSet>(exits == fewest) << move
        return tied

    cdef inline MoveSet most_constrained_of_eight(self, MoveSet moves) noexcept nogil:
        # A byte for each number of onward moves, which is at most 7, holds the set of moves that leave so many.
        cdef uint64_t by_onward = 0
        cdef int move, onward
        for move in range(8):  # A test of each bit, unlike a search for the next, lets the processor run ahead.
            if moves & (1U << move):
                onward = self.exits_of(self.knight + self.layout.jumps[move]) - 1
                by_onward |= 1ULL << (8 * onward + move)
        cdef int fewest = lowest_bit(by_onward) // 8
        return <uint8_t>(by_onward >> 8 * fewest)

    cdef inline int exits_of(self, const uint8_t* cell) noexcept nogil:
        return self.exits[cell - self.grid]

    cdef int any_of(self, MoveSet tied) noexcept nogil:
        cdef int _
        for _ in range(random_below(&self.rng, count_bits(tied))):
            tied &= tied - 1
        return lowest_bit(tied)

    cdef int cheapest_of(self, MoveSet tied) noexcept nogil:
        cdef int64_t cost, least = INT64_MAX
        cdef int move, cheapest = 0
        while tied:
            move = lowest_bit(tied)
            tied &= tied - 1
            cost = self.cost_of(move)
            if cost < least:
                least, cheapest = cost, move
        return cheapest

    cdef inline int64_t cost_of(self, int move) noexcept nogil:
        cdef const uint8_t* target = self.knight + self.layout.jumps[move]
        if self.rule == BY_POHL:
            return self.moves_two_ahead(target)
        if self.rule == BY_ROTH:
            return -self.distance_from_centre(target)
        return self.stages[self.stage].place_of[move]

    cdef inline int moves_two_ahead(self, const uint8_t* target) noexcept nogil:
        """Pohl (1967): the onward moves of the target's own vacant neighbours, added up."""
        cdef bint changes_colour = self.problem.board.changes_colour
        cdef MoveSet moves = legal_moves(&self.layout, target)
        cdef const uint8_t* neighbour
        cdef int total = 0
        while moves:
            neighbour = target + self.layout.jumps[lowest_bit(moves)]
            # A square of the knight's own colour is not next to it, so its exits are all vacant.
            total += self.exits_of(neighbour) if changes_colour else count_legal_moves(&self.layout, neighbour)
            moves &= moves - 1
        return total

    cdef inline int64_t distance_from_centre(self, const uint8_t* target) noexcept nogil:
        """Roth's measure. It is doubled and squared, which keeps it whole."""
        cdef int64_t rows = self.problem.board.rows, cols = self.problem.board.cols
        cdef int64_t square = square_of(&self.layout, target - self.grid)
        cdef int64_t down = 2 * (square // cols) - (rows - 1), across = 2 * (square % cols) - (cols - 1)
        return down * down + across * across

    cdef inline void update_stage(self) noexcept nogil:
        """The stage depends on the walk alone, so one that began on a square since taken back is over."""
        while self.stages[self.stage].first_depth >= self.depth:
            self.stage -= 1
        if self.knight - self.grid == self.stages[self.stage].switch_cell:
            self.stage += 1
            self.stages[self.stage].first_depth = self.depth
