"""The searches that are defined by a move order. The wrapper calls these."""

from libc.stdint cimport INT64_MAX, int64_t, uint64_t

from knightcore.model cimport Problem
from knightcore.proofs cimport check_quickly
from knightcore.runtime cimport Budget

from knightcore.proofs import plainest_proof


def literal(Problem problem not None, moves, Budget budget not None, int64_t max_placements,
            bint batched=True, int threads=1, int max_bits=512):
    """The first tour and its placements, by backtracking with no short cut. `max_bits` declines wider vectors."""
    if not batched or not problem.board.changes_colour:  # A batch keeps the two colours apart.
        return Walk(problem, moves, budget).run(budget, max_placements)
    cdef int vector_bits = min(max_bits, VECTOR_BITS)
    if threads > 1:
        return SharedWalk(problem, moves, budget, vector_bits, threads).run(budget, max_placements)
    return LiteralWalk(problem, moves, budget, vector_bits).run(budget, max_placements)


def pruned(Problem problem not None, moves, Budget budget not None):
    """The same tour, skipping the branches that provably hold none."""
    check_quickly(problem)
    if problem.board.length == 1:
        return Walk(problem, moves, budget).path()
    path = FirstTour(problem, moves, budget).first_steps(problem.board.length)
    if path is None:
        raise plainest_proof(problem, budget)
    return path


def warnsdorff(Problem problem not None, moves, Budget budget not None, int64_t max_backtracks, ties, uint64_t seed):
    """The first tour and its placements, by backtracking that tries the most constrained square first."""
    cdef WarnsdorffWalk walk = WarnsdorffWalk(problem, moves, budget, ties, seed)
    walk.max_backtracks = max_backtracks
    return walk.run(budget, INT64_MAX)
