"""Estimates the placements of the literal search, from a sample of its positions.

The literal search makes the placements of the first tour, and at each step of that tour it exhausts the moves
that come before the tour's own. Where there is no tour, it exhausts every move from the start.

    start --- o --- o --- o --- ... --- end        the first tour, from the pruned search
      |             |     |
     / \\           /|\\   / \\                       the subtrees of the earlier moves

Go down all those subtrees together, one depth at a time, with a *population* of positions. Each has a weight:
the number of positions that it stands for. A generation has three phases.

1. The tour's position joins with weight 1, and only its earlier moves.
2. Every move of every position is made, and adds that position's weight to the total.
3. If the children are too many, some are drawn. One that had the chance p gets its weight divided by p.

The total is unbiased whatever the chances are. It varies least when they follow the size of what lies ahead,
which outlook.pyx guesses.

This is Knuth's estimator ("Estimating the efficiency of backtrack programs", 1975) in the population form
that Rubinstein called stochastic enumeration, with importance sampling.
"""

cimport cython
from libc.math cimport ldexp
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from knightcore.model cimport Order, Problem, order_of
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Arena, Budget, lowest_bit, random_bits, require_memory, spend, squares_of

cdef enum:
    SPARE_PLACES = 3  # In a population: for the tour's position, and for a draw that rounds up.
    STEPS_AT_ONCE = 64  # Of the tour. More are found only while they matter.
    RESCALE_BITS = 256  # Totals outgrow a double on large boards, so all weights share an exponent.
    CELLS_PER_WORK = 64  # Copying so many counts as one unit of the budget.

cdef MoveSet ALL_MOVES = ~0U
cdef double NEGLIGIBLE = ldexp(1, -100)  # As a share of the total. No draw would ever keep such a position.


cdef struct Position:
    uint8_t* grid  # As in outlook.pyx. A child shares its parent's until it is drawn.
    Py_ssize_t knight
    MoveSet moves  # The set of moves to make from here, where they are legal.
    int64_t outlook  # In points, less those of the start.
    double weight
    double promise  # In proportion to the placements that it is expected to add to the total.


