from collections.abc import Callable
from typing import final

from typing_extensions import disjoint_base

@final
class Budget:
    def __init__(self, timeout: float = ...) -> None: ...
    def restart(self) -> None: ...
    def check(self) -> None: ...

@final
class Arena: ...

def require_memory(size: int) -> int: ...

@disjoint_base
class Job: ...

@final
class Workers:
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
