from knightcore.counting.steps import Step
from knightcore.runtime import Workers

def count_by_halves(
    top: list[Step],
    bottom: list[Step] | None,
    facing: dict[int, int],
    shares: tuple[list[float], list[float], float],
    sizes: tuple[list[int], list[int]],
    workers: Workers,
) -> int: ...
