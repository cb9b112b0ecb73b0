"""The classroom searches: backtracking in a move order, and Warnsdorff's rule."""

from __future__ import annotations

from collections.abc import Iterable

from knightcore import backtracking
from knightcore.budget import Budget
from knighttour._arguments import Move, as_limit
from knighttour._problem import BoardOrPuzzle
from knighttour._squares import SquareLike
from knighttour._tour import Tour
from knighttour._walks import Request, as_request, run_walk


def backtrack(
    board: BoardOrPuzzle = 8,
    start: SquareLike = (0, 0),
    *,
    order: str | Iterable[Move] = "down-first",
    closed: bool | None = None,
    max_placements: int | None = None,
    timeout: float | None = None,
) -> Tour:
    """Return the first tour that depth-first search meets in a move order.

    >>> backtrack(5).squares[:3]
    ['a5', 'b3', 'a1']
    """
    limit = as_limit(max_placements, "max_placements", 1)
    return run_walk(_literal, as_request(board, start, order, closed, timeout), limit)


def warnsdorff(
    board: BoardOrPuzzle = 8,
    start: SquareLike = (0, 0),
    *,
    order: str | Iterable[Move] = "down-first",
    closed: bool | None = None,
    max_backtracks: int | None = 1_000_000,
    timeout: float | None = None,
) -> Tour:
    """Search depth first, trying the move with the fewest onward moves first, ties by `order`.

    It applies the quick proofs first, and backtracks when stuck, so a NoTourError is a proof.
    It raises GaveUpError rather than take back more than `max_backtracks` moves: 0 is the classic
    greedy rule, and None is no limit.

    >>> warnsdorff(8, "a1", max_backtracks=0).placements
    64
    """
    limit = as_limit(max_backtracks, "max_backtracks", 0)
    return run_walk(_warnsdorff, as_request(board, start, order, closed, timeout), limit, prove_first=True)


def _literal(request: Request, max_placements: int) -> tuple[bytes, int]:
    return backtracking.literal(request.problem, request.moves, max_placements, Budget(request.timeout))


def _warnsdorff(request: Request, max_backtracks: int) -> tuple[bytes, int]:
    return backtracking.warnsdorff(request.problem, request.moves, max_backtracks, Budget(request.timeout))
