from collections.abc import Sequence

from knightcore.model import Problem
from knightcore.runtime import Budget

def literal(
    problem: Problem, moves: Sequence[tuple[int, int]], max_placements: int, budget: Budget
) -> tuple[bytes, int]: ...
def warnsdorff(
    problem: Problem, moves: Sequence[tuple[int, int]], max_backtracks: int, budget: Budget
) -> tuple[bytes, int]: ...
def pruned(problem: Problem, moves: Sequence[tuple[int, int]], budget: Budget) -> bytes: ...
