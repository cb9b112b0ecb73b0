# Only compiled code uses this layer. Python merely hands a Method on.

from typing import final

from typing_extensions import disjoint_base

from knightcore.model import Problem
from knightcore.runtime import Budget

@disjoint_base
class Method: ...

@final
class Graph: ...

@final
class Edges:
    def __init__(self, problem: Problem, budget: Budget, graph: Graph | None = None) -> None: ...

@final
class Cover:
    def __init__(self, edges: Edges) -> None: ...

@final
class Merger:
    def __init__(self, cover: Cover, rng: int) -> None: ...

@final
class Quotient:
    def __init__(self, whole: Edges) -> None: ...

@final
class SymmetricMerger:
    def __init__(self, whole: Merger) -> None: ...

@final
class Inference:
    def __init__(self, cover: Cover) -> None: ...

@final
class ExactSearch(Method):
    def __init__(self, problem: Problem, budget: Budget, seed: int = 0) -> None: ...
