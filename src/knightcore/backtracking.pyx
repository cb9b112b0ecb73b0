"""The searches that are defined by a move order."""

from libc.stdint cimport int64_t

from knightcore.budget cimport Budget
from knightcore.gridwalk cimport GridWalk
from knightcore.problem cimport Problem
from knightcore.smallwalk cimport SmallWalk, fits_small_walk


def literal(Problem problem not None, moves, int64_t max_placements, Budget budget not None):
    """The first tour and its placements, by depth-first search with no short cut."""
    walk = SmallWalk(problem, moves) if fits_small_walk(problem.board) else GridWalk(problem, moves, budget)
    return walk.run(budget, max_placements)


def warnsdorff(Problem problem not None, moves, int64_t max_backtracks, Budget budget not None):
    """The same, trying the move with the fewest onward moves first."""
    return GridWalk(problem, moves, budget, True, max_backtracks).run(budget)