@cython.final
cdef class Population:
    cdef Problem problem
    cdef Budget budget
    cdef FirstTour first_tour
    cdef bytes tour  # Its first steps, or None if there is no tour.
    cdef const int32_t* squares  # Those steps,
    cdef Py_ssize_t steps_known  # and how many they are.
    cdef Layout layout
    cdef uint64_t rng

    cdef Arena arena
    cdef Position start
    cdef Position on_tour
    cdef Py_ssize_t size, parent_count, child_count
    cdef Position* parents
    cdef Position* children  # Those of one parent stand together.
    cdef uint8_t** spare_grids
    cdef Py_ssize_t spare_count

    cdef double total  # This and all weights are in units of 2 ** exponent,
    cdef double one  # and so this is the weight of a single position.
    cdef int64_t exponent

    def __init__(self, Problem problem not None, moves, Budget budget not None, Py_ssize_t size, uint64_t seed):
        """The board has two squares or more."""
        cdef Order order = order_of(moves)
        cdef Py_ssize_t places = size + SPARE_PLACES, index
        self.problem, self.budget, self.size, self.rng = problem, budget, size, seed
        self.first_tour = FirstTour(problem, moves, budget)
        self.layout = layout_of(problem.board, &order)

        # A grid for each parent and each child that is drawn, and two more.
        require_memory((2 * places + 2) * self.layout.cells)
        self.arena = Arena()
        self.parents = <Position*>self.arena.zeros(places, sizeof(Position))
        self.children = <Position*>self.arena.zeros(order.count * places, sizeof(Position))
        self.start.grid = self.arena.flags(self.layout.cells)
        self.on_tour.grid = self.arena.flags(self.layout.cells)
        self.spare_grids = <uint8_t**>self.arena.zeros(2 * places, sizeof(uint8_t*))
        cdef uint8_t* grids = self.arena.flags(2 * places * self.layout.cells)
        for index in range(2 * places):
            self.release(grids + index * self.layout.cells)

        with nogil:
            self.set_up_start()
        if seems_possible(problem):
            self.learn_steps(STEPS_AT_ONCE)

    cdef int set_up_start(self) except -1 nogil:
        mark_free_squares(&self.layout, self.on_tour.grid, self.problem.board, self.budget)
        count_neighbours(&self.layout, self.on_tour.grid, self.start.grid, self.budget)
        self.start.knight = cell_of(&self.layout, self.problem.start)
        occupy(&self.layout, self.start.grid + self.start.knight)
        return 0

    def sample(self):
        """One estimate, independent of the others, as a mantissa and a power of two."""
        with nogil:
            self.descend()
        return self.total, self.exponent

    cdef int descend(self) except -1 nogil:
        cdef Py_ssize_t depth, length = self.problem.board.length
        cdef bint following = self.tour is not None
        self.begin()
        for depth in range(1, length):
            following = following and self.one > self.total * NEGLIGIBLE
            if following:
                self.follow_tour(depth)
            elif not self.parent_count:
                break
            self.make_children()
            self.draw_parents()
            self.keep_in_range()
        return 0

    cdef void begin(self) noexcept nogil:
        while self.parent_count:  # Left by a descent that was stopped.
            self.parent_count -= 1
            self.release(self.parents[self.parent_count].grid)
        self.total = self.one = 1
        self.exponent = 0
        memcpy(self.on_tour.grid, self.start.grid, self.layout.cells)
        self.on_tour.knight, self.on_tour.outlook = self.start.knight, 0
        if self.tour is None:
            self.admit_from_tour(ALL_MOVES)

    # Phase 1.

    cdef int follow_tour(self, Py_ssize_t depth) except -1 nogil:
        """Admit the moves that come before the tour's next one, and then make that."""
        cdef Position* here = &self.on_tour
        cdef Py_ssize_t target = cell_of(&self.layout, self.square_of_tour(depth))
        cdef int move = 0
        while here.knight + self.layout.jumps[move] != target:
            move += 1
        self.admit_from_tour((1U << move) - 1)

        here.knight = target
        here.outlook -= points_lost(&self.layout, here.grid + target)
        occupy(&self.layout, here.grid + target)
        self.total += self.one
        return 0

    cdef int32_t square_of_tour(self, Py_ssize_t step) except -1 nogil:
        if step == self.steps_known:
            with gil:
                self.learn_steps(step + STEPS_AT_ONCE + step // 8)
        return self.squares[step]

    cdef int learn_steps(self, int64_t steps) except -1:
        self.tour = self.first_tour.first_steps(steps)
        if self.tour is not None:
            self.squares, self.steps_known = squares_of(self.tour), len(self.tour) // sizeof(int32_t)
        return 0

    cdef void admit_from_tour(self, MoveSet moves) noexcept nogil:
        if moves & moves_to_vacant(&self.layout, self.on_tour.grid + self.on_tour.knight):
            self.on_tour.moves, self.on_tour.weight = moves, self.one
            self.admit(&self.on_tour, self.copy_of(self.on_tour.grid))

    # Phase 2.

    cdef int make_children(self) except -1 nogil:
        """Count every child, and keep those that are no dead end."""
        cdef Layout layout = self.layout
        cdef const Position* parent
        cdef Position* child = self.children
        cdef Py_ssize_t index
        cdef MoveSet moves
        for index in range(self.parent_count):
            parent = &self.parents[index]
            moves = parent.moves & moves_to_vacant(&layout, parent.grid + parent.knight)
            while moves:
                child.grid = parent.grid
                child.knight = parent.knight + layout.jumps[lowest_bit(moves)]
                child.moves = ALL_MOVES
                child.outlook = parent.outlook - points_lost(&layout, child.grid + child.knight)
                child.weight = parent.weight
                child.promise = parent.weight * onward_worth(&layout, child.grid + child.knight)
                self.total += parent.weight
                child += child.grid[child.knight] != 0
                moves &= moves - 1
        self.child_count = child - self.children
        return spend(self.budget, 1 + self.child_count * (layout.moves + layout.cells // CELLS_PER_WORK))

    # Phase 3.

    cdef void draw_parents(self) noexcept nogil:
        """Systematic sampling: lay the chances end to end, and keep the children that whole numbers fall in."""
        cdef double scale = self.size / self.rate_children() if self.child_count > self.size else 0
        cdef double chance, passed = ldexp(<double>(random_bits(&self.rng) >> 11), -53)
        cdef Py_ssize_t index, kept = 0
        for index in range(self.child_count):
            chance = min(1.0, self.children[index].promise * scale) if scale else 1.0
            passed += chance
            if passed >= 1:
                passed -= 1
                self.children[kept] = self.children[index]
                self.children[kept].weight /= chance
                kept += 1
        self.child_count = kept
        self.hand_down_grids()

    cdef double rate_children(self) noexcept nogil:
        """Bring each child's outlook into its promise, and return the sum of the promises."""
        cdef Position* child
        cdef Py_ssize_t index
        cdef int64_t best = self.children[0].outlook
        cdef double total = 0
        for index in range(self.child_count):
            best = max(best, self.children[index].outlook)
        for index in range(self.child_count):
            child = &self.children[index]
            child.promise *= discount(best - child.outlook)
            total += child.promise
        return total

    cdef void hand_down_grids(self) noexcept nogil:
        """The children become the parents. The last child of each takes its grid, and the others a copy."""
        cdef Position* child = self.children
        cdef Position* end = self.children + self.child_count
        cdef uint8_t* grid
        cdef Py_ssize_t index
        for index in range(self.parent_count):
            grid = self.parents[index].grid
            if child == end or child.grid != grid:
                self.release(grid)
                continue
            while child + 1 < end and child[1].grid == grid:
                child.grid = self.copy_of(grid)
                child += 1
            child += 1
        self.parent_count = 0
        for index in range(self.child_count):
            child = &self.children[index]
            occupy(&self.layout, child.grid + child.knight)
            self.admit(child, child.grid)

    cdef inline void admit(self, const Position* position, uint8_t* grid) noexcept nogil:
        assert self.parent_count < self.size + SPARE_PLACES
        self.parents[self.parent_count] = position[0]
        self.parents[self.parent_count].grid = grid
        self.parent_count += 1

    cdef inline uint8_t* copy_of(self, const uint8_t* grid) noexcept nogil:
        self.spare_count -= 1
        return <uint8_t*>memcpy(self.spare_grids[self.spare_count], grid, self.layout.cells)

    cdef inline void release(self, uint8_t* grid) noexcept nogil:
        self.spare_grids[self.spare_count] = grid
        self.spare_count += 1

    cdef void keep_in_range(self) noexcept nogil:
        cdef double factor = ldexp(1, -RESCALE_BITS)
        cdef Py_ssize_t index
        if self.total * factor < 1:
            return
        self.exponent += RESCALE_BITS
        self.total *= factor
        self.one *= factor
        for index in range(self.parent_count):
            self.parents[index].weight *= factor
