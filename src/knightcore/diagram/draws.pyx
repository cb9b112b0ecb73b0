"""Exactly uniform draws from the diagram of a problem.

A uniform draw from a larger set, kept only if it is a tour, is a uniform tour. So any stage of the
diagram will do, and the next is built only when too few draws are kept. That is how 8x8 comes within
reach: its cycles need billions of nodes, its cycle covers need millions, and about one cover in four
is a tour. Along a strip that share vanishes, but there the later stages are small.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcpy

from knightcore.exact cimport FOUND, GAVE_UP, PAUSED, Edges, Graph, Method, Quotient, quotient_of
from knightcore.model cimport NONE, Problem, ends_agree
from knightcore.runtime cimport Arena, Budget, MemoryLimit, random_bits

from knightcore.counting.steps import TooWide
from knightcore.runtime.outcomes import Limit, Stopped


@cython.final
cdef class Draws(Method):
    """Each tour has the same chance. As from any method, a tour with no pins comes in one direction only."""

    cdef Edges edges
    cdef Graph graph
    cdef Quotient quotient  # With a symmetry, the diagram is that of the folded board.
    cdef Pins pins  # None unless the problem has inner pins.
    cdef Stages stages
    cdef UniformPaths paths  # None before the first stage,
    cdef Stage stage  # and else on this one.
    cdef UniformPaths next_paths  # Those of the next stage, while they are being weighed.
    cdef uint64_t rng
    cdef Arena arena
    cdef int32_t* links
    cdef int32_t* drawn

    def __init__(
        self, Problem problem not None, Budget budget not None, MemoryLimit memory not None, uint64_t seed
    ):
        """The problem has a tour."""
        self.edges, self.rng = Edges(problem, budget), seed
        self.graph, self.budget, self.is_prompt = self.edges.graph, budget, True
        self.edges.settle_everywhere()
        self.quotient = quotient_of(self.edges)
        self.pins = Pins(self.edges) if problem.has_inner_pins() else None
        if self.quotient is not None:
            self.stages = Stages(self.quotient.edges, memory)
        else:
            self.stages = Stages(self.edges, memory, self.pins)
            if problem.symmetry:  # The board is too small to fold.
                self.stages.fail(TooWide())
        if self.stages.failure is None:
            self.arena = Arena()
            self.links, self.drawn = self.stages.plan.new_links(self.arena), self.arena.ints(self.graph.squares)

    @property
    def lacks_memory(self):
        return self.stages.failure is not None and self.stages.failure.limit is Limit.MEMORY_RAN_OUT

    @property
    def has_stage(self):
        return self.paths is not None

    @property
    def can_improve(self):
        return self.stages.failure is None and self.stage < (CYCLES if self.stages.pins is None else LENGTHS)

    def improve(self, int precision=FULL_PRECISION):
        """Go on to the next stage, if there is one. After an error it carries on where it was."""
        cdef Stage wanted = <Stage>(self.stage + 1)
        if not self.can_improve or not self.stages.reach(wanted):
            return
        try:
            if self.next_paths is None:
                self.next_paths = UniformPaths(self.stages.diagram, precision)
            with nogil:
                self.next_paths.weigh()
            self.paths, self.stage, self.next_paths = self.next_paths, wanted, None
        except Stopped as stopped:
            self.stages.fail(stopped)

    cdef int run(self, int64_t until) except -1 nogil:
        if self.paths is None:
            return PAUSED if self.stages.failure is None else GAVE_UP
        while self.budget.work < until:
            if self.attempt():
                return FOUND
        return PAUSED

    cdef bint attempt(self) except -1 nogil:
        if not self.paths.draw(&self.rng, self.links):
            return False
        cdef const int32_t* links = self.links
        if self.stage == COVERS and not is_one_cycle(self.stages.plan.graph, links):
            return False
        if self.quotient is not None:
            if not self.quotient.lifts_in_one_piece(links):
                return False
            self.quotient.lift(links, self.quotient.whole_links)
            links = self.quotient.whole_links
        cdef bint keeps_pins = True
        if self.stage >= GAPS:
            keeps_pins = self.stages.gaps.number(self.paths.labels, links, self.drawn)
        elif self.pins is not None:
            keeps_pins = self.pins.number(links, random_bits(&self.rng) & 1, NONE, NO_GAP, self.drawn)
        else:
            self.graph.write_path(links, self.drawn)
        return keeps_pins and ends_agree(self.graph.problem, self.drawn[0], self.drawn[self.graph.squares - 1])

    cdef void write(self, int32_t* path) noexcept nogil:
        memcpy(path, self.drawn, self.graph.squares * sizeof(int32_t))


@cython.final
cdef class Refining(Method):
    """It finds no tour itself, but spends its turns on the next stage of some Draws."""

    cdef Draws draws

    def __init__(self, Draws draws not None):
        self.draws, self.budget = draws, draws.budget

    cdef int run(self, int64_t until) except -1 nogil:
        with gil:
            self.draws.improve()
            return PAUSED if self.draws.can_improve else GAVE_UP


@cython.final
cdef class RandomTour(Sweep):
    """It finds one tour, from the last stage."""

    cdef UniformPaths paths
    cdef uint64_t rng
    cdef Arena arena
    cdef int32_t* links

    def __init__(self, Edges edges not None, MemoryLimit memory not None, uint64_t seed):
        Sweep.__init__(self, edges, memory)
        self.rng = seed

    cdef int begin_reading(self, Diagram diagram) except -1:
        self.paths, self.arena = UniformPaths(diagram), Arena()
        self.links = diagram.plan.new_links(self.arena)
        return 0

    cdef bint read_tour(self) except -1 nogil:
        while not self.paths.draw(&self.rng, self.links):
            pass
        return True

    cdef void write(self, int32_t* path) noexcept nogil:
        self.paths.diagram.plan.graph.write_path(self.links, path)


cdef bint is_one_cycle(Graph graph, const int32_t* links) noexcept nogil:
    cdef int32_t arc = links[0], length = 1
    while graph.head[arc] != 0:
        arc, length = other_link(links, graph.head[arc], graph.twin[arc]), length + 1
    return length == graph.size
