"""What a picture needs to know of a tour."""

from __future__ import annotations

from typing import Protocol, overload

from knighttour._board import Board
from knighttour._validate.squares import Square


class Route(Protocol):
    _data: bytes

    @property
    def board(self) -> Board: ...
    @property
    def is_closed(self) -> bool: ...
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, step: int) -> Square: ...
    @overload
    def __getitem__(self, step: slice) -> list[Square]: ...
