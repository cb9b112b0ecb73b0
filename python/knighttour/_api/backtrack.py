"""The classroom searches: backtracking in a move order, and Warnsdorff's rule."""

from __future__ import annotations

from collections.abc import Iterable

from knightcore import backtrack as searches
from knightcore.backtrack.ties import Ties
from knightcore.runtime import Budget
from knightcore.runtime.outcomes import Unsolved
from knighttour._api.explain import START_WORKS, public_error
from knighttour._api.problem import BoardOrPuzzle
from knighttour._api.walks import Request, as_request, as_ties, run_walk
from knighttour._tour import Tour, new_tour
from knighttour._validate.arguments import Move, as_flag, as_limit, as_threads
from knighttour._validate.naming import spelled
from knighttour._validate.squares import SquareLike


def backtrack(
    board: BoardOrPuzzle = 8,
    start: SquareLike = (0, 0),
    *,
    order: str | Iterable[Move] = "down-first",
    closed: bool | None = None,
    prune: bool = True,
    batched: bool = True,
    threads: int | None = 1,
    max_placements: int | None = None,
    timeout: float | None = None,
) -> Tour:
    """Return the first tour that depth-first search meets in a move order. It is the same in every release.

    `order` is a name, or all the piece's (drow, dcol) moves. For any piece, the names sort its moves:

    - "down-first" puts the moves that go up last. Within each group, those that cross more rows come first,
      and equal ones go from left to right.
    - "clockwise" goes by the angle from straight up, and then takes the shorter move first.

    `prune=True` skips the branches that provably hold no tour. `prune=False` is the literal search, which
    returns the same tour with no short cut. It does not even notice that a piece such as the camel cannot
    reach the whole board, so give it a limit. `max_placements`, `batched=False` and `threads` need it.

    The literal search counts its placements: each time that it puts the piece on a square, the start
    included. At `max_placements` or the `timeout` it raises GaveUpError. The error's `path` is the walk from
    which the next placement would be made, so a dead end has already been taken back.

    The placements are made in batches, which `threads` share. None is all usable cores, and at most 256 run.
    `batched=False` makes them one at a time on one thread, as a classroom program does. Both change only the
    time. A piece that can keep its colour, such as the king, always makes them one at a time.

    `board` may have holes. It may be a Puzzle only if its one clue is a 1 on `start`.

    >>> backtrack(8, (2, 0)).grid[0]
    [43, 50, 47, 38, 57, 52, 61, 32]
    >>> backtrack(5, (2, 4), prune=False, batched=False).placements
    82023
    """
    request = as_request(board, start, order, closed, timeout)
    limit = as_limit(max_placements, "max_placements", 1)
    prune, batched, workers = as_flag(prune, "prune"), as_flag(batched, "batched"), as_threads(threads)
    _check_together(prune, batched, threads is None or workers > 1, max_placements is not None)
    if not prune:
        return run_walk(_literal, request, limit, batched, workers)
    budget = Budget(request.timeout)
    try:
        return new_tour(request.board, searches.pruned(request.problem, request.moves, budget))
    except Unsolved as outcome:
        advice = START_WORKS if request.is_start_free else ""
        raise public_error(outcome, request.problem, budget, advice) from None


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
    """Search depth first, trying the move with the fewest onward moves first.

    `board`, `order` and `closed` are as for `backtrack`. `ties` chooses among equally good moves, and what is
    still tied goes by `order`:

    - "order" leaves the choice to `order`.
    - "pohl" takes the square whose own unvisited neighbours have the fewest onward moves in total.
    - "roth" takes the square furthest from the centre.
    - "squirrel-cull" ignores `order`, and uses orders of its own that change at set squares. It is only for
      the knight, on a square board without holes, from (0, 0).
    - "random" gives each the same chance. Only this rule uses `seed`, and None takes a fresh seed.

    It applies the quick proofs first, and backtracks when stuck, so a NoTourError is a proof. It raises
    GaveUpError rather than take back more than `max_backtracks` moves: 0 is the classic greedy rule, and None
    is no limit.

    The rule suits some pieces badly. For the zebra and the giraffe, it often gives up where `backtrack` finds
    a tour.

    >>> warnsdorff(8, "a1", max_backtracks=0).placements
    64
    >>> warnsdorff(200, ties="roth", max_backtracks=0).placements
    40000
    """
    limit = as_limit(max_backtracks, "max_backtracks", 0)
    request = as_request(board, start, order, closed, timeout)
    return run_walk(_warnsdorff, request, limit, *as_ties(ties, seed, request), prove_first=True)


def _check_together(prune: bool, batched: bool, threaded: bool, limited: bool) -> None:
    """Refuse an argument that the chosen search would ignore."""
    if prune and limited:
        rule = spelled("max_placements needs prune=False", "--max-placements needs --no-prune")
        raise ValueError(f"{rule}: the pruned search counts no placements")
    if prune and not batched:
        rule = spelled("batched=False needs prune=False", "--no-batches needs --no-prune")
        raise ValueError(f"{rule}: only the literal search has batches")
    if prune and threaded:
        rule = spelled("threads needs prune=False", "--threads needs --no-prune")
        raise ValueError(f"{rule}: the pruned search runs on one thread")
    if threaded and not batched:
        rule = spelled("batched=False needs threads=1", "--no-batches does not go with --threads")
        raise ValueError(f"{rule}: it is the batches that threads share")


def _literal(request: Request, max_placements: int, batched: bool, threads: int) -> tuple[bytes, int]:
    budget = Budget(request.timeout)
    return searches.literal(request.problem, request.moves, budget, max_placements, batched, threads)


def _warnsdorff(request: Request, max_backtracks: int, ties: Ties, seed: int) -> tuple[bytes, int]:
    return searches.warnsdorff(
        request.problem, request.moves, Budget(request.timeout), max_backtracks, ties, seed
    )
