"""Exactly uniform draws from the diagram of a problem.

A uniform draw from a larger set, kept only if it is a tour, is a uniform tour. So any stage of the
diagram will do, and the next is built only when too few draws are kept. That is how 8x8 comes within
reach: its cycles need billions of nodes, its cycle covers need millions, and about one cover in four
is a tour. Along a strip that share vanishes, but there the later stages are small.
"""

cimport cython
from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memcpy

from knightcore.exact cimport Edges, Enumeration, Graph, Quotient, quotient_of
from knightcore.model cimport NONE, Problem, ends_agree
from knightcore.runtime cimport Arena, Budget, MemoryLimit, random_bits

from knightcore.counting.steps import TooWide
from knightcore.runtime.outcomes import Limit, Stopped


@cython.final
cdef class Draws(Enumeration):
    """Each `advance` is one attempt, and returns whether it drew a tour. Each tour has the same chance.

    As in any enumeration, a tour with no pins comes in one direction only.
    """

    cdef Quotient quotient  # With a symmetry, the diagram is that of the folded board.
    cdef Pins pins  # None unless the problem has inner pins.
    cdef Stages stages
    cdef UniformPaths paths  # None before the first stage,
    cdef Stage stage  # and else on this one.
    cdef uint64_t rng
    cdef Arena arena
    cdef int32_t* links
    cdef int32_t* path

    def __init__(
        self, Problem problem not None, Budget budget not None, MemoryLimit memory not None, uint64_t seed
    ):
        """The problem has a tour."""
        self.edges, self.rng = Edges(problem, budget), seed
        self.graph = self.edges.graph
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
            self.links, self.path = self.stages.plan.new_links(self.arena), self.arena.ints(self.graph.squares)

    @property
    def lacks_memory(self):
        return self.stages.failure is not None and self.stages.failure.limit is Limit.MEMORY_RAN_OUT

    @property
    def has_begun(self):
        return self.paths is not None

    @property
    def can_improve(self):
        return self.stages.failure is None and self.stage < (CYCLES if self.stages.pins is None else LENGTHS)

    def improve(self, int precision=FULL_PRECISION):
        """Go on to the next stage, if there is one. After an error it carries on where it was."""
        cdef Stage wanted = <Stage>(self.stage + 1)
        if self.can_improve and self.stages.reach(wanted):
            try:
                self.paths, self.stage = UniformPaths(self.stages.diagram, precision), wanted
            except Stopped as stopped:
                self.stages.fail(stopped)

    cdef int advance(self) except -1 nogil:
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
            keeps_pins = self.stages.gaps.number(self.paths.labels, links, self.path)
        elif self.pins is not None:
            keeps_pins = self.pins.number(links, random_bits(&self.rng) & 1, NONE, NO_GAP, self.path)
        else:
            self.graph.write_path(links, self.path)
        return keeps_pins and ends_agree(self.graph.problem, self.path[0], self.path[self.graph.squares - 1])

    cdef void write(self, int32_t* path) noexcept nogil:
        memcpy(path, self.path, self.graph.squares * sizeof(int32_t))


cdef bint is_one_cycle(Graph graph, const int32_t* links) noexcept nogil:
    cdef int32_t arc = links[0], length = 1
    while graph.head[arc] != 0:
        arc, length = other_link(links, graph.head[arc], graph.twin[arc]), length + 1
    return length == graph.size
