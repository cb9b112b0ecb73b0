from collections.abc import Sequence
from typing import final

from knightcore.exact._exact import Enumeration
from knightcore.model import Problem
from knightcore.runtime import Budget

@final
class Turn: ...

@final
class Draws(Enumeration): ...

@final
class EdgeListing(Enumeration):
    def __init__(self, problem: Problem, budget: Budget, least_end: int = 0) -> None: ...

@final
class StripClueListing(Enumeration):
    def __init__(self, problem: Problem, budget: Budget, seed: int = 0) -> None: ...

def find_path(problem: Problem, budget: Budget, seed: int) -> bytes: ...
def find_in_order(
    search: object, problem: Problem, moves: Sequence[tuple[int, int]], budget: Budget
) -> bytes: ...
def with_diagram(search: Enumeration, problem: Problem, budget: Budget, seed: int = 0) -> Enumeration: ...
