from collections.abc import Sequence
from typing import TypeAlias, final

from knightcore.backtrack.ties import Ties
from knightcore.model import Problem
from knightcore.runtime import Budget

_Moves: TypeAlias = Sequence[tuple[int, int]]

CODES_PER_ACTION: int
VECTOR_BITS: int

def literal(
    problem: Problem,
    moves: _Moves,
    budget: Budget,
    max_placements: int,
    batched: bool = ...,
    threads: int = ...,
    max_bits: int = ...,
) -> tuple[bytes, int]: ...
def pruned(problem: Problem, moves: _Moves, budget: Budget) -> bytes: ...
def warnsdorff(
    problem: Problem, moves: _Moves, budget: Budget, max_backtracks: int, ties: Ties, seed: int
) -> tuple[bytes, int]: ...

@final
class Population:
    def __init__(self, problem: Problem, moves: _Moves, budget: Budget, size: int, seed: int) -> None: ...
    def sample(self) -> tuple[float, int]: ...

@final
class Tracer:
    def __init__(
        self,
        problem: Problem,
        moves: _Moves,
        budget: Budget,
        max_placements: int,
        prunes: bool,
        ties: Ties | None,
        seed: int,
    ) -> None: ...
    def read(self, turns: int) -> bytes: ...

def can_be_completed(problem: Problem, budget: Budget, work: int) -> bool | None: ...
def cut_off_squares(problem: Problem) -> list[int]: ...
