"""What the baseline's searches share: their limits, and the test for a closed tour."""

from __future__ import annotations

import time
from array import array
from collections.abc import Iterable, Iterator
from typing import TypeVar

from knightcore.runtime import require_memory
from knightcore.runtime.outcomes import Limit, Stopped
from knighttour._board import Board, closes

CLOCK_INTERVAL = 2048  # Placements or squares between looks at the clock.

_Item = TypeVar("_Item")


class Deadline:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._end = time.monotonic() + timeout

    def has_passed(self) -> bool:
        return time.monotonic() >= self._end

    def stopped(self, path: list[int] | None = None, placements: int | None = None) -> Stopped:
        return Stopped(Limit.TIMEOUT, (self._timeout,), None if path is None else packed(path), placements)

    def watching(self, items: Iterable[_Item]) -> Iterator[_Item]:
        """The items, for as long as there is time."""
        for number, item in enumerate(items, 1):
            if number % CLOCK_INTERVAL == 0 and self.has_passed():
                raise self.stopped()
            yield item


def require_room(board: Board, bytes_per_square: int) -> None:
    require_memory(board.rows * board.cols * bytes_per_square)


def packed(path: list[int]) -> bytes:
    return array("i", path).tobytes()


def ends_agree(board: Board, first: int, last: int, closed: bool | None) -> bool:
    """Whether a tour with these ends is open or closed as asked."""
    if closed is None:
        return True
    return closed == closes(board, divmod(first, board.cols), divmod(last, board.cols))
