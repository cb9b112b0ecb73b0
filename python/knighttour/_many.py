"""Many tours: listing them, counting them, and splitting the work."""

from __future__ import annotations

from _thread import RLock
from collections.abc import Callable, Iterator

from knightcore import counting, splitting
from knightcore.bases import TourIteratorBase
from knightcore.budget import Budget
from knightcore.crew import Crew
from knightcore.listing import Listing
from knightcore.outcomes import Unsolved
from knightcore.problem import Problem
from knightcore.resources import free_memory, usable_cores
from knighttour._arguments import as_budget, as_flag, as_integer, as_limit, wrong
from knighttour._board import Board
from knighttour._explain import public_error
from knighttour._problem import BoardOrPuzzle, Clues, Prefix, as_problem
from knighttour._squares import Square, SquareLike
from knighttour._tour import Tour

_MOST_THREADS = 256


def tours(
    board: BoardOrPuzzle,
    start: SquareLike | None = None,
    *,
    end: SquareLike | None = None,
    closed: bool | None = None,
    prefix: Prefix | None = None,
    clues: Clues | None = None,
    directed: bool = True,
    timeout: float | None = None,
) -> Iterator[Tour]:
    """Yield each tour that `count` counts, once, lazily and in no promised order.

    `timeout` limits the wait for each tour. After a GaveUpError or Ctrl-C, `next` carries on.

    >>> [tour.squares[-1] for tour in tours((3, 4), "a3", end="a2")]
    ['a2']
    """
    budget = as_budget(timeout)
    checked, problem = as_problem(board, start, end, closed, prefix, clues)
    return _Tours(checked, problem, Listing(problem, _as_directed(directed, problem), budget))


def count(
    board: BoardOrPuzzle,
    start: SquareLike | None = None,
    *,
    end: SquareLike | None = None,
    closed: bool | None = None,
    prefix: Prefix | None = None,
    clues: Clues | None = None,
    directed: bool = True,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Callable[[int, int], object] | None = None,
    timeout: float | None = None,
) -> int:
    """Return the exact number of tours.

    Every numbering is its own tour, except that with `closed=True` and no other constraint, a cycle
    counts once in each direction. `directed=False` takes a tour and its reverse as one.

    `threads` defaults to the usable cores, and `max_memory`, in bytes, to three quarters of what is free.
    A count that needs more raises GaveUpError. `progress(done, total)` is called from the calling thread.

    >>> count(5), count(6, closed=True, directed=False)
    (1728, 9862)
    """
    budget = as_budget(timeout)
    _, problem = as_problem(board, start, end, closed, prefix, clues)
    is_directed = _as_directed(directed, problem)
    if progress is not None and not callable(progress):
        raise wrong(TypeError, "progress", "a function of (done, total), or None", progress)
    workers = usable_cores() if threads is None else min(as_integer(threads, "threads", 1), _MOST_THREADS)
    free = free_memory()
    memory = (
        free // 4 * 3 if max_memory is None else min(as_limit(max_memory, "max_memory", 0), free // 10 * 9)
    )
    crew = Crew(budget, workers, memory, progress)
    try:
        total = counting.count(problem, is_directed, crew)
    except Unsolved as outcome:
        raise public_error(outcome, problem) from None
    crew.finish()
    return total


def split(
    board: BoardOrPuzzle,
    start: SquareLike | None = None,
    *,
    parts: int,
    end: SquareLike | None = None,
    closed: bool | None = None,
    prefix: Prefix | None = None,
    clues: Clues | None = None,
) -> list[list[Square]]:
    """Return prefixes such that each tour of the same call to `tours` begins with exactly one.

    There are at least `parts` of them where the search has that many. Pass each as `prefix`, with the
    other constraints, to `tours` or `count` in any process.

    >>> prefixes = split(6, closed=True, parts=10)
    >>> sum(count(6, closed=True, prefix=prefix) for prefix in prefixes)
    19724
    """
    checked, problem = as_problem(board, start, end, closed, prefix, clues)
    prefixes = splitting.split(problem, as_limit(as_integer(parts, "parts", 1), "parts", 1), Budget())
    return [[divmod(square, checked.cols) for square in squares] for squares in prefixes]


def _as_directed(directed: object, problem: Problem) -> bool:
    is_directed = as_flag(directed, "directed")
    if not is_directed and problem.pins:
        raise ValueError(
            "directed must be True with start, end, prefix or clues, which give a tour its direction"
        )
    return is_directed


class _Tours(TourIteratorBase):
    """Not a generator: that would end for good at its first error, as if no tour were left."""

    __slots__ = ("_listing", "_lock", "_problem", "_refilling")

    def __init__(self, board: Board, problem: Problem, listing: Listing) -> None:
        super().__init__(Tour, board)
        self._problem, self._listing = problem, listing
        try:
            self._lock = RLock()
        except RuntimeError:  # That is how CPython reports a lock that it cannot allocate.
            raise MemoryError from None
        self._refilling = False

    def _refill(self) -> bool:
        with self._lock:
            if self._refilling:
                raise RuntimeError(
                    "a signal handler cannot take a tour from the iterator that it interrupted"
                )
            try:
                self._refilling = True
                return bool(self._paths) or self._listing.add_batch(self._paths)
            except Unsolved as outcome:
                raise public_error(outcome, self._problem) from None
            finally:
                self._refilling = False
