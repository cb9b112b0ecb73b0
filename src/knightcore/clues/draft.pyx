"""A puzzle in the making: its solution, the clues that are left, and the tests that setting.py asks for."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcpy

from knightcore.exact cimport EXHAUSTED, FOUND, Edges, Graph, step_of_hub
from knightcore.model cimport CLOSED, NONE, Problem, rotated
from knightcore.runtime cimport Arena, Budget, new_path, random_below, random_bits, spend, squares_of

cdef enum:
    SHUFFLE_ROUNDS = 16
    PROPOSALS_PER_VERTEX = 4  # In one round.
    DRAFT_MARKS = 1 << 16  # A clue stays if the pencil marks would be more than this,
    DRAFT_MARKS_PER_VERTEX = 64  # and this for each vertex.


@cython.final
cdef class Draft:
    """Steps count from 0. A clue is tested while it is left out, and the puzzle with it has one solution."""

    cdef readonly bytes path  # The solution.
    cdef Graph graph
    cdef Budget budget
    cdef Candidates pencil
    cdef Arena arena
    cdef uint64_t rng
    cdef int32_t* solution  # By step: its vertex.
    cdef int32_t* shown  # By step: the same where it is a clue or a hub, and otherwise NONE.

    def __init__(self, Problem problem not None, bytes tour not None, Budget budget not None, uint64_t seed,
                 bint shuffle=True):
        """Every step is a clue at first. The solution is `tour`, or a random tour of the problem made from it."""
        self.budget, self.rng = budget, seed
        self.path = shuffled(problem, tour, budget, &self.rng) if shuffle else tour
        cdef Edges edges = Edges(problem.with_closed(None), budget)  # A solver is not told what kind of tour it is.
        self.graph = edges.graph
        self.pencil = Candidates(edges, DRAFT_MARKS + DRAFT_MARKS_PER_VERTEX * <int64_t>self.graph.size)
        self.arena = Arena()
        self.solution, self.shown = self.arena.ints(self.graph.size), self.arena.ints(self.graph.size)
        write_vertices(self.graph, squares_of(self.path), self.solution)
        memcpy(self.shown, self.solution, self.graph.size * sizeof(int32_t))

    def draw(self):
        return random_bits(&self.rng)

    def work(self):
        return self.budget.work

    def show(self, int32_t step, bint is_shown):
        self.shown[step] = self.solution[step] if is_shown else NONE

    def missing_around(self, int32_t step):
        """The unknown steps in a row that this one is among."""
        while self.shown[step] == NONE:
            step = around(step - 1, self.graph.size)
        return gap_after(self.shown, step, self.graph.size) - 1

    def is_deduced(self, bint by_square, int32_t step=NONE):
        """Whether `Candidates.deduce` finds this step, or all steps."""
        cdef bint found
        with nogil:
            found = self.pencil.pencil_in(self.shown) and self.pencil.deduce(by_square, step)
        return found

    def is_forced(self, int32_t step, int64_t work):
        """Whether it is proved, within this work, that no tour with the clues has the step elsewhere."""
        cdef LearningSearch search = self.new_search()
        if search is None:
            return False
        search.forbid(step, self.solution[step])
        return self.run(search, self.budget.work + work) == EXHAUSTED

    def is_solved_within(self, int64_t work):
        """Whether this work is enough to find the solution from the clues, and prove it the only one."""
        cdef LearningSearch search = self.new_search()
        cdef int64_t until = self.budget.work + work
        return search is not None and self.run(search, until) == FOUND and self.run(search, until) == EXHAUSTED

    def needs_trial(self):
        """Whether steps are left unknown by all the rules that the search has, before it first chooses."""
        cdef LearningSearch search = self.new_search()
        return search is None or (propagate(search) and search.state.numbered < self.graph.size)

    cdef LearningSearch new_search(self):
        cdef bint fits
        with nogil:
            fits = self.pencil.pencil_in(self.shown)
        return LearningSearch(self.pencil, 0) if fits else None

    cdef int run(self, LearningSearch search, int64_t until) except -1:
        with nogil:
            return search.run(until)


cdef void write_vertices(Graph graph, const int32_t* path, int32_t* vertex_at) noexcept nogil:
    """The cycle of a path: its vertices, and then the hubs."""
    cdef int32_t step, hub
    for step in range(graph.squares):
        vertex_at[step] = graph.vertex_of[path[step]]
    for hub in range(graph.squares, graph.size):
        vertex_at[step_of_hub(graph, hub, vertex_at[0], 0)] = hub


cdef bytes shuffled(Problem problem, bytes tour, Budget budget, uint64_t* rng):
    """Another tour of a problem with no pins, so many random moves away that no trace of blocks is left."""
    cdef Rewiring cycle = Rewiring(Edges(problem, budget), random_bits(rng))
    cdef Graph graph = cycle.graph
    cdef int32_t position, offset = graph.size > graph.squares  # A hub takes position 0, which never moves.
    cdef bytes result = new_path(graph.squares)
    cdef int32_t* path = squares_of(result)
    memcpy(path, squares_of(tour), len(tour))
    write_vertices(graph, path, cycle.spare)
    for position in range(graph.size):
        cycle.put(position, cycle.spare[around(position - offset, graph.size)])
    with nogil:
        for _ in range(SHUFFLE_ROUNDS):
            make_random_moves(cycle, PROPOSALS_PER_VERTEX * <int64_t>graph.size)
            if has_fitting_ends(graph, cycle.vertex_in + offset):
                for position in range(graph.squares):
                    path[position] = graph.square_of[cycle.vertex_in[offset + position]]
    cdef bint backwards = random_bits(rng) & 1
    if problem.closure == CLOSED:
        return rotated(result, path[0], random_below(rng, graph.squares), backwards)
    return rotated(result, path[graph.squares - 1], 0, True) if backwards else result


cdef int make_random_moves(Rewiring cycle, int64_t proposals) except -1 nogil:
    while proposals:
        proposals -= 1
        if cycle.propose():
            cycle.apply()
        spend(cycle.edges.budget, cycle.work)
        cycle.work = 0
    return 0
