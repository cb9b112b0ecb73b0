"""The same searches in pure Python, to measure the compiled ones against.

They give the same tours, placements and errors. `backtrack` is always the literal search, so it has no
`prune`, `batched` or `threads`. `count` takes only a board, `start`, `closed` and `timeout`.

>>> import knighttour as kt
>>> backtrack(5) == kt.backtrack(5)
True
"""

from __future__ import annotations

from collections.abc import Iterable

from knightcore.runtime.outcomes import Unsolved
from knighttour._api.explain import public_error
from knighttour._api.problem import BoardOrPuzzle, as_problem
from knighttour._api.walks import as_request, as_ties, check_no_clues, run_walk
from knighttour._tour import Tour
from knighttour._validate.arguments import Move, as_limit, as_seconds
from knighttour._validate.squares import SquareLike
from knighttour.baseline import _literal, _warnsdorff

__all__ = ["backtrack", "count", "warnsdorff"]


def backtrack(
    board: BoardOrPuzzle = 8,
    start: SquareLike = (0, 0),
    *,
    order: str | Iterable[Move] = "down-first",
    closed: bool | None = None,
    max_placements: int | None = None,
    timeout: float | None = None,
) -> Tour:
    """The literal search of `knighttour.backtrack`, in pure Python.

    >>> backtrack(5, (0, 4), order="clockwise").placements
    288
    """
    limit = as_limit(max_placements, "max_placements", 1)
    return run_walk(_literal.literal, as_request(board, start, order, closed, timeout), limit)


def warnsdorff(
    board: BoardOrPuzzle = 8,
    start: SquareLike = (0, 0),
    *,
    order: str | Iterable[Move] = "down-first",
    closed: bool | None = None,
    ties: str = "order",
    seed: int | None = None,
    max_backtracks: int | None = 1_000_000,
    timeout: float | None = None,
) -> Tour:
    """`knighttour.warnsdorff` in pure Python.

    >>> warnsdorff(8).placements
    64
    """
    limit = as_limit(max_backtracks, "max_backtracks", 0)
    request = as_request(board, start, order, closed, timeout)
    return run_walk(_warnsdorff.warnsdorff, request, limit, *as_ties(ties, seed, request), prove_first=True)


def count(
    board: BoardOrPuzzle,
    start: SquareLike | None = None,
    *,
    closed: bool | None = None,
    timeout: float | None = None,
) -> int:
    """`knighttour.count` by plain enumeration, in pure Python.

    >>> count((3, 4))
    16
    """
    seconds = as_seconds(timeout)
    checked, problem = as_problem(board, start, closed=closed)
    check_no_clues(problem)
    try:
        return _literal.count(checked, problem.start if problem.pins else None, problem.closed, seconds)
    except Unsolved as outcome:
        raise public_error(outcome, problem) from None
