"""The number of tours."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from knightcore import dispatch
from knightcore.runtime import Workers
from knightcore.runtime.outcomes import Unsolved
from knightcore.runtime.system import free_memory, usable_cores, within_free_memory
from knighttour._api.explain import public_error
from knighttour._api.moves import Moves, SymmetryName
from knighttour._api.problem import BoardOrPuzzle, Clues, Prefix, as_directed, as_distinct, as_problem
from knighttour._validate.arguments import as_budget, as_limit, as_threads, wrong
from knighttour._validate.squares import SquareLike

if TYPE_CHECKING:
    from concurrent.futures import Executor

_LEAST_FOR_EACH_PART = 512 << 20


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
    distinct: bool = False,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Callable[[int, int], object] | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
) -> int:
    """Return the exact number of tours that `tours` would yield. The constraints are those of `solve`.

    Every numbering is its own tour, with one exception. With `closed=True` and no `start`, `end`, `prefix` or
    `clues`, a cycle counts once in each direction. `directed=False` takes a tour and its reverse as one, and
    cannot go with those four. `distinct=True` also takes a tour's images under the board's symmetries as one.
    It goes only with `closed` and `symmetry`, and `directed` then makes no difference.

    `threads` defaults to the usable cores, and does not change the result. `max_memory`, in bytes, limits the
    resident memory that the count adds to the process. A fifth of it, up to 64 MB, is left for Python. It
    defaults to three quarters of what is free, and is capped at nine tenths.

    A count that needs more memory runs in passes. If other programs take memory meanwhile, the current pass
    is cut smaller and begun again. It raises GaveUpError if it has under 256 MB for the passes, or if they
    would take over a day. This rests on a forecast of the memory, which is usually within a factor of two for
    the knight, but can be off by ten or more for other pieces. So a clear case is refused at once, and a
    doubtful one is judged again after its first pass.

    A count that is out of reach also raises GaveUpError. Its `limit` is "max_memory", or "timeout" where
    there are too many tours to count one by one. The reach is:

    - For the knight, boards up to 8 wide. For another piece, the cost depends on the short side times the
      longest leap. A king's closed tours take seconds up to 10 wide, and a wazir's up to 16 wide. Open tours
      cost far more. A long leaper such as the zebra needs a narrow board, or few tours.
    - With `clues`, about 10**11 tours.
    - With both `distinct` and `symmetry`, about 10**9 closed tours, where those that have a second symmetry
      must be picked from a listing.

    `progress(done, total)` is called from the calling thread, at most ten times a second and once at the end.
    `done` never falls, and grows about evenly with time over all the passes.

    With an `executor`, the count is cut into parts that run on it. `threads` and `max_memory` then hold for
    each part. They default to one thread, and to one core's share of this machine's memory but at least 512
    MB. An executor does not say how many workers it has, so the limit of a day supposes eight.

    >>> count(5), count(6, closed=True, directed=False)
    (1728, 9862)
    >>> count(5, distinct=True)
    112
    """
    budget = as_budget(timeout)
    _, problem = as_problem(
        board, start, end, closed, prefix, clues, budget, symmetry=symmetry, using=using, avoiding=avoiding
    )
    is_directed = as_directed(directed, problem)
    is_distinct = as_distinct(distinct, problem)
    if progress is not None and not callable(progress):
        raise wrong(TypeError, "progress", "a function of (done, total), or None", progress)
    if executor is not None:
        _check_executor(executor)
    workers = Workers(budget, *_resources(threads, max_memory, executor is not None), progress, executor)
    try:
        total = dispatch.count(problem, is_directed, is_distinct, workers)
    except Unsolved as outcome:
        raise public_error(outcome, problem) from None
    workers.finish()
    return total


def as_max_memory(max_memory: object) -> int:
    if max_memory is None:
        return free_memory() // 4 * 3
    return within_free_memory(as_limit(max_memory, "max_memory", 0))


def _check_executor(executor: object) -> None:
    from concurrent.futures import Executor

    if not isinstance(executor, Executor):
        expected = "a concurrent.futures.Executor, such as Dask's client.get_executor(), or None"
        raise wrong(TypeError, "executor", expected, executor)


def _resources(threads: object, max_memory: object, is_for_each_part: bool) -> tuple[int, int]:
    """The threads and the memory. By default, a part on an executor gets what one core here would."""
    cores = 1 if threads is None and is_for_each_part else as_threads(threads)
    if not is_for_each_part:
        return cores, as_max_memory(max_memory)
    if max_memory is None:
        return cores, max(as_max_memory(None) // usable_cores(), _LEAST_FOR_EACH_PART)
    return cores, as_limit(max_memory, "max_memory", 0)  # What is free is for the part's machine to say.
