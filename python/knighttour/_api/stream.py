"""The iterator that hands out what the core finds in batches."""

from __future__ import annotations

from _thread import RLock
from collections import deque
from collections.abc import Callable, Iterator
from typing import TypeVar

from knightcore.model import Problem
from knightcore.runtime.outcomes import Unsolved
from knighttour._api.explain import public_error

_Item = TypeVar("_Item")


class Stream(Iterator[_Item]):
    """Not a generator: that would end for good at its first error, as if nothing were left.

    `add(queue, *arguments)` puts more items in the queue, and returns whether any were left.
    """

    __slots__ = ("_add", "_arguments", "_lock", "_problem", "_ready", "_refilling")

    def __init__(self, problem: Problem, add: Callable[..., bool], *arguments: object) -> None:
        self._problem, self._add, self._arguments = problem, add, arguments
        self._ready: deque[_Item] = deque()
        try:
            self._lock = RLock()
        except RuntimeError:  # That is how CPython reports a lock that it cannot allocate.
            raise MemoryError from None
        self._refilling = False

    def __next__(self) -> _Item:
        while True:
            try:
                return self._ready.popleft()  # Atomic, so threads never get the same item.
            except IndexError:
                pass
            if not self._refill():
                raise StopIteration

    def _refill(self) -> bool:
        with self._lock:
            if self._refilling:
                raise RuntimeError(
                    "a signal handler cannot take a tour from the iterator that it interrupted"
                )
            try:
                self._refilling = True
                return bool(self._ready) or self._add(self._ready, *self._arguments)
            except Unsolved as outcome:
                raise public_error(outcome, self._problem) from None
            finally:
                self._refilling = False
