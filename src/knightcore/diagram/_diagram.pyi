from collections.abc import Sequence
from typing import final

from knightcore.exact._exact import Edges, Method
from knightcore.model import Problem
from knightcore.runtime import Budget, MemoryLimit

@final
class DiagramListing(Method):
    def __init__(self, edges: Edges, memory: MemoryLimit) -> None: ...

@final
class RandomTour(Method):
    def __init__(self, edges: Edges, memory: MemoryLimit, seed: int) -> None: ...

@final
class Narrowing(Method):
    def __init__(self, edges: Edges, memory: MemoryLimit, moves: Sequence[tuple[int, int]]) -> None: ...

@final
class LengthSearch(Method):
    def __init__(self, edges: Edges, memory: MemoryLimit, seed: int) -> None: ...

@final
class Draws(Method):
    def __init__(self, problem: Problem, budget: Budget, memory: MemoryLimit, seed: int) -> None: ...
    @property
    def lacks_memory(self) -> bool: ...
    @property
    def has_stage(self) -> bool: ...
    @property
    def can_improve(self) -> bool: ...
    def improve(self, precision: int = ...) -> None: ...

@final
class Refining(Method):
    def __init__(self, draws: Draws) -> None: ...
