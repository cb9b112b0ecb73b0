from collections.abc import Callable
from typing import final

from typing_extensions import disjoint_base

from knightcore.budget import Budget

@disjoint_base
class Job: ...

@final
class Crew:
    def __init__(
        self,
        budget: Budget,
        threads: int,
        max_memory: int,
        progress: Callable[[int, int], object] | None,
        vectorized: bool = True,
    ) -> None: ...
    @property
    def budget(self) -> Budget: ...
    def finish(self) -> None: ...
