"""What follows from a puzzle's clues with no search, and the methods that start from there."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from knightcore.exact cimport EXHAUSTED, FOUND, ExactSearch
from knightcore.model cimport Problem
from knightcore.runtime cimport Budget

cdef enum:
    # Clause learning takes on so many pencil marks, and so many more for each vertex.
    LEARNED_MARKS = 1 << 16
    LEARNED_MARKS_PER_VERTEX = 16


@cython.final
cdef class Deduction(StepSearch):
    """As a method, it serves where it settles the puzzle."""

    cdef ExactSearch search
    cdef Numbering numbering
    cdef uint64_t seed
    cdef bint is_exhausted
    cdef readonly bint is_settled  # Whether it has shown that there is no tour, or has found the only one.
    cdef readonly int32_t unknown  # The steps that it leaves unknown,
    cdef readonly int32_t mean_gap  # and how many of them a gap has.
    cdef readonly bint has_slack  # Whether a gap is far longer than the way across it.
    cdef readonly double mean_degree  # The moves from a square.

    def __init__(self, Problem problem not None, Budget budget not None, uint64_t seed):
        self.search, self.budget, self.seed = ExactSearch(problem, budget, seed), budget, seed
        self.graph = self.search.graph
        self.numbering = Numbering(self.search.edges)
        with nogil:
            self.is_exhausted = not self.numbering.settle() or not self.search.cover.repair()
        self.tour = self.numbering.vertex_at
        self.is_settled = self.is_exhausted or self.numbering.gap_count == 0
        self.unknown = self.graph.size - self.numbering.top
        self.mean_gap = self.unknown // max(self.numbering.gap_count, 1)
        self.has_slack = self.numbering.has_slack
        cdef int32_t arcs_of_squares = self.graph.first[self.graph.squares]
        cdef int32_t arcs_of_hubs = self.graph.first[self.graph.size] - arcs_of_squares
        self.mean_degree = <double>(arcs_of_squares - arcs_of_hubs) / self.graph.squares

    cdef int run(self, int64_t until) except -1 nogil:
        assert self.is_settled
        cdef int outcome = EXHAUSTED if self.is_exhausted else FOUND
        self.is_exhausted = True
        return outcome

    def annealing(self):
        return Annealer(self.search, self.numbering, self.seed)

    def routing(self):
        return Router(self.numbering, self.seed)

    def learning(self):
        """None where the pencil marks are too many."""
        cdef int64_t most_marks = LEARNED_MARKS + LEARNED_MARKS_PER_VERTEX * <int64_t>self.graph.size
        cdef Candidates pencil = Candidates(self.search.edges, most_marks)
        cdef bint fits
        with nogil:
            fits = pencil.pencil_in(self.numbering.vertex_at)
        return LearningSearch(pencil, self.seed) if fits else None
