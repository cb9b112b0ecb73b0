from collections import deque
from typing import final

from knightcore.budget import Budget
from knightcore.problem import Problem

@final
class Listing:
    def __init__(self, problem: Problem, directed: bool, budget: Budget) -> None: ...
    def add_batch(self, paths: deque[bytes]) -> bool: ...
