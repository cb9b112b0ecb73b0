"""Cuts the tours of a problem into parts, for other processes."""

from __future__ import annotations

from knightcore import dispatch
from knightcore.runtime import Budget
from knighttour._api.moves import Moves, SymmetryName
from knighttour._api.problem import BoardOrPuzzle, Clues, Prefix, as_problem
from knighttour._validate.arguments import as_integer, as_limit
from knighttour._validate.squares import Square, SquareLike


def split(
    board: BoardOrPuzzle,
    start: SquareLike | None = None,
    *,
    parts: int,
    end: SquareLike | None = None,
    closed: bool | None = None,
    prefix: Prefix | None = None,
    clues: Clues | None = None,
    symmetry: SymmetryName | None = None,
    using: Moves | None = None,
    avoiding: Moves | None = None,
) -> list[list[Square]]:
    """Return prefixes such that each tour of the same call to `tours` begins with exactly one.

    There are at least `parts` of them where the search has that many. A prefix may turn out to have no tour.
    Where the start is free, there is at least one prefix for each start that may have a tour.

    Pass each as `prefix`, with the other constraints, to `tours` or `count` in any process.

    >>> prefixes = split(6, closed=True, parts=10)
    >>> sum(count(6, closed=True, prefix=prefix) for prefix in prefixes)
    19724
    """
    checked, problem = as_problem(
        board, start, end, closed, prefix, clues, symmetry=symmetry, using=using, avoiding=avoiding
    )
    prefixes = dispatch.split(problem, as_limit(as_integer(parts, "parts", 1), "parts", 1), Budget())
    return [[divmod(square, checked.cols) for square in squares] for squares in prefixes]
