from typing import final

from knightcore.counting.steps import Step
from knightcore.runtime import MemoryLimit, Workers

@final
class Patterns:
    def __new__(cls, memory: MemoryLimit) -> Patterns: ...

def count_by_halves(
    top: list[Step],
    bottom: list[Step] | None,
    facing: dict[int, int],
    shares: tuple[list[float], list[float], float],
    sizes: tuple[list[int], list[int]],
    workers: Workers,
) -> int: ...
