"""The classroom searches, event by event."""

from __future__ import annotations

from collections.abc import Iterable

from knightcore.backtrack.ties import Ties
from knighttour._api.problem import BoardOrPuzzle
from knighttour._api.walks import as_request, as_ties
from knighttour._output.watching.search import METHODS, Search
from knighttour._trace import Trace, new_trace
from knighttour._validate.arguments import Move, as_limit, wrong
from knighttour._validate.naming import option, spelled
from knighttour._validate.squares import SquareLike


def trace(
    board: BoardOrPuzzle = 8,
    start: SquareLike = (0, 0),
    *,
    method: str = "literal",
    order: str | Iterable[Move] = "down-first",
    closed: bool | None = None,
    ties: str = "order",
    seed: int | None = None,
    max_placements: int | None = 10_000,
) -> Trace:
    """Return a search to iterate over or to watch: each placement, and each move taken back.

    `board`, `order` and `closed` are as for `backtrack`. `method` is one of:

    - "literal", the search of `backtrack(prune=False)`.
    - "warnsdorff", the search of `warnsdorff(max_backtracks=None)`, with its `ties` and `seed`. Where a quick
      proof would spare `warnsdorff` the search, the trace still shows the search fail.
    - "pruned", which skips each move that leads to no tour. It takes back only the start, if there is no
      tour.

    The trace ends at the tour, when the start itself is taken back, or at `max_placements`, where None is no
    limit.

    >>> search = trace(5, (2, 4), max_placements=None)
    >>> sum(event.action == "place" for event in search)
    82023
    >>> trace(5, "a5", method="pruned").save("search.html")
    """
    if not isinstance(method, str) or method not in METHODS:
        kind = ValueError if isinstance(method, str) else TypeError
        raise wrong(kind, "method", f"one of {', '.join(map(repr, METHODS))}", method)
    request = as_request(board, start, order, closed, None)
    rule, number = as_ties(ties, seed, request)
    if method != "warnsdorff" and rule is not Ties.ORDER:
        needed = spelled("method='warnsdorff'", "--method warnsdorff")
        raise ValueError(f"{option('ties')} needs {needed}: the other methods go by the move order alone")
    limit = None if max_placements is None else as_limit(max_placements, "max_placements", 1)
    start_square = divmod(request.problem.start, request.board.cols)
    return new_trace(
        Search(
            request.board, start_square, request.problem.closed, request.moves, method, rule, number, limit
        )
    )
