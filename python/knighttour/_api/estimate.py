"""How long the classroom search would take."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from knightcore.backtrack import estimation
from knightcore.runtime import Budget
from knightcore.runtime.outcomes import Stopped
from knighttour._api.explain import public_error
from knighttour._api.problem import BoardOrPuzzle
from knighttour._api.walks import as_request, as_seed_or_fresh
from knighttour._validate.arguments import Move
from knighttour._validate.squares import SquareLike


class Estimate(NamedTuple):
    """A number of placements, and its relative standard error, which is 0.0 only if the number is exact.

    >>> estimate(5, (2, 4))
    Estimate(placements=82023, error=0.0)
    """

    placements: int
    error: float

    def __repr__(self) -> str:
        try:
            placements = str(self.placements)
        except ValueError:  # Python refuses to print thousands of digits.
            placements = f"{Decimal(self.placements):.3e}"
        return f"Estimate(placements={placements}, error={self.error!r})"


Estimate.__module__ = "knighttour"


def estimate(
    board: BoardOrPuzzle = 8,
    start: SquareLike = (0, 0),
    *,
    order: str | Iterable[Move] = "down-first",
    closed: bool | None = None,
    seed: int | None = 0,
    timeout: float | None = None,
) -> Estimate:
    """Say how many placements `backtrack(prune=False)` would make, whether or not there is a tour.

    `board`, `order` and `closed` are as for `backtrack`. Up to a million placements are counted exactly. More
    are estimated from a sample, which is the same on every machine for the same `seed`. The true figure is
    nearly always within three times `error` of the estimate.

    The error is about 2% up to 12x12, 3% on 16x16, and 5% to 20% on 20x20. From 30x30 on, and on narrow
    boards from about 500 squares, it is above 1 and may be infinite. Then take the figure as a lower bound.

    The sampling does a limited amount of work. But a board of a million squares takes many seconds even to
    begin, so give that a `timeout`.

    >>> placements, error = estimate(8, "a8")
    >>> f"{placements:.0e}", error < 0.05
    ('2e+16', True)
    """
    request = as_request(board, start, order, closed, timeout)
    number = as_seed_or_fresh(seed)
    try:
        return Estimate(*estimation.estimate(request.problem, request.moves, Budget(request.timeout), number))
    except Stopped as stopped:
        raise public_error(stopped, request.problem) from None
