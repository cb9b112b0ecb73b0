from knightcore.budget import Budget
from knightcore.problem import Problem

def split(problem: Problem, parts: int, budget: Budget) -> list[tuple[int, ...]]: ...
