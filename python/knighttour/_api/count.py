"""The number of tours."""

from __future__ import annotations

from collections.abc import Callable

from knightcore import dispatch
from knightcore.runtime import Workers
from knightcore.runtime.outcomes import Unsolved
from knightcore.runtime.system import free_memory, usable_cores
from knighttour._api.explain import public_error
from knighttour._api.moves import Moves, SymmetryName
from knighttour._api.problem import BoardOrPuzzle, Clues, Prefix, as_directed, as_problem
from knighttour._validate.arguments import as_budget, as_integer, as_limit, wrong
from knighttour._validate.squares import SquareLike

_MOST_THREADS = 256


def count(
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
    _, problem = as_problem(
        board, start, end, closed, prefix, clues, budget, symmetry=symmetry, using=using, avoiding=avoiding
    )
    is_directed = as_directed(directed, problem)
    if progress is not None and not callable(progress):
        raise wrong(TypeError, "progress", "a function of (done, total), or None", progress)
    cores = usable_cores() if threads is None else min(as_integer(threads, "threads", 1), _MOST_THREADS)
    workers = Workers(budget, cores, as_max_memory(max_memory), progress)
    try:
        total = dispatch.count(problem, is_directed, workers)
    except Unsolved as outcome:
        raise public_error(outcome, problem) from None
    workers.finish()
    return total


def as_max_memory(max_memory: object) -> int:
    free = free_memory()
    return free // 4 * 3 if max_memory is None else min(as_limit(max_memory, "max_memory", 0), free // 10 * 9)
