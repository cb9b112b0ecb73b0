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
which grows by a factor with each edge that is left between vacant squares.

This is Knuth's estimator ("Estimating the efficiency of backtrack programs", 1975) in the population form
that Rubinstein called stochastic enumeration, with importance sampling.
"""

cimport cython
from libc.math cimport ldexp
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from knightcore.model cimport Order, Problem, order_of
from knightcore.runtime cimport Arena, Budget, count_bits, lowest_bit, random_bits, require_memory, spend

cdef enum:
    SPARE_PLACES = 3  # In a population: for the tour's position, and for a draw that rounds up.
    EDGES_TOLD_APART = 128  # To be further behind the best position than this costs nothing more.
    RESCALE_BITS = 256  # Totals outgrow a double on large boards, so all weights share an exponent.
    CELLS_PER_WORK = 64  # Copying so many counts as one unit of the budget.

cdef double COVERAGE = 0.9  # The share of the vacant squares that a typical walk visits. Tuned on 8x8 to 20x20.
cdef double NEGLIGIBLE = ldexp(1, -100)  # As a share of the total. No draw would ever keep such a position.


cdef struct Position:
    uint8_t* grid  # A child shares its parent's until it is drawn.
    Py_ssize_t knight
    unsigned moves  # The set of moves to make from here.
    int64_t edges  # Those between vacant squares.
    double weight
    double promise  # In proportion to the placements that it is expected to add to the total.


@cython.final
cdef class Population:
    cdef Problem problem
    cdef Budget budget
    cdef PrunedWalk tour  # It is extended only as far as it matters. None if there is no tour.
    cdef Layout layout
    cdef Py_ssize_t cells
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
        self.layout = layout_of(problem.board, &order)

        # A grid for each parent and each child that is drawn, and two more.
        require_memory((2 * places + 2) * count_cells(problem.board))
        self.cells = count_cells(problem.board)
        self.arena = Arena()
        self.parents = <Position*>self.arena.zeros(places, sizeof(Position))
        self.children = <Position*>self.arena.zeros(MOVES * places, sizeof(Position))
        self.start.grid = self.arena.flags(self.cells)
        self.on_tour.grid = self.arena.flags(self.cells)
        self.spare_grids = <uint8_t**>self.arena.zeros(2 * places, sizeof(uint8_t*))
        cdef uint8_t* grids = self.arena.flags(2 * places * self.cells)
        for index in range(2 * places):
            self.release(grids + index * self.cells)

        with nogil:
            self.set_up_start()
        self.tour = begin_first_tour(problem, moves, budget)

    cdef int set_up_start(self) except -1 nogil:
        cdef Position* start = &self.start
        cdef Py_ssize_t cell
        cdef int64_t edge_ends = 0
        mark_free_squares(&self.layout, start.grid, self.problem.board, self.budget)
        start.knight = cell_of(&self.layout, self.problem.start)
        start.grid[start.knight] = TAKEN
        for cell in range(self.cells):
            if start.grid[cell] == VACANT:
                edge_ends += count_legal_moves(&self.layout, start.grid + cell)
            spend(self.budget, 1)
        start.edges = edge_ends // 2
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
            self.draw_parents(length - depth - 1)
            self.keep_in_range()
        return 0

    cdef void begin(self) noexcept nogil:
        while self.parent_count:  # Left by a descent that was stopped.
            self.parent_count -= 1
            self.release(self.parents[self.parent_count].grid)
        self.total = self.one = 1
        self.exponent = 0
        memcpy(self.on_tour.grid, self.start.grid, self.cells)
        self.on_tour.knight, self.on_tour.edges = self.start.knight, self.start.edges
        if self.tour is None:
            self.admit_from_tour(legal_moves(&self.layout, self.on_tour.grid + self.on_tour.knight))

    # Phase 1.

    cdef int follow_tour(self, Py_ssize_t depth) except -1 nogil:
        """Admit the moves that come before the tour's next one, and then make that."""
        if self.tour.depth == depth:
            self.tour.place()
        cdef Position* here = &self.on_tour
        cdef Py_ssize_t target = cell_of(&self.layout, self.tour.squares[depth])
        cdef int move = 0
        while here.knight + self.layout.jumps[move] != target:
            move += 1
        cdef unsigned earlier = (1U << move) - 1
        self.admit_from_tour(legal_moves(&self.layout, here.grid + here.knight) & earlier)

        here.knight = target
        here.grid[target] = TAKEN
        here.edges -= count_legal_moves(&self.layout, here.grid + target)
        self.total += self.one
        return 0

    cdef void admit_from_tour(self, unsigned moves) noexcept nogil:
        if moves:
            self.on_tour.moves, self.on_tour.weight = moves, self.one
            self.admit(&self.on_tour, self.copy_of(self.on_tour.grid))

    # Phase 2.

    cdef int make_children(self) except -1 nogil:
        """Count every child, and keep those that are no dead end."""
        cdef Layout layout = self.layout
        cdef const Position* parent
        cdef Position* child = self.children
        cdef Py_ssize_t index
        cdef unsigned moves
        for index in range(self.parent_count):
            parent = &self.parents[index]
            moves = parent.moves
            while moves:
                child.grid = parent.grid
                child.knight = parent.knight + layout.jumps[lowest_bit(moves)]
                child.moves = legal_moves(&layout, parent.grid + child.knight)
                child.edges = parent.edges - count_bits(child.moves)
                child.weight = parent.weight
                self.total += parent.weight
                child += child.moves != 0
                moves &= moves - 1
        self.child_count = child - self.children
        return spend(self.budget, 1 + self.child_count * (MOVES + self.cells // CELLS_PER_WORK))

    # Phase 3.

    cdef void draw_parents(self, Py_ssize_t vacant) noexcept nogil:
        """Systematic sampling: lay the chances end to end, and keep the children that whole numbers fall in."""
        cdef double scale = self.size / self.rate_children(vacant) if self.child_count > self.size else 0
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

    cdef double rate_children(self, Py_ssize_t vacant) noexcept nogil:
        """Set each child's promise, and return their sum."""
        cdef Position* child
        cdef Py_ssize_t index
        cdef int64_t behind, most_edges = 1
        cdef double total = 0
        for index in range(self.child_count):
            most_edges = max(most_edges, self.children[index].edges)

        # One more edge adds about as many walks as use a typical edge.
        cdef double growth_per_edge = 1 + COVERAGE * vacant / max(most_edges, vacant)
        cdef double discount[EDGES_TOLD_APART]  # By how many edges a position is behind the best.
        discount[0] = 1
        for behind in range(1, EDGES_TOLD_APART):
            discount[behind] = discount[behind - 1] / growth_per_edge

        for index in range(self.child_count):
            child = &self.children[index]
            behind = min(most_edges - child.edges, EDGES_TOLD_APART - 1)
            child.promise = child.weight * count_bits(child.moves) * discount[behind]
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
            self.admit(&self.children[index], self.children[index].grid)

    cdef inline void admit(self, const Position* position, uint8_t* grid) noexcept nogil:
        assert self.parent_count < self.size + SPARE_PLACES
        self.parents[self.parent_count] = position[0]
        self.parents[self.parent_count].grid = grid
        self.parent_count += 1
        grid[position.knight] = TAKEN

    cdef inline uint8_t* copy_of(self, const uint8_t* grid) noexcept nogil:
        self.spare_count -= 1
        return <uint8_t*>memcpy(self.spare_grids[self.spare_count], grid, self.cells)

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
