"""The questions about finding tours, and the methods that table.py names for them.

The other two are in branches.pyx and sampling.pyx.
"""

cimport cython
from libc.stdint cimport int32_t, uint64_t

from knightcore.exact cimport Edges, ExactSearch, Method
from knightcore.model cimport CLOSED, Problem
from knightcore.runtime cimport Budget

from knightcore.clues import Deduction, GapSearch
from knightcore.diagram import LengthSearch, Narrowing, RandomTour

cdef enum:
    SMALL_PUZZLE = 150  # Unknown steps.


@cython.final
@cython.internal
cdef class AnyTour(Question):
    """A tour that keeps the problem's ends and runs of pins. It does not count steps."""

    cdef uint64_t seed

    def __init__(self, Problem problem, Budget budget, uint64_t seed):
        self.pose("any tour", problem, budget)
        self.seed = seed

    def exact_search(self):
        return ExactSearch(self.problem, self.budget, self.seed)

    def diagram(self):
        return RandomTour(Edges(self.problem, self.budget), memory_for_strip(self.problem.board), self.seed)


@cython.final
@cython.internal
cdef class TourInOrder(Question):
    """The first tour in a move order, from the problem's start."""

    cdef Method walk
    cdef object moves

    def __init__(self, Problem problem, moves, Method walk):
        self.pose("first tour", problem, walk.budget)
        self.walk, self.moves = walk, moves

    def pruned_walk(self):
        return self.walk

    def diagram(self):
        return Narrowing(Edges(self.problem, self.budget), memory_for_strip(self.problem.board), self.moves)


@cython.final
@cython.internal
cdef class Clues(Question):
    """Every tour of a problem with inner pins."""

    cdef object deduction
    cdef uint64_t seed
    cdef readonly int32_t unknown, mean_gap
    cdef readonly double mean_degree, mobility
    cdef readonly bint has_slack, has_gaps, is_symmetric, has_cases

    def __init__(self, Problem problem, Budget budget, uint64_t seed, deduction, bint has_cases):
        self.pose("clues", problem, budget)
        self.deduction, self.seed = deduction, seed
        self.unknown, self.mean_gap = deduction.unknown, deduction.mean_gap
        self.has_slack, self.mean_degree = deduction.has_slack, deduction.mean_degree
        self.mobility = self.mean_degree / problem.board.max_degree
        self.is_large = self.unknown > SMALL_PUZZLE
        self.has_gaps = len(problem.pins) + (problem.closure != CLOSED) >= 2
        self.is_symmetric, self.has_cases = problem.symmetry != 0, has_cases

    def learning(self):
        return self.deduction.learning()

    def annealing(self):
        return self.deduction.annealing()

    def routing(self):
        return self.deduction.routing()

    def gap_search(self):
        return GapSearch(self.problem, self.budget, self.seed)

    def cases(self):
        return Cases(self.problem, self.budget, self.seed)

    def diagram(self):
        return LengthSearch(Edges(self.problem, self.budget), memory_for_strip(self.problem.board), self.seed)


cdef Method finder_for(Question question):
    """The method that is first to find a tour, or None if there is no tour."""
    cdef Schedule schedule = Schedule(question)
    cdef bint found
    with nogil:
        found = schedule.advance()
    return schedule.seat.method if found else None


cdef bytes find_path(Problem problem, Budget budget, uint64_t seed):
    cdef Method finder = finder_for(AnyTour(problem, budget, seed))
    return None if finder is None else finder.path(problem.board.length)


def first_in_order(Problem problem not None, moves, Method walk not None):
    """`walk`, or another method that has found the first tour sooner. None if there is no tour."""
    return finder_for(TourInOrder(problem, moves, walk))


cdef Method clue_listing(Problem problem, Budget budget, uint64_t seed, bint has_cases):
    deduction = Deduction(problem, budget, seed)
    if deduction.is_settled:
        return deduction
    return Schedule(Clues(problem, budget, seed, deduction, has_cases), KnownTours(problem.board.length))
