from collections import deque
from typing import Any

from typing_extensions import Self, disjoint_base

@disjoint_base
class TourBase:
    _board: Any
    _data: bytes
    _placements: int | None

@disjoint_base
class TourIteratorBase:
    def __init__(self, kind: type[TourBase], board: object) -> None: ...
    @property
    def _paths(self) -> deque[bytes]: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> Any: ...
