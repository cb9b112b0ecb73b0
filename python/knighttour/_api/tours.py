"""All tours of a problem, one after another."""

from __future__ import annotations

from _thread import RLock
from collections import deque
from collections.abc import Iterator

from knightcore.dispatch import Listing
from knightcore.model import Problem
from knightcore.runtime.outcomes import Unsolved
from knighttour._api.explain import public_error
from knighttour._api.moves import Moves, SymmetryName
from knighttour._api.problem import BoardOrPuzzle, Clues, Prefix, as_directed, as_problem
from knighttour._board import Board
from knighttour._tour import Tour
from knighttour._validate.arguments import as_budget
from knighttour._validate.squares import SquareLike


def tours(
    board: BoardOrPuzzle,
    start: SquareLike | None = None,
    *,
    end: SquareLike | None = None,
    closed: bool | None = None,
    prefix: Prefix | None = None,
    clues: Clues | None = None,
    symmetry: SymmetryName | None = None,
    using: Moves | None = None,
    avoiding: Moves | None = None,
    directed: bool = True,
    timeout: float | None = None,
) -> Iterator[Tour]:
    """Yield each tour that `count` counts, once, lazily and in no promised order.

    `timeout` limits the wait for each tour. After a GaveUpError or Ctrl-C, `next` carries on.

    >>> [tour.squares[-1] for tour in tours((3, 4), "a3", end="a2")]
    ['a2']
    """
    budget = as_budget(timeout)
    checked, problem = as_problem(
        board, start, end, closed, prefix, clues, budget, symmetry=symmetry, using=using, avoiding=avoiding
    )
    return _Tours(checked, problem, Listing(problem, as_directed(directed, problem), budget))


class _Tours(Iterator[Tour]):
    """Not a generator: that would end for good at its first error, as if no tour were left."""

    __slots__ = ("_board", "_listing", "_lock", "_problem", "_ready", "_refilling")

    def __init__(self, board: Board, problem: Problem, listing: Listing) -> None:
        self._board, self._problem, self._listing = board, problem, listing
        self._ready: deque[Tour] = deque()
        try:
            self._lock = RLock()
        except RuntimeError:  # That is how CPython reports a lock that it cannot allocate.
            raise MemoryError from None
        self._refilling = False

    def __next__(self) -> Tour:
        while True:
            try:
                return self._ready.popleft()  # Atomic, so threads never get the same tour.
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
                return bool(self._ready) or self._listing.add_batch(self._ready, Tour, self._board)
            except Unsolved as outcome:
                raise public_error(outcome, self._problem) from None
            finally:
                self._refilling = False
