"""The searches that are defined by a move order."""

from libc.stdint cimport int64_t

from knightcore.model cimport Problem
from knightcore.proofs cimport check_quickly
from knightcore.runtime cimport Budget

from knightcore.proofs import plainest_proof


def literal(Problem problem not None, moves, int64_t max_placements, Budget budget not None):
    """The first tour and its placements, by depth-first search with no short cut."""
    walk = SmallWalk(problem, moves) if fits_small_walk(problem.board) else GridWalk(problem, moves, budget)
    return walk.run(budget, max_placements)


def pruned(Problem problem not None, moves, Budget budget not None):
    """The same tour, skipping the branches that provably hold none."""
    check_quickly(problem)
    if problem.board.length == 1:
        return literal(problem, moves, 1, budget)[0]
    path = first_in_order(problem, moves, budget)
    if path is None:
        raise plainest_proof(problem, budget)
    return path


def warnsdorff(Problem problem not None, moves, int64_t max_backtracks, Budget budget not None):
    """Depth-first search that tries the move with the fewest onward moves first."""
    return GridWalk(problem, moves, budget, True, max_backtracks).run(budget)
